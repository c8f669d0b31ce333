// Package inert owns what keeps a user's or a model's text from acting on a
// terminal, a typesetter or a spreadsheet.
package inert

import (
	"strings"
	"unicode"
)

// Steers reports a character that acts on a terminal or a typesetter, and shows nothing.
func Steers(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Text drops the characters that steer.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) {
			return -1
		}
		return r
	}, text)
}

// looksLikeFormula looks past apostrophes, so that a text which starts with one comes back from Cell unchanged.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.ContainsRune("=+-@\t\r\n", rune(text[0]))
}

// Cell puts an apostrophe before a text that a spreadsheet would run as a formula
// if it stood in a CSV file.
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
