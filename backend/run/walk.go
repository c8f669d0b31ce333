package run

import (
	"context"
	"reflect"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// PinnedRun is a run with the pipeline that it walks.
type PinnedRun struct {
	Pinned *Pinned
	Run    *Run
	// NewThread says that nothing has walked its thread, so that there is no journal to read.
	NewThread bool
}

// WalkThread walks runs of one thread, one after another so that they share
// identical calls, and stores each. A run that is stopped holds the whole job.
func (r *Runner) WalkThread(ctx context.Context, job *Job, budget *model.Budget, legs []PinnedRun) error {
	defer r.threads.take(legs[0].Run.Thread)()
	thread, err := r.threadOf(ctx, legs[0])
	if err != nil {
		return err
	}
	past, err := r.pastOf(ctx, thread, legs)
	if err != nil {
		return err
	}
	for _, leg := range legs {
		caller := &model.Caller{
			Scope: leg.Run.Thread, Journal: thread, Endpoints: r.connections,
			Prices: leg.Pinned.Prices, Budget: budget, Gate: job.gate,
		}
		r.walk(job, thread, caller, leg, past.precedentsFor(leg.Run))
		if err := thread.Save(ctx, leg.Run); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) threadOf(ctx context.Context, first PinnedRun) (Thread, error) {
	if first.NewThread {
		return r.store.BeginThread(first.Run), nil
	}
	return r.store.OpenThread(ctx, first.Run)
}

// input lacks only its caller, observer and precedents.
func (l PinnedRun) input() orchestrator.Input {
	return orchestrator.Input{
		Persona: l.Run.Persona.Text, Model: l.Pinned.Model, Date: l.Pinned.Date,
		Retried: l.Run.Retried, Edits: l.Run.Edits, Forced: l.Run.Forced, Answers: l.Run.Answers,
		Earlier: l.Run.Steps, ContextTokens: l.Pinned.Prices.ContextTokens,
	}
}

func (r *Runner) walk(
	job *Job, thread Thread, caller orchestrator.Caller, leg PinnedRun, precedents []*orchestrator.Precedent,
) {
	current := leg.Run
	if precedents != nil && job.work.Err() != nil {
		// A walk would end at once, and erase spans that no journal can rebuild.
		current.Status, current.Error = job.StoppedStatus(), context.Cause(job.work).Error()
		return
	}
	current.Status, current.Error = Running, ""
	progress := watch(thread, *current, len(leg.Pinned.Pipeline.Steps))
	in := leg.input()
	in.Caller, in.Observe, in.Precedents = caller, progress.observe, precedents
	trace := orchestrator.Walk(job.work, leg.Pinned.Pipeline, in)
	progress.stop()

	before := *current
	current.Outcome = Outcome{
		Result: trace.Result, ResultSchema: trace.ResultSchema, Unapproved: trace.WaitsAtEnd, Steps: trace.Spans,
	}
	current.Seconds, current.AuditScore = trace.Seconds, nil
	current.Status = Status(trace.Status)
	if trace.Err != nil {
		current.Error = trace.Err.Error()
	}
	if trace.Status == orchestrator.Stopped {
		job.Hold(fault.New(fault.Stopped, "%w", trace.Err))
		current.Status = job.StoppedStatus()
	}
	if r.madeByAnother(leg.Pinned.Pin) {
		current.ResumedBy = r.version
	}
	if before.Audit != nil && reflect.DeepEqual(before.Case(leg.Pinned.Pin), current.Case(leg.Pinned.Pin)) {
		current.Audit = before.Audit // an approval changes no score, whichever audit gave it
	} else if current.plan() != nil {
		var err error
		if current.Audit, err = current.Case(leg.Pinned.Pin).Audit(); err != nil {
			current.Status, current.Error = Failed, "the plan cannot be audited: "+err.Error()
		}
	}
	current.Derive()
}

// RunJudge walks a pipeline that is no run, such as a judge, in a thread of its
// own. Its calls are journalled, budgeted, and billed to the payer.
func (r *Runner) RunJudge(
	ctx context.Context, job *Job, budget *model.Budget, question JudgeRequest,
) (orchestrator.Trace, error) {
	thread, err := r.store.OpenThread(ctx, &Run{Summary: Summary{ID: question.Payer}, Thread: question.Thread})
	if err != nil {
		return orchestrator.Trace{}, err
	}
	pinned := question.Pinned
	in := orchestrator.Input{
		Persona: question.Text, Model: pinned.Model, Date: pinned.Date, Retried: question.Retried,
		ContextTokens: pinned.Prices.ContextTokens,
		Caller: &model.Caller{
			Scope: question.Thread, Journal: thread, Endpoints: r.connections,
			Prices: pinned.Prices, Budget: budget, Gate: job.gate,
		},
	}
	if r.madeByAnother(pinned.Pin) {
		in.Precedents = append(in.Precedents, orchestrator.Learn(ctx, pinned.Pipeline, in, question.earlierCalls(thread)))
	}
	trace := orchestrator.Walk(job.work, pinned.Pipeline, in)
	if trace.Status == orchestrator.Stopped {
		job.Hold(fault.New(fault.Stopped, "%w", trace.Err))
	}
	return trace, nil
}

// JudgeRequest is what RunJudge asks. Its thread's name starts with its payer's.
type JudgeRequest struct {
	Pinned              *Pinned
	Payer, Thread, Text string
	Retried             int
}
