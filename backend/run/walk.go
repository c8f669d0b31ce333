package run

import (
	"context"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// Leg is a run with the pipeline that it walks.
type Leg struct {
	Pinned *Pinned
	Run    *Run
}

// WalkThread walks runs of one thread, one after another so that they share
// identical calls, and stores each. A run that is stopped holds the whole job.
func (r *Runner) WalkThread(ctx context.Context, job *Job, budget *model.Budget, legs []Leg) error {
	defer r.threads.take(legs[0].Run.Thread)()
	thread, err := r.store.OpenThread(ctx, legs[0].Run)
	if err != nil {
		return err
	}
	for _, leg := range legs {
		caller := &model.Caller{
			Scope: leg.Run.Thread, Journal: thread, Lines: r.connections,
			Prices: leg.Pinned.Prices, Budget: budget, Gate: job.gate,
		}
		walk(job, thread, caller, leg)
		if err := thread.Save(ctx, leg.Run); err != nil {
			return err
		}
	}
	return nil
}

func walk(job *Job, thread Thread, caller orchestrator.Caller, leg Leg) {
	current := leg.Run
	current.Status, current.Error = Running, ""
	progress := watch(thread, *current)
	trace := orchestrator.Walk(job.work, leg.Pinned.Pipeline, orchestrator.Input{
		Persona: current.Persona.Text, Model: leg.Pinned.Model, Date: leg.Pinned.Date,
		Retried: current.Retried, Edits: current.Edits, Forced: current.Forced, Answers: current.Answers,
		Earlier: current.Steps, ContextTokens: leg.Pinned.Prices.ContextTokens,
		Caller: caller, Observe: progress.observe,
	})
	progress.stop()

	current.Outcome = Outcome{Result: trace.Result, ResultSchema: trace.ResultSchema, Unapproved: trace.WaitsAtEnd, Steps: trace.Spans}
	current.Seconds, current.AuditScore = trace.Seconds, nil
	current.Status = Status(trace.Status)
	if trace.Err != nil {
		current.Error = trace.Err.Error()
	}
	if trace.Status == orchestrator.Stopped {
		job.Hold(fault.New(fault.Stopped, "%w", trace.Err))
		current.Status = job.StoppedStatus()
	}
	if current.plan() != nil {
		var err error
		if current.Audit, err = current.Case(leg.Pinned.Pin).Audit(); err != nil {
			current.Status, current.Error = Failed, "the plan cannot be audited: "+err.Error()
		}
	}
	current.Derive()
}
