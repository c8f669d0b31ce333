package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// The limits of an experiment.
const (
	DefaultConcurrency = 8
	MaxConcurrency     = 1024
	MaxRepeats         = 1000
	MaxRuns            = 10_000_000
)

// Store is what experiments need of storage.
type Store interface {
	// DraftExperiment stores an experiment's pins and personas, and counts the personas.
	// Nothing lists a draft until StartExperiment.
	DraftExperiment(ctx context.Context, id string, pins []*run.Pin, personas iter.Seq2[persona.Persona, error]) (int, error)
	// StartExperiment marks it as running in this process, unless it is running already.
	StartExperiment(ctx context.Context, design Design) error
	StopExperiment(ctx context.Context, id string, status run.Status, reason string) error
	DeleteExperiment(ctx context.Context, id string) error
	Experiment(ctx context.Context, id string) (*Experiment, error)
	ExperimentPersona(ctx context.Context, id string, position int) (persona.Persona, error)
	// RunStatuses returns the status of each stored run, by its id.
	RunStatuses(ctx context.Context, id string) (map[string]run.Status, error)
	// ReopenFailedRuns gives each failed run another attempt, and marks it as paused.
	ReopenFailedRuns(ctx context.Context, id string) error
	Run(ctx context.Context, id string) (*run.Run, error)
	Budget(ctx context.Context, payer string) (*model.Budget, error)
}

// Runner starts and resumes experiments. Their jobs are among the run runner's.
type Runner struct {
	store Store
	runs  *run.Runner
}

// NewRunner returns a runner that walks its runs with the given one.
func NewRunner(store Store, runs *run.Runner) *Runner { return &Runner{store, runs} }

// Order asks for an experiment.
type Order struct {
	Name        string
	Arms        []*run.Pinned
	Personas    iter.Seq2[persona.Persona, error]
	Repeats     int
	Independent bool
	Concurrency int
	BudgetUSD   *float64
}

// Watcher is told of each run that ends or stops, from several goroutines at once.
type Watcher func(ended *run.Run)

// Start reads all the personas, then begins the experiment in the background.
// The job's id is the experiment's. Watch may be nil.
func (r *Runner) Start(ctx context.Context, order Order, watch Watcher) (*run.Job, error) {
	design, err := order.design()
	if err != nil {
		return nil, err
	}
	if err := run.CheckBudget(order.BudgetUSD, order.Arms...); err != nil {
		return nil, err
	}
	pins := make([]*run.Pin, len(order.Arms))
	for i, arm := range order.Arms {
		pins[i] = arm.Pin
	}
	if design.Personas, err = r.store.DraftExperiment(ctx, design.ID, pins, order.Personas); err != nil {
		return nil, err
	}
	if err := errors.Join(design.checkSize(), r.runs.SetBudget(ctx, design.ID, order.BudgetUSD)); err != nil {
		return nil, errors.Join(err, r.store.DeleteExperiment(ctx, design.ID))
	}
	return r.launch(ctx, design, order.Arms, watch)
}

func (o Order) design() (Design, error) {
	if o.Repeats < 1 || o.Repeats > MaxRepeats {
		return Design{}, fault.New(fault.Invalid, "repeats is %d; give 1 to %d", o.Repeats, MaxRepeats)
	}
	if err := CheckConcurrency(o.Concurrency); err != nil {
		return Design{}, err
	}
	arms, err := nameArms(o.Arms)
	design := Design{
		ID: run.NewID(), Name: o.Name, CreatedAt: time.Now().UTC().Truncate(time.Millisecond), Arms: arms,
		Repeats: o.Repeats, Independent: o.Independent, Concurrency: o.Concurrency,
		Seed: uint64(rand.Uint32()), // small enough for any JSON reader
	}
	if design.Name == "" {
		names := make([]string, len(arms))
		for i, arm := range arms {
			names[i] = arm.Name
		}
		design.Name = strings.Join(names, " vs ")
	}
	return design, err
}

