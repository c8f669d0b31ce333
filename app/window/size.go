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

var usualSize = windowSize{Width: 1280, Height: 860}

func (s windowSize) state() options.WindowStartState {
	if s.Maximised {
		return options.Maximised
	}
	return options.Normal
}

func (w *window) rememberSize() {
	shown, size := w.shown(), w.size
	if runtime.WindowIsFullscreen(shown) || runtime.WindowIsMinimised(shown) {
		return
	}
	if size.Maximised = runtime.WindowIsMaximised(shown); !size.Maximised {
		size.Width, size.Height = runtime.WindowGetSize(shown)
	}
	_ = w.Store.SetSetting(context.Background(), sizeSetting, size) // no reason to stay open
}

// fitScreen serves a small laptop, and a size that was chosen on a larger monitor.
func (w *window) fitScreen() {
	screens, _ := runtime.ScreenGetAll(w.shown()) // with none, the size stays
	for _, screen := range screens {
		if screen.IsCurrent && (w.size.Width > screen.Size.Width || w.size.Height > screen.Size.Height) {
			runtime.WindowMaximise(w.shown())
		}
	}
}
