//go:build bindings

package app

import (
	"context"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
)

// The `wails` command runs this build to list the Go methods that pages may call. There are none.
// The build must work without a screen, and must not touch the data folder.
func openWindow(context.Context) error { return wails.Run(&options.App{}) }
