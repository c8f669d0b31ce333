//go:build desktop || dev

package window

import (
	"fmt"
	goruntime "runtime"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

const (
	onMac     = goruntime.GOOS == "darwin"
	aboutText = "Studies what skipping an agent saves, and what it costs in quality.\nMIT licence."
)

// screens are in the order of the app's sidebar.
var screens = []struct{ name, route string }{
	{"Plan", "/"}, {"Runs", "/runs"}, {"Experiments", "/experiments"}, {"Pipelines", "/pipelines"},
	{"Personas", "/personas"}, {"Studies", "/studies"}, {"Settings", "/settings"},
}

func (w *window) menu() *menu.Menu {
	bar := menu.NewMenu()
	if onMac {
		bar.Append(menu.AppMenu())
	}
	file := bar.AddSubmenu("File")
	w.addItem(file, "New Plan", keys.CmdOrCtrl("n"), w.goTo("/"))
	w.addItem(file, "Print…", keys.CmdOrCtrl("p"), w.script("print()"))
	w.addItem(file, "Show the Data Folder", nil, w.showFolder)
	w.addItem(file, "Settings", keys.CmdOrCtrl(","), w.goTo("/settings"))
	if onMac {
		bar.Append(menu.EditMenu()) // macOS has shortcuts for copy and paste only with this menu
	} else {
		w.addItem(file, "Quit", keys.CmdOrCtrl("q"), func() { runtime.Quit(w.wailsContext()) })
	}

	back, forward := keys.OptionOrAlt("left"), keys.OptionOrAlt("right")
	if onMac {
		back, forward = keys.CmdOrCtrl("["), keys.CmdOrCtrl("]")
	}
	goMenu := bar.AddSubmenu("Go")
	for i, screen := range screens {
		w.addItem(goMenu, screen.name, keys.CmdOrCtrl(fmt.Sprint(i+1)), w.goTo(screen.route))
	}
	goMenu.AddSeparator()
	w.addItem(goMenu, "Back", back, w.script("history.back()"))
	w.addItem(goMenu, "Forward", forward, w.script("history.forward()"))
	w.addItem(goMenu, "Reload", keys.CmdOrCtrl("r"), w.script("location.reload()"))

	if onMac {
		bar.Append(menu.WindowMenu())
	} else {
		w.addItem(bar.AddSubmenu("Help"), "About Turnout", nil, func() {
			showMessage(w.wailsContext(), runtime.InfoDialog, "About Turnout", "Turnout "+w.Version+"\n\n"+aboutText)
		})
	}
	return bar
}

// addItem adds an item that does nothing in a lab session.
func (w *window) addItem(to *menu.Menu, label string, shortcut *keys.Accelerator, do func()) {
	to.AddText(label, shortcut, func(*menu.CallbackData) {
		if !w.Lab.InSession(w.process) {
			go do() // on Windows, the callback runs on the thread that draws the window
		}
	})
}

func (w *window) script(text string) func() {
	return func() { runtime.WindowExecJS(w.wailsContext(), text) }
}

func (w *window) goTo(route string) func() { return w.script(fmt.Sprintf("location.hash = %q", route)) }

func (w *window) showFolder() {
	if err := browser.OpenFile(w.Store.Folder()); err != nil {
		showMessage(w.wailsContext(), runtime.InfoDialog, "The data folder", "Your data is in "+w.Store.Folder())
	}
}
