package facts

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/persona"
)

// plainUnits may stand in brackets after a column's name, because they leave its meaning as it is.
var plainUnits = []string{"us", "usd", "inusd", "dollars", "year", "years", "yrs", "peryear", "usdyear", "optional"}

// checkUnit refuses a unit, such as thousands or euros, that changes what an amount means.
func checkUnit(unit string) error {
	isPlain := strings.Trim(unit, "()[]$ ") == "" ||
		slices.ContainsFunc(plainUnits, func(plain string) bool { return persona.SameName(unit, plain) })
	if !isPlain || strings.ContainsAny(unit, "€£¥₹%") {
		return fmt.Errorf("the unit %.60q is not known; give years and whole US dollars, and take the unit out of the name",
			unit)
	}
	return nil
}

func parseNumber(written string) (float64, error) {
	number, err := persona.ParseAmount(written)
	if errors.Is(err, persona.ErrNotAnAmount) {
		return 0, fmt.Errorf("%w; write digits alone, with money in US dollars%s", err, persona.OrLeaveEmpty)
	}
	return number, err
}

func parseAge(written string) (any, error) {
	years, err := parseNumber(strings.TrimSuffix(strings.ToLower(written), "years"))
	if err == nil && years > 120 {
		err = errors.New("is no age; write the years, from 0 to 120" + persona.OrLeaveEmpty)
	}
	return years, err
}

func parseCount(written string) (any, error) {
	count, err := parseNumber(written)
	if err == nil && (count != math.Trunc(count) || count > 30) {
		err = errors.New("is no count of people; write a whole number from 0 to 30" + persona.OrLeaveEmpty)
	}
	return count, err
}

func parseMoney(written string) (any, error) {
	amount := strings.ToLower(written)
	for _, dollars := range []string{"us$", "usd", "$"} {
		amount = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(amount, dollars), dollars))
	}
	if amount == "-" { // "$ -" is how Excel's accounting format writes zero
		return 0.0, nil
	}
	amount, inThousands := strings.CutSuffix(amount, "k")
	dollars, err := parseNumber(amount)
	if inThousands {
		dollars = math.Round(dollars*100_000) / 100
	}
	if err == nil && dollars > 1e15 {
		err = errors.New("is too large; write the amount in US dollars" + persona.OrLeaveEmpty)
	}
	return dollars, err
}
