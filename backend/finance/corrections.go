package finance

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
)

// correction is a profile that a person has edited. Its Corrected field names the fields that she replaced.
type correction struct {
	Profile
	read Profile // as it was before
}

// Correct applies a person's corrections to a profile, and completes it. read is the profile before her edit, and
// edited is the same profile with the fields in Corrected replaced. Where a correction conflicts with a fact that
// was only read, the correction wins. Two corrections that conflict are an error.
func Correct(read, edited Profile) (Profile, error) {
	c := &correction{edited.clone(), read}
	for _, field := range c.Corrected {
		if c.Quotes[field] == read.Quotes[field] {
			delete(c.Quotes, field)
		}
	}
	c.SetAside = slices.DeleteFunc(slices.Clone(c.SetAside), func(s SetAside) bool { return c.corrected(s.Field) })
	c.forgetWhatListsImplied()
	if err := cmp.Or(c.settleMatch(), c.settleFamily(), c.settleWork(), c.checkCodes()); err != nil {
		return Profile{}, err
	}
	c.settleHome()
	c.settleTotals()
	c.dropOutdatedAssumptions()
	if err := cmp.Or(c.settleTakeHome(), c.checkSpending()); err != nil {
		return Profile{}, err
	}
	return c.Complete(), nil
}

func (c *correction) corrected(field string) bool { return slices.Contains(c.Corrected, field) }

// setUnlessCorrected gives a fact the value that another correction implies, unless the person set that fact
// herself.
func setUnlessCorrected[T any](c *correction, field string, fact *T, value T) {
	if !c.corrected(field) {
		*fact = value
		delete(c.Quotes, field)
	}
}

// forgetWhatListsImplied clears the facts that were derived from a list that has now been replaced, so that they are
// derived again from the new list.
func (c *correction) forgetWhatListsImplied() {
	was := Profile{Incomes: c.read.Incomes, Expenses: c.read.Expenses, Debts: c.read.Debts}.derived()
	now := Profile{Incomes: c.Incomes, Expenses: c.Expenses, Debts: c.Debts}.derived()
	if was.Employee != nil && now.Employee == nil {
		setUnlessCorrected(c, "employee", &c.Employee, nil)
	}
	if was.ClaimsSocialSecurity != nil && now.ClaimsSocialSecurity == nil {
		setUnlessCorrected(c, "claims_social_security", &c.ClaimsSocialSecurity, nil)
	}
	if was.SelfEmployed != nil && now.SelfEmployed == nil {
		setUnlessCorrected(c, "self_employed", &c.SelfEmployed, nil)
	}
	if gig, _ := now.MainIncomeIsGig(); gig != nil {
		if before, _ := was.MainIncomeIsGig(); before == nil || *before != *gig {
			setUnlessCorrected(c, "gig_worker", &c.GigWorker, gig)
		}
	}
	if was.Housing != nil && ValueOr(now.Housing, "") != *was.Housing {
		setUnlessCorrected(c, "housing", &c.Housing, nil)
	}
	if c.corrected("debts") && !c.corrected("goals") {
		c.RelinkGoals(c.read.Debts)
	}
}

func (c *correction) settleMatch() error {
	sized := c.corrected("match_percent") && ValueOr(c.MatchPercent, 0) > 0 ||
		c.corrected("match_limit_percent") && ValueOr(c.MatchLimitPercent, 0) > 0
	matched := sized || c.corrected("employer_match") && isTrue(c.EmployerMatch)
	noPlan := c.corrected("workplace_plan") && isFalse(c.WorkplacePlan)
	noMatch := noPlan || c.corrected("employer_match") && !isTrue(c.EmployerMatch)
	switch {
	case matched && noPlan:
		return errors.New("a match needs a workplace plan; set the workplace plan to yes, or take the match away")
	case matched && noMatch:
		return errors.New("the match has a size, but there is said to be no match; set the match to yes, or clear its size")
	case matched:
		setUnlessCorrected(c, "employer_match", &c.EmployerMatch, new(true))
	case noMatch:
		setUnlessCorrected(c, "employer_match", &c.EmployerMatch, new(false))
		setUnlessCorrected(c, "match_percent", &c.MatchPercent, nil)
		setUnlessCorrected(c, "match_limit_percent", &c.MatchLimitPercent, nil)
	}
	if noPlan {
		intoPlan := func(paid Contribution) bool { return paid.Account == "workplace_plan" }
		setUnlessCorrected(c, "contributions", &c.Contributions, slices.DeleteFunc(slices.Clone(c.Contributions), intoPlan))
		if slices.ContainsFunc(c.Contributions, intoPlan) {
			return errors.New("a contribution goes to a workplace plan, but there is said to be none; remove it, or set " +
				"the workplace plan to yes")
		}
	}
	return nil
}

