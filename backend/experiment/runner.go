package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// Store is what experiments need of storage.
type Store interface {
	RescoreStore
	// DraftExperiment stores an experiment's personas, and counts them. The experiment is not listed until
	// StartExperiment is called.
	DraftExperiment(ctx context.Context, id string, personas iter.Seq2[persona.Persona, error]) (int, error)
	// StartExperiment stores the design and the pins, and marks the experiment as running in this process. It fails if
	// the experiment is running already. In the same commit, it deletes the values of the forgotten measures.
	StartExperiment(ctx context.Context, design Design, pins []*run.Pin, forgotten ...string) error
	// GrowExperiment is StartExperiment for a design with one more growth. In the same commit, it stores the personas
	// that the growth adds.
	GrowExperiment(ctx context.Context, design Design, pins []*run.Pin, added []persona.Persona) error
	// StopExperiment records that the work has stopped.
	StopExperiment(ctx context.Context, id string, stop Stop) error
	SaveSlowCalls(ctx context.Context, id string, slow run.SlowCalls) error
	DeleteExperiment(ctx context.Context, id string) error
	Experiment(ctx context.Context, id string) (*Experiment, error)
	// ExperimentPersonas returns the personas at some positions. It leaves out those that were deleted.
	ExperimentPersonas(ctx context.Context, id string, positions []int) (map[int]persona.Persona, error)
	ExperimentPersona(ctx context.Context, id string, position int) (persona.Persona, error)
	// RunStatuses returns the status of each stored run, by its id.
	RunStatuses(ctx context.Context, id string) (map[string]run.Status, error)
	// ReopenFailedRuns gives each failed run another attempt, and marks it as paused.
	ReopenFailedRuns(ctx context.Context, id string) error
	Run(ctx context.Context, id string) (*run.Run, error)
	Budget(ctx context.Context, payer string) (*model.Budget, error)
	// Scores returns the scores of each measured run, by the run's id.
	Scores(ctx context.Context, id string) (map[string]Scores, error)
	SaveScores(ctx context.Context, byRun map[string]Scored) error
	// Judged returns one run's scores, with all their grounds.
	Judged(ctx context.Context, runID string) (Scored, error)
	// SaveReading stores a run that has got or lost its reading.
	SaveReading(ctx context.Context, r *run.Run) error
}

// Stop says how the work on an experiment stopped.
type Stop struct {
	Status run.Status
	Cause  error // nil if the work came to its end

	CutOff, Orderly bool // see Experiment
}

// Runner starts and resumes experiments. It registers their jobs in the Jobs of its run.Runner.
type Runner struct {
	store Store
	runs  *run.Runner
	// Documents returns the prompt library, for the models that measure. If it is nil, they get the baseline's.
	Documents func(context.Context) (map[string]string, error)
}

// NewRunner returns a runner of experiments, which uses runs to walk each run.
func NewRunner(store Store, runs *run.Runner) *Runner { return &Runner{store: store, runs: runs} }

// Watcher is called for each run that ends or stops. Several goroutines may call it at once.
type Watcher func(ended *run.Run)

// Start reads all the personas, then begins the experiment in the background.
// The job's id is the experiment's. Watch may be nil.
func (r *Runner) Start(ctx context.Context, spec Spec, watch Watcher) (*run.Job, error) {
	x, err := r.plan(ctx, spec)
	if err != nil {
		return nil, err
	}
	x.Personas, err = r.store.DraftExperiment(ctx, x.ID, x.personasThenSettle(spec))
	if err != nil {
		return nil, err
	}
	err = x.checkSize()
	if err == nil {
		err = r.runs.SetBudget(ctx, x.ID, spec.BudgetUSD)
	}
	if err != nil {
		return nil, errors.Join(err, r.store.DeleteExperiment(ctx, x.ID))
	}
	x.first, x.streaks = true, newStreaks(0, false)
	return x.launch(ctx, watch)
}

// plan checks a spec, apart from its personas, and prepares its execution.
func (r *Runner) plan(ctx context.Context, spec Spec) (*execution, error) {
	design, err := spec.design()
	if err != nil {
		return nil, err
	}
	x := &execution{Runner: r, Design: design, arms: spec.Arms}
	if err := x.addMeasures(ctx, spec.Measuring); err != nil {
		return nil, err
	}
	return x, cmp.Or(run.CheckTier(spec.Tier, x.pinned()...), run.CheckBudget(spec.BudgetUSD, x.pinned()...))
}

// Resumption is what may be changed when an experiment is resumed. A field with its zero value changes nothing.
type Resumption struct {
	RetryFailed bool       `json:"retry_failed,omitempty" doc:"Give each failed run, and each failed judgement, another attempt"`
	Concurrency int        `json:"concurrency,omitempty"`
	BudgetUSD   *float64   `json:"budget_usd,omitempty" doc:"A new total, which includes what has been spent"`
	MaxTokens   int        `json:"max_tokens,omitempty" doc:"Raises each lower cap on output to this, and gives what failed another attempt"`
	Tier        model.Tier `json:"tier,omitempty" enum:"standard,flex" doc:"The tier for the calls that are still to be made"`
	Measuring
}

func (c Resumption) retries() bool { return c.RetryFailed || c.MaxTokens != 0 }

// Resumable reports whether resuming with a change may give the experiment work to do. That is always so if it has
// measures of the user's own, because a run that a person answered after it stopped has not been measured.
func (e *Experiment) Resumable(change Resumption) bool {
	measuring := !change.IsEmpty() || len(e.Measures) > 0 && !e.Imported
	retrying := change.retries() && e.Status == run.Failed
	return e.Status != run.Running && (e.Status.Unfinished() || retrying || measuring)
}

