package run

import (
	"context"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/persona"
)

// Runner starts, resumes and forks runs.
type Runner struct {
	Jobs Jobs

	store       Store
	connections *connection.Registry
	version     string
	locks       keyedMutex
}

// NewRunner returns a runner whose runs pin the given version of the app.
func NewRunner(store Store, connections *connection.Registry, version string) *Runner {
	return &Runner{
		Jobs:  Jobs{markPaused: store.MarkPaused, prepare: connections.Refresh},
		store: forkIsolatingStore{store}, connections: connections, version: version,
	}
}

// Domain returns the domain that gives the runs their tools, and audits their results.
func (r *Runner) Domain() Domain { return r.store.Domain() }

// Start begins a run in the background. The job's id is the run's.
func (r *Runner) Start(ctx context.Context, pinned *Pinned, who persona.Persona, budgetUSD *float64) (*Job, error) {
	if err := persona.Check(who.Text); err != nil {
		return nil, err
	}
	id := NewID()
	return r.add(ctx, pinned, pinned.NewRun(Summary{ID: id, Persona: who, Repeat: 1}, id), budgetUSD)
}

// Resumption is what may be changed when a run is resumed. A field with its zero value changes nothing.
type Resumption struct {
	BudgetUSD *float64
	MaxTokens int
}

// Resume walks a stopped run again, or retries a failed one. Its finished calls come from the journal.
func (r *Runner) Resume(ctx context.Context, id string, change Resumption) (*Job, error) {
	stopped, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	switch {
	case stopped.MadeElsewhere:
		return nil, fault.New(fault.Conflict, "run %s was made elsewhere, so Turnout cannot resume it", id)
	case stopped.Experiment != "":
		return nil, fault.New(fault.Conflict, "run %s is part of experiment %s; resume that", id, stopped.Experiment)
	case stopped.Status == Failed:
		stopped.Retried++
	case !stopped.Status.Unfinished():
		return nil, fault.New(fault.Conflict, "run %s has nothing to resume: its status is %q", id, stopped.Status)
	}
	return r.relaunch(ctx, stopped, change)
}

// relaunch claims a stored run for this process, and walks it again in the background.
func (r *Runner) relaunch(ctx context.Context, stopped *Run, change Resumption) (*Job, error) {
	if stopped.Imported {
		return nil, fault.New(fault.Conflict, "run %s was imported, and an imported run is never resumed", stopped.ID)
	}
	pinned, err := r.Reopen(ctx, stopped.Pin)
	if err != nil {
		return nil, err
	}
	if err := CheckRaisedCap(change.MaxTokens, stopped.MaxTokens, pinned); err != nil {
		return nil, err
	}
	stopped.MaxTokens = max(stopped.MaxTokens, change.MaxTokens)
	if err := r.SetBudget(ctx, stopped.Payer(), change.BudgetUSD, pinned); err != nil {
		return nil, err
	}
	if err := r.store.ClaimRun(ctx, stopped); err != nil {
		return nil, err
	}
	return r.launch(pinned, stopped), nil
}

func (r *Runner) add(ctx context.Context, pinned *Pinned, run *Run, budgetUSD *float64) (*Job, error) {
	if err := CheckBudget(budgetUSD, pinned); err != nil {
		return nil, err
	}
	if err := r.store.AddRun(ctx, run, pinned.Pin, budgetUSD); err != nil {
		return nil, err
	}
	return r.launch(pinned, run), nil
}

func (r *Runner) launch(pinned *Pinned, run *Run) *Job {
	return r.Jobs.Go(run.ID, func(ctx context.Context, job *Job) error {
		budget, err := r.store.Budget(ctx, run.Payer())
		if err != nil {
			return err
		}
		if run.Experiment != "" { // a person has answered it, and its digest is made again
			run.Setting = new(pinned.Setting())
		}
		return r.WalkThread(ctx, job, budget, []PinnedRun{{Pinned: pinned, Run: run}})
	})
}
