package experiment

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/report/number"
	"turnout/backend/run"
)

// RescoreStore is what a rescore needs of storage.
type RescoreStore interface {
	// MarkInterrupted marks as interrupted any running work whose process has ended.
	MarkInterrupted(ctx context.Context) error
	Pin(ctx context.Context, id string) (*run.Pin, error)
	RunIDs(ctx context.Context, filter run.Filter) ([]string, error)
	// RescoreRun reads a run, lets rescore change it, and commits the run together with the scores that rescore
	// returns. Its other scores stay. It fails if the run or its experiment has started to run meanwhile.
	RescoreRun(ctx context.Context, id string, rescore func(*run.Run) (changed bool, scores Scores, err error)) error
	// MarkRescored notes the time in an experiment's design.
	MarkRescored(id string) error
}

// Rescored says what a rescore did.
type Rescored struct {
	Runs    int `json:"runs" doc:"How many of the runs have an audit"`
	Changed int `json:"changed" doc:"How many of them got a new audit. The others had today's already"`
	Moved   int `json:"moved" doc:"How many of them have another score than before"`
	Version int `json:"version" doc:"The version of today's audit"`
}

// String returns the counts as a sentence.
func (r Rescored) String() string {
	switch {
	case r.Runs == 0:
		return "No run has an audit, so no audit score has changed."
	case r.Changed == 0:
		return fmt.Sprintf("No score has changed: version %d of the audit had scored %s already.",
			r.Version, number.Plural(r.Runs, "run"))
	}
	text := fmt.Sprintf("Rescored %s with version %d of the audit, which changed the score of %s.",
		number.Plural(r.Changed, "run"), r.Version, number.Count(r.Moved))
	if r.Changed < r.Runs {
		text += fmt.Sprintf(" It had scored the other %s already.", number.Count(r.Runs-r.Changed))
	}
	return text
}

// rescoresPerCore is high because a worker spends most of its time waiting for its commit, which it shares with others.
const rescoresPerCore = 32

// rescoring is one rescore of an experiment, or of one run.
type rescoring struct {
	*execution // has only the design, the arms and the formulas; they are empty for a run in no experiment

	ids                     []string
	settings                map[string]run.Setting // by the pin's id
	audited, changed, moved atomic.Int64
}

// Rescore measures an experiment's stored runs, or one run, with today's audit. It works out the user's expressions
// again, keeps the judges' verdicts, and calls no model. Each run is committed by itself, so a rescore that was
// stopped can simply be run again. Progress may be nil, and is called from several goroutines at once.
func (r *Runner) Rescore(ctx context.Context, id string, progress func(total int)) (Rescored, error) {
	work, err := r.planRescore(ctx, id)
	if err != nil {
		return Rescored{}, err
	}
	workers, working := errgroup.WithContext(ctx)
	workers.SetLimit(rescoresPerCore * runtime.GOMAXPROCS(0))
	for _, runID := range work.ids {
		if working.Err() != nil {
			break
		}
		workers.Go(func() error {
			err := r.store.RescoreRun(context.WithoutCancel(ctx), runID, work.rescore)
			if err == nil && progress != nil {
				progress(len(work.ids))
			}
			return err
		})
	}
	err = workers.Wait()
	if err == nil && ctx.Err() != nil {
		err = fault.New(fault.Stopped, "the rescore was stopped. What it has done is kept. To go on: turnout rescore %s", id)
	}
	done := Rescored{
		int(work.audited.Load()), int(work.changed.Load()), int(work.moved.Load()), r.runs.Domain().AuditFormat().Version,
	}
	if done.Changed > 0 && work.ID != "" {
		if markErr := r.store.MarkRescored(work.ID); err == nil {
			err = markErr
		}
	}
	return done, err
}

