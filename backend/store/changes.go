package store

import (
	"context"
	"time"
)

// changePoll is how often the cursor is read. Other processes write too, so polling is the only way to see every
// change.
const changePoll = 100 * time.Millisecond

// AwaitChange waits until the database's cursor differs from the given one, or ctx ends, and returns the cursor.
func (s *Store) AwaitChange(ctx context.Context, cursor int64) (int64, error) {
	if err := s.MarkInterrupted(ctx); err != nil {
		return 0, err
	}
	for {
		now, err := first(context.WithoutCancel(ctx), s, plain[int64], `SELECT cursor FROM changes`)
		if err != nil {
			return 0, err
		}
		if *now != cursor {
			return *now, nil
		}
		select {
		case <-ctx.Done():
			return cursor, nil
		case <-time.After(changePoll):
		}
	}
}
