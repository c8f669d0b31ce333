package finance

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// Complete returns the profile with what follows from it by arithmetic or by
// logic filled in. It assumes nothing, and is idempotent.
func (p Profile) Complete() Profile {
	quotes := make(Quotes, len(p.Quotes))
	maps.Copy(quotes, p.Quotes)
	p.Quotes = quotes
	p.derive()
	maps.DeleteFunc(p.Quotes, func(_, quote string) bool { return strings.TrimSpace(quote) == "" })
	return p
}

// derived is like Complete, but adds no quotes. The arithmetic does not read them.
func (p Profile) derived() Profile {
	quotes := p.Quotes
	p.Quotes = nil
	p.derive()
	p.Quotes = quotes
	return p
}

func (p *Profile) derive() {
	p.Incomes, p.Expenses, p.Goals = orEmpty(p.Incomes), orEmpty(p.Expenses), orEmpty(p.Goals)
	if slices.ContainsFunc(p.Debts, func(d Debt) bool { return d.Kind == "" }) {
		p.Debts = slices.Clone(p.Debts)
		for i := range p.Debts {
			p.Debts[i].Kind = cmp.Or(p.Debts[i].Kind, "other")
		}
	}
	p.totalIncomes()
	p.totalSpending()
	p.inferWork()
	p.inferHome()
}

// Yearly converts the income to a year's, where its amount and hours are known.
func (i Income) Yearly() (amount float64, known bool) {
	if i.Amount == nil || i.Per == "hour" && i.HoursPerWeek == nil {
		return 0, false
	}
	if i.Per == "hour" {
		return times(52, times(*i.HoursPerWeek, bounded(*i.Amount))), true
	}
	return times(timesAYear(i.Per), bounded(*i.Amount)), true
}

// Monthly converts the expense to a month's.
func (e Expense) Monthly() float64 { return cents(timesAYear(e.Per) * bounded(e.Amount) / 12) }

func timesAYear(per string) float64 {
	switch per {
	case "week":
		return 52
	case "two_weeks":
		return 26
	case "half_month":
		return 24
	case "month":
		return 12
	}
	return 1
}

// incomeTotal is the sum of the incomes stated before tax, or of those stated after tax.
type incomeTotal struct {
	yearly   float64
	complete bool // no income is missing from yearly
	quote    string
}

// incomeSources holds yearly amounts by earner and kind of income, either before or after tax. Comparing the two
// tables shows pay that was stated both ways, so that it is counted once.
type incomeSources [3][5]struct {
	yearly float64
	stated bool
}

const wholeHousehold = 2 // the index of income that belongs to the household, and not to one person

func (i Income) source() (earner, kind int) {
	return max(slices.Index([]string{"self", "partner", "household"}, i.Earner), 0),
		1 + slices.Index([]string{"wages", "self_employment", "pension", "social_security"}, i.Kind)
}

// statedPay is the profile's incomes, before and after tax.
type statedPay struct {
	gross, net         incomeTotal
	grossFrom, netFrom incomeSources
}

func (p *Profile) statedPay() (pay statedPay) {
	for _, income := range p.Incomes {
		total, from := &pay.gross, &pay.grossFrom
		if income.AfterTax {
			total, from = &pay.net, &pay.netFrom
		}
		if amount, known := income.Yearly(); known {
			earner, kind := income.source()
			from[earner][kind].yearly += amount
			from[earner][kind].stated = true
			*total = incomeTotal{total.yearly + amount, true, cmp.Or(total.quote, income.Quote)}
		}
	}
	for _, income := range p.Incomes {
		pay.gross.complete = pay.gross.complete && pay.covers(&pay.grossFrom, income)
		pay.net.complete = pay.net.complete && pay.covers(&pay.netFrom, income)
	}
	return pay
}

