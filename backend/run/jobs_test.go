package run_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"turnout/backend/connection"
	"turnout/backend/finance/generate"
	"turnout/backend/run"
	"turnout/backend/store"
)

// unreadableStore is a store whose journal cannot be read.
type unreadableStore struct{ *store.Store }

func (unreadableStore) OpenThread(context.Context, *run.Run) (run.ThreadJournal, error) {
	return nil, errors.New("the drive failed")
}

func TestAJobThatDiesOnAFailedReadDoesNotStayRunning(t *testing.T) {
	r := newRig(t)
	runner := run.NewRunner(unreadableStore{r.store}, connection.NewRegistry(r.store), "test")
	job, err := runner.Start(t.Context(), r.pinned["sequential"], generate.Starter()[0], nil)
	if err != nil || job.Wait() == nil {
		t.Fatalf("the job should start, and then fail: %v", err)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		stored, err := r.store.Run(t.Context(), job.ID)
		if err == nil && stored.Status == run.Paused && stored.Error == "the drive failed" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%+v, %v", stored, err)
		}
	}
}
