package finance

import (
	"cmp"
	"math"
	"regexp"
	"slices"
)

const (
	starterBuffer  = 2000
	essentialShare = 0.65 // of living costs, where they are not itemized
	// fullList is the number of listed costs from which a list counts as the household's budget. Fewer costs are just
	// a mention of a bill or two.
	fullList = 3
)

// Where living costs come from.
const (
	LivingStated       = "stated"
	LivingPartlyStated = "partly_guessed"
	LivingGuessed      = "guessed"
)

var (
	restWords = regexp.MustCompile(`(?i)\b(everything|(anything|all) else|the rest|` +
		`(other|remaining|living) (\w+ )?(expenses|costs|spending|bills|stuff|things))\b`)
	housingWords    = regexp.MustCompile(`(?i)\b(rent|mortgage|housing)\b`)
	debtsApartWords = regexp.MustCompile(`(?i)\b(not (incl|count)\w*|excl\w*|besides?|before|plus|without|` +
		`(apart|aside) from|outside of|on top of)\b.{0,30}` + debtWords)
	debtsWithinWords = regexp.MustCompile(`(?i)\b(all[ -]in|all told|everything)\b|\b(incl\w*|with|counting)\b.*` +
		debtWords)
)

const debtWords = `\b(debts?|loans?|mortgage|cards?|payments?|minimums?)\b`

func (h *Household) living() float64 { return h.Needs + h.Wants }

// outgoings is what a month costs, debt payments included.
func (h *Household) outgoings() float64 { return h.living() + h.Minimums }

// affords reports whether these monthly costs can go on, without eating into savings
// faster than a retiree safely may.
func (h *Household) affords(costs float64) bool {
	means := h.TakeHome
	if h.Retired {
		means += h.drawLeft()
	}
	return means > 0 && costs <= means
}

// spendingKnown reports that no part of living costs is a guess.
func (h *Household) spendingKnown() bool { return h.LivingSource == LivingStated }

// isRest reports whether this cost stands for everything that is not listed. Models often give such a cost the kind
// "other".
func (e Expense) isRest() bool {
	return e.Kind == "everything_else" || e.Kind == "other" && restWords.MatchString(e.Quote)
}

// listedCosts is a month of the costs that the household named one by one.
type listedCosts struct {
	count          int
	all, essential float64
	rest           float64 // the part of all that is "everything else"
	hasRest        bool
	byKind         map[string]float64
}

func listCosts(expenses []Expense) listedCosts {
	listed := listedCosts{byKind: map[string]float64{}}
	for _, expense := range expenses {
		if expense.Kind == "total" {
			continue
		}
		monthly := expense.Monthly()
		listed.count++
		listed.all += monthly
		listed.byKind[expense.Kind] += monthly
		switch {
		case expense.isRest():
			listed.rest += monthly
			listed.hasRest = true
		case expense.Kind != "other":
			listed.essential += monthly
		}
	}
	return listed
}

func (l listedCosts) has(kind string) bool {
	_, found := l.byKind[kind]
	return found
}

func (h *Household) readSpending() {
	h.listed = listCosts(h.Profile.Expenses)
	living := h.settleLiving()
	essential := min(h.listed.essential, living)
	h.Needs = math.Round(max(times(essentialShare, living), essential+times(0.5, living-essential)))
	// When money is short, the guess covers essentials only.
	if !h.spendingKnown() && !h.affords(living+h.Minimums) {
		h.Needs = living
	}
	h.Wants = living - h.Needs
	h.fundMonths = h.chooseValue(editableNumber{
		name: "emergency_months", label: "Emergency fund, in months of spending", unit: "months", low: 1, high: 36,
		corrected: h.corrected.EmergencyMonths, fallback: h.usualFundMonths(),
	})
	if h.living() > 0 {
		h.Fund = roundUp(times(h.fundMonths, h.outgoings()), 100)
		h.Starter = min(h.scaledDefault(starterBuffer), roundUp(h.outgoings(), 100))
	}
	if h.wellOff() {
		h.Starter = 0
	}
}

// wellOff reports whether the household's investments are so large that an emergency fund is not urgent. Retirement
// accounts count only if the household did not state its cash.
func (h *Household) wellOff() bool {
	ample := times(3, cmp.Or(h.Fund, h.scaledDefault(20_000)))
	return h.Brokerage >= ample || h.Profile.CashSavings == nil && h.Sheltered+h.Brokerage >= times(5, ample)
}

// settleLiving returns the month's costs without debt payments, and records where they come from.
func (h *Household) settleLiving() float64 {
	spending := editableNumber{
		name: "monthly_spending", label: "Spending a month, with debt payments", unit: "money",
		corrected: h.corrected.MonthlySpending,
	}
	h.LivingSource = LivingStated
	if spending.corrected != nil {
		return max(h.chooseValue(spending)-h.Minimums, 0)
	}
	living, stated := h.statedLiving()
	if stated {
		spending.stated = new(living + h.Minimums)
		return h.chooseValue(spending) - h.Minimums
	}
	h.LivingSource = LivingGuessed
	h.ask("What do you spend in a usual month, all told?")
	if !h.IncomeKnown {
		return 0
	}
	spending.fallback = h.guessLiving() + h.Minimums
	living = h.chooseValue(spending) - h.Minimums
	switch listed := math.Round(h.listed.all); {
	case listed > 0 && living <= listed:
		h.LivingSource = LivingPartlyStated
		h.assume("Living costs are the %s a month that you listed, since your savings take the rest.", h.Money(listed))
	case listed > 0:
		h.LivingSource = LivingPartlyStated
		h.assume("Living costs are the %s a month that you listed, and a guess of %s for the rest.",
			h.Money(listed), h.Money(living-listed))
	case living > 0:
		h.assume("Living costs of %s a month%s are a guess.",
			h.Money(living), sayIf(h.Minimums > 0, ", beside debt payments,"))
	}
	return living
}

