package cli

import (
	"os"
	"sync"

	"golang.org/x/term"
)

// stderr is shared by the progress bar and the notes that are printed while work runs.
var stderr lineWriter

// lineWriter writes to standard error, and remembers whether the last line is unfinished, as a progress bar's is.
type lineWriter struct {
	mu      sync.Mutex
	midLine bool
}

func (w *lineWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(p) > 0 {
		w.midLine = p[len(p)-1] != '\n'
	}
	return os.Stderr.Write(p)
}

// note prints a message on a line of its own.
func (w *lineWriter) note(message string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	line := printable(message) + "\n"
	if w.midLine {
		line = "\n" + line
	}
	w.midLine = false
	_, _ = os.Stderr.WriteString(line) // the work goes on even if nobody reads this
}

// noteEcho takes a signal that has come. If it is from Ctrl-C, a terminal has begun a line with ^C.
func (w *lineWriter) noteEcho(signal os.Signal) {
	if signal != os.Interrupt || !term.IsTerminal(int(os.Stderr.Fd())) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.midLine = true
}
