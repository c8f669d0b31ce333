package pipeline

import (
	"fmt"
	"strings"
)

// Problem is one fault in a pipeline or in an agent that it uses.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Step    string `json:"step,omitempty" doc:"The step that it belongs to, if any"`
	Message string `json:"message"`
}

// Problems is every fault that Load found, by file and line.
type Problems []Problem

func (problems Problems) Error() string {
	lines := make([]string, len(problems))
	for i, p := range problems {
		lines[i] = fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
	}
	return strings.Join(lines, "\n")
}

// shortened keeps both ends of a message that quotes a huge value: they say where, and what to do.
func shortened(message string) string {
	const end = 600
	if len(message) <= 2*end {
		return message
	}
	return strings.ToValidUTF8(message[:end]+" … "+message[len(message)-end:], "")
}

// hint ends a message about an unknown name: with the nearest known one, or else with the choices.
func hint(name string, known []string) string {
	const longestName, mostListed = 100, 24
	nearest, least := "", min(len(name)/3+1, 3)+1
	for _, candidate := range known {
		if len(name) > longestName || len(candidate) > longestName {
			continue
		}
		if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < least {
			nearest, least = candidate, d
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(known) > 0 && len(known) <= mostListed:
		return "; choose from " + strings.Join(known, ", ")
	}
	return ""
}

func isGuess(hint string) bool { return strings.HasSuffix(hint, "?") }

// distance is Levenshtein's.
func distance(a, b string) int {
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
