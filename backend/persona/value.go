package persona

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// OrLeaveEmpty ends the advice in an error about a label's value.
const OrLeaveEmpty = ", or leave it empty if it is not known"

var (
	errNotALabel = errors.New("is no number, yes or no, or text")
	errLabelText = errors.New("is over the limit of 100 KB, or is not UTF-8 text")
)

// isMissing reports whether a value is one of the ways in which people and programs write "not known" in place of a
// number.
func isMissing(value string) bool {
	if len(value) > len("not stated") {
		return false
	}
	switch strings.ToLower(value) {
	case "na", "unknown", "not stated", "?", ".":
		return true
	}
	return isMissingText(value)
}

// isMissingText is isMissing for a column of texts, where a word such as "unknown" may be one of the categories.
func isMissingText(value string) bool {
	if len(value) > len("n.a.") {
		return false
	}
	switch strings.ToLower(value) {
	case "", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "-", "--", "–", "—":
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

// ParseYesNo reads yes, Y, TRUE or 1, and their opposites, as a bool.
func ParseYesNo(written string) (any, error) {
	switch strings.TrimSuffix(strings.ToLower(written), ".") {
	case "true", "t", "yes", "y", "1", "1.0":
		return true, nil
	case "false", "f", "no", "n", "0", "0.0":
		return false, nil
	}
	return nil, errors.New("is neither yes nor no; write one of those" + OrLeaveEmpty)
}

func yesOrNo(c cell) (any, bool) {
	value, err := ParseYesNo(c.text)
	return value, err == nil
}

// yesOrNoWord reads a cell such as yes or FALSE. It does not take 1 and 0, since those may be numbers.
func yesOrNoWord(c cell) (any, bool) {
	if strings.ContainsAny(c.text, "01") {
		return nil, false
	}
	return yesOrNo(c)
}

// notation is one way to write a number: the marks that group its digits, and its decimal mark.
type notation struct {
	pattern         *regexp.Regexp
	groups, decimal string
}

const spaces = " '’\u00a0\u202f\u2009"

var (
	plainNotation = notation{regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`), "", "."}
	pointNotation = notation{regexp.MustCompile(`^[1-9]\d{0,2}([,` + spaces + `]\d{3})+(\.\d+)?$`), "," + spaces, "."}
	commaNotation = notation{regexp.MustCompile(`^([1-9]\d{0,2}([.` + spaces + `]\d{3})+|\d+)(,\d+)?$`), "." + spaces, ","}

	// ambiguousPoint matches a number such as 85.000.
	ambiguousPoint = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	// signedScore matches a number such as +2, but no telephone number.
	signedScore = regexp.MustCompile(`^\+\d{1,6}(\.\d+)?$`)
	// codeLike matches digits that a number would not keep: leading zeros, or more than 15 of them.
	codeLike = regexp.MustCompile(`^(0\d|\d{16,}$)`)
)

func (n notation) parse(written string) (float64, bool) {
	if !n.pattern.MatchString(written) {
		return 0, false
	}
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(n.groups, r) {
			return -1
		}
		return r
	}, written)
	number, err := strconv.ParseFloat(strings.Replace(digits, n.decimal, ".", 1), 64)
	return number, err == nil
}

// pointNumber reads a cell such as -1,250.5.
func pointNumber(c cell) (any, bool) { return signedNumber(c.text, plainNotation, pointNotation) }

// commaNumber reads a cell such as -1.250,5.
func commaNumber(c cell) (any, bool) { return signedNumber(c.text, commaNotation) }

func signedNumber(written string, notations ...notation) (any, bool) {
	digits, negative := strings.CutPrefix(strings.Replace(written, "−", "-", 1), "-")
	if signedScore.MatchString(written) {
		digits = written[1:]
	}
	if codeLike.MatchString(digits) {
		return nil, false
	}
	for _, n := range notations {
		number, ok := n.parse(digits)
		if ok && negative && number != 0 {
			return -number, true
		}
		if ok {
			return number, true
		}
	}
	return nil, false
}

// ErrNotAnAmount is ParseAmount's error for what is no number of 0 or more.
var ErrNotAnAmount = errors.New("is not a number of 0 or more")

// ParseAmount reads one number that is not negative, in any notation that leaves it a single meaning.
func ParseAmount(written string) (float64, error) {
	written = trim(written)
	if whole, err := strconv.ParseUint(written, 10, 53); err == nil {
		return float64(whole), nil
	}
	if ambiguousPoint.MatchString(written) {
		return 0, fmt.Errorf("has a point that may mark thousands or decimals; write %s, or use two decimals",
			strings.Replace(written, ".", "", 1))
	}
	notations := []notation{plainNotation, pointNotation}
	// With three digits or more after it, a comma is too likely a misplaced mark of thousands.
	if _, decimals, _ := strings.Cut(written, ","); len(decimals) <= 2 {
		notations = append(notations, commaNotation)
	}
	for _, n := range notations {
		if number, ok := n.parse(written); ok {
			return number, nil
		}
	}
	return 0, ErrNotAnAmount
}
