package persona

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const maxIDBytes = 200

// entry is a persona as a file gives it, before it is checked against the others.
type entry struct {
	line     int
	id, text string
	facts    Facts
}

// field is a column or key that is read. The zero field is any other.
type field string

const (
	idField         field = "id"
	textField       field = "text"
	ageField        field = "age"
	incomeField     field = "annualgrossincome"
	gigField        field = "gigworker"
	fireField       field = "firegoal"
	cashField       field = "cashsavings"
	debtField       field = "totaldebt"
	dependentsField field = "dependents"
)

// fold drops what varies in how people write a name: case, spaces and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// fieldNamed also returns the unit in a name such as "Cash savings (USD)".
func fieldNamed(name string) (f field, unit string) {
	if at := strings.IndexAny(name, "(["); at > 0 {
		name, unit = name[:at], name[at:]
	}
	name = fold(name)
	for _, prefix := range []string{"persona", "labels", "label", "known"} {
		name = strings.TrimPrefix(name, prefix)
	}
	switch f := field(strings.Replace(name, "dependants", "dependents", 1)); f {
	case idField, textField, ageField, incomeField, gigField, fireField, cashField, debtField, dependentsField:
		return f, unit
	}
	return "", ""
}

// checkUnit refuses a unit, such as thousands or euros, that changes what an amount means.
func checkUnit(f field, unit string) error {
	isAmount := f == incomeField || f == cashField || f == debtField || f == ageField
	plain := []string{"", "us", "usd", "inusd", "dollars", "year", "years", "yrs", "peryear", "usdyear", "optional"}
	if isAmount && (!slices.Contains(plain, fold(unit)) || strings.ContainsAny(unit, "€£¥₹%")) {
		return fmt.Errorf("the unit %s is not known; give years and whole US dollars, and take the unit out of the name",
			excerpt(unit))
	}
	return nil
}

// set reads one value into the entry.
func (e *entry) set(f field, value string) (err error) {
	value = trim(value)
	if isMissing(value) {
		if f == textField && value != "" {
			return errors.New("describes no household; write the text, or delete the persona")
		}
		return nil
	}
	switch f {
	case idField:
		if len(value) > maxIDBytes || strings.ContainsFunc(value, unicode.IsControl) {
			return errors.New("is no id; use one line of at most 200 bytes")
		}
		e.id = value
	case textField:
		if isSheetError(value) {
			return errors.New("is a spreadsheet's error; repair the formula")
		}
		e.text = value
	case ageField:
		e.facts.Age, err = parseAge(value)
	case incomeField:
		e.facts.AnnualGrossIncome, err = parseMoney(value)
	case cashField:
		e.facts.CashSavings, err = parseMoney(value)
	case debtField:
		e.facts.TotalDebt, err = parseMoney(value)
	case dependentsField:
		e.facts.Dependents, err = parseCount(value)
	case gigField:
		e.facts.GigWorker, err = parseYesNo(value)
	case fireField:
		e.facts.FireGoal, err = parseYesNo(value)
	}
	return err
}
