//go:build desktop || dev

package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"turnout/backend/report/number"
	"turnout/backend/study"
)

func (w *window) isEnding() bool { return w.process.Err() != nil || w.leaving.Load() }

func (w *window) hasWork() bool { return len(w.Runs.Jobs.InFlight()) > 0 }

// mayClose is called whenever something tries to close the window. The window stays open while calls in flight
// finish, and watch then closes it. During a lab session it refuses, unless the system has asked the process to end.
func (w *window) mayClose() bool {
	if w.process.Err() == nil {
		w.askToQuit()
	}
	if !w.isEnding() || w.hasWork() {
		return false
	}
	if !w.closing.Swap(true) {
		w.rememberSize()
	}
	return true
}

// askToQuit stops the work if the user agrees. If she quits again while its calls finish, it offers to abandon them.
func (w *window) askToQuit() {
	if w.Lab.InSession(w.process) || !w.asking.TryLock() {
		return
	}
	defer w.asking.Unlock()
	if !w.leaving.Load() {
		work := w.workInFlight()
		if len(work) == 0 || confirm(w.wailsContext(), "Quit Turnout?", strings.Join(append(work, "Quit anyway?"), "\n\n")) {
			w.Runs.Jobs.Close()
			w.leaving.Store(true)
		}
		return
	}
	calls := w.Runs.Jobs.CallsInFlight()
	question := fmt.Sprintf("Turnout is waiting for %s in flight. An abandoned call may still be billed, and is sent "+
		"again when you resume.\n\nQuit without waiting?", number.Plural(calls, "call"))
	if calls > 0 && confirm(w.wailsContext(), "Quit without waiting?", question) {
		w.Runs.Jobs.Interrupt()
	}
}

// workInFlight says what quitting would stop.
func (w *window) workInFlight() (work []string) {
	if w.hasWork() {
		work = append(work, "Work is still running. Turnout will start no new call, and will close when the calls in "+
			"flight have finished. It offers to resume the work when you next open it.")
	}
	studies, _ := w.Store.Studies(w.process) // a failing database must not hold the window open
	if slices.ContainsFunc(studies, func(s study.Study) bool { return w.Listeners.URL(s.ID) != "" }) {
		work = append(work, "A study is open. Participants cannot reach it while Turnout is closed.")
	}
	return work
}

// showClosing tells the page, which shows it in Closing.tsx, how many calls the window waits for.
func (w *window) showClosing() {
	runtime.WindowExecJS(w.wailsContext(), fmt.Sprintf(
		`dispatchEvent(new CustomEvent("turnout-closing", {detail: {calls: %d, bySignal: %t}}))`,
		w.Runs.Jobs.CallsInFlight(), w.process.Err() != nil))
}
