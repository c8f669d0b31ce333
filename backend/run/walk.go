package run

import (
	"bytes"
	"context"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// PinnedRun is a run together with its loaded pipeline.
type PinnedRun struct {
	Pinned *Pinned
	*Run
	// NewThread says that no run of its thread has been walked, so there is no journal to read.
	NewThread bool
}

// WalkThread walks some runs of one thread, and stores each. It walks them one after another, so that they share
// identical calls. If a run is stopped, as by its budget, the whole job starts no more calls.
func (r *Runner) WalkThread(ctx context.Context, job *Job, budget *model.Budget, runs []PinnedRun) error {
	defer r.locks.lock(runs[0].Thread)()
	journal, err := r.openJournal(ctx, runs[0])
	if err != nil {
		return err
	}
	oldWork, err := r.indexOldWork(ctx, journal, runs)
	if err != nil {
		return err
	}
	for _, run := range runs {
		caller := r.newCaller(job, budget, run.Pinned, run.Thread, journal)
		caller.RaisedCap, caller.Tier, caller.WaitsOutOutages = run.MaxTokens, run.Tier, run.Experiment != ""
		r.walk(job, journal, caller, run, oldWork.forRun(run.Run))
		if err := journal.Save(ctx, run.Run); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) newCaller(
	job *Job, budget *model.Budget, pinned *Pinned, thread string, journal model.Journal,
) *model.Caller {
	return &model.Caller{
		Thread: thread, Journal: journal, Endpoints: r.connections,
		Prices: pinned.Prices, Budget: budget, Gate: job.newCalls,
	}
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

// input returns a walk's input, without its caller, observer and old work.
func (r PinnedRun) input() orchestrator.Input {
	in := r.Pinned.input(r.Persona.Text)
	in.Retried, in.Edits, in.Forced, in.Answers = r.Retried, r.Edits, r.Forced, r.Answers
	in.Earlier = r.Steps
	return in
}

// walk walks one run, and writes the result into it.
func (r *Runner) walk(
	job *Job, journal ThreadJournal, caller orchestrator.Caller, run PinnedRun, oldWork []*orchestrator.OldWork,
) {
	if oldWork != nil && job.ctx.Err() != nil {
		// The job is aborted, so a walk would end at once. That would erase another version's spans, which the journal
		// cannot rebuild.
		run.Status, run.Error = job.StoppedStatus(), context.Cause(job.ctx).Error()
		return
	}
	run.Status, run.Error = Running, ""
	run.noteEarlierCalls()
	progress := newProgress(journal, *run.Run, len(run.Pinned.Pipeline.Steps))
	in := run.input()
	in.Caller, in.OldWork = caller, oldWork
	in.Observe = func(span orchestrator.Span) {
		job.pending.observe(run.ID, run.Thread, &span)
		progress.observe(span)
	}
	trace := orchestrator.Walk(job.ctx, run.Pinned.Pipeline, in)
	progress.stop()
	r.record(job, run, trace)
}

// record writes the end of a walk into its run, and audits the result.
func (r *Runner) record(job *Job, run PinnedRun, trace orchestrator.Trace) {
	before := *run.Run
	run.WalkOutput = WalkOutput{
		Result: trace.Result, ResultSchema: trace.ResultSchema, Unapproved: trace.WaitsAtEnd, Steps: trace.Spans,
	}
	run.Seconds, run.AuditScore = &trace.Seconds, nil
	run.Status = Status(trace.Status)
	if trace.Err != nil {
		run.Error = trace.Err.Error()
	}
	if trace.Status == orchestrator.Stopped {
		job.StopNewCalls(fault.New(fault.Stopped, "%w", trace.Err))
		run.Status = job.StoppedStatus()
	}
	if r.madeByOtherVersion(run.Pinned.Pin) {
		run.ResumedBy = r.version
	}
	if bytes.Equal(before.Result, run.Result) { // as when a person only approved it
		run.Reading = before.Reading
	}
	audit, err := r.audit(&before, run.Run, run.Pinned.Setting())
	if err != nil {
		run.Status, run.Error = Failed, "the result cannot be audited: "+err.Error()
	}
	run.Audit = audit
	run.forgetReusedCalls()
	run.Derive()
}
