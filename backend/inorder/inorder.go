// Package inorder works on the items of a stream in parallel, and keeps their order.
package inorder

import (
	"context"
	"iter"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// More workers would only hold more items in memory, because take handles one result at a time.
const maxWorkers = 4

// Map does work on several items at once, and hands the results to take in
// the items' order. The error returned is that of the earliest item.
func Map[In, Out any](
	ctx context.Context, items iter.Seq2[In, error], work func(In) (Out, error), take func(Out) error,
) error {
	type result struct {
		out Out
		err error
	}
	pending := make(chan chan result, min(runtime.GOMAXPROCS(0), maxWorkers))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(pending)
		for item, err := range items {
			done := make(chan result, 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				var out Out
				if err == nil {
					out, err = work(item)
				}
				done <- result{out, err}
				return nil
			})
		}
		return nil
	})
	group.Go(func() error {
		for done := range pending {
			next := <-done
			if next.err != nil {
				return next.err
			}
			if err := take(next.out); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}
