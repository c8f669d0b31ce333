package fault

import (
	"fmt"
	"strings"
)

// Hint returns the end of a message about an unknown name. It suggests the nearest known name, or else lists the
// known names if there are only a few. Otherwise it is empty.
func Hint(name string, known []string) string {
	const maxListed = 24
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) > 0 && len(known) <= maxListed {
		return "; choose from " + strings.Join(known, ", ")
	}
	return ""
}

// Nearest returns the known name of which name is most likely a misspelling, or "" if none is close.
func Nearest(name string, known []string) string {
	const maxLength = 100 // comparing two names takes quadratic time
	if len(name) > maxLength {
		return ""
	}
	nearest := ""
	maxEdits := min(len(name)/3+1, 3)
	for _, candidate := range known {
		if len(candidate) > maxLength {
			continue
		}
		if edits := editDistance(strings.ToLower(name), strings.ToLower(candidate)); edits <= maxEdits {
			nearest = candidate
			maxEdits = edits - 1
		}
	}
	return nearest
}

// editDistance returns the Levenshtein distance between two texts, in bytes.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
