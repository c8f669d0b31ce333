//go:build !desktop && !dev && !bindings

package app

import "context"

// This build has no window, so Turnout opens in the browser.
var openWindow func(context.Context) error
