package cli

import (
	"os"
	"sync"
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

// noteEcho records that the terminal has written something itself, such as ^C.
func (w *lineWriter) noteEcho() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.midLine = true
}
