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

// Change is what a fork should do differently. The fork inherits everything else from its parent.
type Change struct {
	Source    *pipeline.Source
	Model     string
	Overrides map[string]pipeline.Override
	Edits     map[string]json.RawMessage
	Forced    map[string]bool
	BudgetUSD *float64
}

// Fork holds what is recorded only for a run that was forked from another.
type Fork struct {
	BranchedAt time.Time        `json:"branched_at" doc:"When the first fork in its ancestry was made from an ordinary run"`
	Changes    []RecordedChange `json:"changes" nullable:"false" doc:"What it does differently from its parent"`
}

// Fork starts a run that shares its parent's journal, so that it sends only the calls that the change affects. A fork
// is never part of its parent's experiment.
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
	parent  *Run
	journal model.Journal
	oldWork []*orchestrator.OldWork
}

func (r *Runner) planFork(ctx context.Context, id string, change Change) (*plannedFork, error) {
	parent, err := r.readParent(ctx, id)
	if err != nil {
		return nil, err
	}
	before, err := r.LoadPin(ctx, parent.Pin)
	if err != nil {
		return nil, err
	}
	pinned, err := r.pinFork(ctx, before, change)
	if err != nil {
		return nil, err
	}
	fork := pinned.NewRun(Summary{ID: NewID(), Persona: parent.Persona, Repeat: parent.Repeat, Parent: parent.ID},
		parent.Thread)
	schemas := before.Pipeline.Toolbox.Schemas
	// A fork does not inherit answers: a person approved the parent's work, and has not seen the fork's.
	fork.Interventions = Interventions{
		Retried: parent.Retried, MaxTokens: parent.MaxTokens,
		Edits:  parent.mergeEdits(schemas, onlyStepsOf(pinned.Pipeline, parent.inheritedEdits(schemas, change)), change.Edits),
		Forced: change.Forced,
		Fork: &Fork{
			BranchedAt: fork.CreatedAt, Changes: recordChanges(PinnedRun{Pinned: before, Run: parent}, pinned, change),
		},
	}
	// A person forks to another pipeline to see how that one routes, so only the same pipeline inherits forced steps.
	if pinned.Pipeline.Name == parent.Pipeline {
		fork.Forced = mergeMaps(onlyStepsOf(pinned.Pipeline, parent.Forced), change.Forced)
	}
	if parent.Fork != nil {
		fork.Fork.BranchedAt = parent.Fork.BranchedAt
	}
	run := PinnedRun{Pinned: pinned, Run: fork}
	if err := run.input().Check(pinned.Pipeline); err != nil {
		return nil, err
	}
	journal, err := r.store.OpenThread(ctx, fork)
	if err != nil {
		return nil, err
	}
	oldWork, err := r.indexOldWork(ctx, journal, []PinnedRun{run})
	if err != nil {
		return nil, err
	}
	planned := &plannedFork{run, parent, journal, oldWork.forRun(fork)}
	planned.inheritOutages(ctx)
	return planned, planned.checkEdits(ctx, change)
}

// readParent reads a run, and refuses it if it cannot be forked now.
func (r *Runner) readParent(ctx context.Context, id string) (*Run, error) {
	parent, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	if parent.MadeElsewhere {
		return nil, fault.New(fault.Conflict, "run %s was made elsewhere, so Turnout has no pipeline or call of it to fork", id)
	}
	if parent.Imported {
		return nil, fault.New(fault.Conflict,
			"run %s was imported, and a fork would pass off its replies as made here; run its persona anew, and fork that", id)
	}
	running, err := r.store.RunningIn(ctx, parent.Thread)
	switch {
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

// pinFork makes a fork's pin. It keeps the parent's date, seed, prices and schemas, so that any difference between the
// two runs comes from the change.
func (r *Runner) pinFork(ctx context.Context, before *Pinned, change Change) (*Pinned, error) {
	pin := *before.Pin
	pin.Model, pin.Schemas = cmp.Or(change.Model, pin.Model), before.schemas()
	if change.Source != nil {
		other, err := Load(r.Domain(), *change.Source, pin.Setting())
		if err != nil {
			return nil, err
		}
		if !maps.Equal(change.Source.Library, pin.Source.Library) {
			pin.Schemas = nil // the new library's prompts describe this version's schemas
		}
		pin.Source, pin.Overrides = *change.Source, onlyStepsOf(other, pin.Overrides)
	}
	pin.Overrides = mergeMaps(pin.Overrides, nil)
	for step, later := range change.Overrides {
		earlier := pin.Overrides[step]
		pin.Overrides[step] = pipeline.Override{
			Prompt: cmp.Or(later.Prompt, earlier.Prompt), Model: cmp.Or(later.Model, earlier.Model),
		}
	}
	// Add the prices of models that were not known when the parent was pinned.
	since, err := r.connections.Prices(ctx, pin.Date)
	if err != nil {
		return nil, err
	}
	pin.Prices.Models = mergeMaps(since.Models, pin.Prices.Models)
	pin.Prices.Local = slices.Compact(slices.Sorted(slices.Values(slices.Concat(pin.Prices.Local, since.Local))))
	return r.completePin(ctx, pin)
}

// inheritOutages makes the fork use a fallback model where its parent did, so that it finds the parent's replies in
// the journal. Where the fork's request differs, there is no reply to reuse, so it asks the first model again.
func (f *plannedFork) inheritOutages(ctx context.Context) {
	f.Steps = outagesIn(f.parent.Steps)
	if len(f.Steps) == 0 {
		return
	}
	answered := map[string]bool{}
	for _, span := range f.predict(ctx).Spans {
		if span.Call != nil && span.Call.Replayed && span.Purpose == "fallback" {
			answered[span.Parent] = true
		}
	}
	f.Steps = slices.DeleteFunc(f.Steps, func(outage orchestrator.Span) bool { return !answered[outage.Parent] })
}

// onlyStepsOf returns the entries for the steps that a pipeline has.
func onlyStepsOf[V any](p *pipeline.Pipeline, byStep map[string]V) map[string]V {
	kept := maps.Clone(byStep)
	maps.DeleteFunc(kept, func(step string, _ V) bool { return p.Step(step) == nil })
	return kept
}

// mergeMaps returns a new map with the entries of both. Where both have a key, the second map wins.
func mergeMaps[V any](first, second map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, first)
	maps.Copy(both, second)
	return both
}
