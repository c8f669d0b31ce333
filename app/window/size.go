//go:build desktop || dev

package window

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

const sizeSetting = "window"

type windowSize struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

var defaultSize = windowSize{Width: 1280, Height: 860}

func (s windowSize) state() options.WindowStartState {
	if s.Maximised {
		return options.Maximised
	}
	return options.Normal
}

func (w *window) rememberSize() {
	wailsCtx, size := w.wailsContext(), w.size
	if runtime.WindowIsFullscreen(wailsCtx) || runtime.WindowIsMinimised(wailsCtx) {
		return
	}
	size.Maximised = runtime.WindowIsMaximised(wailsCtx)
	if !size.Maximised {
		size.Width, size.Height = runtime.WindowGetSize(wailsCtx)
	}
	_ = w.Store.SetSetting(context.Background(), sizeSetting, size) // the window closes even if this fails
}

// fitScreen maximises a window that is larger than the screen, as on a small laptop or after a change of monitor.
func (w *window) fitScreen() {
	screens, _ := runtime.ScreenGetAll(w.wailsContext()) // if no screen is found, the size stays as it is
	for _, screen := range screens {
		if screen.IsCurrent && (w.size.Width > screen.Size.Width || w.size.Height > screen.Size.Height) {
			runtime.WindowMaximise(w.wailsContext())
		}
	}
}
