package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"unicode/utf8"

	"golang.org/x/term"

	"turnout/backend/inert"
)

// stdout returns the writer for data such as JSON.
var stdout = sync.OnceValue(func() io.Writer { return escapedOnTerminal(os.Stdout) })

// escapedOnTerminal gives a file or a pipe the data unchanged, and a terminal the data with its control characters
// escaped.
func escapedOnTerminal(w io.Writer) io.Writer {
	if isTerminal(w) {
		return &escapingWriter{to: w}
	}
	return w
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// printable drops control characters from a message. Unlike data, a message loses nothing by that.
func printable(text string) string { return inert.Text(text) }

// escapingWriter writes each control character as a JSON escape such as \u001b, so that JSON keeps its values.
type escapingWriter struct {
	to   io.Writer
	rest []byte // the first bytes of a character that the last write cut in two
}

func (w *escapingWriter) Write(p []byte) (int, error) {
	var shown []byte
	w.rest = append(w.rest, p...)
	for utf8.FullRune(w.rest) {
		r, size := utf8.DecodeRune(w.rest)
		w.rest = w.rest[size:]
		if inert.IsControl(r) {
			shown = fmt.Appendf(shown, `\u%04x`, r)
		} else {
			shown = utf8.AppendRune(shown, r)
		}
	}
	_, err := w.to.Write(shown)
	return len(p), err
}
