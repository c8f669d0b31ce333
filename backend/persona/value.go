package persona

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const orLeaveEmpty = ", or leave it empty if it is not known"

func isMissing(value string) bool {
	if len(value) > len("not stated") {
		return false
	}
	switch strings.ToLower(value) {
	case "", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "unknown", "not stated", "?", ".", "-", "--", "–", "—":
		return true
	}
	return false
}

func isSheetError(value string) bool {
	switch value {
	case "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!":
		return true
	}
	return false
}

func parseYesNo(value string) (*bool, error) {
	switch strings.TrimSuffix(strings.ToLower(value), ".") {
	case "true", "t", "yes", "y", "1", "1.0":
		return new(true), nil
	case "false", "f", "no", "n", "0", "0.0":
		return new(false), nil
	}
	return nil, errors.New("is neither yes nor no; write one of those" + orLeaveEmpty)
}

func parseAge(value string) (*float64, error) {
	age, err := parseNumber(strings.TrimSuffix(strings.ToLower(value), "years"))
	if err == nil && age > 120 {
		err = errors.New("is no age; write the years, from 0 to 120" + orLeaveEmpty)
	}
	return &age, err
}

func parseCount(value string) (*float64, error) {
	count, err := parseNumber(value)
	if err == nil && (count != math.Trunc(count) || count > 30) {
		err = errors.New("is no count of people; write a whole number from 0 to 30" + orLeaveEmpty)
	}
	return &count, err
}

func parseMoney(value string) (*float64, error) {
	amount := strings.ToLower(value)
	for _, dollars := range []string{"us$", "usd", "$"} {
		amount = trim(strings.TrimSuffix(strings.TrimPrefix(amount, dollars), dollars))
	}
	if amount == "-" { // "$ -" is how Excel's accounting format writes zero
		return new(0.0), nil
	}
	amount, inThousands := strings.CutSuffix(amount, "k")
	dollars, err := parseNumber(amount)
	if inThousands {
		dollars = math.Round(dollars*100_000) / 100
	}
	if err == nil && dollars > 1e15 {
		err = errors.New("is too large; write the amount in US dollars" + orLeaveEmpty)
	}
	return &dollars, err
}

// spelling is one way to write a number: the marks that group its digits, and its decimal mark.
type spelling struct {
	pattern         *regexp.Regexp
	groups, decimal string
}

var ambiguousPoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`) })

var spellings = sync.OnceValue(func() []spelling {
	const spaces = " '’\u00a0\u202f\u2009"
	return []spelling{
		{regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`), "", "."},
		{regexp.MustCompile(`^[1-9]\d{0,2}([,` + spaces + `]\d{3})+(\.\d+)?$`), "," + spaces, "."},
		{regexp.MustCompile(`^([1-9]\d{0,2}([.` + spaces + `]\d{3})+|\d+)(,\d{1,2})?$`), "." + spaces, ","},
	}
})

// parseNumber reads a number that is not negative, in any spelling that has one meaning.
func parseNumber(value string) (float64, error) {
	value = trim(value)
	if whole, err := strconv.ParseUint(value, 10, 53); err == nil {
		return float64(whole), nil
	}
	if ambiguousPoint().MatchString(value) {
		return 0, fmt.Errorf("has a point that may mark thousands or decimals; write %s, or use two decimals",
			strings.Replace(value, ".", "", 1))
	}
	for _, s := range spellings() {
		if !s.pattern.MatchString(value) {
			continue
		}
		digits := strings.Map(func(r rune) rune {
			if strings.ContainsRune(s.groups, r) {
				return -1
			}
			return r
		}, value)
		if number, err := strconv.ParseFloat(strings.Replace(digits, s.decimal, ".", 1), 64); err == nil {
			return number, nil
		}
	}
	return 0, errors.New("is not a number of 0 or more; write digits alone, with money in US dollars" + orLeaveEmpty)
}
