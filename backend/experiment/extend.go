package experiment

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Extension says what to add to an experiment. What the experiment has already is passed over, so it is safe to ask
// for the same extension twice.
type Extension struct {
	Personas iter.Seq2[persona.Persona, error] // may be nil
	Arms     []NewArm
	Repeats  int // in all; 0 changes nothing

	Concurrency int
	BudgetUSD   *float64 // a new total
	Tier        model.Tier
}

// NewArm is a pipeline to add. Without a model, it gets the baseline's.
type NewArm struct {
	Source pipeline.Source
	Model  string
}

func (e Extension) resumption() Resumption {
	return Resumption{Concurrency: e.Concurrency, BudgetUSD: e.BudgetUSD, Tier: e.Tier}
}

// ErrNothingNew is the error of an extension that leaves nothing to run.
var ErrNothingNew = fault.New(fault.Conflict, "the experiment has all of that already")

// Extend grows an experiment, and makes the runs that it lacks in the background. Runs that have ended stay as they
// are, and a new pipeline shares their calls. Watch may be nil.
func (r *Runner) Extend(ctx context.Context, id string, asked Extension, watch Watcher) (*run.Job, error) {
	stopped, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	x, err := r.planExtension(ctx, stopped, asked)
	if err != nil {
		return nil, err
	}
	if !x.grows && !stopped.Status.Unfinished() {
		return nil, ErrNothingNew
	}
	return x.goOn(ctx, stopped, asked.resumption(), watch)
}

// planExtension prepares the execution of the grown experiment. It stores nothing.
func (r *Runner) planExtension(ctx context.Context, stopped *Experiment, asked Extension) (*execution, error) {
	if err := stopped.checkMayGrow(asked); err != nil {
		return nil, err
	}
	x, err := r.reopen(ctx, stopped, asked.resumption(), asked.Arms...)
	if err != nil {
		return nil, err
	}
	if asked.Personas != nil {
		x.newPersonas, err = x.readNewPersonas(ctx, asked.Personas)
		if err != nil {
			return nil, err
		}
	}
	x.Personas, x.Repeats = x.Personas+len(x.newPersonas), max(x.Repeats, asked.Repeats)
	x.grows = x.Size() != stopped.Size()
	if !x.grows {
		return x, nil
	}
	if x.Deleted > 0 && !x.IsBatch() {
		return nil, fault.New(fault.Conflict, "runs of batch %s were deleted, so it can gain only personas", x.ID)
	}
	if x.Name == nameAfter(stopped.Arms) {
		x.Name = nameAfter(x.Arms)
	}
	x.Growth = append(slices.Clip(x.Growth),
		Growth{At: time.Now().UTC().Truncate(time.Millisecond), From: stopped.Size(), Seen: stopped.Progress.Finished()})
	return x, cmp.Or(x.checkSize(), x.keepQualityFair(len(stopped.Arms)))
}

func (e *Experiment) checkMayGrow(asked Extension) error {
	switch {
	case e.Imported:
		return fault.New(fault.Conflict, "experiment %s was imported, and an imported experiment is never extended", e.ID)
	case e.Status == run.Running:
		return fault.New(fault.Conflict, "experiment %s is running; extend it once it has ended, or pause it first", e.ID)
	case asked.Repeats != 0 && (asked.Repeats < e.Repeats || asked.Repeats > MaxRepeats):
		return fault.New(fault.Invalid, "repeats is %d, and the experiment has %d; give the number in all, up to %d",
			asked.Repeats, e.Repeats, MaxRepeats)
	}
	return nil
}

// addArms pins the pipelines that the experiment lacks, as of its own day.
func (x *execution) addArms(ctx context.Context, asked []NewArm) error {
	for _, arm := range asked {
		baseline := x.arms[0]
		pinned, err := x.runs.PinBeside(ctx, baseline, arm.Source, cmp.Or(arm.Model, baseline.Model))
		if err != nil {
			return err
		}
		isSame := func(other *run.Pinned) bool {
			return other.Model == pinned.Model && other.Pipeline.Name == pinned.Pipeline.Name &&
				other.Source.Text == pinned.Source.Text && maps.Equal(other.Source.Library, pinned.Source.Library)
		}
		if slices.ContainsFunc(x.arms, isSame) {
			continue
		}
		if len(x.arms) == MaxArms {
			return fault.New(fault.Invalid, "an experiment may have %d pipelines", MaxArms)
		}
		x.arms = append(x.arms, pinned)
	}
	x.Arms = nameArms(x.Arms, x.arms)
	return nil
}

// keepQualityFair moves the comparison off the audit score, if an arm from some index on routes by the audit.
func (x *execution) keepQualityFair(firstNewArm int) error {
	fair := x.qualityBesidesAudit(x.pipelines()[firstNewArm:])
	present, err := x.Criterion(x.allMeasures(), QualityChoice{})
	if err != nil || fair == "" || present.Measure.Name != measure.AuditScore {
		return err
	}
	return x.choose(QualityChoice{Quality: fair})
}