// planRescore finds the runs that an id stands for, and compiles their experiment's expressions.
func (r *Runner) planRescore(ctx context.Context, id string) (*rescoring, error) {
	if err := r.store.MarkInterrupted(ctx); err != nil {
		return nil, err
	}
	work := &rescoring{execution: &execution{Runner: r}, settings: map[string]run.Setting{}}
	found, err := r.store.Experiment(ctx, id)
	if fault.CodeOf(err) == fault.NotFound {
		found, err = work.chooseRun(ctx, id)
	} else if err == nil {
		work.ids, err = r.store.RunIDs(ctx, run.Filter{Experiment: id})
	}
	if err != nil || found == nil {
		return work, err
	}
	if found.Status == run.Running {
		return nil, IsRunning(found.ID)
	}
	work.Design = found.Design
	for _, arm := range found.Arms {
		pinned, err := r.runs.LoadPin(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
		work.arms, work.settings[arm.Pin] = append(work.arms, pinned), pinned.Setting()
	}
	for _, m := range found.Measures {
		if m.Expression == "" {
			continue
		}
		compiled, err := compile(m, work.pipelines())
		if err != nil {
			return nil, err
		}
		work.formulas = append(work.formulas, compiled)
	}
	return work, nil
}

// chooseRun makes one run the whole work. It returns the run's experiment, or nil if that is not stored.
func (work *rescoring) chooseRun(ctx context.Context, id string) (*Experiment, error) {
	chosen, err := work.store.Run(ctx, id)
	if fault.CodeOf(err) == fault.NotFound {
		return nil, fault.New(fault.NotFound, "there is no run or experiment %q", id)
	}
	if err != nil {
		return nil, err
	}
	pin, err := work.store.Pin(ctx, chosen.Pin)
	if err != nil {
		return nil, err
	}
	work.ids, work.settings[pin.ID] = []string{id}, pin.Setting()
	found, err := work.store.Experiment(ctx, chosen.Experiment)
	if fault.CodeOf(err) == fault.NotFound {
		return nil, nil
	}
	return found, err
}

// IsRunning is the error that refuses to rescore a run or an experiment while it runs.
func IsRunning(id string) error {
	return fault.New(fault.Conflict, "%s is running; let it finish, or pause it, and then rescore it", id)
}

func (work *rescoring) rescore(r *run.Run) (changed bool, scores Scores, err error) {
	if r.Status == run.Running {
		return false, nil, IsRunning(r.ID)
	}
	before := r.AuditScore
	changed, err = r.Rescore(work.runs.Domain(), work.settings[r.Pin])
	if err != nil {
		return false, nil, fault.New(fault.Failed, "run %s cannot be rescored: %w", r.ID, err)
	}
	if r.Audit != nil {
		work.audited.Add(1)
	}
	if changed {
		work.changed.Add(1)
	}
	if after := r.AuditScore; (before == nil) != (after == nil) || before != nil && *before != *after {
		work.moved.Add(1)
	}
	if len(work.formulas) == 0 || !measure.Measurable(r) {
		return changed, nil, nil
	}
	values, err := work.valuesOf(r)
	scores = Scores{}
	for _, f := range work.formulas {
		scores[f.name] = f.score(work.Place(r.ID)%len(work.arms), values)
	}
	return changed, scores, err
}

// MeasuresReadingAudit names the user's expressions whose values depend on the audit's version: those that read
// run.audit, and those that call one of the audit's tools.
func (d *Design) MeasuresReadingAudit(pipelines []*pipeline.Pipeline, audits run.AuditFormat) (names []string) {
	isAudit := func(path []string) bool { return path[0] == runVariable && (len(path) == 1 || path[1] == "audit") }
	readsAudit := func(e *expr.Expression) bool {
		return slices.ContainsFunc(e.Paths(), isAudit) || slices.ContainsFunc(audits.Tools, e.Calls)
	}
	for _, m := range d.Measures {
		if m.Expression == "" {
			continue
		}
		if f, err := compile(m, pipelines); err != nil || slices.ContainsFunc(f.byArm, readsAudit) {
			names = append(names, m.Name)
		}
	}
	return names
}
