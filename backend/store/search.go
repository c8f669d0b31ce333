package store

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// formerMarks are letters that were marks in Unicode 6.1, the version that FTS5 knows. FTS5 would split a word at
// one of them, and then reject the parts as a phrase.
var formerMarks = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x19b0, Hi: 0x19c9, Stride: 1}, {Lo: 0x1cf2, Hi: 0x1cf3, Stride: 1}},
}

var (
	digitsAndCommas = regexp.MustCompile(`\d+(,\d+)+`)
	inThousands     = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)
	longNumber      = regexp.MustCompile(`^\d{4,15}$`)
)

// personaMatches returns the condition that a row's persona has the typed id, in any case, or has a text in which
// each typed word starts some word. A number is found with or without the commas between its thousands.
// The + before a column keeps SQLite from using its index, which would be slower than scanning in the list's order.
func personaMatches(typed string) (condition string, args []any) {
	var terms []string
	var hasNumbers string
	var patterns []any
	for _, word := range searchWords(typed) {
		if !longNumber.MatchString(word) {
			terms = append(terms, `"`+word+`"*`)
			continue
		}
		// The index knows only that a text has each group of digits somewhere, so the text itself is checked too.
		terms = append(terms, numberTerm(word))
		hasNumbers += ` AND ' ' || text || ' ' || replace(text, ',', '') GLOB ?`
		patterns = append(patterns, "*[^0-9]"+word+"*")
	}
	query := cmp.Or(strings.Join(terms, " AND "), `""`)
	texts := `SELECT rowid FROM persona_search WHERE persona_search MATCH ?` + hasNumbers
	return `(+persona_id = ? COLLATE NOCASE OR +persona_text IN (` + texts + `))`,
		append([]any{strings.TrimSpace(typed), query}, patterns...)
}

// searchWords keeps only letters and digits, so that nothing that is typed can act as an operator of FTS5.
func searchWords(typed string) []string {
	typed = digitsAndCommas.ReplaceAllStringFunc(typed, func(digits string) string {
		if inThousands.MatchString(digits) {
			return strings.ReplaceAll(digits, ",", "")
		}
		return digits
	})
	return strings.FieldsFunc(typed, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) || unicode.Is(formerMarks, r)
	})
}

// numberTerm builds an FTS5 query for the numbers that start with some digits. The index splits a number at its
// commas, and the first comma may follow one, two or three digits.
func numberTerm(digits string) string {
	spellings := []string{`"` + digits + `"*`}
	for first := 1; first <= 3; first++ {
		groups := []string{digits[:first]}
		for at := first; at < len(digits); at += 3 {
			groups = append(groups, digits[at:min(at+3, len(digits))])
		}
		spellings = append(spellings, `"`+strings.Join(groups, `" "`)+`"*`)
	}
	return "(" + strings.Join(spellings, " OR ") + ")"
}
