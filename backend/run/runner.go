package run

import (
	"context"
	"encoding/json"
	"maps"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
)

// Runner starts, resumes and forks runs.
type Runner struct {
	Jobs Jobs

	store       Store
	connections *connection.Registry
	version     string
	threads     turns
}

// NewRunner returns a runner whose runs pin the given version of the app.
func NewRunner(store Store, connections *connection.Registry, version string) *Runner {
	return &Runner{store: store, connections: connections, version: version}
}

// Start begins a run in the background. The job's id is the run's.
func (r *Runner) Start(ctx context.Context, pinned *Pinned, who persona.Persona, budgetUSD *float64) (*Job, error) {
	if err := persona.Check(who.Text); err != nil {
		return nil, err
	}
	id := NewID()
	return r.add(ctx, pinned, pinned.NewRun(Summary{ID: id, Persona: who, Repeat: 1}, id), budgetUSD)
}

// Change is what a fork does differently. All else is its parent's.
type Change struct {
	Source    *pipeline.Source
	Model     string
	Edits     map[string]json.RawMessage
	Forced    map[string]bool
	BudgetUSD *float64
}

// Fork begins a run that shares its parent's journal, so that only what the
// change affects is called. It never counts in the parent's experiment.
func (r *Runner) Fork(ctx context.Context, id string, change Change) (*Job, error) {
	parent, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	pin, err := r.store.Pin(ctx, parent.Pin)
	if err != nil {
		return nil, err
	}
	if change.Source != nil {
		pin.Source = *change.Source
	}
	if change.Model != "" {
		pin.Model = change.Model
	}
	pin.AppVersion = r.version
	pinned, err := r.seal(ctx, *pin)
	if err != nil {
		return nil, err
	}
	fork := pinned.NewRun(Summary{ID: NewID(), Persona: parent.Persona, Repeat: parent.Repeat, Parent: parent.ID}, parent.Thread)
	fork.Retried = parent.Retried
	fork.Edits = mergeEdits(parent.Edits, change.Edits)
	fork.Forced = overlay(parent.Forced, change.Forced)
	if err := (orchestrator.Input{Edits: fork.Edits, Forced: fork.Forced}).Check(pinned.Pipeline); err != nil {
		return nil, err
	}
	return r.add(ctx, pinned, fork, change.BudgetUSD)
}

// mergeEdits keeps a parent's corrections of the fields that the fork leaves alone.
func mergeEdits(earlier, later map[string]json.RawMessage) map[string]json.RawMessage {
	merged := overlay(earlier, later)
	for step := range later {
		var earlierFields, laterFields map[string]json.RawMessage
		if json.Unmarshal(earlier[step], &earlierFields) == nil && json.Unmarshal(later[step], &laterFields) == nil {
			merged[step], _ = json.Marshal(overlay(earlierFields, laterFields)) // valid JSON always encodes
		}
	}
	return merged
}

func overlay[V any](under, over map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// Resume walks a stopped run again, or retries a failed one. Finished calls
// come from the journal. A budget, if given, replaces the run's own.
func (r *Runner) Resume(ctx context.Context, id string, budgetUSD *float64) (*Job, error) {
	stopped, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	switch {
	case stopped.Experiment != "":
		return nil, fault.New(fault.Conflict, "run %s is part of experiment %s; resume that", id, stopped.Experiment)
	case stopped.Status == Failed:
		stopped.Retried++
	case !stopped.Status.Unfinished():
		return nil, fault.New(fault.Conflict, "run %s has nothing to resume: its status is %q", id, stopped.Status)
	}
	return r.reenter(ctx, stopped, budgetUSD)
}

func (r *Runner) reenter(ctx context.Context, stopped *Run, budgetUSD *float64) (*Job, error) {
	if stopped.Imported {
		return nil, fault.New(fault.Conflict, "run %s was imported, and an imported run is never resumed", stopped.ID)
	}
	pinned, err := r.Reopen(ctx, stopped.Pin)
	if err != nil {
		return nil, err
	}
	if err := r.SetBudget(ctx, stopped.Payer(), budgetUSD, pinned); err != nil {
		return nil, err
	}
	if err := r.store.ClaimRun(ctx, stopped); err != nil {
		return nil, err
	}
	return r.launch(pinned, stopped), nil
}

func (r *Runner) add(ctx context.Context, pinned *Pinned, created *Run, budgetUSD *float64) (*Job, error) {
	if err := CheckBudget(budgetUSD, pinned); err != nil {
		return nil, err
	}
	if err := r.store.AddRun(ctx, created, pinned.Pin, budgetUSD); err != nil {
		return nil, err
	}
	return r.launch(pinned, created), nil
}

func (r *Runner) launch(pinned *Pinned, current *Run) *Job {
	return r.Jobs.Go(current.ID, func(ctx context.Context, job *Job) error {
		budget, err := r.store.Budget(ctx, current.Payer())
		if err != nil {
			return err
		}
		return r.WalkThread(ctx, job, budget, []Leg{{Pinned: pinned, Run: current}})
	})
}
