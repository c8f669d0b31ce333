package run

import (
	"context"

	"turnout/backend/model"
)

// Store is what runs need of storage.
type Store interface {
	// Domain returns the domain that the stored runs belong to.
	Domain() Domain
	Pin(ctx context.Context, id string) (*Pin, error)
	// AddRun stores a new run with its pin and, unless nil, its budget.
	AddRun(ctx context.Context, run *Run, pin *Pin, budgetUSD *float64) error
	Run(ctx context.Context, id string) (*Run, error)
	// ClaimRun marks a run as running in this process, unless it has changed status since it was read.
	ClaimRun(ctx context.Context, run *Run) error
	// RunningIn returns the id of a thread's run that is running in any process, or "".
	RunningIn(ctx context.Context, thread string) (string, error)
	// RunsIn returns the ids of a thread's runs that were made here, oldest first.
	RunsIn(ctx context.Context, thread string) ([]string, error)
	// MarkPaused marks a run or an experiment as paused. It is for work whose job could not store how it ended.
	MarkPaused(id string, cause error) error
	// OpenThread reads the calls that the run's thread has finished.
	OpenThread(ctx context.Context, run *Run) (ThreadJournal, error)
	// BeginThread is OpenThread for a thread that is known to have no calls yet.
	BeginThread(run *Run) ThreadJournal
	// Budget returns a payer's budget, or nil if it has none.
	Budget(ctx context.Context, payer string) (*model.Budget, error)
	// SetBudget sets a payer's limit. If the payer had no budget yet, it counts the earlier calls as spent, and calls
	// unknownCost for the most that each can have cost beyond its recorded usage.
	SetBudget(ctx context.Context, payer string, limitUSD float64, unknownCost func(*model.Call) (float64, error)) error
}

// ThreadJournal stores the calls and the runs of one thread. A thread is the runs that may share calls: those of one
// persona and repeat in an experiment, or a run alone, with their forks.
type ThreadJournal interface {
	model.Journal
	// Calls returns every call of the thread, in the order in which they were sent.
	Calls() []*model.Call
	// Save returns once the run is committed.
	Save(ctx context.Context, run *Run) error
	// SaveSnapshot stores the state of a running run. It does not wait, but the snapshot is written before any later
	// call. A lost snapshot does no harm, because a walk rebuilds it from the journal.
	SaveSnapshot(run *Run)
}
