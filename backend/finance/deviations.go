package finance

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"
)

// baselineComparison compares a plan with a baseline. Both are projected by the same rules.
type baselineComparison struct {
	*planDraft
	orders standingOrders // the baseline's
	other  Projection     // the baseline's
	found  []Deviation
	costs  []string // what the plan delays in return for its gains
}

// deviationsFrom lists what the plan gains by departing from a baseline, the most urgent first. Anything that the
// plan delays in return is added to the last entry's reason.
func (d *planDraft) deviationsFrom(baseline Plan) []Deviation {
	if !d.IncomeKnown {
		return d.shareDeviations(baseline)
	}
	c := baselineComparison{planDraft: d, orders: d.ordersOf(baseline), other: d.Project(baseline), found: []Deviation{}}
	c.compareSpending()
	c.compareMatch()
	c.compareStarter()
	c.compareDebts()
	c.compareFund()
	c.compareGoals()
	c.compareInvesting()
	if len(c.found) > 0 && len(c.costs) > 0 {
		c.found[len(c.found)-1].Reason += " In return, " + english.WordSeries(c.costs, "and") + "."
	}
	return c.found
}

func (d *planDraft) shareDeviations(baseline Plan) []Deviation {
	theirs := max(1-baseline.shareOfKinds(LineNeeds, LineWants), 0)
	ours := 1 - d.plan.shareOfKinds(LineNeeds, LineWants)
	if len(baseline.Budget) == 0 || math.Abs(ours-theirs) < 0.01 {
		return []Deviation{}
	}
	months := math.Round(120*math.Abs(ours-theirs)) / 10
	reason := "Each year, that sets aside %g more months of pay for what you want most."
	if ours < theirs {
		reason = "Each year, that leaves %g more months of income to live on, so that you can keep to the budget."
	}
	return []Deviation{{
		Heuristic: "50_30_20", Reason: fmt.Sprintf(reason, months), GainMonths: &months,
		Change: fmt.Sprintf("Puts %s of take-home pay toward debts and savings, instead of %s.",
			shareOf(ours), shareOf(theirs)),
	}}
}

// gain records a deviation, unless it gains nothing.
func (c *baselineComparison) gain(heuristic string, dollars, months float64, change string, reason ...string) {
	deviation := Deviation{Heuristic: heuristic, Change: change, Reason: sentences(reason...)}
	if dollars >= 1 {
		deviation.GainDollars = new(math.Round(dollars))
	}
	if months > 0 {
		deviation.GainMonths = &months
	}
	if dollars >= 1 || months > 0 {
		c.found = append(c.found, deviation)
	}
}

// milestone is something that happens under both plans: its month under ours and under the baseline, and the
// interest that ours saves.
type milestone struct {
	name         string
	ours, theirs int
	saved        float64
}

// compareTiming records a milestone as a gain if it comes sooner than in the baseline, and as a cost if it comes
// later. One that never happens counts as happening in the last month projected.
func (c *baselineComparison) compareTiming(heuristic string, e milestone, reason string) {
	months := min(e.theirs, c.Horizon()) - min(e.ours, c.Horizon())
	switch {
	case months < 0 && e.ours == Never:
		c.costs = append(c.costs, e.name+" is put off")
	case months < 0:
		c.costs = append(c.costs,
			e.name+" comes "+Duration(-months)+" later"+sayIf(e.saved <= -1, " (%s more in interest)", c.Money(e.saved)))
	case months > 0:
		when := "to " + c.monthName(e.ours)
		if e.ours == 0 {
			when = "to today"
		}
		c.gain(heuristic, e.saved, float64(months), "Brings "+e.name+" forward "+when+".",
			sayIf(e.theirs == Never, "The rules alone do not get there in %s.", Duration(c.Horizon())),
			sayIf(e.theirs != Never, "That is %s sooner%s.",
				Duration(months), sayIf(e.saved >= 1, ", and saves %s in interest", c.Money(e.saved))), reason)
	}
}

