// Package evidence checks a profile against the persona's text, whether a model or code read it. A fact that the
// text does not support is taken out, and becomes a question to the household.
package evidence

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

// Check returns the completed profile without the facts that the text does not state or that contradict each other.
// SetAside lists those facts, and is never nil. Any accounts are checked one by one, and then added to the profile's
// totals.
func Check(text string, profile finance.Profile, accounts ...Account) finance.Profile {
	c := &checker{source: newSource(text), p: profile.WithoutDerivedTotals(), setAside: []finance.SetAside{}}
	c.accounts = slices.Clone(accounts)
	c.checkPeople()
	c.checkFlags()
	c.checkPlace()
	c.checkIncomes()
	c.checkTotals()
	c.checkAccounts()
	c.checkExpenses()
	c.checkContributions()
	c.checkDebts()
	c.checkGoals()
	c.checkClaims()
	c.checkOverlaps()
	c.addUpAccounts()
	c.removeItems()
	c.checkTotalsAgainstParts()
	c.p.SetAside = c.setAside
	return c.p.Complete()
}

// checker holds one profile while it is being checked. It works on its own copies of the lists and quotes.
type checker struct {
	*source
	p        finance.Profile
	accounts []Account
	setAside []finance.SetAside
	// removed holds pointers to the list items that were rejected. They are deleted at the end, so that indexes stay
	// valid meanwhile.
	removed map[any]bool
	reading *finance.Profile
}

// builtInReading gives the built-in reader's profile, as a second opinion.
func (c *checker) builtInReading() *finance.Profile {
	if c.reading == nil {
		c.reading = new(reader.Read(c.text).WithoutDerivedTotals())
	}
	return c.reading
}

// subject is what a fact is about.
type subject struct {
	field    string // of the profile
	name     string // for a researcher, such as "the balance of a car loan"
	question string // for the household
}

// flaw is a reason to reject a fact. Its words complete a sentence that starts with the fact's name.
type flaw struct{ reason, words string }

var (
	falseQuote      = &flaw{finance.NotInText, "but its quote is not in the persona"}
	irrelevantQuote = &flaw{finance.NotInText, "but its quote does not say so"}
	missingAmount   = &flaw{finance.NotInText, "but that is not in its quote, and does not follow from it"}
	otherPeriod     = &flaw{finance.Contradiction, "but the persona gives that for another length of time"}
	outOfRange      = &flaw{finance.OutOfRange, "which is out of range"}
)

func contradiction(format string, args ...any) *flaw {
	return &flaw{finance.Contradiction, fmt.Sprintf(format, args...)}
}

// reject records a fact as set aside. The amount is nil for a fact that is no number.
func (c *checker) reject(about subject, amount *float64, quote string, why *flaw) {
	given := about.name
	if amount != nil {
		given = formatAmount(*amount) + " as " + about.name
	}
	c.setAside = append(c.setAside, finance.SetAside{
		Field: about.field, Reason: why.reason, Amount: amount, Quote: quote,
		Message: fmt.Sprintf("The profile gave %s, %s.", given, why.words), Question: about.question,
	})
}

func formatAmount(amount float64) string { return humanize.Commaf(math.Round(100*amount) / 100) }

// checkNumber sets a number to unknown if judge finds a flaw in it. It reports whether the number was accepted.
func checkNumber[T int | float64](c *checker, about subject, number **T, quote string, judge func(float64) *flaw) bool {
	if *number == nil {
		return true
	}
	value := float64(**number)
	why := judge(value)
	if why != nil {
		c.reject(about, &value, quote, why)
		*number = nil
	}
	return why == nil
}

// remove marks an item of one of the profile's lists, by its address.
func (c *checker) remove(item any) {
	if c.removed == nil {
		c.removed = map[any]bool{}
	}
	c.removed[item] = true
}

func (c *checker) removeItems() {
	if c.removed == nil {
		return
	}
	p := &c.p
	debts := p.Debts
	p.Incomes, p.LaterIncomes = remaining(c, p.Incomes), remaining(c, p.LaterIncomes)
	p.Expenses, p.Contributions = remaining(c, p.Expenses), remaining(c, p.Contributions)
	p.Goals = remaining(c, p.Goals)
	// If every debt was rejected, the list becomes nil (unknown), and not empty (no debts).
	if len(debts) > 0 {
		p.Debts = remaining(c, debts)
		p.RelinkGoals(debts)
	}
}

func remaining[T any](c *checker, items []T) (kept []T) {
	for i := range items {
		if !c.removed[&items[i]] {
			kept = append(kept, items[i])
		}
	}
	return slices.Clip(kept)
}
