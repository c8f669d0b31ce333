package finance

import (
	"math"
	"slices"
)

// Optimize writes the plan for this household's own goals. The baseline, which
// may be nil, changes nothing but the plan's deviations.
func Optimize(p Profile, baseline *Plan, s Setting) Plan {
	h := NewHousehold(p, s)
	var d *planDraft
	if h.IncomeKnown {
		d = h.bestBudget()
	} else {
		d = h.prioritiesAsShares()
		d.moderatePlace = afterGoals
	}
	d.advise()
	d.plan.Summary = d.summary()
	if baseline != nil {
		d.plan.Deviations = d.deviationsFrom(*baseline)
	}
	return d.plan
}

// bestBudget drafts a budget by the priorities, tries some alternatives, and keeps the best by Objective. If a goal
// is late, or the emergency fund takes longer than a moderate-rate debt, it tries paying that debt first, since the
// interest saved can help both. For a late goal it also tries pausing present contributions. Last it tries every
// budget that the rules of thumb can give, so that Baseline never beats it.
func (h *Household) bestBudget() *planDraft {
	wants := h.Wants - h.cut()
	o := h.noOrders(h.Needs+wants, h.Fund)
	o.put = h.keptContributions()
	h.payFromCash(&o)
	best := h.draftBudget(o, wants, priorities).withBudget().withDates()
	best.moderatePlace = afterGoals

	tried, least := []*planDraft{best}, h.Objective(best.plan)
	try := func(other *planDraft, moderatePlace int) {
		if slices.ContainsFunc(tried, other.sameBudget) {
			return
		}
		other.moderatePlace, tried = moderatePlace, append(tried, other)
		if unmet := h.objective(other.withBudget().plan, least); better(unmet, least) {
			best, least = other.withDates(), unmet
		}
	}
	moderate := h.loansWhere(func(l Loan) bool { return l.Sized && l.moderate() })
	late := slices.ContainsFunc(h.byDue, func(i int) bool { return best.projection.Reached[i] > h.Targets[i].Due })
	slow := slices.ContainsFunc(moderate, func(i int) bool { return best.projection.Fund > best.projection.Payoff[i] })
	if late && len(moderate) > 0 {
		try(h.draftBudget(o, wants, slices.Insert(slices.Clone(priorities), beforeGoals, payModerateDebts)), beforeGoals)
	}
	if late {
		paused := o
		paused.put = [accounts]float64{}
		try(h.draftBudget(paused, wants, priorities), afterGoals)
	}
	if slow {
		try(h.draftBudget(o, wants, slices.Insert(slices.Clone(priorities), beforeFund, payModerateDebts)), beforeFund)
	}
	for rules, all := budgetRules(0), h.rulesThatMatter(); rules <= all && sum(least) > 0; rules++ {
		if rules&^all == 0 {
			try(h.draftByRules(rules), beforeFund)
		}
	}
	return best
}

// payFromCash uses spare cash to pay down costly debt at once. The household keeps one month of spending, or three
// if its income is uneven. One that lives on its savings, or whose goal is an emergency fund, keeps that cash.
func (h *Household) payFromCash(o *standingOrders) {
	keep := max(h.Starter, h.outgoings())
	if h.Gig || h.Retired {
		keep *= 3
	}
	if h.Profile.wants("emergency_fund") {
		keep = max(keep, h.Fund)
	}
	if !h.affords(o.living + h.Minimums) {
		return
	}
	spare := times(100, math.Floor((h.Cash-keep)/100))
	for _, i := range h.loansWhere(func(l Loan) bool { return l.Sized && l.atLeast(costlyPercent) }) {
		o.payNow[i] = max(min(spare, h.Loans[i].Balance), 0)
		spare -= o.payNow[i]
	}
	if h.needsCashAtHand() {
		return
	}
	// Cash that neither the fund nor a goal needs earns more by paying a moderate-rate debt than by being invested.
	idle := h.Cash - sum(o.payNow) - max(keep, h.Fund)
	for _, target := range h.Targets {
		if target.NeedsSaving() {
			idle -= target.Amount
		}
	}
	idle = times(100, math.Floor(idle/100))
	for _, i := range h.loansWhere(func(l Loan) bool { return l.Sized && l.moderate() }) {
		o.payNow[i] = max(min(idle, h.Loans[i].Balance), 0)
		idle -= o.payNow[i]
	}
}

func (h *Household) emptyMonth() Month {
	return Month{Paid: make([]float64, len(h.Loans)), Saved: make([]float64, len(h.Targets))}
}

// prioritiesAsShares turns the priorities into shares of pay, for a household whose income is unknown.
func (h *Household) prioritiesAsShares() *planDraft {
	needs, wants, m := 50.0, 25.0, h.emptyMonth()
	m.Put[AccountFund] = 10
	switch {
	case h.Retired:
		needs, wants = 60, 30
	case isFalse(h.situation.HasIncome), isFalse(h.situation.Working):
		needs, wants = 75, 15
	case h.Profile.FireGoal:
		wants, m.Put[AccountFund] = 20, 5
	case h.Gig:
		wants, m.Put[AccountFund] = 20, 20
	}
	if h.Fund > 0 && h.Cash >= h.Fund || h.cashRich() || h.wellOff() {
		m.Put[AccountFund] = 0
	}
	invest := 10.0
	for _, i := range h.loansWhere(func(l Loan) bool { return l.Kind != "mortgage" }) {
		m.Paid[i] = 8
		if h.Loans[i].atLeast(costlyPercent) || h.overdue(i) {
			m.Paid[i], invest, wants = 20, 0, min(wants, 20)
		}
	}
	for i, target := range h.Targets {
		if target.isPurchase() && !h.cashCovers(target) {
			m.Saved[i] = 8
		}
	}
	if isTrue(h.situation.EmployerMatch) {
		invest = max(invest, 8)
	}
	if !h.Retired && !isFalse(h.situation.Working) || sum(m.Paid)+sum(m.Saved)+m.Put[AccountFund] == 0 {
		m.Put[h.mainAccount()] = invest
		if h.Profile.FireGoal {
			m.Put[AccountBrokerage] += invest
		}
	}
	return h.draftShares(needs, wants, m, h.Fund)
}

// cashCovers reports whether a goal needs no more saving, because cash covers the emergency fund and every goal.
func (h *Household) cashCovers(goal Target) bool {
	spare := h.Cash - h.Fund
	for _, target := range h.Targets {
		if target.NeedsSaving() {
			spare -= target.Amount
		}
	}
	return goal.NeedsSaving() && h.Fund > 0 && spare >= 0
}

// cashRich reports whether the household has more cash than most emergency funds need, when its own fund cannot be
// sized.
func (h *Household) cashRich() bool {
	return !h.IncomeKnown && h.Fund == 0 && h.Currency == "USD" && h.Cash >= 50_000
}

// mainAccount is where long-term savings go first, when limits cannot be worked out.
func (h *Household) mainAccount() Account {
	switch p := h.Profile; {
	case h.Abroad || !isTrue(h.situation.Working):
		return AccountBrokerage
	case h.Gig || !isTrue(p.Employee) && isTrue(p.SelfEmployed):
		return AccountSolo
	case isFalse(p.WorkplacePlan):
		return AccountIRA
	}
	return AccountWorkplace
}