// CheckConcurrency refuses a number of runs at once that is out of range.
func CheckConcurrency(concurrency int) error {
	if concurrency < 1 || concurrency > MaxConcurrency {
		return fault.New(fault.Invalid, "concurrency is %d; give 1 to %d", concurrency, MaxConcurrency)
	}
	return nil
}

func nameArms(pinned []*run.Pinned) ([]Arm, error) {
	uses := map[string]int{}
	for _, p := range pinned {
		uses[p.Pipeline.Name]++
	}
	arms, taken := make([]Arm, len(pinned)), map[string]bool{}
	for i, p := range pinned {
		name := p.Pipeline.Name
		if uses[name] > 1 {
			name += "@" + p.Model
		}
		if taken[name] {
			return nil, fault.New(fault.Invalid, "two pipelines are named %q and use the model %s; rename one, or give it another model", p.Pipeline.Name, p.Model)
		}
		taken[name] = true
		arms[i] = Arm{Name: name, Pipeline: p.Pipeline.Name, Model: p.Model, Pin: p.ID}
	}
	return arms, nil
}

func (d *Design) checkSize() error {
	if d.Personas == 0 {
		return fault.New(fault.Invalid, "there are no personas to run")
	}
	if runs := d.blocks() * len(d.Arms); runs > MaxRuns {
		return fault.New(fault.Invalid, "this would make %d runs; the limit is %d", runs, MaxRuns)
	}
	return nil
}

// Resumption is what may change when an experiment goes on. Zero fields keep its own options.
type Resumption struct {
	RetryFailed bool     `json:"retry_failed,omitempty" doc:"Give each failed run another attempt"`
	Concurrency int      `json:"concurrency,omitempty"`
	BudgetUSD   *float64 `json:"budget_usd,omitempty" doc:"A new total, which includes what has been spent"`
}

// Resume goes on with the runs that have not ended. Watch may be nil.
func (r *Runner) Resume(ctx context.Context, id string, change Resumption, watch Watcher) (*run.Job, error) {
	stopped, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	retrying := change.RetryFailed && stopped.Progress.Failed > 0
	switch {
	case stopped.Imported:
		return nil, fault.New(fault.Conflict, "experiment %s was imported, and an imported experiment is never resumed", id)
	case stopped.Status == run.Running, !stopped.Status.Unfinished() && !retrying:
		return nil, fault.New(fault.Conflict, "experiment %s has nothing to resume: its status is %q", id, stopped.Status)
	}
	stopped.Concurrency = cmp.Or(change.Concurrency, stopped.Concurrency)
	if err := CheckConcurrency(stopped.Concurrency); err != nil {
		return nil, err
	}
	arms := make([]*run.Pinned, len(stopped.Arms))
	for i, arm := range stopped.Arms {
		if arms[i], err = r.runs.Reopen(ctx, arm.Pin); err != nil {
			return nil, err
		}
	}
	if err := r.runs.SetBudget(ctx, id, change.BudgetUSD, arms...); err != nil {
		return nil, err
	}
	stopped.FinishedAtStart = stopped.Progress.Finished()
	if retrying {
		if err := r.store.ReopenFailedRuns(ctx, id); err != nil {
			return nil, err
		}
		stopped.FinishedAtStart -= stopped.Progress.Failed
	}
	return r.launch(ctx, stopped.Design, arms, watch)
}

func (r *Runner) launch(ctx context.Context, design Design, arms []*run.Pinned, watch Watcher) (*run.Job, error) {
	design.StartedAt = time.Now().UTC().Truncate(time.Millisecond)
	if err := r.store.StartExperiment(ctx, design); err != nil {
		return nil, err
	}
	return r.runs.Jobs.Go(design.ID, func(ctx context.Context, job *run.Job) error {
		err := (&shift{Runner: r, Design: design, arms: arms, job: job, watch: watch}).work(ctx)
		reason := ""
		if cause := cmp.Or(err, job.Held()); cause != nil {
			reason = cause.Error()
		}
		return errors.Join(err, r.store.StopExperiment(ctx, design.ID, job.StoppedStatus(), reason))
	}), nil
}
