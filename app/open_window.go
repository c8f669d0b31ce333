//go:build (desktop || dev) && !bindings

package app

import "turnout/app/window"

var openWindow = window.App{DataFolder: dataFolder, WithParts: withParts, ReopenStudies: reopenStudies}.Open
