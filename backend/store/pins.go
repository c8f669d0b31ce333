package store

import (
	"context"

	"turnout/backend/fault"
	"turnout/backend/run"
)

// Pin returns what a run pinned.
func (s *Store) Pin(ctx context.Context, id string) (*run.Pin, error) {
	pin, err := first(ctx, s, decoded[run.Pin], `SELECT body FROM pins WHERE id = ?`, id)
	if pin == nil && err == nil {
		return nil, fault.New(fault.NotFound, "there is no pin %q", id)
	}
	return pin, err
}

// addPin stores a pin. An imported run has a placeholder until its real pin arrives; the real pin replaces the
// placeholder, but never the other way round.
func addPin(t *tx, pin *run.Pin) error {
	if err := keepVersionsIn(t, pin.Source); err != nil {
		return err
	}
	return t.exec(`INSERT INTO pins VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body
		WHERE ? AND body != excluded.body`, pin.ID, asJSON{pin}, pin.Source.Text != "")
}
