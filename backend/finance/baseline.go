package finance

import (
	"fmt"
	"math"
	"slices"
)

// Baseline writes the plan that the given rules of thumb lead to, by their ids.
// It knows nothing of the household's goals, and ignores ids that it does not know.
func Baseline(p Profile, heuristics []string, s Setting) Plan {
	h := NewHousehold(p, s)
	uses := func(id string) bool { return slices.Contains(heuristics, id) }
	fund := 0.0
	if uses("emergency_fund") && h.Fund > 0 {
		fund = roundUp(of(3, h.outgoings()), 100)
	}
	var d *draft
	if h.IncomeKnown {
		d = h.ruleAmounts(uses, fund)
	} else {
		d = h.ruleShares(uses, fund)
	}
	for _, rule := range ruleAdvice {
		if uses(rule.id) {
			d.act(rule.title, rule.detail(d))
		}
	}
	d.plan.Summary = fmt.Sprintf("This plan follows %s.", count(len(d.plan.Actions), "rule of thumb", "rules of thumb"))
	if d.TakeHome > 0 || !h.IncomeKnown {
		needs, wants := d.plan.shareOfKinds(LineNeeds), d.plan.shareOfKinds(LineWants)
		d.plan.Summary += fmt.Sprintf(" Of take-home pay, %s goes to essentials, %s to flexible spending, and %s to debts and savings.",
			shareOf(needs), shareOf(wants), shareOf(max(1-needs-wants, 0)))
	}
	return d.plan
}

func (p Plan) shareOfKinds(kinds ...string) (share float64) {
	for _, line := range p.Budget {
		if slices.Contains(kinds, line.Kind) {
			share += min(bounded(line.Share), 1)
		}
	}
	return share
}

// ruleAmounts saves 20% under 50/30/20, as far as the household's costs allow.
func (h *Household) ruleAmounts(uses func(string) bool, fund float64) *draft {
	wants := h.Wants - h.cut()
	living := h.Needs + wants
	if byRule := math.Round(of(0.8, h.TakeHome)) - h.Minimums; uses("50_30_20") && byRule > living {
		living, wants = byRule, min(math.Round(of(0.3, h.TakeHome)), byRule-h.Needs)
	}
	var steps []func(*ledger)
	for _, rule := range [...]struct {
		id   string
		step func(*ledger)
	}{
		{"starter_buffer", func(l *ledger) { l.put(AccountStarter, l.left) }},
		{"employer_match", (*ledger).collectMatch},
		{"costly_debt_first", func(l *ledger) { l.payDebtsFrom(middlingPercent); l.payUnsizedDebts() }},
		{"emergency_fund", func(l *ledger) { l.put(AccountFund, math.Ceil(l.left/2)) }},
		{"retirement_15", func(l *ledger) {
			matched := of(1+h.Match.Rate, l.Put[AccountWorkplace])
			l.invest(math.Ceil(0.15*h.income.earned()/12 - matched))
		}},
		{"emergency_fund", func(l *ledger) { l.put(AccountFund, l.left) }},
	} {
		if uses(rule.id) {
			steps = append(steps, rule.step)
		}
	}
	if fund == 0 {
		fund = h.Fund
	}
	return h.divide(h.noOrders(living, fund), wants, append(steps, func(l *ledger) { l.put(AccountBrokerage, l.left) }))
}

func (h *Household) ruleShares(uses func(string) bool, fund float64) *draft {
	m := h.emptyMonth()
	m.Put[AccountFund] = 5
	if uses("retirement_15") || uses("employer_match") {
		m.Put[h.mainAccount()] = 15
	}
	if costly := h.loansWhere(func(l Loan) bool { return l.atLeast(middlingPercent) }); uses("costly_debt_first") && len(costly) > 0 {
		m.Paid[costly[0]] = 20
	}
	return h.byShares(50, 30, m, fund)
}
