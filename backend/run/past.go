package run

import (
	"context"
	"maps"
	"slices"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// past is the finished work of a thread that another version of Turnout began, by run, oldest first.
// It is nil for any other thread, where the journal's keys find that work.
type past []learnt

type learnt struct {
	run       string
	precedent *orchestrator.Precedent
}

func (r *Runner) madeByAnother(pin *Pin) bool {
	return pin.AppVersion != r.version || pin.Format != pinFormat
}

// pastOf learns from every run whose calls the legs may share. The legs are in the order of their walks.
func (r *Runner) pastOf(ctx context.Context, thread Thread, legs []PinnedRun) (past, error) {
	old, err := r.begunByAnother(ctx, legs[0])
	if err != nil || !old {
		return nil, err
	}
	others, err := r.otherLegs(ctx, legs)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(others, legs)
	if len(thread.Calls()) == 0 && !slices.ContainsFunc(all, func(leg PinnedRun) bool { return len(leg.Run.Steps) > 0 }) {
		return nil, nil
	}

	var p past
	for _, leg := range all {
		p = append(p, learnt{leg.Run.ID, orchestrator.Learn(ctx, leg.Pinned.Pipeline, leg.input(), nil)})
	}
	for _, ofForks := range []bool{false, true} {
		unsaved := unsavedCalls(thread, all, ofForks)
		if len(unsaved) > 0 {
			p.learnUnsaved(ctx, r.suspects(legs, all, ofForks), unsaved)
		}
	}
	return p, ctx.Err()
}

// begunByAnother goes by the oldest run of a fork's thread, since a fork has a pin of its own day.
func (r *Runner) begunByAnother(ctx context.Context, leg PinnedRun) (bool, error) {
	if leg.Run.Fork == nil {
		return r.madeByAnother(leg.Pinned.Pin), nil
	}
	ids, err := r.store.RunsIn(ctx, leg.Run.Thread)
	if err != nil || len(ids) == 0 {
		return false, err
	}
	oldest, err := r.store.Run(ctx, ids[0])
	if err != nil {
		return false, err
	}
	pin, err := r.store.Pin(ctx, oldest.Pin)
	return err == nil && r.madeByAnother(pin), err
}

// otherLegs reads the thread's other runs. Only a fork shares the calls of forks.
func (r *Runner) otherLegs(ctx context.Context, legs []PinnedRun) (others []PinnedRun, err error) {
	ids, err := r.store.RunsIn(ctx, legs[0].Run.Thread)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if slices.ContainsFunc(legs, func(leg PinnedRun) bool { return leg.Run.ID == id }) {
			continue
		}
		other, err := r.store.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		if other.Fork != nil && legs[0].Run.Fork == nil {
			continue
		}
		pinned, err := r.Pinned(ctx, other.Pin)
		if err != nil {
			return nil, err
		}
		others = append(others, PinnedRun{Pinned: pinned, Run: other})
	}
	return others, nil
}

// precedentsFor puts a run's own work first, and then its parent's: two requests
// that differed then may be equal now, and each run keeps the reply that it got.
func (p past) precedentsFor(run *Run) []*orchestrator.Precedent {
	var own, parents, others []*orchestrator.Precedent
	for _, l := range p {
		switch l.run {
		case run.ID:
			own = append(own, l.precedent)
		case run.Parent:
			parents = append(parents, l.precedent)
		default:
			others = append(others, l.precedent)
		}
	}
	return slices.Concat(own, parents, others)
}

// earlierCalls finds a question's calls by its text and its agents' prompts, since no spans are stored for it.
func (q JudgeRequest) earlierCalls(thread Thread) orchestrator.Unsaved {
	prompts := slices.Collect(maps.Values(q.Pinned.Prompts()))
	calls := slices.DeleteFunc(thread.Calls(), func(call *model.Call) bool {
		request := call.Asked()
		return !slices.Contains(prompts, request.System) || !slices.Contains(request.Messages[0].Parts, q.Text) ||
			request.Model != q.Pinned.Model
	})
	return func(place string) *model.Call { return callAt(calls, q.Thread, place) }
}
