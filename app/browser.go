//go:build !desktop && !dev && !bindings

package app

import (
	"context"
	"fmt"
	"os"

	"github.com/pkg/browser"
)

// openApp opens the browser, since this build has no window.
func openApp(ctx context.Context, p *parts, _ []string) error {
	browser.Stdout = os.Stderr
	return serve(ctx, p, anyLoopbackPort, func(url string) {
		if err := browser.OpenURL(url); err != nil {
			fmt.Fprintln(os.Stderr, "No browser opened; open the address above yourself.")
		}
	})
}
