package run

import (
	"context"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// RunJudge walks a judge's pipeline in a thread of its own. No run is stored for it, but its calls are journalled,
// count against the budget, and are billed to the payer.
func (r *Runner) RunJudge(
	ctx context.Context, job *Job, budget *model.Budget, request JudgeRequest,
) (orchestrator.Trace, error) {
	// The repeats of a persona share a thread. One at a time, so that the second finds the call that the first made.
	defer r.locks.lock(request.Thread)()
	journal, err := r.store.OpenThread(ctx, &Run{Summary: Summary{ID: request.Payer}, Thread: request.Thread})
	if err != nil {
		return orchestrator.Trace{}, err
	}
	pinned := request.Pinned
	in := pinned.input(request.Text)
	in.Retried = request.Retried
	caller := r.newCaller(job, budget, pinned, request.Thread, journal)
	caller.RaisedCap, caller.Tier, caller.WaitsOutOutages = request.MaxTokens, request.Tier, true
	in.Caller = caller
	if r.madeByOtherVersion(pinned.Pin) {
		in.OldWork = append(in.OldWork, orchestrator.IndexOldWork(ctx, pinned.Pipeline, in, request.earlierCalls(journal)))
	}
	in.Observe = func(span orchestrator.Span) { job.pending.observe("", request.Thread, &span) }
	trace := orchestrator.Walk(job.ctx, pinned.Pipeline, in)
	if trace.Status == orchestrator.Stopped {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trace.Err))
	}
	return trace, nil
}

// JudgeRequest is one text for a judge to read. The id of its thread must start with the id of its payer.
type JudgeRequest struct {
	Pinned              *Pinned
	Payer, Thread, Text string
	Retried, MaxTokens  int
	Tier                model.Tier
}

// earlierCalls finds the calls that another version of Turnout made for this request. A judge has no stored spans, so
// the calls are recognised by their model, their prompt and the judged text.
func (judged JudgeRequest) earlierCalls(journal ThreadJournal) orchestrator.FindUnsavedCall {
	prompts := slices.Collect(maps.Values(judged.Pinned.Prompts()))
	calls := slices.DeleteFunc(journal.Calls(), func(call *model.Call) bool {
		request := call.Asked()
		matches := request.Model == judged.Pinned.Model && slices.Contains(prompts, request.System) &&
			slices.Contains(request.Messages[0].Parts, judged.Text)
		return !matches
	})
	return func(place string) *model.Call { return callAt(calls, judged.Thread, place) }
}