func (c *correction) settleFamily() error {
	if c.corrected("children") && c.Children != nil && c.Dependents != nil {
		others := max(ValueOr(c.read.Dependents, 0)-ValueOr(c.read.Children, *c.Children), 0)
		setUnlessCorrected(c, "dependents", &c.Dependents, new(*c.Children+others))
	}
	if c.corrected("dependents") && ValueOr(c.Children, 0) > ValueOr(c.Dependents, 0) {
		setUnlessCorrected(c, "children", &c.Children, c.Dependents)
		if ValueOr(c.Children, 0) > ValueOr(c.Dependents, 0) {
			return errors.New("children count among the dependents, so there cannot be more children than dependents")
		}
	}
	if (c.corrected("children") || c.corrected("dependents")) && len(c.ChildrenAges) > ValueOr(c.Children, math.MaxInt) {
		setUnlessCorrected(c, "children_ages", &c.ChildrenAges, nil)
	}
	return nil
}

// settleWork makes the incomes agree with a corrected kind of work, because wages and self-employment are taxed
// differently.
func (c *correction) settleWork() error {
	gig := c.corrected("gig_worker") && isTrue(c.GigWorker)
	if c.corrected("self_employed") && isFalse(c.SelfEmployed) {
		if gig {
			return errors.New("gig work is self-employment; set self-employed to yes, or gig work to no")
		}
		setUnlessCorrected(c, "gig_worker", &c.GigWorker, new(false))
		c.changeKind("self_employment", "wages", "self", "partner", "household")
	}
	if c.corrected("employee") && isFalse(c.Employee) && (gig || isTrue(c.SelfEmployed)) {
		c.changeKind("wages", "self_employment", "self", "partner", "household")
	}
	if gig && !c.earns("self_employment") {
		c.changeKind("wages", "self_employment", "self")
	}
	if !c.earns("wages") && slices.ContainsFunc(c.read.Incomes, func(i Income) bool { return i.Kind == "wages" }) {
		setUnlessCorrected(c, "employee", &c.Employee, nil)
	}
	for _, denied := range []struct {
		field, kind, what string
		value             *bool
	}{
		{"employee", "wages", "wages, which an employer pays", c.Employee},
		{"self_employed", "self_employment", "self-employment", c.SelfEmployed},
	} {
		if c.corrected(denied.field) && !isTrue(denied.value) && c.earns(denied.kind) {
			return errors.New("one of the incomes is from " + denied.what + "; change its kind too, or remove it")
		}
	}
	return nil
}

func (c *correction) earns(kind string) bool {
	return slices.ContainsFunc(c.Incomes, func(i Income) bool { return i.Kind == kind && ValueOr(i.Amount, 1) > 0 })
}

func (c *correction) changeKind(from, to string, earners ...string) {
	for i, income := range c.Incomes {
		if income.Kind == from && slices.Contains(earners, income.Earner) && !c.corrected("incomes") {
			c.Incomes[i].Kind = to
		}
	}
}

func (c *correction) settleHome() {
	if !c.corrected("housing") || c.Housing == nil {
		return
	}
	if *c.Housing == "owns_outright" || *c.Housing == "mortgage" {
		isRent := func(e Expense) bool { return e.Kind == "rent" }
		setUnlessCorrected(c, "expenses", &c.Expenses, slices.DeleteFunc(slices.Clone(c.Expenses), isRent))
	}
	if *c.Housing == "owns_outright" && !c.corrected("debts") {
		before := slices.Clone(c.Debts)
		c.Debts = slices.DeleteFunc(c.Debts, func(d Debt) bool { return d.Kind == "mortgage" })
		c.RelinkGoals(before)
	}
}

func (c *correction) checkCodes() error {
	for _, place := range []struct {
		field, example string
		code           *string
	}{{"country", "US", c.Country}, {"state", "TX", c.State}, {"currency", "EUR", c.Currency}} {
		if !c.corrected(place.field) || place.code == nil {
			continue
		}
		given := upperCode(place.code)
		if len(given) != len(place.example) || strings.Trim(given, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
			return errors.New("the " + place.field + " must be a code such as " + place.example)
		}
	}
	return nil
}
