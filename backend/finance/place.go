package finance

import (
	"slices"
	"strings"
)

func code(text *string) string { return strings.ToUpper(strings.TrimSpace(valueOr(text, ""))) }

// Abroad reports whether the household lives outside the US or counts in
// another currency. It then gets no US tax and no US accounts.
func (p Profile) Abroad() bool {
	return !slices.Contains([]string{"", "US", "USA", "U.S.", "UNITED STATES"}, code(p.Country)) ||
		!slices.Contains([]string{"", "USD", "$"}, code(p.Currency))
}

// taxesNoWages reports whether a state, by postal code, has no tax on wages.
func taxesNoWages(state string) bool {
	return slices.Contains([]string{"AK", "FL", "NV", "NH", "SD", "TN", "TX", "WA", "WY"}, state)
}
