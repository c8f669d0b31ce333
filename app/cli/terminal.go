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

// stdout is where data goes: unchanged to a file or a pipe, and harmless to a terminal.
var stdout = sync.OnceValue(func() io.Writer {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return &terminal{}
	}
	return os.Stdout
})

// printable is for sentences, which lose nothing with such characters.
func printable(text string) string { return inert.Text(text) }

// terminal spells each character that would act on the screen as JSON does, so that JSON keeps its values.
type terminal struct {
	rest []byte // of a character that a write ended in
}

func (t *terminal) Write(p []byte) (int, error) {
	var shown []byte
	for t.rest = append(t.rest, p...); utf8.FullRune(t.rest); {
		r, size := utf8.DecodeRune(t.rest)
		if t.rest = t.rest[size:]; inert.Steers(r) {
			shown = fmt.Appendf(shown, `\u%04x`, r)
		} else {
			shown = utf8.AppendRune(shown, r)
		}
	}
	_, err := os.Stdout.Write(shown)
	return len(p), err
}
