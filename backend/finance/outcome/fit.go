package outcome

import (
	"slices"

	"turnout/backend/finance"
)

const (
	// How far, as a share of take-home pay, a plan's figure may fairly differ from the planner's.
	roundingDoubt = 0.01
	guessDoubt    = 0.10
	// A cut counts up to usualCut of living costs beyond what closes a deficit, and up to deepestCut in all.
	usualCut, deepestCut = 0.20, 0.40
	// No household can follow a budget of many times its pay, so living costs count up to this multiple of its pay or of
	// its present costs, whichever is more.
	mostSpent = 1.25
	// mostInsured is the share of pay up to which new insurance counts as worth its price.
	mostInsured = 0.10

	// passedMonths is how long freed money stays away from a costly debt that the plan passes over. It stays away from
	// such a match for good, since nobody reminds a household to sign up.
	passedMonths = 36
	// A starter buffer is pressing at the pace that fills it in bufferMonths, and a goal if it is due within goalMonths.
	bufferMonths = 3
	goalMonths   = 12
)

// fitToPay settles what the household spends, and scales all that the plan saves or prepays to what is then left.
// So pay that does not exist buys nothing, and neither do costs that were quietly left out.
func (d *ordersBuilder) fitToPay() {
	h := d.h
	usual, spare := h.Needs+h.Wants, h.TakeHome-d.minimums
	least := usual
	d.living = min(d.living, times(mostSpent, max(usual, h.TakeHome)))
	if d.told.DropsHealthInsurance { // the premium comes back as medical bills
		d.uninsured = max(usual-d.living, 0)
	} else { // a skipped minimum is no part of the cut that was asked for
		least = max(usual-min(d.told.Cut, mostCut(h)), min(d.living+d.skipped, usual))
	}
	d.insured = max(min(d.insured, d.living-usual, times(mostInsured, h.TakeHome)), 0)
	d.living -= d.insured
	saved := sum(d.Extra) + sum(d.Targets) + sum(d.Put[:]) + d.idle + d.insured

	// Where take-home pay or living costs were only guessed, the plan may have guessed otherwise, so it gets a margin of
	// error. The margin is at most what the plan saves, so a plan that saves nothing gets none.
	payDoubt, costDoubt := times(roundingDoubt, h.TakeHome), 0.0
	if h.Profile.MonthlyTakeHome == nil {
		payDoubt = times(guessDoubt, h.TakeHome)
	}
	if h.LivingSource != finance.LivingStated {
		costDoubt = times(guessDoubt, h.TakeHome)
	}
	d.Living = max(d.living-min(costDoubt, saved), least)
	afforded := min(max(spare-d.Living, 0), saved+min(payDoubt+costDoubt, saved))
	d.Living = max(d.Living, spare-afforded) // money with no job is spent

	if saved > 0 {
		factor := afforded / saved
		scale(factor, d.Extra, d.Targets, d.Put[:])
		d.idle, d.insured = times(factor, d.idle), times(factor, d.insured)
	}
}

// mostCut is the largest cut that counts. It is always above the built-in planner's own. Spending that was only guessed
// cannot be cut.
func mostCut(h *finance.Household) float64 {
	if h.LivingSource != finance.LivingStated {
		return 0
	}
	living, deficit := h.Needs+h.Wants, max(outgoings(h)-h.TakeHome, 0)
	return min(deficit+times(usualCut, living), times(deepestCut, living))
}

// findPassedOver finds a match or a costly debt that the plan could pay for, and does not. Freed money goes to the
// planner's priorities, which would otherwise soon make up for the plan's choice. A plan that only puts them off, for
// something as pressing, has not passed them over, unless its words refuse the match.
func (d *ordersBuilder) findPassedOver() {
	h, costly := d.h, d.h.CostlyLoans()
	toCostly, elsewhere := 0.0, d.idle+max(d.Living-h.Needs-h.Wants, 0)
	for i, extra := range d.Extra {
		if slices.Contains(costly, i) {
			toCostly += extra
		} else {
			elsewhere += extra
		}
	}
	for i, saved := range d.Targets {
		if h.Targets[i].Due > goalMonths {
			elsewhere += saved
		}
	}
	buffer := d.Put[finance.AccountStarter] + d.Put[finance.AccountFund]
	elsewhere += max(buffer-max(h.Starter-d.cash(), 0)/bufferMonths, 0)
	matched := min(d.Put[finance.AccountWorkplace], h.Match.Needs)
	elsewhere += sum(d.Put[finance.AccountWorkplace:]) - matched
	d.PassesMatch = d.told.RefusesMatch
	if elsewhere <= times(roundingDoubt, h.TakeHome) && !d.noBudget {
		return
	}

	d.PassedMonths = passedMonths
	missed := h.Match.Needs - matched
	d.PassesMatch = d.PassesMatch || d.noBudget || missed > h.Match.Needs/10 && elsewhere >= missed/2
	if d.noBudget || toCostly < elsewhere/4 {
		d.PassedLoans = costly
	}
}
