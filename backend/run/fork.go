package run

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// Change is what a fork does differently. All else is its parent's.
type Change struct {
	Source    *pipeline.Source
	Model     string
	Overrides map[string]pipeline.Override
	Edits     map[string]json.RawMessage
	Forced    map[string]bool
	BudgetUSD *float64
}

// Fork marks a run as made from another.
type Fork struct {
	BranchedAt time.Time    `json:"branched_at" doc:"When its line of forks left a run that is no fork"`
	Changes    []Difference `json:"changes" nullable:"false" doc:"What it does differently from its parent"`
}

// Fork begins a run that reads its parent's journal, so that only what the
// change affects is called. It never counts in the parent's experiment.
func (r *Runner) Fork(ctx context.Context, id string, change Change) (*Job, error) {
	planned, err := r.planFork(ctx, id, change)
	if err != nil {
		return nil, err
	}
	return r.add(ctx, planned.Pinned, planned.Run, change.BudgetUSD)
}

// plannedFork is a fork that is not stored yet.
type plannedFork struct {
	PinnedRun
	parent     *Run
	journal    model.Journal
	precedents []*orchestrator.OldWork
}

func (r *Runner) planFork(ctx context.Context, id string, change Change) (*plannedFork, error) {
	parent, err := r.forkable(ctx, id)
	if err != nil {
		return nil, err
	}
	before, err := r.Pinned(ctx, parent.Pin)
	if err != nil {
		return nil, err
	}
	pinned, err := r.repin(ctx, before, change)
	if err != nil {
		return nil, err
	}
	fork := pinned.NewRun(Summary{ID: NewID(), Persona: parent.Persona, Repeat: parent.Repeat, Parent: parent.ID},
		parent.Thread)
	schemas := before.Pipeline.Toolbox.Schemas
	// Answers are left out: a person approved the parent's work, not this.
	fork.Steering = Steering{
		Retried: parent.Retried,
		Edits:   parent.mergeEdits(schemas, within(pinned.Pipeline, parent.inheritedEdits(schemas, change)), change.Edits),
		Forced:  change.Forced,
		Fork: &Fork{
			BranchedAt: fork.CreatedAt, Changes: differences(PinnedRun{Pinned: before, Run: parent}, pinned, change),
		},
	}
	if pinned.Pipeline.Name == parent.Pipeline { // another pipeline is run to see how it routes
		fork.Forced = overlay(within(pinned.Pipeline, parent.Forced), change.Forced)
	}
	if parent.Fork != nil {
		fork.Fork.BranchedAt = parent.Fork.BranchedAt
	}
	if err := (orchestrator.Input{Edits: fork.Edits, Forced: fork.Forced}).Check(pinned.Pipeline); err != nil {
		return nil, err
	}
	journal, err := r.store.OpenThread(ctx, fork)
	if err != nil {
		return nil, err
	}
	run := PinnedRun{Pinned: pinned, Run: fork}
	precedents, err := r.learnPrecedents(ctx, journal, []PinnedRun{run})
	if err != nil {
		return nil, err
	}
	planned := &plannedFork{run, parent, journal, precedents.forRun(fork)}
	planned.inheritOutages(ctx)
	return planned, planned.checkEdits(ctx, change)
}

func (r *Runner) forkable(ctx context.Context, id string) (*Run, error) {
	parent, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	if parent.Imported {
		return nil, fault.New(fault.Conflict,
			"run %s was imported, and a fork would pass off its replies as made here; run its persona anew, and fork that", id)
	}
	switch running, err := r.store.RunningIn(ctx, parent.Thread); {
	case err != nil:
		return nil, err
	case running == id:
		return nil, fault.New(fault.Conflict, "run %s is still running; fork it once it has ended, or cancel it first", id)
	case running != "":
		return nil, fault.New(fault.Conflict,
			"run %s shares its calls with run %s, which is still running; fork it once that has ended", id, running)
	}
	return parent, nil
}

// repin keeps the parent's date, seed, prices and schemas, so that only the change can make a difference.
func (r *Runner) repin(ctx context.Context, before *Pinned, change Change) (*Pinned, error) {
	pin := *before.Pin
	pin.Model, pin.Schemas = cmp.Or(change.Model, pin.Model), before.schemas()
	if change.Source != nil {
		other, err := Load(r.Domain(), *change.Source, pin.Setting())
		if err != nil {
			return nil, err
		}
		if !maps.Equal(change.Source.Library, pin.Source.Library) {
			pin.Schemas = nil // today's prompts describe today's schemas
		}
		pin.Source, pin.Overrides = *change.Source, within(other, pin.Overrides)
	}
	pin.Overrides = overlay(pin.Overrides, nil)
	for step, later := range change.Overrides {
		earlier := pin.Overrides[step]
		pin.Overrides[step] = pipeline.Override{
			Prompt: cmp.Or(later.Prompt, earlier.Prompt), Model: cmp.Or(later.Model, earlier.Model),
		}
	}
	// A model that has got a price since then is not left without one.
	since, err := r.connections.Prices(ctx, pin.Date)
	if err != nil {
		return nil, err
	}
	pin.Prices.Models = overlay(since.Models, pin.Prices.Models)
	pin.Prices.Local = slices.Compact(slices.Sorted(slices.Values(slices.Concat(pin.Prices.Local, since.Local))))
	return r.seal(ctx, pin)
}

// inheritOutages lets the fork fall back where its parent did, and so reach the
// same replies. Where the request has changed, the first model is asked again.
func (f *plannedFork) inheritOutages(ctx context.Context) {
	if f.Run.Steps = outagesIn(f.parent.Steps); len(f.Run.Steps) == 0 {
		return
	}
	answered := map[string]bool{}
	for _, span := range f.predict(ctx).Spans {
		if span.Call != nil && span.Call.Replayed && span.Purpose == "fallback" {
			answered[span.Parent] = true
		}
	}
	f.Run.Steps = slices.DeleteFunc(f.Run.Steps, func(outage orchestrator.Span) bool { return !answered[outage.Parent] })
}

// within keeps the entries of those steps that a pipeline has.
func within[V any](p *pipeline.Pipeline, byStep map[string]V) map[string]V {
	kept := maps.Clone(byStep)
	maps.DeleteFunc(kept, func(step string, _ V) bool { return p.Step(step) == nil })
	return kept
}

func overlay[V any](under, over map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}