// statedLiving is what the household says that its life costs: a total, or a list that leaves nothing out.
func (h *Household) statedLiving() (living float64, stated bool) {
	p := h.Profile
	switch {
	case p.MonthlySpending != nil:
		return h.livingWithin(bounded(*p.MonthlySpending)), true
	case h.listed.hasRest:
		return h.listed.all, true
	case h.Retired && p.RetirementSpending != nil:
		return max(bounded(*p.RetirementSpending), h.listed.all), true
	case h.listIsFull() && h.listed.has("food") && !h.lacksHousing():
		h.assumeForPlanOnly("The costs that you listed, %s a month, are taken to be all that you spend.",
			h.Money(h.listed.all))
		h.ask("Do you spend on anything that you did not list, such as clothes, repairs or travel?")
		return h.listed.all, true
	}
	return 0, false
}

// livingWithin returns the living costs in a stated total of spending, taking out debt payments if the total
// includes them. The result is never less than the costs that were listed.
func (h *Household) livingWithin(total float64) float64 {
	if h.Profile.wasCorrected("monthly_spending") {
		return max(total-h.Minimums, 0)
	}
	switch {
	case h.Minimums == 0:
	case h.holdsDebtPayments(total):
		h.assumeForPlanOnly("The %s a month that you spend is taken to include %s of debt payments.",
			h.Money(total), h.Money(h.Minimums))
		return total - h.Minimums
	default:
		h.assumeForPlanOnly("Debt payments are taken to come on top of the %s a month that you spend.", h.Money(total))
	}
	return max(total, h.listed.all)
}

// holdsDebtPayments reports whether a stated total of spending includes debt payments. It is assumed to, unless they
// do not fit in it or the quote says otherwise. Payments that are only guessed are taken to be included only if pay
// could not cover them on top of the total.
func (h *Household) holdsDebtPayments(total float64) bool {
	quote := h.Profile.Quotes["monthly_spending"]
	if i := slices.IndexFunc(h.Profile.Expenses, func(e Expense) bool { return e.Kind == "total" }); i >= 0 {
		quote = h.Profile.Expenses[i].Quote
	}
	switch {
	case h.listed.all+h.Minimums > total+1, debtsApartWords.MatchString(quote):
		return false
	case debtsWithinWords.MatchString(quote):
		return true
	case h.Minimums > times(0.6, total):
		return false
	}
	wellKnown := func(d Debt) bool { return d.MonthlyPayment != nil || d.Kind == "mortgage" }
	return quote == "" || slices.ContainsFunc(h.Profile.Debts, wellKnown) || !h.affords(total+h.Minimums)
}

func (h *Household) paysMortgage() bool {
	return slices.ContainsFunc(h.Loans, func(l Loan) bool { return l.Kind == "mortgage" && l.Minimum > 0 })
}

func (h *Household) listIsFull() bool {
	if h.paysMortgage() {
		return h.listed.count+1 >= fullList
	}
	return h.listed.count >= fullList
}

// lacksHousing reports that the household may pay for its home, and has not said how much.
func (h *Household) lacksHousing() bool {
	free := slices.Contains([]string{"owns_outright", "other"}, ValueOr(h.Profile.Housing, ""))
	named := slices.ContainsFunc(h.Profile.Expenses, func(e Expense) bool { return housingWords.MatchString(e.Quote) })
	return !free && !named && !h.listed.has("rent") && !h.paysMortgage()
}

func (h *Household) usualFundMonths() float64 {
	earning := func(e earner) bool { return e.wages+e.profit > 0 }
	sole := ValueOr(h.Profile.Dependents, 0) > 0 && (!earning(h.income.earners[0]) || !earning(h.income.earners[1]))
	switch {
	case h.Gig && sole:
		return 9
	case h.Gig, h.Retired, sole:
		return 6
	}
	return 3
}

// roomWanted returns how much of a month's pay should be left for the match and the most urgent priorities.
func (h *Household) roomWanted() float64 {
	share := 0.05
	if h.hasCostlyDebt() {
		share = 0.10
	}
	return h.Match.Needs + math.Floor(times(share, h.TakeHome))
}

// cut returns how much less the plan spends on wants. It cuts enough to close a deficit, and up to half of the
// remaining wants to leave room for saving. It cuts nothing if spending is only a guess.
func (h *Household) cut() float64 {
	if !h.spendingKnown() {
		return 0
	}
	left := h.TakeHome - h.outgoings()
	if h.Retired {
		return math.Ceil(min(max(-left-h.drawLeft(), 0), h.Wants))
	}
	deficit := min(max(-left, 0), h.Wants)
	return deficit + max(min(h.roomWanted()-left-deficit, math.Floor((h.Wants-deficit)/2)), 0)
}
