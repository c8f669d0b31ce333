package store

import (
	"context"
	"time"
)

// Other processes write too, so only the database can tell of a change.
const changePoll = 100 * time.Millisecond

// AwaitChange returns the database's cursor once it is not the given one, or when ctx ends.
func (s *Store) AwaitChange(ctx context.Context, cursor int64) (int64, error) {
	if err := s.NoticeDeaths(ctx); err != nil {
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
