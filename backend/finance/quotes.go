package finance

import "strings"

// Quotes maps a fact's JSON name to the words of the persona that state it.
type Quotes map[string]string

// JoinQuotes combines the quotes of a fact that was put together from several places in the text.
func JoinQuotes(first, second string) string {
	switch {
	case strings.Contains(first, second):
		return first
	case strings.Contains(second, first):
		return second
	}
	return first + " … " + second
}
