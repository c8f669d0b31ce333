package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

const maxGroup = 1024

// write changes the database. It may be run twice, since the others of a group
// are run again when one fails, so it keeps no state of its own.
type write struct {
	apply func(*tx) error
	done  chan error // nil if nobody waits
}

// writer commits writes in the order of their arrival. Those that arrive
// during one commit share the next, which makes a full sync almost free.
// Only its goroutine touches tx.
type writer struct {
	tx      tx
	queue   chan write
	drained chan struct{}

	mu     sync.RWMutex // held for writing to close the queue
	closed bool
}

func newWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{
		tx:    tx{conn: conn, statements: map[string]*sql.Stmt{}, frames: map[int64]bool{}},
		queue: make(chan write, maxGroup), drained: make(chan struct{}),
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
	for first := range w.queue {
		group := []write{first}
		for len(w.queue) > 0 && len(group) < maxGroup {
			group = append(group, <-w.queue)
		}
		groupErr := w.transact(group)
		for i, member := range group {
			err := groupErr
			if err != nil && len(group) > 1 {
				err = w.transact(group[i : i+1])
			}
			if member.done != nil {
				member.done <- err
			}
		}
	}
}

func (w *writer) transact(group []write) (err error) {
	clear(w.tx.frames)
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
	var err error
	for _, statement := range w.tx.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, w.tx.conn.Close())
}
