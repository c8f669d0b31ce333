//go:build desktop || dev

package window

import (
	"context"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"turnout/backend/api"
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
	leaving atomic.Bool // the user has agreed to quit, and the calls in flight are finishing
	asking  sync.Mutex  // held while the user is asked about quitting, so that she is not asked twice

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
// and asking the window to come to the front. When Turnout is to end, it closes the window once the work has stopped.
func (w *window) watch(wailsCtx context.Context) {
	w.wails = wailsCtx
	close(w.opened)
	runtime.EventsOn(wailsCtx, printEvent, w.print)
	w.fitScreen()
	for ; !w.closing.Load(); time.Sleep(pollInterval) {
		switch {
		case !w.isEnding():
			w.setLabMode(w.Lab.InSession(w.process))
		case w.hasWork():
			w.showClosing()
		default:
			runtime.Quit(wailsCtx)
			continue
		}
		if takeRaiseRequest(w.Store.Folder()) {
			runtime.WindowUnminimise(wailsCtx)
			runtime.WindowShow(wailsCtx)
		}
	}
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

func (w *window) chooseFile(suggestedName string) (string, error) {
	return runtime.SaveFileDialog(w.wailsContext(), runtime.SaveDialogOptions{Title: "Save", DefaultFilename: suggestedName})
}

// printEvent is how the page asks to be printed. Wails' runtime for JavaScript has no function for that.
const printEvent = "print"

// replacePrint replaces window.print with something that works. Only on Windows does it work as it is.
func replacePrint(wailsCtx context.Context) {
	if runtime.Environment(wailsCtx).Platform != "windows" {
		runtime.WindowExecJS(wailsCtx, `window.print = () => window.runtime.EventsEmit("`+printEvent+`")`)
	}
}

// print opens the print dialog. The web view of macOS ignores window.print. WebKitGTK delays it while a request is
// open, and the request for live updates is always open.
func (w *window) print(...any) {
	if onMac {
		runtime.WindowPrint(w.wailsContext())
	} else {
		runtime.WindowExecJS(w.wailsContext(), `document.execCommand("print")`)
	}
}
