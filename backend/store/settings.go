package store

import "context"

// Setting reads a setting into a value, and reports whether it was ever set.
func (s *Store) Setting(ctx context.Context, name string, into any) (bool, error) {
	found, err := first(ctx, s, func(*struct{}) []any {
		return []any{asJSON{into}}
	}, `SELECT value FROM settings WHERE name = ?`, name)
	return found != nil, err
}

// SetSetting stores a setting.
func (s *Store) SetSetting(_ context.Context, name string, value any) error {
	return s.writer.commit(func(t *tx) error {
		return t.exec(`INSERT OR REPLACE INTO settings VALUES (?, coalesce(?, 'null'))`, name, asJSON{value})
	})
}
