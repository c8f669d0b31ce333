package store

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"turnout/backend/codec"
	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/run"
)

// saveDigest stores a run's digest. The run's scores are kept if the digest is unchanged, as when a person approves
// the run, and are cleared otherwise. Digests of different versions count as unchanged if their routes and calls
// are the same.
func (row runRow) saveDigest(t *tx, seq int64) error {
	switch {
	case row.digest != nil:
		return t.exec(`INSERT INTO digests VALUES (?, ?, NULL)
			ON CONFLICT DO UPDATE SET body = excluded.body, scores = iif(body = excluded.body
				OR body->>'version' IS NOT excluded.body->>'version'
					AND json_extract(body, '$.r', '$.w') = json_extract(excluded.body, '$.r', '$.w'),
				scores, NULL)`, seq, row.digest)
	case row.run.Status == run.Waiting:
		return t.exec(`DELETE FROM digests WHERE run = ?`, seq)
	}
	return nil
}

// Digests returns a row for each stored run of an experiment. Other goroutines decode the digests while the query
// runs, so that their JSON is never all in memory.
func (s *Store) Digests(ctx context.Context, id string) ([]*comparison.Row, error) {
	type packed struct {
		row    *comparison.Row
		digest []byte
	}
	var decoders sync.WaitGroup
	unread := make(chan *packed, 256)
	for range runtime.GOMAXPROCS(0) {
		decoders.Go(func() {
			for p := range unread {
				if codec.Unmarshal(p.digest, &p.row.Digest) != nil {
					p.row.Digest = &measure.Digest{} // it has no valid version, so it is rebuilt below
				}
			}
		})
	}
	var rows []*comparison.Row
	err := each(ctx, s, func(p *packed) []any {
		p.row = new(comparison.Row)
		return []any{
			&p.row.ID, &p.row.Persona, (*string)(&p.row.Status), &p.row.Error, &p.row.Text, &p.row.Retried,
			asJSON{&p.row.Usage}, &p.digest, asJSON{&p.row.Scores},
		}
	}, func(p *packed) {
		rows = append(rows, p.row)
		hasResult := p.row.Status == run.Succeeded || p.row.Status == run.Waiting && p.digest != nil
		if p.row.Retried && !hasResult && p.row.Status != run.Failed {
			p.row.Status, p.row.InRetry = run.Failed, true
		}
		if p.digest != nil {
			unread <- p
		} else if p.row.Status == run.Failed { // it was stored by an earlier version, or its retry waits for a person
			p.row.Digest = &measure.Digest{}
		}
	}, `SELECT id, persona_id, status, error, persona_text, retried > 0,
			iif(status = 'failed' OR retried > 0, json_object('calls', nullif(calls, -1), 'input_tokens', input_tokens,
				'output_tokens', output_tokens, 'thinking_tokens', thinking_tokens,
				'cached_tokens', cached_tokens, 'total_tokens', total_tokens, 'cost_usd', cost_usd), NULL),
			body, scores
		FROM runs LEFT JOIN digests ON run = seq AND (status IN ('succeeded', 'waiting', 'failed') OR retried > 0)
		WHERE experiment = ?`, id)
	close(unread)
	decoders.Wait()
	if err != nil {
		return nil, err
	}
	return rows, s.renewDigests(ctx, rows)
}

// renewDigests rebuilds each digest of another version from its run.
func (s *Store) renewDigests(ctx context.Context, rows []*comparison.Row) error {
	var renewing errgroup.Group
	var settings sync.Map // by the id of a pin
	renewing.SetLimit(runtime.GOMAXPROCS(0))
	for _, row := range rows {
		if row.Digest != nil && row.Digest.Version != s.measures.Version() {
			renewing.Go(func() error { return s.renewDigest(ctx, row, &settings) })
		}
	}
	return renewing.Wait()
}

// renewDigest does not wait for its write. If the write is lost, the digest is simply rebuilt next time.
func (s *Store) renewDigest(ctx context.Context, row *comparison.Row, settings *sync.Map) error {
	stored, err := s.Run(ctx, row.ID)
	if err != nil {
		return err
	}
	setting, found := settings.Load(stored.Pin)
	if !found {
		pin, err := s.Pin(ctx, stored.Pin)
		if err != nil {
			return err
		}
		setting, _ = settings.LoadOrStore(stored.Pin, new(pin.Setting()))
	}
	stored.Setting, _ = setting.(*run.Setting)
	if row.InRetry {
		stored.Status = run.Failed // the write below then finds no run, so one that waits is not taken for measured
	}
	row.Digest = s.measures.Digest(stored)
	body, err := asJSON{row.Digest}.Value()
	if body == nil {
		return err
	}
	s.writer.enqueue(write{apply: func(t *tx) error {
		return t.exec(`INSERT INTO digests SELECT seq, ?, NULL FROM runs WHERE id = ? AND status = ?
			ON CONFLICT DO UPDATE SET body = excluded.body WHERE body->>'version' IS NOT ?`,
			body, stored.ID, stored.Status, s.measures.Version())
	}})
	return nil
}
