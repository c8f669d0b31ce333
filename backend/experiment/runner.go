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
	// DraftExperiment stores an experiment's personas, and counts them.
	// Nothing lists a draft until StartExperiment.
	DraftExperiment(ctx context.Context, id string, personas iter.Seq2[persona.Persona, error]) (int, error)
	// StartExperiment stores its design and pins, and marks it as running in this process, unless it is running already.
	StartExperiment(ctx context.Context, design Design, pins []*run.Pin) error
	StopExperiment(ctx context.Context, id string, status run.Status, reason string) error
	DeleteExperiment(ctx context.Context, id string) error
	Experiment(ctx context.Context, id string) (*Experiment, error)
	// ExperimentPersonas returns the personas at some positions, but for those that were deleted.
	ExperimentPersonas(ctx context.Context, id string, positions []int) (map[int]persona.Persona, error)
	ExperimentPersona(ctx context.Context, id string, position int) (persona.Persona, error)
	// RunStatuses returns the status of each stored run, by its id.
	RunStatuses(ctx context.Context, id string) (map[string]run.Status, error)
	// ReopenFailedRuns gives each failed run another attempt, and marks it as paused.
	ReopenFailedRuns(ctx context.Context, id string) error
	Run(ctx context.Context, id string) (*run.Run, error)
	Budget(ctx context.Context, payer string) (*model.Budget, error)
	// Scores has an entry for each measured run, by its id.
	Scores(ctx context.Context, id string) (map[string]Scores, error)
	SaveScores(ctx context.Context, byRun map[string]Scores) error
}

// Runner starts and resumes experiments. Their jobs are among the run runner's.
type Runner struct {
	store Store
	runs  *run.Runner
}

// NewRunner returns a runner that walks its runs with the given one.
func NewRunner(store Store, runs *run.Runner) *Runner { return &Runner{store, runs} }

// Watcher is told of each run that ends or stops, from several goroutines at once.
type Watcher func(ended *run.Run)

// Start reads all the personas, then begins the experiment in the background.
// The job's id is the experiment's. Watch may be nil.
func (r *Runner) Start(ctx context.Context, spec Spec, watch Watcher) (*run.Job, error) {
	s, err := r.plan(ctx, spec)
	if err != nil {
		return nil, err
	}
	if s.Personas, err = r.store.DraftExperiment(ctx, s.ID, s.settlingMeasures(spec)); err != nil {
		return nil, err
	}
	if err := errors.Join(s.checkSize(), r.runs.SetBudget(ctx, s.ID, spec.BudgetUSD)); err != nil {
		return nil, errors.Join(err, r.store.DeleteExperiment(ctx, s.ID))
	}
	s.first = true
	return s.launch(ctx, watch)
}

// plan checks all of a spec but its personas.
func (r *Runner) plan(ctx context.Context, spec Spec) (*execution, error) {
	design, err := spec.design()
	if err != nil {
		return nil, err
	}
	s := &execution{Runner: r, Design: design, arms: spec.Arms}
	if err := s.addMeasures(ctx, spec.Measures); err != nil {
		return nil, err
	}
	return s, run.CheckBudget(spec.BudgetUSD, s.pinned()...)
}

// Resumption is what may change when an experiment goes on. Zero fields keep its own options.
type Resumption struct {
	RetryFailed bool     `json:"retry_failed,omitempty" doc:"Give each failed run, and each failed judgement, another attempt"`
	Concurrency int      `json:"concurrency,omitempty"`
	BudgetUSD   *float64 `json:"budget_usd,omitempty" doc:"A new total, which includes what has been spent"`
	Measuring
}

// Resumable reports whether a change may give the experiment anything to do.
// A run that a person has answered since may lack the user's measures.
func (e *Experiment) Resumable(change Resumption) bool {
	measuring := !change.Measuring.IsEmpty() || len(e.Measures) > 0 && !e.Imported
	return e.Status != run.Running && (e.Status.Unfinished() || change.RetryFailed && e.Status == run.Failed || measuring)
}

// Resume goes on with the runs that have not ended, and the measures that they lack. Watch may be nil.
func (r *Runner) Resume(ctx context.Context, id string, change Resumption, watch Watcher) (*run.Job, error) {
	stopped, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	retrying := change.RetryFailed && stopped.Progress.Failed > 0
	switch {
	case stopped.Imported && (retrying || stopped.Progress.Finished() < stopped.Progress.Total):
		return nil, fault.New(fault.Conflict, "experiment %s was imported, and an imported experiment is never resumed", id)
	case !stopped.Resumable(change):
		return nil, fault.New(fault.Conflict, "experiment %s has nothing to resume: its status is %q", id, stopped.Status)
	}
	s, err := r.reopen(ctx, stopped, change)
	if err != nil {
		return nil, err
	}
	if err := r.runs.SetBudget(ctx, id, change.BudgetUSD, s.pinned()...); err != nil {
		return nil, err
	}
	s.FinishedAtStart = stopped.Progress.Finished()
	if stopped.Status.CutOff() {
		s.Cuts++
	}
	if change.RetryFailed {
		s.Retried++
	}
	if retrying {
		if err := r.store.ReopenFailedRuns(ctx, id); err != nil {
			return nil, err
		}
		s.FinishedAtStart -= stopped.Progress.Failed
	}
	return s.launch(ctx, watch)
}

func (r *Runner) reopen(ctx context.Context, stopped *Experiment, change Resumption) (s *execution, err error) {
	s = &execution{Runner: r, Design: stopped.Design, arms: make([]*run.Pinned, len(stopped.Arms))}
	s.Concurrency = cmp.Or(change.Concurrency, s.Concurrency)
	if err := CheckConcurrency(s.Concurrency); err != nil {
		return nil, err
	}
	for i, arm := range s.Arms {
		if s.arms[i], err = r.runs.Reopen(ctx, arm.Pin); err != nil {
			return nil, err
		}
	}
	if err := s.remeasure(ctx, change.Measuring); err != nil {
		return nil, err
	}
	return s, run.CheckBudget(cmp.Or(change.BudgetUSD, stopped.BudgetUSD), s.pinned()...)
}

// pinned lists all that may call a model.
func (s *execution) pinned() []*run.Pinned {
	all := slices.Clone(s.arms)
	for _, judge := range s.judges {
		all = append(all, judge.pinned)
	}
	return all
}

func (s *execution) launch(ctx context.Context, watch Watcher) (*run.Job, error) {
	s.StartedAt = time.Now().UTC().Truncate(time.Millisecond)
	var pins []*run.Pin
	for _, pinned := range s.pinned() {
		pins = append(pins, pinned.Pin)
	}
	if err := s.store.StartExperiment(ctx, s.Design, pins); err != nil {
		return nil, err
	}
	return s.runs.Jobs.Go(s.ID, func(ctx context.Context, job *run.Job) error {
		s.job, s.watch = job, watch
		err := s.work(ctx)
		status, reason := job.StoppedStatus(), ""
		if cause := cmp.Or(err, job.StopReason()); cause != nil {
			reason = cause.Error()
		} else if failure := s.judgeFailure.Load(); failure != nil {
			status, reason = run.Failed, *failure
		}
		return errors.Join(err, s.store.StopExperiment(ctx, s.ID, status, reason))
	}), nil
}
