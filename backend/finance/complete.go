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
	maps.DeleteFunc(p.Quotes, func(_, quote string) bool { return strings.TrimSpace(quote) == "" })
	return p
}

// Yearly converts the income to a year's, where its amount and hours are known.
func (i Income) Yearly() (amount float64, known bool) {
	if i.Amount == nil || i.Per == "hour" && i.HoursPerWeek == nil {
		return 0, false
	}
	if i.Per == "hour" {
		return of(52, of(*i.HoursPerWeek, bounded(*i.Amount))), true
	}
	return of(timesAYear(i.Per), bounded(*i.Amount)), true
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

// incomeTotal adds up the incomes that are stated on one side of tax.
type incomeTotal struct {
	yearly   float64
	complete bool // no income is missing from yearly
	quote    string
}

// source identifies an income, so that pay stated both before and after tax is
// counted once.
type source struct{ earner, kind string }

// statedSide holds the sources with an amount on one side of tax.
type statedSide map[source]bool

func (p Profile) stated(side func(Income) bool) (incomeTotal, statedSide) {
	var total incomeTotal
	sources := statedSide{}
	for _, income := range p.Incomes {
		if amount, known := income.Yearly(); known && side(income) {
			total.yearly += amount
			total.quote = cmp.Or(total.quote, income.Quote)
			sources[source{income.Earner, income.Kind}] = true
		}
	}
	total.complete = len(sources) > 0 && !slices.ContainsFunc(p.Incomes, func(income Income) bool {
		return !sources.covers(income, side)
	})
	return total, sources
}

// covers reports whether the income's amount is part of this side's total.
func (s statedSide) covers(income Income, side func(Income) bool) bool {
	_, known := income.Yearly()
	pooled := income.Earner != "household" && s[source{"household", income.Kind}]
	if side(income) {
		return known || pooled
	}
	return pooled || known && s[source{income.Earner, income.Kind}]
}

func beforeTax(i Income) bool { return !i.AfterTax }
func afterTax(i Income) bool  { return i.AfterTax }

func (p *Profile) totalIncomes() {
	gross, _ := p.stated(beforeTax)
	net, _ := p.stated(afterTax)
	switch {
	case gross.complete:
		p.AnnualGrossIncome = new(cents(gross.yearly))
		p.quote("annual_gross_income", gross.quote)
	case len(p.Incomes) > 0 && p.AnnualGrossIncome != nil:
		// A total that only repeats some of its parts is not the household's.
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
	if p.EmployerMatch == nil && (valueOr(p.MatchPercent, 0) > 0 || valueOr(p.MatchLimitPercent, 0) > 0) {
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
	if i := slices.IndexFunc(p.Expenses, func(e Expense) bool { return e.Kind == "rent" && e.Amount > 0 }); i >= 0 && p.Housing == nil {
		p.Housing = new("rents")
		p.quote("housing", p.Expenses[i].Quote)
	}
	if children := valueOr(p.Children, 0); children > valueOr(p.Dependents, 0) {
		p.Dependents = new(children)
		p.quote("dependents", p.Quotes["children"])
	}
	if p.Children == nil && valueOr(p.Dependents, 1) == 0 {
		p.Children = new(0)
		p.quote("children", p.Quotes["dependents"])
	}
}

func (p *Profile) imply(flag **bool, name, quote string) {
	if !isTrue(*flag) {
		*flag = new(true)
		p.Quotes[name] = quote
	}
}

// quote gives a derived fact the words that it came from, unless it has its own.
func (p *Profile) quote(name, quote string) {
	if strings.TrimSpace(p.Quotes[name]) == "" {
		p.Quotes[name] = quote
	}
}
