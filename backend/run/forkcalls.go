package run

import (
	"context"
	"time"

	"turnout/backend/model"
)

// forkMark is appended to the key of each call that a fork makes.
const forkMark = "f"

// madeByFork checks the key's length and not its last letter, because a hexadecimal hash may also end in "f".
func madeByFork(call *model.Call) bool { return len(call.Key) > model.KeyLength }

// forkIsolatingStore keeps the calls of forks away from other runs. A fork can read every call of its thread, but only
// forks can read a fork's calls. Otherwise an experiment that is resumed after a fork could take over a reply that
// someone had tried out, and would not be billed for it.
type forkIsolatingStore struct{ Store }

func (s forkIsolatingStore) OpenThread(ctx context.Context, run *Run) (ThreadJournal, error) {
	journal, err := s.Store.OpenThread(ctx, run)
	if err != nil || run.Fork == nil {
		return journal, err
	}
	return forkJournal{journal, run.Fork.BranchedAt}, nil
}

// forkJournal is a fork's view of its thread's journal.
type forkJournal struct {
	ThreadJournal
	branchedAt time.Time
}

// Find looks for a call under its plain key and under its fork's key. If both exist, it returns the ordinary run's
// call, unless that was sent after branchedAt. In that case the fork has been using the forks' call, and keeps it.
func (j forkJournal) Find(key string) (*model.Call, bool) {
	original, found := j.ThreadJournal.Find(key)
	if forked, also := j.ThreadJournal.Find(key + forkMark); also && (!found || original.SentAt.After(j.branchedAt)) {
		return forked, true
	}
	return original, found
}

func (j forkJournal) Record(ctx context.Context, call *model.Call) error {
	call.Key += forkMark
	return j.ThreadJournal.Record(ctx, call)
}
