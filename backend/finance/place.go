package finance

import (
	"slices"
	"strings"
)

func upperCode(text *string) string { return strings.ToUpper(strings.TrimSpace(ValueOr(text, ""))) }

// Abroad reports whether the household lives outside the US or counts in
// another currency. It then gets no US tax and no US accounts.
func (p Profile) Abroad() bool {
	return !slices.Contains([]string{"", "US", "USA", "U.S.", "UNITED STATES"}, upperCode(p.Country)) ||
		!slices.Contains([]string{"", "USD", "$"}, upperCode(p.Currency))
}

// currency is an ISO 4217 code, or empty abroad where none is stated.
func (p Profile) currency() string {
	if !p.Abroad() {
		return "USD"
	}
	if stated := upperCode(p.Currency); len(stated) == 3 {
		return stated
	}
	return ""
}

// taxesNoWages reports whether a state, by postal code, has no tax on wages.
func taxesNoWages(state string) bool {
	return slices.Contains([]string{"AK", "FL", "NV", "NH", "SD", "TN", "TX", "WA", "WY"}, state)
}
