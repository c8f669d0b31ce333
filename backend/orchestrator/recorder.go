package orchestrator

import (
	"slices"
	"sync"
)

// recorder builds the tree of spans. Its mutex guards the tree's structure and the calls of the observer.
// Only the goroutine that runs a span changes it, so that goroutine may read it without the mutex.
type recorder struct {
	mutex   sync.Mutex
	root    spanNode
	byID    map[string]*spanNode
	observe func(Span)
}

type spanNode struct {
	Span
	children []*spanNode
}

func newRecorder(observe func(Span)) *recorder {
	if observe == nil {
		observe = func(Span) {}
	}
	return &recorder{byID: map[string]*spanNode{}, observe: observe}
}

// add makes a span its parent's last child. If a span with that id exists already, add returns that one instead.
func (r *recorder) add(parent *spanNode, span Span) *spanNode {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if known := r.byID[span.ID]; known != nil {
		return known
	}
	span.Parent = parent.ID
	node := &spanNode{Span: span}
	r.byID[span.ID] = node
	parent.children = append(parent.children, node)
	r.observe(span)
	return node
}

func (r *recorder) update(node *spanNode, change func(*Span)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change(&node.Span)
	r.observe(node.Span)
}

func (r *recorder) begin(node *spanNode, sc *scope) {
	r.update(node, func(s *Span) { s.Status, s.Start = Running, sc.clock })
}

func (r *recorder) end(node *spanNode, sc *scope, err error) {
	r.update(node, func(s *Span) {
		s.Status, s.Seconds, s.Progress = statusOf(err), sc.clock-s.Start, nil
		if err != nil && s.Status != Waiting {
			s.Error = err.Error()
		}
	})
}

// moveBeforePending moves a span's last count children ahead of the older children that are not reached yet.
// This keeps the trace in the order in which the steps run, when work is sent back.
func (r *recorder) moveBeforePending(parent *spanNode, count int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	split := len(parent.children) - count
	older, moved := parent.children[:split], parent.children[split:]
	reached := len(older)
	for reached > 0 && older[reached-1].Status == NotReached {
		reached--
	}
	parent.children = slices.Concat(older[:reached], moved, older[reached:])
}

func (r *recorder) size() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.byID)
}

// spans lists all spans, parents first. It may be called only after the walk has ended.
func (r *recorder) spans() []Span {
	spans := make([]Span, 0, len(r.byID))
	r.root.visitDescendants(func(node *spanNode) { spans = append(spans, node.Span) })
	return spans
}

func (n *spanNode) visitDescendants(visit func(*spanNode)) {
	for _, child := range n.children {
		visit(child)
		child.visitDescendants(visit)
	}
}
