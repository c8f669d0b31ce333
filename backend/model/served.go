package model

import (
	"context"
	"sync"
	"time"
)

// servedModel is what an endpoint knows of one of its models. All runs in the process share it.
type servedModel struct {
	// searching is a lock that a call holds while it looks for a form, so that others wait for its result.
	searching chan struct{}
	save      func(context.Context, Learnt)

	mu       sync.Mutex
	learnt   Learnt
	answered map[requestKind]bool
	// followedSchema is true once a reply has followed its schema. Until then, ignoredSchemas counts those that did not.
	followedSchema bool
	ignoredSchemas int
	outage         outage
}

// requestKind is all of a request that a server may refuse, apart from its text.
type requestKind struct {
	schemaBytes, tools, maxTokens int
	hasTemperature                bool
	thinking                      string
}

func kindOf(r *Request) requestKind {
	return requestKind{len(r.Schema), len(r.Tools), r.MaxTokens, r.Temperature != nil, r.Thinking}
}

// served returns the endpoint's knowledge of a model, by the model's whole name.
func (e *Endpoint) served(name string) *servedModel {
	if known, found := e.models.Load(name); found {
		return known.(*servedModel)
	}
	_, id := SplitName(name)
	m := &servedModel{searching: make(chan struct{}, 1), learnt: e.Learnt[id], answered: map[requestKind]bool{}}
	m.searching <- struct{}{}
	m.save = func(ctx context.Context, learnt Learnt) {
		if e.SaveLearnt != nil {
			e.SaveLearnt(context.WithoutCancel(ctx), id, learnt)
		}
	}
	known, _ := e.models.LoadOrStore(name, m)
	return known.(*servedModel)
}

func (m *servedModel) formFor(request *Request) Form {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.learnt.formFor(request)
}

func (m *servedModel) hasAnswered(request *Request) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.answered[kindOf(request)]
}

// learn keeps a form for all later requests.
func (m *servedModel) learn(ctx context.Context, request *Request, form Form) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.learnt = m.learnt.with(request, form)
	m.save(ctx, m.learnt)
}

// noteReply notes that the model answered a request that was sent at some time.
func (m *servedModel) noteReply(request *Request, sentAt time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answered[kindOf(request)] = true
	m.outage.endAt(sentAt)
}

// ignoresSchemas notes a first reply to a schema that the model was not shown. It reports whether the server seems to
// drop schemas, so that each call would need a paid repair. One such reply may be chance, so that takes two.
func (m *servedModel) ignoresSchemas(request *Request, reply *Reply) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.followedSchema || followsSchema(request.Schema, reply.Text) {
		m.followedSchema = true
		return false
	}
	m.ignoredSchemas++
	return m.ignoredSchemas == 2
}
