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
	size    windowSize      // the size that it had when it was last closed
	opened  chan struct{}
	wails   context.Context // set before opened closes
	closing atomic.Bool
	asking  sync.Mutex // held while the user is asked about quitting, so that she is not asked twice

	mu    sync.Mutex
	inLab bool
}

// show opens the window. Its requests reach the handler without a socket, so they need no token.
func (app App) show(ctx context.Context, p api.Parts) error {
	w := &window{Parts: p, process: ctx, opened: make(chan struct{}), size: defaultSize}
	if _, err := p.Store.Setting(ctx, sizeSetting, &w.size); err != nil {
		return err
	}
	defer app.ReopenStudies(ctx, p)()
	p.Lab.FullScreen = w.setLabMode
	start := w.size.state()
	if p.Lab.InSession(ctx) {
		start = options.Fullscreen
	}
	icon, _ := fs.ReadFile(frontend.Pages(), "icon.svg") // a build without pages has no icon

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
		OnStartup:     w.watch,
		OnDomReady:    replacePrint,
		OnBeforeClose: func(context.Context) bool { return !w.mayClose() },
	})
}

// wailsContext returns the context that Wails' runtime needs. It waits until the window has opened.
func (w *window) wailsContext() context.Context {
	<-w.opened
	return w.wails
}

// watch runs while the window is open. It polls for what other processes do: starting or ending a lab session,
// and asking the window to come to the front. It closes the window when the process is asked to end.
func (w *window) watch(wailsCtx context.Context) {
	w.wails = wailsCtx
	close(w.opened)
	w.fitScreen()
	for ; w.process.Err() == nil; time.Sleep(pollInterval) {
		if w.closing.Load() {
			return
		}
		w.setLabMode(w.Lab.InSession(w.process))
		if takeRaiseRequest(w.Store.Folder()) {
			runtime.WindowUnminimise(wailsCtx)
			runtime.WindowShow(wailsCtx)
		}
	}
	runtime.Quit(wailsCtx)
}

// setLabMode fills the screen and hides the menu during a lab session, and undoes that after it.
func (w *window) setLabMode(inSession bool) {
	wailsCtx := w.wailsContext()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.inLab == inSession {
		return
	}
	w.inLab = inSession
	w.showMenu(!inSession)
	if inSession {
		runtime.WindowSetTitle(wailsCtx, "Turnout") // the last screen's title may name the study
		runtime.WindowFullscreen(wailsCtx)
	} else {
		runtime.WindowUnfullscreen(wailsCtx)
		runtime.WindowExecJS(wailsCtx, "location.reload()") // the page does not know if a command ended the session
	}
}

// mayClose is called whenever something tries to close the window.
// During a lab session it refuses, unless the system has asked the process to end.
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
	return confirm(w.wailsContext(), "Quit Turnout?", strings.Join(append(work, "Quit anyway?"), "\n\n"))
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
	return runtime.SaveFileDialog(w.wailsContext(), runtime.SaveDialogOptions{Title: "Save", DefaultFilename: suggestedName})
}

// replacePrint replaces window.print with something that works. The web view of macOS ignores the call.
// WebKitGTK delays it while a request is open, and the request for live updates is always open.
func replacePrint(wailsCtx context.Context) {
	switch runtime.Environment(wailsCtx).Platform {
	case "darwin":
		runtime.WindowExecJS(wailsCtx, "window.print = () => window.runtime.WindowPrint()")
	case "linux":
		runtime.WindowExecJS(wailsCtx, `window.print = () => document.execCommand("print")`)
	}
}
