package run

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"turnout/backend/fault"
)

// Jobs keeps track of the work in flight in this process. Its zero value is ready to use.
type Jobs struct {
	markPaused func(id string, cause error) error
	// prepare is called at the start of each job.
	prepare func(context.Context)

	mu     sync.Mutex
	byID   map[string][]*Job // there can be two if work is resumed while its last job is still finishing
	closed bool
}

// Go starts a job in a goroutine. The job does not end with the request that started it.
func (js *Jobs) Go(id string, work func(context.Context, *Job) error) *Job {
	job := newJob(id)
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.byID == nil {
		js.byID = map[string][]*Job{}
	}
	js.byID[id] = append(js.byID[id], job)
	if js.closed {
		job.StopNewCalls(errInterrupted)
	}
	go func() {
		if js.prepare != nil {
			js.prepare(context.Background())
		}
		job.err = work(context.Background(), job)
		js.finish(job)
		js.retryMarkPaused(job)
	}()
	return job
}

func (js *Jobs) finish(job *Job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	js.byID[job.ID] = slices.DeleteFunc(js.byID[job.ID], func(other *Job) bool { return other == job })
	if len(js.byID[job.ID]) == 0 {
		delete(js.byID, job.ID)
	}
	close(job.done)
}

// Find returns the job that works on a run or an experiment.
func (js *Jobs) Find(id string) (*Job, error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	jobs := js.byID[id]
	if len(jobs) == 0 {
		return nil, fault.New(fault.Conflict,
			"%s is not running here: it has ended, is part of an experiment, or was started by another Turnout process "+
				"and must be stopped there, as with Ctrl-C", id)
	}
	return jobs[len(jobs)-1], nil
}

// Pause lets a job's calls in flight finish, and starts no more.
func (js *Jobs) Pause(id string) error {
	job, err := js.Find(id)
	if err != nil {
		return err
	}
	job.StopNewCalls(errPaused)
	return nil
}

// Cancel aborts a job's calls in flight. It returns after the job has stored its status.
func (js *Jobs) Cancel(id string) error {
	job, err := js.Find(id)
	if err != nil {
		return err
	}
	job.abort(errCancelled)
	return job.Wait()
}

// Close lets the calls in flight finish, and starts no more, even for a job that begins later. The work is stored as
// interrupted. The channel that Close returns is closed once the present jobs have stored their status.
func (js *Jobs) Close() <-chan struct{} {
	js.mu.Lock()
	js.closed = true
	js.mu.Unlock()
	jobs, ended := js.InFlight(), make(chan struct{})
	for _, job := range jobs {
		job.StopNewCalls(errInterrupted)
	}
	go func() {
		defer close(ended)
		for _, job := range jobs {
			<-job.done
		}
	}()
	return ended
}

// Interrupt is like Close, but aborts the calls in flight. It returns after the jobs have stored their status.
func (js *Jobs) Interrupt() {
	ended := js.Close()
	for _, job := range js.InFlight() {
		job.abort(errInterrupted)
	}
	<-ended
}

// CallsInFlight counts the calls of all jobs that have been sent, and wait for their reply.
func (js *Jobs) CallsInFlight() (calls int) {
	for _, job := range js.InFlight() {
		calls += job.CallsInFlight()
	}
	return calls
}

const markPausedInterval = time.Second

// PauseAll pauses every job, and does not wait for them. It is called when storage fails, because a reply that cannot
// be stored would have to be paid for twice.
func (js *Jobs) PauseAll(trouble error) {
	for _, job := range js.InFlight() {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trouble))
	}
}

// retryMarkPaused handles a job whose last save failed, as on a full disk. Such a job would be listed as running for
// ever, so this retries until the database says "paused", or the job is resumed.
func (js *Jobs) retryMarkPaused(job *Job) {
	if job.err == nil || js.markPaused == nil {
		return
	}
	for !js.isRunning(job.ID) {
		if err := js.markPaused(job.ID, job.err); err == nil {
			return
		}
		time.Sleep(markPausedInterval)
	}
}

func (js *Jobs) isRunning(id string) bool {
	js.mu.Lock()
	defer js.mu.Unlock()
	return len(js.byID[id]) > 0
}

// InFlight returns the jobs that have not ended.
func (js *Jobs) InFlight() []*Job {
	js.mu.Lock()
	defer js.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Values(js.byID))...)
}
