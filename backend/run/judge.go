package run

import (
	"context"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// RunJudge walks a pipeline that is no run, such as a judge, in a thread of its
// own. Its calls are journalled, budgeted, and billed to the payer.
func (r *Runner) RunJudge(
	ctx context.Context, job *Job, budget *model.Budget, request JudgeRequest,
) (orchestrator.Trace, error) {
	journal, err := r.store.OpenThread(ctx, &Run{Summary: Summary{ID: request.Payer}, Thread: request.Thread})
	if err != nil {
		return orchestrator.Trace{}, err
	}
	pinned := request.Pinned
	in := orchestrator.Input{
		Persona: request.Text, Model: pinned.Model, Date: pinned.Date, Retried: request.Retried,
		ContextTokens: pinned.Prices.ContextTokens,
		Caller: &model.Caller{
			Thread: request.Thread, Journal: journal, Endpoints: r.connections,
			Prices: pinned.Prices, Budget: budget, Gate: job.gate,
		},
	}
	if r.madeByAnother(pinned.Pin) {
		in.OldWork = append(in.OldWork, orchestrator.IndexOldWork(ctx, pinned.Pipeline, in, request.earlierCalls(journal)))
	}
	trace := orchestrator.Walk(job.work, pinned.Pipeline, in)
	if trace.Status == orchestrator.Stopped {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trace.Err))
	}
	return trace, nil
}

// JudgeRequest is what RunJudge asks. Its thread's name starts with its payer's.
type JudgeRequest struct {
	Pinned              *Pinned
	Payer, Thread, Text string
	Retried             int
}

// earlierCalls finds a question's calls by its text and its agents' prompts, since no spans are stored for it.
func (q JudgeRequest) earlierCalls(journal ThreadJournal) orchestrator.FindUnsavedCall {
	prompts := slices.Collect(maps.Values(q.Pinned.Prompts()))
	calls := slices.DeleteFunc(journal.Calls(), func(call *model.Call) bool {
		request := call.Asked()
		return !slices.Contains(prompts, request.System) || !slices.Contains(request.Messages[0].Parts, q.Text) ||
			request.Model != q.Pinned.Model
	})
	return func(place string) *model.Call { return callAt(calls, q.Thread, place) }
}