// retriesRuns reports whether a change gives failed runs another attempt. Of an import, only judges are retried.
func (e *Experiment) retriesRuns(change Resumption) bool {
	onlyJudges := e.Imported && slices.ContainsFunc(e.Measures, Measure.asksModel)
	return change.retries() && e.Progress.Failed > 0 && !onlyJudges
}

// Resume continues the runs that have not ended, and takes the measures that are missing. Watch may be nil.
func (r *Runner) Resume(ctx context.Context, id string, change Resumption, watch Watcher) (*run.Job, error) {
	stopped, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	retrying := stopped.retriesRuns(change)
	switch {
	case stopped.Elsewhere != nil && retrying:
		return nil, fault.New(fault.Conflict, "the runs of experiment %s were made elsewhere, so Turnout cannot retry them", id)
	case stopped.Imported && (retrying || stopped.Progress.Finished() < stopped.Progress.Total):
		return nil, fault.New(fault.Conflict, "experiment %s was imported, and an imported experiment is never resumed", id)
	case !stopped.Resumable(change):
		return nil, fault.New(fault.Conflict, "experiment %s has nothing to resume: its status is %q", id, stopped.Status)
	}
	x, err := r.reopen(ctx, stopped, change)
	if err != nil {
		return nil, err
	}
	return x.goOn(ctx, stopped, change, watch)
}

// goOn starts the execution of a stored experiment.
func (x *execution) goOn(ctx context.Context, stopped *Experiment, change Resumption, watch Watcher) (*run.Job, error) {
	if err := x.runs.SetBudget(ctx, x.ID, change.BudgetUSD, x.pinned()...); err != nil {
		return nil, err
	}
	if err := x.forgetReadings(ctx); err != nil {
		return nil, err
	}
	x.FinishedAtStart = stopped.Progress.Finished()
	if stopped.LostCalls() {
		x.CutOffs++
	}
	x.streaks = newStreaks(stopped.Progress.Failed/len(x.Arms), stopped.CutOff)
	if change.retries() {
		x.Retried++
		x.streaks = newStreaks(0, false)
	}
	if stopped.retriesRuns(change) {
		if err := x.store.ReopenFailedRuns(ctx, x.ID); err != nil {
			return nil, err
		}
		x.FinishedAtStart -= stopped.Progress.Failed
	}
	return x.launch(ctx, watch)
}

// reopen prepares the execution of a stored experiment, with a change applied and any further arms added.
func (r *Runner) reopen(ctx context.Context, stopped *Experiment, change Resumption, more ...NewArm) (x *execution, err error) {
	x = &execution{Runner: r, Design: stopped.Design, arms: make([]*run.Pinned, len(stopped.Arms))}
	x.Concurrency = cmp.Or(change.Concurrency, x.Concurrency)
	if err := CheckConcurrency(x.Concurrency); err != nil {
		return nil, err
	}
	load := r.runs.Reopen
	if x.Imported { // its pipelines are never walked, so their models need not exist here
		load = r.runs.LoadPin
	}
	for i, arm := range x.Arms {
		x.arms[i], err = load(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
	}
	if err := x.addArms(ctx, more); err != nil {
		return nil, err
	}
	if err := x.remeasure(ctx, change.Measuring); err != nil {
		return nil, err
	}
	if err := run.CheckRaisedCap(change.MaxTokens, x.MaxTokens, x.pinned()...); err != nil {
		return nil, err
	}
	if err := run.CheckTier(change.Tier, x.pinned()...); err != nil {
		return nil, err
	}
	x.MaxTokens, x.Tier = max(x.MaxTokens, change.MaxTokens), cmp.Or(change.Tier, x.Tier)
	return x, run.CheckBudget(cmp.Or(change.BudgetUSD, stopped.BudgetUSD), x.pinned()...)
}

// pinned lists the pipelines that may call a model: the arms and the judges.
func (x *execution) pinned() []*run.Pinned {
	var all []*run.Pinned
	if !x.Imported {
		all = slices.Clone(x.arms)
	}
	for _, judge := range x.judges {
		all = append(all, judge.pinned)
	}
	if x.marker != nil {
		all = append(all, x.marker.writes, x.marker.marks)
	}
	if x.reader != nil {
		all = append(all, x.reader)
	}
	return all
}

// launch marks the experiment as running, and starts its job.
func (x *execution) launch(ctx context.Context, watch Watcher) (*run.Job, error) {
	x.StartedAt = time.Now().UTC().Truncate(time.Millisecond)
	if err := x.claim(ctx); err != nil {
		return nil, err
	}
	return x.runs.Jobs.Go(x.ID, func(ctx context.Context, job *run.Job) error {
		x.job, x.watch = job, watch
		err := x.work(ctx)
		status, cause := job.StoppedStatus(), cmp.Or(err, job.StopReason())
		if failure := x.judgeFailure.Load(); cause == nil && failure != nil {
			status, cause = run.Failed, errors.New(*failure)
		}
		orderly := status == run.Interrupted && !job.Aborted()
		return errors.Join(err, x.store.StopExperiment(ctx, x.ID, Stop{status, cause, x.streaks.sawCutOff(), orderly}))
	}), nil
}

// claim stores the design, and marks the experiment as running in this process.
func (x *execution) claim(ctx context.Context) error {
	var pins []*run.Pin
	for _, pinned := range x.pinned() {
		pins = append(pins, pinned.Pin)
	}
	if x.grows {
		return x.store.GrowExperiment(ctx, x.Design, pins, x.newPersonas)
	}
	return x.store.StartExperiment(ctx, x.Design, pins, x.forgotten...)
}
