package persona

import (
	"strings"
	"unicode"
)

// Steers reports a character that acts on a terminal or a typesetter, and shows nothing.
func Steers(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Inert drops the characters that steer.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) {
			return -1
		}
		return r
	}, text)
}

// looksLikeFormula looks past apostrophes, so that a text which starts with one comes back from a guard unchanged.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.ContainsRune("=+-@\t\r\n", rune(text[0]))
}

// Guard puts an apostrophe before a text that a spreadsheet would run as a formula
// if it stood in a CSV file. Read takes it off again.
func Guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if looksLikeFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
