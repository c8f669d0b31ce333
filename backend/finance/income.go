package finance

import (
	"slices"
)

// income is a year's income before tax, split as the tax and the contribution limits need it.
type income struct {
	earners           [2]earner
	pension, benefits float64 // pensions, and Social Security
	other             float64 // income that is not from work, and may not last
	drawn             float64 // the part of pension and other that comes out of investments
	married           bool
	agi               float64
}

type earner struct {
	age           int
	wages, profit float64
}

func (i *income) wages() float64  { return i.earners[0].wages + i.earners[1].wages }
func (i *income) profit() float64 { return i.earners[0].profit + i.earners[1].profit }
func (i *income) earned() float64 { return i.wages() + i.profit() }
func (i *income) gross() float64  { return i.earned() + i.pension + i.benefits + i.other }

func (i *income) add(source Income, amount float64) {
	amount = bounded(amount)
	shares := [2]float64{amount, 0}
	switch {
	case source.Earner == "partner":
		shares = [2]float64{0, amount}
	case source.Earner == "household" && i.married:
		shares = [2]float64{times(0.5, amount), times(0.5, amount)}
	}
	if (source.Kind == "pension" || source.Kind == "other") && !mentions(source.Quote, "pension") &&
		mentions(source.Quote, " ira", "401", "403", "draw", "portfolio", "rmd", "dividend") {
		i.drawn += amount
	}
	switch source.Kind {
	case "wages":
		i.earners[0].wages, i.earners[1].wages = bounded(i.earners[0].wages+
			shares[0]), bounded(i.earners[1].wages+shares[1])
	case "self_employment":
		i.earners[0].profit, i.earners[1].profit = bounded(i.earners[0].profit+
			shares[0]), bounded(i.earners[1].profit+shares[1])
	case "pension":
		i.pension = bounded(i.pension + amount)
	case "social_security":
		i.benefits = bounded(i.benefits + amount)
	default:
		i.other = bounded(i.other + amount)
	}
}

const (
	defaultStatePercent = 4
	foreignTaxShare     = 0.25
	grossPerNet         = 1.25 // estimates gross pay, for the limits and the match, if only take-home pay is known
)

func (h *Household) readIncome() {
	p := h.Profile
	partnered := slices.ContainsFunc(p.Incomes, func(i Income) bool {
		return i.Earner == "partner" || i.Earner == "household" && i.Kind != "other"
	})
	h.income.married = ValueOr(p.Married, partnered || p.PartnerAge != nil)
	h.income.earners[0].age = h.Age
	h.income.earners[1].age = min(max(ValueOr(p.PartnerAge, h.Age), 0), 120)

	net, missing := h.sortIncomes()
	stated := p.MonthlyTakeHome != nil || h.corrected.MonthlyTakeHome != nil
	computable := p.AnnualGrossIncome != nil || len(p.Incomes) > 0 && !missing
	h.IncomeKnown = stated || computable
	if !h.IncomeKnown {
		h.income = income{married: h.income.married}
		h.askIncome()
		return
	}
	if p.Married == nil && h.income.married && !stated && !h.Abroad {
		h.ask("Are you married? It changes your tax.")
	}
	estimate := h.income.gross() - h.estimateTax(stated)
	for _, source := range net {
		amount, _ := source.Yearly()
		estimate += amount
	}
	h.TakeHome = h.chooseValue(editableNumber{
		name: "monthly_take_home", label: "Take-home pay a month", unit: "money",
		corrected: h.corrected.MonthlyTakeHome, stated: p.MonthlyTakeHome, fallback: estimate / 12,
	})
	if p.AnnualGrossIncome == nil {
		h.Tax = nil
		h.guessGross(net)
	}
	h.Limits = h.limitsIn(0)
	h.readMatch()
	h.readContributions(stated || slices.ContainsFunc(net, func(i Income) bool { return i.Kind == "wages" }))
	// Stated take-home pay may include the tax saving already.
	if h.Tax != nil && !stated {
		h.taxSavedPerDollar = h.taxRelief()
	}
}

// sortIncomes records what is known before tax. It returns the incomes known
// only after tax, and whether any is known neither way.
func (h *Household) sortIncomes() (net []Income, missing bool) {
	pay := h.Profile.statedPay()
	var unsized []Income
	for _, source := range h.Profile.Incomes {
		amount, known := source.Yearly()
		counted := h.asRetired(source)
		switch {
		case known && !source.AfterTax:
			h.income.add(counted, amount)
		case pay.covers(&pay.grossFrom, source):
		case known:
			net = append(net, counted)
			unsized = append(unsized, counted)
		case !pay.covers(&pay.netFrom, source):
			missing, unsized = true, append(unsized, counted)
		}
	}
	if h.Profile.AnnualGrossIncome == nil {
		return net, missing
	}
	if len(h.Profile.Incomes) == 0 {
		unsized = []Income{h.likelyIncome()}
	}
	rest := *h.Profile.AnnualGrossIncome - h.income.gross()
	for _, source := range unsized {
		h.income.add(source, rest/float64(len(unsized)))
	}
	return nil, false
}

func (i Income) fromWork() bool { return i.Kind == "wages" || i.Kind == "self_employment" }

// asRetired treats pay from work as a pension if a person has corrected the household to be retired.
func (h *Household) asRetired(source Income) Income {
	if h.Retired && source.fromWork() {
		source.Kind = "pension"
	}
	return source
}

// likelyIncome guesses the kind of income behind a total that names no source.
func (h *Household) likelyIncome() Income {
	switch p := h.Profile; {
	case h.Retired:
	case h.Gig || isTrue(p.SelfEmployed) && !isTrue(p.Employee):
		return Income{Kind: "self_employment"}
	case isTrue(h.situation.Working):
		return Income{Kind: "wages"}
	}
	return Income{Kind: "pension"}
}

// guessGross estimates pay before tax from take-home pay. Self-employed profit is not raised, so that a contribution
// limit based on it is never too high.
func (h *Household) guessGross(net []Income) {
	if len(net) == 0 && h.income.gross() == 0 {
		source := h.likelyIncome()
		source.Amount, source.Per = new(h.TakeHome), "month"
		net = []Income{source}
	}
	for _, source := range net {
		amount, _ := source.Yearly()
		if source.Kind == "wages" {
			amount = times(grossPerNet, amount)
		}
		h.income.add(source, amount)
	}
	// Guess high, so that the plan never advises a Roth IRA to someone who earns too much for one.
	h.income.agi = max(h.income.gross(), times(12*1.4, h.TakeHome))
	if h.income.wages() > 0 && !h.Abroad {
		h.assume("Pay before tax is taken as a quarter more than take-home pay.")
		h.ask("What is your yearly income before tax?")
	}
}

func (h *Household) askIncome() {
	switch {
	case h.Gig:
		h.ask("What did you earn after business costs over the last twelve months, and in your leanest month?")
	case slices.ContainsFunc(h.Profile.Incomes, func(i Income) bool { return i.Amount != nil }):
		h.ask("What does your whole household take home in a month? Part of the income is missing.")
	default:
		h.ask("What does your household take home in a month?")
	}
}