func (c *baselineComparison) compareSpending() {
	ours, theirs := c.needs+c.wants, c.orders.living
	yearly := 12 * math.Abs(theirs-ours)
	if yearly <= 12*c.TakeHome/100 {
		return
	}
	reason := "That frees %s a year, if the guess at your living costs holds."
	switch {
	case ours > theirs:
		reason = "That covers %s a year of living costs, without which the budget would not hold."
	case c.spendingKnown():
		reason = "That frees %s a year, since you already live on less than a fixed share allows."
	}
	c.gain("50_30_20", yearly, 0, fmt.Sprintf("Lives on %s instead of %s.", c.perMonth(ours), c.Money(theirs)),
		fmt.Sprintf(reason, c.Money(yearly)))
}

func (c *baselineComparison) compareMatch() {
	more := c.projection.firstYearsMatch - c.other.firstYearsMatch
	c.gain("employer_match", more, 0, "Collects the employer's match sooner.", "That brings", c.Money(more),
		"more in the first year, and a match that is missed is lost for good.")
}

func (c *baselineComparison) compareStarter() {
	if c.hasCostlyDebt() && c.Starter > 0 { // otherwise the buffer is only the start of the fund
		c.compareTiming("starter_buffer",
			milestone{
				name: "a first " + c.Money(c.Starter) + " in cash", ours: c.projection.Starter, theirs: c.other.Starter,
			},
			"Without it, the next surprise becomes new debt.")
	}
}

func (c *baselineComparison) compareDebts() {
	for _, i := range c.loansWhere(func(l Loan) bool { return l.Sized }) {
		e := milestone{name: "the end of your " + c.Loans[i].Name, ours: c.projection.Payoff[i], theirs: c.other.Payoff[i]}
		if e.ours != Never && e.theirs != Never {
			e.saved = c.other.Interest[i] - c.projection.Interest[i]
		}
		c.compareTiming("costly_debt_first", e, sayIf(c.payNow[i] > 0, "Spare cash earns far less than this debt costs."))
	}
}

func (c *baselineComparison) compareFund() {
	more := c.fund - c.orders.fund
	change := fmt.Sprintf("Holds %s in cash instead of %s.", c.Money(c.fund), c.Money(c.orders.fund))
	switch {
	case math.Abs(more) <= c.fund/20 || c.outgoings() == 0:
		c.compareTiming("emergency_fund",
			milestone{name: "a full emergency fund", ours: c.projection.Fund, theirs: c.other.Fund},
			"A cushion keeps a bad month from becoming debt.")
	case more < 0:
		c.gain("emergency_fund", -more, 0, change, "That is enough for your household, and frees", c.Money(more),
			"to work elsewhere.")
	case !c.cannotSave():
		reason := "Your household needs that to ride out a loss of income."
		switch {
		case c.Profile.wants("emergency_fund"):
			reason = "You made the fund a goal."
		case c.Gig:
			reason = "Uneven income needs a deeper cushion, and brings no unemployment benefit."
		case c.Retired:
			reason = "In retirement, cash spares you from selling in a bad market."
		}
		months := math.Round(10*more/c.outgoings()) / 10
		c.gain("emergency_fund", 0, months, change, fmt.Sprintf("That covers %g more months of spending.", months), reason)
	}
}

func (c *baselineComparison) compareGoals() {
	for i, target := range c.Targets {
		if target.NeedsSaving() {
			c.compareTiming("retirement_15",
				milestone{name: target.purpose(), ours: c.projection.Reached[i], theirs: c.other.Reached[i]},
				"Your goal gets money of its own, which no fixed share gives it.")
		}
	}
	if c.Retirement.Wanted {
		c.compareTiming("retirement_15",
			milestone{name: "the earliest retirement", ours: c.projection.Retire, theirs: c.other.Retire},
			"Saving follows what you can spare, rather than a fixed share.")
	}
}

func (c *baselineComparison) compareInvesting() {
	ours := sum(c.month.Put[AccountWorkplace:])
	theirs := sum(c.orders.put[AccountWorkplace:])
	richer := c.projection.NetWorthIn10Years - c.other.NetWorthIn10Years
	switch {
	case ours-theirs > c.TakeHome/100:
		c.gain("retirement_15", richer, 0,
			fmt.Sprintf("Invests %s at first, instead of %s.", c.perMonth(ours), c.Money(theirs)),
			"With the rest of the plan, that leaves you", c.about(richer), "better off after ten years.")
	case richer < -c.TakeHome/10:
		c.costs = append(c.costs, "you are worth "+c.about(-richer)+" less after ten years")
	}
}
