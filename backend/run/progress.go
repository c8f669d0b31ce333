package run

import (
	"slices"
	"sync"
	"time"

	"turnout/backend/orchestrator"
)

// A run in flight is stored at most this often. One that ends sooner is stored once.
const progressInterval = 150 * time.Millisecond

// progress shows a run's spans in the store while it is walked.
type progress struct {
	thread Thread

	mu      sync.Mutex
	run     Run
	places  map[string]int // by span id, its index in run.Steps
	timer   *time.Timer    // set while changes wait to be shown
	stopped bool
}

func watch(thread Thread, current Run) *progress {
	current.Outcome = Outcome{}
	return &progress{thread: thread, run: current, places: map[string]int{}}
}

func (p *progress) observe(span orchestrator.Span) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i, seen := p.places[span.ID]; seen {
		p.run.Steps[i] = span
	} else {
		p.places[span.ID] = len(p.run.Steps)
		p.run.Steps = append(p.run.Steps, span)
	}
	if p.timer == nil {
		p.timer = time.AfterFunc(progressInterval, p.show)
	}
}

func (p *progress) show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	p.timer = nil
	snapshot := p.run
	snapshot.Steps = slices.Clone(p.run.Steps)
	snapshot.Derive()
	p.thread.Show(&snapshot)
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
