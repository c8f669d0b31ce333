package reader

import "strings"

var currencyOf = map[string]string{
	"CA": "CAD", "GB": "GBP", "AU": "AUD", "NZ": "NZD", "IN": "INR", "JP": "JPY", "CH": "CHF", "SG": "SGD",
	"PH": "PHP", "MX": "MXN", "BR": "BRL", "ZA": "ZAR", "NG": "NGN", "AE": "AED", "CN": "CNY", "SE": "SEK",
	"NO": "NOK", "DK": "DKK", "PL": "PLN", "HK": "HKD", "IE": "EUR", "DE": "EUR", "FR": "EUR", "ES": "EUR",
	"IT": "EUR", "PT": "EUR", "NL": "EUR", "BE": "EUR", "AT": "EUR", "FI": "EUR",
}

func (d *document) readPlace() {
	p := &d.profile
	for i, t := range d.tokens {
		if t.unit == money && t.kind != "" && t.kind != "USD" {
			setFact(d, &p.Currency, "currency", t.kind, i)
		}
		if country, region, _ := strings.Cut(t.kind, "-"); t.is(place) && d.livesIn(i) {
			setFact(d, &p.Country, "country", country, i)
			if region != "" && *p.Country == "US" {
				setFact(d, &p.State, "state", region, i)
			}
		}
	}
	first := d.first(d.all(), sum)
	namesUSD := strings.Contains(strings.ToLower(d.text), "usd")
	for country, code := range currencyOf {
		isLocal := d.at(first).kind == "" || strings.HasSuffix(code, "D")
		if p.Country != nil && *p.Country == country && first >= 0 && isLocal && !namesUSD {
			setFact(d, &p.Currency, "currency", code, first)
		} else if p.Country == nil && p.Currency != nil && *p.Currency == code && code != "EUR" {
			p.Country, p.Quotes["country"] = &country, p.Quotes["currency"]
		}
	}
}

// livesIn tells a home from a birthplace, a holiday, a relative's town and a first name.
func (d *document) livesIn(i int) bool {
	t := d.at(i)
	before := d.at(i - 1)
	after := d.at(i + 1)
	words := d.near(i, longestLabel, 0)
	isAway := d.has(words, "born", "family", "trip", "vacation", "back", "rental") || d.hasTag(words, relative)
	if t.mood != 0 || t.who == someoneElse || isAway || after.word == "," && d.at(i+2).is(place) {
		return false
	}
	return d.has(d.near(i, 2, 0), "in", "near", "outside") || after.oneOf("based", "here") ||
		i > 0 && !before.isWord() && !after.isWord()
}
