//go:build desktop || dev

package window

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"turnout/backend/api"
	"turnout/backend/study"
	"turnout/frontend"
)

// windowRan is set once Wails has run, which it can do only once in a process.
var windowRan atomic.Bool

type window struct {
	api.Parts
	process context.Context // ends at Ctrl-C, or when the system asks the program to end
	size    windowSize      // as it was last closed
	opened  chan struct{}
	wails   context.Context // set before opened closes
	closing atomic.Bool
	asking  sync.Mutex // so that a second press of the close button raises no second question

	mu    sync.Mutex
	inLab bool
}

// show opens the window. Its requests reach the handler with no socket, so they need no guard.
func (app App) show(ctx context.Context, p api.Parts) error {
	w := &window{Parts: p, process: ctx, opened: make(chan struct{}), size: usualSize}
	if _, err := p.Store.Setting(ctx, sizeSetting, &w.size); err != nil {
		return err
	}
	defer app.ReopenStudies(ctx, p)()
	p.Lab.FullScreen = w.followLab
	start := w.size.state()
	if p.Lab.InSession(ctx) {
		start = options.Fullscreen
	}
	icon, _ := fs.ReadFile(frontend.Pages(), "icon.svg") // a build without pages has none

	windowRan.Store(true)
	return wails.Run(&options.App{
		Title: "Turnout", Width: w.size.Width, Height: w.size.Height, MinWidth: 720, MinHeight: 560,
		WindowStartState:         start,
		EnableDefaultContextMenu: true,
		Menu:                     w.menu(),
		AssetServer: assets(api.Handler(p,
			api.Shell{Pages: frontend.Pages(), ChooseFile: w.chooseFile})),
		Linux: &linux.Options{
			Icon: icon, ProgramName: "turnout", WebviewGpuPolicy: linux.WebviewGpuPolicyNever,
		},
		Mac:           &mac.Options{About: &mac.AboutInfo{Title: "Turnout " + p.Version, Message: aboutText}},
		OnStartup:     w.attend,
		OnDomReady:    lendPrinting,
		OnBeforeClose: func(context.Context) bool { return !w.mayClose() },
	})
}

// shown waits for the context that Wails' runtime needs.
func (w *window) shown() context.Context {
	<-w.opened
	return w.wails
}

// attend follows what other processes ask of the window, for as long as it is open.
func (w *window) attend(shown context.Context) {
	w.wails = shown
	close(w.opened)
	w.fitScreen()
	for ; w.process.Err() == nil; time.Sleep(knockPoll) {
		if w.closing.Load() {
			return
		}
		w.followLab(w.Lab.InSession(w.process))
		if answerKnock(w.Store.Folder()) {
			runtime.WindowUnminimise(shown)
			runtime.WindowShow(shown)
		}
	}
	runtime.Quit(shown)
}

// followLab fills the screen, and takes the menu away, for as long as a lab session lasts.
func (w *window) followLab(inSession bool) {
	shown := w.shown()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.inLab == inSession {
		return
	}
	w.inLab = inSession
	w.showMenu(!inSession)
	if inSession {
		runtime.WindowFullscreen(shown)
	} else {
		runtime.WindowUnfullscreen(shown)
		runtime.WindowExecJS(shown, "location.reload()") // a command may have ended it
	}
}

// mayClose is asked however the window is closed. Only the system can end a lab session's window.
func (w *window) mayClose() bool {
	if w.process.Err() == nil && (w.Lab.InSession(w.process) || !w.agreesToStop()) {
		return false
	}
	if !w.closing.Swap(true) {
		w.rememberSize()
	}
	return true
}

func (w *window) agreesToStop() bool {
	work := w.workInFlight()
	if len(work) == 0 {
		return true
	}
	if !w.asking.TryLock() {
		return false
	}
	defer w.asking.Unlock()
	return confirm(w.shown(), "Quit Turnout?", strings.Join(append(work, "Quit anyway?"), "\n\n"))
}

// workInFlight says what quitting would stop.
func (w *window) workInFlight() (work []string) {
	if len(w.Runs.Jobs.InFlight()) > 0 {
		work = append(work, "Work is still running. Its finished calls are kept, and Turnout offers to resume it when "+
			"you next open it.")
	}
	studies, _ := w.Store.Studies(w.process) // a failing database must not hold the window open
	if slices.ContainsFunc(studies, func(s study.Study) bool { return w.Listeners.URL(s.ID) != "" }) {
		work = append(work, "A study is open. Participants cannot reach it while Turnout is closed.")
	}
	return work
}

func (w *window) chooseFile(suggestedName string) (string, error) {
	return runtime.SaveFileDialog(w.shown(), runtime.SaveDialogOptions{Title: "Save", DefaultFilename: suggestedName})
}

// lendPrinting replaces window.print. The web view of macOS ignores it, and WebKitGTK holds it back
// while a request is open, as the one for live updates always is.
func lendPrinting(shown context.Context) {
	switch runtime.Environment(shown).Platform {
	case "darwin":
		runtime.WindowExecJS(shown, "window.print = () => window.runtime.WindowPrint()")
	case "linux":
		runtime.WindowExecJS(shown, `window.print = () => document.execCommand("print")`)
	}
}
