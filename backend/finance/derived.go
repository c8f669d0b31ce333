package finance

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// clone copies the profile's lists and quotes, so that their items can be changed.
func (p Profile) clone() Profile {
	p.Incomes = slices.Clone(p.Incomes)
	p.LaterIncomes = slices.Clone(p.LaterIncomes)
	p.Expenses = slices.Clone(p.Expenses)
	p.Contributions = slices.Clone(p.Contributions)
	p.Debts = slices.Clone(p.Debts)
	p.Goals = slices.Clone(p.Goals)
	p.ChildrenAges = slices.Clone(p.ChildrenAges)
	quotes := Quotes{}
	maps.Copy(quotes, p.Quotes)
	p.Quotes = quotes
	return p
}

// totals returns the fields that can be added up from a list, by their JSON names.
func (p *Profile) totals() map[string]**float64 {
	return map[string]**float64{
		"annual_gross_income": &p.AnnualGrossIncome, "monthly_take_home": &p.MonthlyTakeHome,
		"monthly_spending": &p.MonthlySpending,
	}
}

// WithoutDerivedTotals returns a copy without the totals that only repeat its lists. Complete puts them back.
func (p Profile) WithoutDerivedTotals() Profile {
	p = p.clone()
	sums := Profile{Incomes: p.Incomes, Expenses: p.Expenses}.derived()
	derived := sums.totals()
	for name, total := range p.totals() {
		if sum := *derived[name]; sum != nil && *total != nil && math.Abs(*sum-**total) <= 1 {
			*total = nil
			delete(p.Quotes, name)
		}
	}
	return p
}

// RelinkGoals keeps each goal with its debt after the list of debts has changed.
func (p *Profile) RelinkGoals(before []Debt) {
	for i, goal := range p.Goals {
		if goal.Debt == nil || *goal.Debt < 0 || *goal.Debt >= len(before) {
			continue
		}
		was := before[*goal.Debt]
		same := func(d Debt) bool { return d.Kind == was.Kind && d.Quote == was.Quote }
		if *goal.Debt < len(p.Debts) && same(p.Debts[*goal.Debt]) {
			continue
		}
		p.Goals[i].Debt = nil
		if now := slices.IndexFunc(p.Debts, same); now >= 0 {
			p.Goals[i].Debt = &now
		}
	}
}

// MainIncomeIsGig says whether self-employment is the larger part of the stated incomes, with the
// words of the income that decides it. It is nil where an income of unknown size could change that.
func (p Profile) MainIncomeIsGig() (*bool, string) {
	type side struct {
		yearly  float64
		unsized bool
		quote   string
		stated  bool
	}
	var gig, other side
	for _, income := range p.Incomes {
		from := &other
		if income.Kind == "self_employment" {
			from = &gig
		}
		yearly, known := income.Yearly()
		*from = side{from.yearly + yearly, from.unsized || !known, cmp.Or(from.quote, income.Quote), true}
	}
	switch {
	case gig.stated && (!other.stated || !other.unsized && gig.yearly > other.yearly):
		return new(true), gig.quote
	case other.stated && (!gig.stated || !gig.unsized && other.yearly >= gig.yearly):
		return new(false), other.quote
	}
	return nil, ""
}
