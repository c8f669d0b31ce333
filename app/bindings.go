//go:build bindings

package app

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
)

// The `wails` command runs this build to list the methods that pages may call.
// There are none, and it must need neither a screen nor the data folder.

func launch(action) action {
	return func(c *cobra.Command, args []string) error { return openApp(c.Context(), nil, args) }
}

func openApp(context.Context, *parts, []string) error { return wails.Run(&options.App{}) }
