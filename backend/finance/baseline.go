package finance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// budgetRules is a set of the rules of thumb that shape a budget.
type budgetRules uint

const (
	ruleFifth budgetRules = 1 << iota
	ruleStarter
	ruleMatch
	ruleDebt
	ruleFund
	ruleRetirement
)

var budgetRuleIDs = [...]string{
	"50_30_20", "starter_buffer", "employer_match", "costly_debt_first", "emergency_fund", "retirement_15",
}

// OwnRule is a rule of thumb that the user has added or reworded.
type OwnRule struct{ ID, Name, Formula string }

// Baseline writes the plan that the given rules of thumb lead to, by their ids. It knows nothing of the household's
// goals. The user's own rules become actions in her words, but no amount can be computed from those.
func Baseline(p Profile, heuristics []string, s Setting, own ...OwnRule) Plan {
	h := NewHousehold(p, s)
	uses := func(id string) bool { return slices.Contains(heuristics, id) }
	var rules budgetRules
	for i, id := range budgetRuleIDs {
		if uses(id) {
			rules |= 1 << i
		}
	}
	var d *planDraft
	if h.IncomeKnown {
		d = h.draftByRules(rules).withBudget().withDates()
	} else {
		d = h.draftSharesByRules(rules)
	}
	d.addOwnRules(own)
	for _, rule := range ruleAdvice {
		isReworded := slices.ContainsFunc(own, func(other OwnRule) bool { return other.ID == rule.id })
		if uses(rule.id) && !isReworded {
			d.addAction(rule.title, rule.detail(d))
		}
	}
	d.plan.Summary = fmt.Sprintf("This plan follows %s.",
		english.Plural(len(d.plan.Actions), "rule of thumb", "rules of thumb"))
	if d.TakeHome > 0 || !h.IncomeKnown {
		needs, wants := d.plan.shareOfKinds(LineNeeds), d.plan.shareOfKinds(LineWants)
		d.plan.Summary += fmt.Sprintf(" Of take-home pay, %s goes to essentials, %s to flexible spending, and %s to "+
			"debts and savings.",
			shareOf(needs), shareOf(wants), shareOf(max(1-needs-wants, 0)))
	}
	if cut := d.cut(); h.IncomeKnown && cut > 0 {
		d.plan.Summary += " It asks you to cut " + d.perMonth(cut) + " from flexible spending."
	}
	return d.plan
}

func (d *planDraft) addOwnRules(own []OwnRule) {
	var names []string
	for _, rule := range own {
		d.addAction(rule.Name, rule.Formula)
		names = append(names, "“"+rule.Name+"”")
	}
	if names != nil {
		d.plan.Assumptions = append(d.plan.Assumptions, "The budget follows the rules of thumb as they come with Turnout. "+
			"Your wording of "+english.WordSeries(names, "and")+
			" is among the actions, but only a model can work out amounts from it.")
	}
}

func (p Plan) shareOfKinds(kinds ...string) (share float64) {
	for _, line := range p.Budget {
		if slices.Contains(kinds, line.Kind) {
			share += min(bounded(line.Share), 1)
		}
	}
	return share
}

// livingByRule is what is left for living costs after saving a fifth of pay and making the minimum payments.
func (h *Household) livingByRule() float64 { return math.Round(times(0.8, h.TakeHome)) - h.Minimums }

// ruleFund is three months of spending, or 0 without that rule.
func (h *Household) ruleFund(rules budgetRules) float64 {
	if rules&ruleFund == 0 || h.Fund == 0 {
		return 0
	}
	return roundUp(times(3, h.outgoings()), 100)
}

// rulesThatMatter returns the rules of thumb that can change this household's budget.
func (h *Household) rulesThatMatter() budgetRules {
	rules := ruleFund | ruleRetirement
	if !h.spendingKnown() && h.livingByRule() > h.living() {
		rules |= ruleFifth
	}
	if h.Cash < h.Starter {
		rules |= ruleStarter
	}
	if h.Match.Needs > 0 {
		rules |= ruleMatch
	}
	if len(h.Loans) > 0 {
		rules |= ruleDebt
	}
	return rules
}

var ruleSteps = [...]struct {
	rule budgetRules
	step func(*ledger)
}{
	{ruleStarter, func(l *ledger) { l.put(AccountStarter, l.left) }},
	{ruleMatch, (*ledger).collectMatch},
	{ruleDebt, func(l *ledger) { l.payDebtsFrom(moderatePercent); l.payUnsizedDebts() }},
	{ruleFund, func(l *ledger) { l.put(AccountFund, math.Ceil(l.left/2)) }},
	{ruleRetirement, func(l *ledger) {
		matched := sum(l.Put[AccountWorkplace:]) +
			times(l.h.Match.Rate, min(l.Put[AccountWorkplace], l.h.Match.Needs)) + l.h.SavedFromPay()
		l.invest(math.Ceil(0.15*l.h.income.earned()/12 - matched))
	}},
	{ruleFund, func(l *ledger) { l.put(AccountFund, l.left) }},
}

// draftByRules drafts the budget that a set of rules of thumb leads to. Under 50/30/20 it saves 20% of pay if the
// household's costs allow that. It never raises spending that the household stated.
func (h *Household) draftByRules(rules budgetRules) *planDraft {
	wants := h.Wants - h.cut()
	living := h.Needs + wants
	if byRule := h.livingByRule(); rules&ruleFifth != 0 && !h.spendingKnown() && byRule > living {
		living, wants = byRule, min(math.Round(times(0.3, h.TakeHome)), byRule-h.Needs)
	}
	steps := make([]func(*ledger), 0, len(ruleSteps)+1)
	for _, next := range ruleSteps {
		if rules&next.rule != 0 {
			steps = append(steps, next.step)
		}
	}
	steps = append(steps, func(l *ledger) { l.put(AccountBrokerage, l.left) })
	o := h.noOrders(living, cmp.Or(h.ruleFund(rules), h.Fund))
	o.put = h.keptContributions()
	return h.draftBudget(o, wants, steps)
}

func (h *Household) draftSharesByRules(rules budgetRules) *planDraft {
	m := h.emptyMonth()
	m.Put[AccountFund] = 5
	if rules&(ruleRetirement|ruleMatch) != 0 {
		m.Put[h.mainAccount()] = 15
	}
	if costly := h.loansWhere(func(l Loan) bool { return l.atLeast(moderatePercent) }); rules&ruleDebt != 0 &&
		len(costly) > 0 {
		m.Paid[costly[0]] = 20
	}
	return h.draftShares(50, 30, m, h.ruleFund(rules))
}
