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
	// maxGroupWait is the longest that a write waits for others to share its commit.
	maxGroupWait = 10 * time.Millisecond
	// The wait ends early if no write arrives for maxGap. At that rate, separate commits cost little.
	maxGap = 2 * time.Millisecond
)

// write is one change to the database. If any write of a group fails, all are applied again one by one, so apply
// must be safe to run twice.
type write struct {
	apply func(*tx) error
	done  chan error // nil if nobody waits
}

// writer commits writes in the order of their arrival. Writes that arrive close together form a group and share one
// transaction, so they also share its sync to disk. Only the writer's goroutine uses tx and reserve.
type writer struct {
	tx      tx
	queue   chan write
	stopped chan struct{}

	reserve   reserve
	trouble   atomic.Pointer[error] // the storage problem that the last commit met, if any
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
		queue: make(chan write, maxGroup), stopped: make(chan struct{}), reserve: reserve{folder: home},
	}
	go w.run()
	return w, nil
}

// commit returns once the write is on disk. It takes no context, because a reply that was paid for must be stored
// even if its run has just been cancelled.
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

func (w *writer) run() {
	defer close(w.stopped)
	expected := 0 // a decaying estimate of how many goroutines are writing
	for first := range w.queue {
		runtime.Gosched() // lets runs that are about to write join this group
		group := w.gather(first, expected)
		groupErr := w.store(group)
		expected = max(len(group)+len(w.queue), expected*3/4)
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

// gather forms a group from the queued writes, and waits a little for more until it has the expected number. Under
// load, a hundred runs then share one commit. When the load ends, expected decays, and a lone write stops waiting.
func (w *writer) gather(first write, expected int) []write {
	group := append(make([]write, 0, expected), first)
	deadline := time.Now().Add(maxGroupWait)
	quiet := time.NewTimer(maxGap)
	for len(group) < maxGroup && (len(w.queue) > 0 || len(group) < expected) {
		select {
		case next, open := <-w.queue:
			if !open {
				return group
			}
			group = append(group, next)
			quiet.Reset(min(maxGap, time.Until(deadline)))
		case <-quiet.C:
			expected = 0
		}
	}
	return group
}

// store commits a group. If the disk is full, it frees the reserved space and tries again. It reports a storage
// problem before any of the writes returns, so that no run starts another call that could not be stored.
func (w *writer) store(group []write) error {
	trouble := w.reserve.hold()
	err := w.transact(group)
	if isFull(err) && w.reserve.release() {
		trouble, err = errNearlyFull, w.transact(group)
	}
	if explained, ok := errors.AsType[*storageError](Explain(err)); ok {
		trouble, err = explained, explained
	}
	w.trouble.Store(&trouble)
	notify := w.onTrouble.Load()
	if notify != nil && trouble != nil {
		(*notify)(trouble)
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
	<-w.stopped
	w.reserve.release()
	var err error
	for _, statement := range w.tx.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, w.tx.conn.Close())
}
