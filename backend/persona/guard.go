package persona

import "strings"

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
