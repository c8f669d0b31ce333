package understood

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// The words for a profile's named values.
var (
	homes   = map[string]string{"rents": "rents", "mortgage": "owns with a mortgage", "owns_outright": "owns outright"}
	earners = map[string]string{"partner": "partner's ", "household": "household's "}
	incomes = map[string]string{
		"self_employment": "self-employment", "social_security": "Social Security", "other": "other income",
	}
	costs   = map[string]string{"total": "all spending", "other": "another cost"}
	periods = map[string]string{
		"hour": "an hour", "week": "a week", "two_weeks": "every two weeks", "half_month": "twice a month",
		"month": "a month",
	}
	accounts = map[string]string{
		"workplace_plan": "a workplace plan", "solo_plan": "a solo plan", "roth_ira": "a Roth IRA",
		"traditional_ira": "a traditional IRA", "hsa": "an HSA", "investing": "investments", "savings": "savings",
	}
	aims = map[string]string{
		"retire": "retire", "buy_home": "buy a home", "rent_home": "rent a home", "buy_car": "buy a car",
		"education": "pay for education", "borrow_for_study": "borrow for study",
		"emergency_fund": "build an emergency fund", "pay_off_debt": "pay off debt",
	}
)

// nameOf returns a value's wording from a table, or else its name with spaces for underscores.
func nameOf(table map[string]string, value string) string {
	return cmp.Or(table[value], strings.ReplaceAll(value, "_", " "))
}

// money keeps the cents of a small amount, since $18.50 an hour is not $19.
func (w *writer) money(amount float64) string {
	cents := math.Round(100 * amount)
	if amount <= 0 || amount >= 1000 || math.Mod(cents, 100) == 0 {
		return w.household.Money(amount)
	}
	return fmt.Sprintf("%s.%02.0f", w.household.Money(math.Floor(cents/100)), math.Mod(cents, 100))
}

func (w *writer) rate(amount float64, per string) string {
	return w.money(amount) + " " + cmp.Or(periods[per], "a year")
}

func number(value float64) string { return humanize.FtoaWithDigits(value, 3) }

// when describes a time that is given as an age or as years from now. It returns "" if neither is given.
func when(age *int, years *float64) string {
	switch {
	case age != nil:
		return fmt.Sprintf("at age %d", *age)
	case years == nil:
		return ""
	case *years == math.Round(*years) && *years > 0:
		return "in " + english.Plural(int(*years), "year", "")
	case *years < 2:
		return "in " + english.Plural(int(math.Round(12**years)), "month", "")
	}
	return "in " + humanize.FtoaWithDigits(*years, 1) + " years"
}

func upperFirst(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
