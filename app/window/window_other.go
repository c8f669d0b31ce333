//go:build (desktop || dev) && !linux

package window

import (
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

func (w *window) showMenu(visible bool) {
	bar := menu.NewMenu()
	if visible {
		bar = w.menu()
	}
	runtime.MenuSetApplicationMenu(w.wailsContext(), bar)
}

func dialogText(message string) string { return message }

func checkScreen() error { return nil }
