package run

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// onMiss answers, at a call's place, in place of the model.
type onMiss func(place string) (*model.Call, error)

// lookout is a Caller that sends nothing: it only looks in the journal.
type lookout struct {
	journal model.Caller // its gate is closed
	onMiss  onMiss

	mu     sync.Mutex
	missed map[string]*model.Request // by place
}

func (l *lookout) Call(
	ctx context.Context, place string, request model.Request, timeout time.Duration,
) (*model.Call, error) {
	if call, err := l.journal.Call(ctx, place, request, timeout); call != nil {
		return call, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.missed[place] = &request
	return l.onMiss(place)
}

// foresee walks the fork with no model, and returns the requests that the journal lacks.
func (f *plannedFork) foresee(ctx context.Context, answer onMiss) (orchestrator.Trace, map[string]*model.Request) {
	gate, closeGate := context.WithCancel(ctx)
	closeGate()
	caller := &lookout{
		journal: model.Caller{Thread: f.Run.Thread, Journal: f.journal, Gate: gate},
		onMiss:  answer, missed: map[string]*model.Request{},
	}
	in := f.input()
	in.Caller, in.Precedents = caller, f.precedents
	return orchestrator.Walk(ctx, f.Pinned.Pipeline, in), caller.missed
}

// halt ends a branch at its first new call, so that all which the walk reaches is certain.
func halt(string) (*model.Call, error) { return nil, fault.New(fault.Stopped, "this call is new") }

// standIn answers with what the parent got there. Where it got nothing, the
// model counts as out, so that the engine turns to the agent's fallbacks.
func (f *plannedFork) standIn(place string) (*model.Call, error) {
	if call := f.parent.callLike(place); call != nil {
		return call, nil
	}
	return nil, fault.New(fault.Stopped, "%w",
		&model.Failure{Class: model.Unreachable, Message: "nothing stands in for this call"})
}

// fallBackOnCode lets the built-in planner stand in where the parent cannot. The pipeline is then fit for
// previews only.
func (f *plannedFork) fallBackOnCode() {
	for step := range f.Pinned.Pipeline.All() {
		if agent := step.Agent; agent != nil && agent.Computed != nil && (step.Team == nil || agent.ComputedTasks != nil) {
			agent.Fallbacks = append(slices.Clip(agent.Fallbacks), model.Builtin)
		}
	}
}

// callLike returns the call at a place if that asked for tools, and else its
// agent's last answer: that a reply needed repair is no reason to expect it again.
func (r *Run) callLike(place string) (like *model.Call) {
	agent := place[:strings.LastIndex(place, "#")]
	for _, span := range r.Steps {
		if span.Parent != agent || span.Call == nil || span.Call.Failure != nil {
			continue
		}
		asksForTools := len(span.Call.Reply.ToolCalls) > 0
		if asksForTools && span.ID == place {
			return span.Call
		}
		if !asksForTools {
			like = span.Call
		}
	}
	return like
}
