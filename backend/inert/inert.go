// Package inert makes a user's or a model's text safe to show, so that a terminal, LaTeX or a spreadsheet does not
// take any of it as a command.
package inert

import (
	"strings"
	"unicode"
)

// IsControl reports whether a character controls a terminal or the direction of text. Newlines and tabs do not count.
func IsControl(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Text removes the control characters from a text.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return -1
		}
		return r
	}, text)
}

// looksLikeFormula ignores leading apostrophes. So Cell adds one to the text '=1 too, and FromCell can always remove
// exactly one.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.ContainsRune("=+-@\t\r\n", rune(text[0]))
}

// Cell prepares a text for a CSV file. It puts an apostrophe before a text that a spreadsheet would run as a formula.
func Cell(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// FromCell undoes Cell.
func FromCell(cell string) string {
	if looksLikeFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
