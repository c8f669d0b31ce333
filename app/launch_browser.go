//go:build !desktop && !dev && !bindings

package app

// launch adds nothing in a build without a window, which is started from a terminal.
func launch(open action) action { return open }
