package run

import (
	"slices"
	"sync"
	"time"

	"turnout/backend/orchestrator"
)

// progressInterval is the least time between two snapshots of a run in flight; one that
// ends sooner is stored once. Nobody follows each step of an experiment's hundreds.
func (r *Run) progressInterval() time.Duration {
	if r.Experiment != "" {
		return 2 * time.Second
	}
	return 150 * time.Millisecond
}

// progress shows a run's spans in the store while it is walked.
type progress struct {
	journal ThreadJournal

	mu      sync.Mutex
	run     Run
	outages []orchestrator.Span // of the walk that this one resumes
	places  map[string]int      // by span id, its index in run.Steps
	timer   *time.Timer         // set while changes wait to be shown
	stopped bool
}

func watch(journal ThreadJournal, run Run, steps int) *progress {
	outages := outagesIn(run.Steps)
	run.WalkOutput = WalkOutput{Steps: make([]orchestrator.Span, 0, 2*steps)} // most have a call
	return &progress{journal: journal, run: run, outages: outages, places: map[string]int{}}
}

func outagesIn(spans []orchestrator.Span) []orchestrator.Span {
	return slices.DeleteFunc(slices.Clone(spans), func(span orchestrator.Span) bool { return !span.Outage })
}

// observe stores an outage at once, and so ahead of the fallback's reply. It is
// in no journal, and a resume that lacked it would pay the first model as well.
func (p *progress) observe(span orchestrator.Span) {
	p.mu.Lock()
	defer p.mu.Unlock()
	wasOut := false
	if i, seen := p.places[span.ID]; seen {
		wasOut = p.run.Steps[i].Outage
		p.run.Steps[i] = span
	} else {
		p.places[span.ID] = len(p.run.Steps)
		p.run.Steps = append(p.run.Steps, span)
	}
	if span.Outage != wasOut {
		p.show()
	}
	if p.timer == nil {
		p.timer = time.AfterFunc(p.run.progressInterval(), p.tick)
	}
}

func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer = nil; !p.stopped {
		p.show()
	}
}

func (p *progress) show() {
	snapshot := p.run
	snapshot.Steps = slices.Clone(p.run.Steps)
	for _, outage := range p.outages { // they stand until the walk has passed them
		if i, seen := p.places[outage.ID]; !seen {
			snapshot.Steps = append(snapshot.Steps, outage)
		} else if snapshot.Steps[i].Status == orchestrator.Running {
			snapshot.Steps[i] = outage
		}
	}
	snapshot.Derive()
	p.journal.Show(&snapshot)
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
