package orchestrator

import (
	"slices"
	"sync"
)

// recorder holds the tree of spans. Its mutex guards the tree and the observer.
// A span is changed only by the goroutine that runs it, which may read it freely.
type recorder struct {
	mutex   sync.Mutex
	root    record
	byID    map[string]*record
	observe func(Span)
}

type record struct {
	Span
	children []*record
}

func newRecorder(observe func(Span)) *recorder {
	if observe == nil {
		observe = func(Span) {}
	}
	return &recorder{byID: map[string]*record{}, observe: observe}
}

// add puts a span last under its parent, or gives the one that has its id.
func (t *recorder) add(parent *record, span Span) *record {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if known := t.byID[span.ID]; known != nil {
		return known
	}
	span.Parent = parent.ID
	r := &record{Span: span}
	t.byID[span.ID], parent.children = r, append(parent.children, r)
	t.observe(span)
	return r
}

func (t *recorder) update(r *record, change func(*Span)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	change(&r.Span)
	t.observe(r.Span)
}

func (t *recorder) begin(r *record, sc *scope) {
	t.update(r, func(s *Span) { s.Status, s.Start = Running, sc.clock })
}

func (t *recorder) end(r *record, sc *scope, err error) {
	t.update(r, func(s *Span) {
		s.Status, s.Seconds = statusOf(err), sc.clock-s.Start
		if err != nil && s.Status != Waiting {
			s.Error = err.Error()
		}
	})
}

// postpone moves the steps that are not reached behind those that were added since.
func (t *recorder) postpone(parent *record, count int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	old, added := parent.children[:len(parent.children)-count], parent.children[len(parent.children)-count:]
	ahead := len(old)
	for ahead > 0 && old[ahead-1].Status == NotReached {
		ahead--
	}
	parent.children = slices.Concat(old[:ahead], added, old[ahead:])
}

func (t *recorder) size() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.byID)
}

// spans lists the tree, parents first, once the walk is over.
func (t *recorder) spans() []Span {
	spans := make([]Span, 0, len(t.byID))
	t.root.visit(func(r *record) { spans = append(spans, r.Span) })
	return spans
}

// visit goes through all that is below a record.
func (r *record) visit(each func(*record)) {
	for _, child := range r.children {
		each(child)
		child.visit(each)
	}
}
