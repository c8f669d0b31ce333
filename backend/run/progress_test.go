package run

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

type snapshotCounter struct {
	ThreadJournal
	saved atomic.Int64
}

func (c *snapshotCounter) SaveSnapshot(*Run) { c.saved.Add(1) }

func TestACallsProgressIsStoredOnlyOnceItIsSlowOrHasFailed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		journal := &snapshotCounter{}
		p := newProgress(journal, Run{Summary: Summary{Status: Running}}, 1)
		defer p.stop()
		since := time.Now()
		for _, change := range []struct {
			progress  *model.Progress
			wait      time.Duration
			snapshots int64
		}{
			{nil, time.Second, 1},
			{&model.Progress{Since: since, Attempt: 1, SentAt: &since}, time.Second, 1},
			{&model.Progress{Since: since, Attempt: 2, LastError: "503"}, time.Second, 2},
			{&model.Progress{Since: since, Attempt: 1}, SlowAfter, 3},
		} {
			p.observe(orchestrator.Span{ID: "a#1.1", Kind: orchestrator.CallSpan, Progress: change.progress})
			time.Sleep(change.wait)
			if saved := journal.saved.Load(); saved != change.snapshots {
				t.Fatalf("%d snapshots after %+v", saved, change)
			}
		}
	})
}
