package run

import (
	"context"
	"time"

	"turnout/backend/model"
)

// forkMark ends the key of each call that a fork made.
const forkMark = "f"

// madeByFork goes by the key's length, since a hash may end in the mark's letter.
func madeByFork(call *model.Call) bool { return len(call.Key) > model.KeyLength }

// forkIsolatingStore is a store in which forks read the calls of all their thread, but
// only forks read theirs. So an experiment that goes on after a fork neither
// gets a reply that someone has tried out, nor is billed less for it.
type forkIsolatingStore struct{ Store }

func (s forkIsolatingStore) OpenThread(ctx context.Context, run *Run) (ThreadJournal, error) {
	journal, err := s.Store.OpenThread(ctx, run)
	if err != nil || run.Fork == nil {
		return journal, err
	}
	return forkJournal{journal, run.Fork.BranchedAt}, nil
}

type forkJournal struct {
	ThreadJournal
	branchedAt time.Time
}

// Find keeps to the reply that the fork's line began with, where both kinds of run have made a call.
func (t forkJournal) Find(key string) (*model.Call, bool) {
	original, found := t.ThreadJournal.Find(key)
	if forked, also := t.ThreadJournal.Find(key + forkMark); also && (!found || original.SentAt.After(t.branchedAt)) {
		return forked, true
	}
	return original, found
}

func (t forkJournal) Record(ctx context.Context, call *model.Call) error {
	call.Key += forkMark
	return t.ThreadJournal.Record(ctx, call)
}
