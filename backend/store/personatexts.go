package store

import (
	"context"
	"crypto/sha256"
	"strings"
	"unicode"
)

// addPersonaText returns the id of a text, storing and indexing it if it is new.
func addPersonaText(t *tx, text string) (int64, error) {
	hash := sha256.Sum256([]byte(text))
	known, err := first(context.Background(), t, plain[int64], `SELECT id FROM persona_texts WHERE hash = ?`, hash[:16])
	if err != nil {
		return 0, err
	}
	if known != nil {
		return *known, nil
	}
	id, err := t.insert(`INSERT INTO persona_texts (hash, text) VALUES (?, ?)`, hash[:16], text)
	if err != nil {
		return 0, err
	}
	return id, t.exec(`INSERT INTO persona_search (rowid, text) VALUES (?, ?)`, id, text)
}

// formerMarks are letters that were marks in Unicode 6.1, the version that FTS5 knows. FTS5 would split a word at
// one of them, and then reject the parts as a phrase.
var formerMarks = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x19b0, Hi: 0x19c9, Stride: 1}, {Lo: 0x1cf2, Hi: 0x1cf3, Stride: 1}},
}

// searchQuery builds an FTS5 query for the texts in which each typed word starts some word. It keeps only letters
// and digits, so nothing that is typed can act as an operator.
func searchQuery(typed string) string {
	words := strings.FieldsFunc(typed, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) || unicode.Is(formerMarks, r)
	})
	if len(words) == 0 {
		return `""`
	}
	return `"` + strings.Join(words, `"* "`) + `"*`
}
