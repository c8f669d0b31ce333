package run

import (
	"context"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// PinnedRun is a run with the pipeline that it walks.
type PinnedRun struct {
	Pinned *Pinned
	*Run
	// NewThread says that nothing has walked its thread, so that there is no journal to read.
	NewThread bool
}

// WalkThread walks runs of one thread, one after another so that they share
// identical calls, and stores each. A run that is stopped holds the whole job.
func (r *Runner) WalkThread(ctx context.Context, job *Job, budget *model.Budget, runs []PinnedRun) error {
	defer r.locks.lock(runs[0].Thread)()
	journal, err := r.openJournal(ctx, runs[0])
	if err != nil {
		return err
	}
	precedents, err := r.learnPrecedents(ctx, journal, runs)
	if err != nil {
		return err
	}
	for _, run := range runs {
		caller := &model.Caller{
			Thread: run.Thread, Journal: journal, Endpoints: r.connections,
			Prices: run.Pinned.Prices, Budget: budget, Gate: job.gate,
		}
		r.walk(job, journal, caller, run, precedents.forRun(run.Run))
		if err := journal.Save(ctx, run.Run); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) openJournal(ctx context.Context, first PinnedRun) (ThreadJournal, error) {
	if first.NewThread {
		return r.store.BeginThread(first.Run), nil
	}
	return r.store.OpenThread(ctx, first.Run)
}

// DryRun predicts the calls of a new run for a persona's text.
// A reply that the built-in planner cannot give is assumed to have the given number of tokens.
func (p *Pinned) DryRun(ctx context.Context, text string, assumedTokens int) orchestrator.Prediction {
	return orchestrator.DryRun{AssumedTokens: assumedTokens}.Walk(ctx, p.Pipeline, p.input(text))
}

// input returns the part of a walk's input that the pin decides.
func (p *Pinned) input(text string) orchestrator.Input {
	return orchestrator.Input{Persona: text, Model: p.Model, Date: p.Date, ContextTokens: p.Prices.ContextTokens}
}

// input lacks only its caller, observer and precedents.
func (r PinnedRun) input() orchestrator.Input {
	in := r.Pinned.input(r.Persona.Text)
	in.Retried, in.Edits, in.Forced, in.Answers = r.Retried, r.Edits, r.Forced, r.Answers
	in.Earlier = r.Steps
	return in
}

func (r *Runner) walk(
	job *Job, journal ThreadJournal, caller orchestrator.Caller, run PinnedRun, precedents []*orchestrator.OldWork,
) {
	if precedents != nil && job.work.Err() != nil {
		// A walk would end at once, and erase spans that no journal can rebuild.
		run.Status, run.Error = job.StoppedStatus(), context.Cause(job.work).Error()
		return
	}
	run.Status, run.Error = Running, ""
	progress := watch(journal, *run.Run, len(run.Pinned.Pipeline.Steps))
	in := run.input()
	in.Caller, in.Observe, in.OldWork = caller, progress.observe, precedents
	trace := orchestrator.Walk(job.work, run.Pinned.Pipeline, in)
	progress.stop()

	before := *run.Run
	run.WalkOutput = WalkOutput{
		Result: trace.Result, ResultSchema: trace.ResultSchema, Unapproved: trace.WaitsAtEnd, Steps: trace.Spans,
	}
	run.Seconds, run.AuditScore = trace.Seconds, nil
	run.Status = Status(trace.Status)
	if trace.Err != nil {
		run.Error = trace.Err.Error()
	}
	if trace.Status == orchestrator.Stopped {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trace.Err))
		run.Status = job.StoppedStatus()
	}
	if r.madeByAnother(run.Pinned.Pin) {
		run.ResumedBy = r.version
	}
	audit, err := r.audit(&before, run.Run, run.Pinned.Setting())
	if err != nil {
		run.Status, run.Error = Failed, "the result cannot be audited: "+err.Error()
	}
	run.Audit = audit
	run.Derive()
}
