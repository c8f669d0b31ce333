package evidence

import (
	"regexp"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

// properName is a capital letter within a sentence, or the sign of a currency.
var properName = regexp.MustCompile(`[\p{L},] +\p{Lu}\p{L}|^\p{Lu}\p{L}+$|[£€¥₹₱₩₦]`)

// signs holds the symbols of the currencies that a model may wrongly assume for someone who lives abroad but writes
// in dollars.
var signs = map[string]string{"EUR": "€", "GBP": "£", "INR": "₹", "JPY": "¥"}

func (s *source) countsInDollars() bool {
	return strings.Contains(s.text, "$") &&
		!says(s.text, []string{"eur", "gbp", "pound", "quid", "inr", "rupee", "lakh", "jpy", "yen"})
}

// checkPlace checks the country, state and currency. If the built-in reader recognizes a place in the text, the
// profile must agree with it. Otherwise the quote must contain a proper name.
func (c *checker) checkPlace() {
	const longestCode = 3
	const question = "Where do you live, and in what currency are your amounts?"
	for _, place := range []struct {
		subject
		of func(*finance.Profile) **string
	}{
		{subject{"country", "the country", question}, func(p *finance.Profile) **string { return &p.Country }},
		{subject{"state", "the state", question}, func(p *finance.Profile) **string { return &p.State }},
		{subject{"currency", "the currency", question}, func(p *finance.Profile) **string { return &p.Currency }},
	} {
		given := place.of(&c.p)
		if *given == nil {
			continue
		}
		code := strings.ToUpper(strings.TrimSpace(**given))
		if len(code) > longestCode { // a small model gives the name
			named := reader.Read("I live in " + **given + ".")
			if known := *place.of(&named); known != nil {
				code, *given = *known, known
			}
		}
		place.name = code + " as " + place.name
		judge := func(q quoted) *flaw {
			read := *place.of(c.builtInReading())
			switch {
			case place.field == "currency" && c.countsInDollars() && signs[code] != "" &&
				!strings.Contains(c.text, signs[code]):
				return contradiction("but the persona's amounts are in dollars")
			case read != nil && *read == code, read == nil && (code == "US" || code == "USD"):
				return nil
			case read != nil:
				return contradiction("but the persona names %s", *read)
			case !q.found:
				return falseQuote
			case len(code) > longestCode || !properName.MatchString(q.words):
				return irrelevantQuote
			}
			return nil
		}
		if !c.checkFact(place.subject, judge) {
			*given = nil
		}
	}
}