// covers reports whether an income is counted in the total before tax, or in the total after tax, whichever side is.
// If take-home pay is well above the gross figure, it must be a second income and not the same one repeated.
func (pay *statedPay) covers(side *incomeSources, income Income) bool {
	_, known := income.Yearly()
	earner, kind := income.source()
	switch {
	case earner != wholeHousehold && side[wholeHousehold][kind].stated:
		return true
	case income.AfterTax == (side == &pay.netFrom):
		return known
	}
	return known && side[earner][kind].stated &&
		pay.netFrom[earner][kind].yearly <= 1.15*pay.grossFrom[earner][kind].yearly
}

func (p *Profile) totalIncomes() {
	pay := p.statedPay()
	gross, net := pay.gross, pay.net
	switch {
	case gross.complete:
		p.AnnualGrossIncome = new(cents(gross.yearly))
		p.quote("annual_gross_income", gross.quote)
	case len(p.Incomes) > 0 && p.AnnualGrossIncome != nil:
		// Drop a total that only adds up some of the incomes, since it is not the whole household's income.
		total := *p.AnnualGrossIncome
		if total <= gross.yearly+1 || math.Abs(total-gross.yearly-net.yearly) <= 1 {
			p.AnnualGrossIncome = nil
			delete(p.Quotes, "annual_gross_income")
		}
	}
	if net.complete {
		p.MonthlyTakeHome = new(cents(net.yearly / 12))
		p.quote("monthly_take_home", net.quote)
	}
}

func (p *Profile) totalSpending() {
	if i := slices.IndexFunc(p.Expenses, func(e Expense) bool { return e.Kind == "total" }); i >= 0 {
		p.MonthlySpending = new(p.Expenses[i].Monthly())
		p.quote("monthly_spending", p.Expenses[i].Quote)
	}
}

func (p *Profile) inferWork() {
	for _, income := range p.Incomes {
		switch {
		case income.Amount != nil && *income.Amount == 0:
		case income.Kind == "wages":
			p.imply(&p.Employee, "employee", income.Quote)
		case income.Kind == "self_employment":
			p.imply(&p.SelfEmployed, "self_employed", income.Quote)
		case income.Kind == "social_security" && income.Earner != "partner":
			p.imply(&p.ClaimsSocialSecurity, "claims_social_security", income.Quote)
		}
	}
	if isTrue(p.GigWorker) {
		p.imply(&p.SelfEmployed, "self_employed", p.Quotes["gig_worker"])
	}
	if p.EmployerMatch == nil && (ValueOr(p.MatchPercent, 0) > 0 || ValueOr(p.MatchLimitPercent, 0) > 0) {
		p.imply(&p.EmployerMatch, "employer_match", cmp.Or(p.Quotes["match_percent"], p.Quotes["match_limit_percent"]))
	}
	if isTrue(p.EmployerMatch) {
		p.imply(&p.WorkplacePlan, "workplace_plan", p.Quotes["employer_match"])
	}
}

func (p *Profile) inferHome() {
	if i := slices.IndexFunc(p.Debts, func(d Debt) bool { return d.Kind == "mortgage" }); i >= 0 && p.Housing == nil {
		p.Housing = new("mortgage")
		p.quote("housing", p.Debts[i].Quote)
	}
	if i := slices.IndexFunc(p.Expenses, func(e Expense) bool { return e.Kind == "rent" && e.Amount > 0 }); i >= 0 &&
		p.Housing == nil {
		p.Housing = new("rents")
		p.quote("housing", p.Expenses[i].Quote)
	}
	if children := ValueOr(p.Children, 0); children > ValueOr(p.Dependents, 0) {
		p.Dependents = new(children)
		p.quote("dependents", p.Quotes["children"])
	}
	if p.Children == nil && ValueOr(p.Dependents, 1) == 0 {
		p.Children = new(0)
		p.quote("children", p.Quotes["dependents"])
	}
}

func (p *Profile) imply(flag **bool, name, quote string) {
	if !isTrue(*flag) {
		*flag = new(true)
		delete(p.Quotes, name)
		p.quote(name, quote)
	}
}

// quote records the words that a derived fact came from, unless the fact has a quote already.
func (p *Profile) quote(name, quote string) {
	if p.Quotes != nil && strings.TrimSpace(p.Quotes[name]) == "" {
		p.Quotes[name] = quote
	}
}
