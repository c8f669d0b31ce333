package connection

import "context"

// Settings stores JSON values by name.
type Settings interface {
	Setting(ctx context.Context, name string, into any) (found bool, err error)
	SetSetting(ctx context.Context, name string, value any) error
	// ChangeSetting reads a setting and stores what change returns, with no other write in between.
	ChangeSetting(ctx context.Context, name string, change func(read func(into any) error) (any, error)) error
}

// changeSetting edits a setting without losing what another process saves at the same time. edit may run twice.
func changeSetting[T any](ctx context.Context, settings Settings, name string, edit func(T) T) error {
	return settings.ChangeSetting(ctx, name, func(read func(any) error) (any, error) {
		var value T
		if err := read(&value); err != nil {
			return nil, err
		}
		return edit(value), nil
	})
}
