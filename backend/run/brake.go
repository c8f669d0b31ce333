package run

import (
	"maps"
	"slices"
	"sync"
	"time"

	"turnout/backend/fault"
)

const abandonAgain = time.Second

// Brake pauses every job when storage fails, since a reply that cannot be stored would be paid for twice.
type Brake struct {
	Jobs *Jobs
	// Abandon stores that a job's work has stopped, where the job itself could not.
	Abandon func(id string, cause error) error

	followed sync.Map // *Job → nothing
}

// Pull starts no more calls of the jobs in flight. It does not wait.
func (b *Brake) Pull(trouble error) {
	for _, job := range b.Jobs.InFlight() {
		job.Hold(fault.New(fault.Stopped, "%w", trouble))
		if _, already := b.followed.LoadOrStore(job, nil); !already {
			go b.follow(job)
		}
	}
}

// follow keeps a job that could not store its end from showing as running for ever.
func (b *Brake) follow(job *Job) {
	defer b.followed.Delete(job)
	for cause := job.Wait(); cause != nil; time.Sleep(abandonAgain) {
		if _, absent := b.Jobs.Find(job.ID); absent == nil || b.Abandon(job.ID, cause) == nil {
			return
		}
	}
}

// InFlight returns the jobs that have not ended.
func (js *Jobs) InFlight() []*Job {
	js.mu.Lock()
	defer js.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Values(js.byID))...)
}
