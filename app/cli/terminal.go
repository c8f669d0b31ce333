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

// stdout returns the writer for data such as JSON. A file or a pipe gets the data unchanged.
// A terminal gets it with its control characters escaped.
var stdout = sync.OnceValue(func() io.Writer {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return &escapingWriter{}
	}
	return os.Stdout
})

// printable drops control characters from a message. Unlike data, a message loses nothing by that.
func printable(text string) string { return inert.Text(text) }

// escapingWriter writes each control character as a JSON escape such as \u001b, so that JSON keeps its values.
type escapingWriter struct {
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
	_, err := os.Stdout.Write(shown)
	return len(p), err
}
