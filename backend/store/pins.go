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

func addPin(t *tx, pin *run.Pin) error {
	return t.exec(`INSERT OR IGNORE INTO pins VALUES (?, ?)`, pin.ID, asJSON{pin})
}
