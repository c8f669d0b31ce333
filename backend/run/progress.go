package run

import (
	"slices"
	"sync"
	"time"

	"turnout/backend/orchestrator"
)

// progressInterval is the shortest time between two snapshots of a run in flight. A run that ends sooner is stored
// only once. The interval is longer in an experiment, because nobody watches each step of hundreds of runs.
func (r *Run) progressInterval() time.Duration {
	if r.Experiment != "" {
		return 2 * time.Second
	}
	return 150 * time.Millisecond
}

// progress stores snapshots of a run's spans while it is walked, so that pages can show them.
type progress struct {
	journal ThreadJournal

	mu      sync.Mutex
	run     Run
	outages []orchestrator.Span // from the walk that this one resumes
	indexes map[string]int      // by span id, its index in run.Steps
	timer   *time.Timer
	due     time.Time // when the timer fires; zero while there are no changes to store
	stopped bool
}

func newProgress(journal ThreadJournal, run Run, steps int) *progress {
	outages := outagesIn(run.Steps)
	run.WalkOutput = WalkOutput{Steps: make([]orchestrator.Span, 0, 2*steps)} // most steps also have a call
	return &progress{journal: journal, run: run, outages: outages, indexes: map[string]int{}}
}

func outagesIn(spans []orchestrator.Span) []orchestrator.Span {
	return slices.DeleteFunc(slices.Clone(spans), func(span orchestrator.Span) bool { return !span.Outage })
}

// observe takes a changed span. It stores an outage at once, so that the outage is on disk before the fallback's
// reply. The journal does not record outages, and a resume that knew of none would also pay the first model.
func (p *progress) observe(span orchestrator.Span) {
	p.mu.Lock()
	defer p.mu.Unlock()
	wasOutage := false
	if i, seen := p.indexes[span.ID]; seen {
		wasOutage = p.run.Steps[i].Outage
		p.run.Steps[i] = span
	} else {
		p.indexes[span.ID] = len(p.run.Steps)
		p.run.Steps = append(p.run.Steps, span)
	}
	if span.Outage != wasOutage {
		p.saveSnapshot()
	}
	wait := p.run.progressInterval()
	if call := span.Progress; call != nil && call.LastError == "" {
		// No page shows the progress of a call until it is slow, so a quick call causes no snapshot of its own.
		wait = max(wait, SlowAfter-time.Since(call.Since))
	}
	p.saveWithin(wait)
}

func (p *progress) saveWithin(wait time.Duration) {
	due := time.Now().Add(wait)
	if !p.due.IsZero() && p.due.Before(due) {
		return
	}
	p.due = due
	if p.timer == nil {
		p.timer = time.AfterFunc(wait, p.tick)
	} else {
		p.timer.Reset(wait)
	}
}

func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.due = time.Time{}
	if !p.stopped {
		p.saveSnapshot()
	}
}

func (p *progress) saveSnapshot() {
	snapshot := p.run
	snapshot.Steps = slices.Clone(p.run.Steps)
	// Keep the outages of the earlier walk until this walk has passed them.
	for _, outage := range p.outages {
		if i, seen := p.indexes[outage.ID]; !seen {
			snapshot.Steps = append(snapshot.Steps, outage)
		} else if snapshot.Steps[i].Status == orchestrator.Running {
			snapshot.Steps[i] = outage
		}
	}
	snapshot.Seconds = secondsSoFar(snapshot.Steps)
	snapshot.forgetReusedCalls()
	snapshot.Derive()
	p.journal.SaveSnapshot(&snapshot)
}

// secondsSoFar returns the time, on the run's clock, at which the last of its spans began or ended.
func secondsSoFar(spans []orchestrator.Span) *float64 {
	var latest float64
	for _, span := range spans {
		latest = max(latest, span.Start+span.Seconds)
	}
	return &latest
}

// stop guarantees that no snapshot is queued after the run's final record.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	if p.timer != nil {
		p.timer.Stop()
	}
}
