package cli

import (
	"fmt"
	"time"

	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/run"
)

const (
	// slowAfter is the age from which a call is reported. It is also the first gap between two reports.
	slowAfter  = 15 * time.Second
	longestGap = 5 * time.Minute
)

// await waits for a job. Meanwhile it tells of failed attempts and of slow calls.
func await(job *run.Job) error {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var failures, delays throttle
	for {
		select {
		case <-job.Done():
			return job.Wait()
		case call := <-job.FailedAttempts():
			if job.StopReason() == nil && failures.allows(time.Now()) {
				stderr.note(failureLine(call))
				delays.hold(time.Now())
			}
		case now := <-ticker.C:
			slow := job.SlowCalls(slowAfter)
			isLate := slow.Count > 0 && now.Sub(slow.Slowest[0].Progress.Since) >= slowAfter
			if isLate && delays.allows(now) {
				stderr.note(slowLine(slow, now))
			}
		}
	}
}

// throttle spaces reports ever further apart, so that hours of trouble do not flood a log.
type throttle struct {
	next time.Time
	gap  time.Duration
}

func (t *throttle) allows(now time.Time) bool {
	if now.Before(t.next) {
		return false
	}
	t.gap = min(2*max(t.gap, slowAfter), longestGap)
	t.next = now.Add(t.gap)
	return true
}

// hold allows no report for a short while, because another line has just been printed.
func (t *throttle) hold(now time.Time) {
	if until := now.Add(slowAfter); until.After(t.next) {
		t.next = until
	}
}

func failureLine(call run.PendingCall) string {
	return fmt.Sprintf("Trying again: attempt %d of %s on %s failed: %s",
		call.Progress.Attempt-1, call.Step, call.Model, report.OneLine(call.Progress.LastError))
}

func slowLine(slow run.SlowCalls, now time.Time) string {
	call := slow.Slowest[0]
	progress := call.Progress
	line := fmt.Sprintf("Still waiting: %s on %s has taken %s", call.Step, call.Model, now.Sub(progress.Since).Round(time.Second))
	if slow.Count > 1 {
		line += fmt.Sprintf(", one of %s", number.Plural(slow.Count, "slow call"))
	}
	state := "waits for its turn"
	if progress.SentAt != nil {
		state = fmt.Sprintf("is in flight, with a time limit of %s", time.Duration(progress.TimeLimit*float64(time.Second)))
	} else if progress.LastError != "" {
		state = "waits to be sent"
	}
	line += fmt.Sprintf(". Attempt %d %s. Ctrl-C stops the work.", progress.Attempt, state)
	if progress.LastError != "" {
		line += " Last error: " + report.OneLine(progress.LastError)
	}
	return line
}
