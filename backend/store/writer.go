package store

import (
	"context"
	"database/sql"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxGroup = 1024
	// maxLinger is the longest that a write waits for others to share its commit.
	maxLinger = 10 * time.Millisecond
	// lull ends that wait: writes this far apart are too few for their commits to matter.
	lull = 2 * time.Millisecond
)

// write changes the database. It may be run twice, since the others of a group
// are run again when one fails, so it keeps no state of its own.
type write struct {
	apply func(*tx) error
	done  chan error // nil if nobody waits
}

// writer commits writes in the order of their arrival. Those that arrive
// close together share a commit, which makes a full sync almost free.
// Only its goroutine touches tx and reserve.
type writer struct {
	tx      tx
	queue   chan write
	drained chan struct{}

	reserve   reserve
	trouble   atomic.Pointer[error] // of the last commit
	onTrouble atomic.Pointer[func(error)]

	mu     sync.RWMutex // held for writing to close the queue
	closed bool
}

func newWriter(ctx context.Context, db *sql.DB, home string) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{
		tx:    tx{conn: conn, statements: map[string]*sql.Stmt{}},
		queue: make(chan write, maxGroup), drained: make(chan struct{}), reserve: reserve{folder: home},
	}
	go w.drain()
	return w, nil
}

// commit returns once the write is durable. It takes no context: a reply that
// was paid for is stored even if its run has just been cancelled.
func (w *writer) commit(apply func(*tx) error) error {
	done := make(chan error, 1)
	if !w.enqueue(write{apply, done}) {
		return sql.ErrConnDone
	}
	return <-done
}

func (w *writer) enqueue(next write) bool {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if !w.closed {
		w.queue <- next
	}
	return !w.closed
}

func (w *writer) drain() {
	defer close(w.drained)
	busy := 0 // how many have been writing of late
	for first := range w.queue {
		runtime.Gosched() // so that runs which are about to write do so first
		group := w.gather(first, busy)
		groupErr := w.store(group)
		busy = max(len(group)+len(w.queue), busy*3/4)
		for i, member := range group {
			err := groupErr
			if err != nil && len(group) > 1 {
				err = w.store(group[i : i+1])
			}
			if member.done != nil {
				member.done <- err
			}
		}
	}
}

// gather takes the queued writes, and lingers until it has as many as expected.
// So a hundred runs pay for one commit, and one that writes alone waits only just after they did.
func (w *writer) gather(first write, expected int) []write {
	group, deadline, quiet := append(make([]write, 0, expected), first), time.Now().Add(maxLinger), time.NewTimer(lull)
	for len(group) < maxGroup && (len(w.queue) > 0 || len(group) < expected) {
		select {
		case next, open := <-w.queue:
			if !open {
				return group
			}
			group = append(group, next)
			quiet.Reset(min(lull, time.Until(deadline)))
		case <-quiet.C:
			expected = 0
		}
	}
	return group
}

// store commits a group, on the reserve if the disk is full. Trouble is told
// before any member hears back, so that none of them starts another call.
func (w *writer) store(group []write) error {
	trouble := w.reserve.hold()
	err := w.transact(group)
	if isFull(err) && w.reserve.release() {
		trouble, err = errNearlyFull, w.transact(group)
	}
	if explained, ok := errors.AsType[*machineFault](Explain(err)); ok {
		trouble, err = explained, explained
	}
	w.trouble.Store(&trouble)
	if tell := w.onTrouble.Load(); tell != nil && trouble != nil {
		(*tell)(trouble)
	}
	return err
}

func (w *writer) transact(group []write) (err error) {
	if err := w.tx.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.tx.exec("ROLLBACK") // fails only where SQLite has rolled back already
		}
	}()
	for _, member := range group {
		if err := member.apply(&w.tx); err != nil {
			return err
		}
	}
	if err := w.tx.exec("UPDATE changes SET cursor = cursor + 1"); err != nil {
		return err
	}
	return w.tx.exec("COMMIT")
}

func (w *writer) close() error {
	w.mu.Lock()
	w.closed = true
	close(w.queue)
	w.mu.Unlock()
	<-w.drained
	w.reserve.release()
	var err error
	for _, statement := range w.tx.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, w.tx.conn.Close())
}
