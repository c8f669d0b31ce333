package store

import "context"

const (
	selectSetting  = `SELECT value FROM settings WHERE name = ?`
	replaceSetting = `INSERT OR REPLACE INTO settings VALUES (?, coalesce(?, 'null'))`
)

// Setting reads a setting into a value, and reports whether it was ever set.
func (s *Store) Setting(ctx context.Context, name string, into any) (bool, error) {
	return readSetting(ctx, s, name, into)
}

func readSetting(ctx context.Context, from preparer, name string, into any) (bool, error) {
	found, err := first(ctx, from, func(*struct{}) []any { return []any{asJSON{into}} }, selectSetting, name)
	return found != nil, err
}

// SetSetting stores a setting.
func (s *Store) SetSetting(_ context.Context, name string, value any) error {
	return s.writer.commit(func(t *tx) error { return t.exec(replaceSetting, name, asJSON{value}) })
}

// ChangeSetting stores what change returns. change reads the present value with the function that it is given. Both
// happen in one transaction, so no change by another process is lost. change may run twice, and must not wait.
func (s *Store) ChangeSetting(ctx context.Context, name string, change func(read func(into any) error) (any, error)) error {
	return s.writer.commit(func(t *tx) error {
		value, err := change(func(into any) error {
			_, err := readSetting(context.WithoutCancel(ctx), t, name, into)
			return err
		})
		if err != nil {
			return err
		}
		return t.exec(replaceSetting, name, asJSON{value})
	})
}
