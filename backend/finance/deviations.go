package finance

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"
)

// comparison sets a plan beside a baseline, both projected by the same rules.
type comparison struct {
	*draft
	orders orders     // the baseline's
	other  Projection // the baseline's
	found  []Deviation
	costs  []string // what the plan puts off, to gain what it does
}

// deviationsFrom lists what the plan gains by departing from a baseline, in the
// order of the priorities. What that costs is told after the last gain.
func (d *draft) deviationsFrom(baseline Plan) []Deviation {
	if !d.IncomeKnown {
		return d.shareDeviations(baseline)
	}
	c := comparison{draft: d, orders: d.ordersOf(baseline), other: d.Project(baseline), found: []Deviation{}}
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

func (d *draft) shareDeviations(baseline Plan) []Deviation {
	theirs, ours := max(1-baseline.shareOfKinds(LineNeeds, LineWants), 0), 1-d.plan.shareOfKinds(LineNeeds, LineWants)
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
func (c *comparison) gain(heuristic string, dollars, months float64, change string, reason ...string) {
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

// event is something that happens under both plans, with the interest that ours saves on it.
type event struct {
	name         string
	ours, theirs int
	saved        float64
}

// weigh records an event that comes sooner as a gain, and one that comes later as
// a cost. What never happens counts as at the horizon.
func (c *comparison) weigh(heuristic string, e event, reason string) {
	months := min(e.theirs, c.Horizon()) - min(e.ours, c.Horizon())
	switch {
	case months < 0 && e.ours == Never:
		c.costs = append(c.costs, e.name+" is put off")
	case months < 0:
		c.costs = append(c.costs,
			e.name+" comes "+span(-months)+" later"+say(e.saved <= -1, " (%s more in interest)", c.Money(e.saved)))
	case months > 0:
		when := "to " + c.when(e.ours)
		if e.ours == 0 {
			when = "to today"
		}
		c.gain(heuristic, e.saved, float64(months), "Brings "+e.name+" forward "+when+".",
			say(e.theirs == Never, "The rules alone do not get there in %s.", span(c.Horizon())),
			say(e.theirs != Never, "That is %s sooner%s.",
				span(months), say(e.saved >= 1, ", and saves %s in interest", c.Money(e.saved))), reason)
	}
}

func (c *comparison) compareSpending() {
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
	c.gain("50_30_20", yearly, 0, fmt.Sprintf("Lives on %s instead of %s.", c.portion(ours), c.Money(theirs)),
		fmt.Sprintf(reason, c.Money(yearly)))
}

func (c *comparison) compareMatch() {
	more := c.ahead.firstYearsMatch - c.other.firstYearsMatch
	c.gain("employer_match", more, 0, "Collects the employer's match sooner.", "That brings", c.Money(more),
		"more in the first year, and a match that is missed is lost for good.")
}

func (c *comparison) compareStarter() {
	if c.hasCostlyDebt() && c.Starter > 0 { // otherwise the buffer is only the start of the fund
		c.weigh("starter_buffer",
			event{name: "a first " + c.Money(c.Starter) + " in cash", ours: c.ahead.Starter, theirs: c.other.Starter},
			"Without it, the next surprise becomes new debt.")
	}
}

func (c *comparison) compareDebts() {
	for _, i := range c.loansWhere(func(l Loan) bool { return l.Sized }) {
		e := event{name: "the end of your " + c.Loans[i].Name, ours: c.ahead.Payoff[i], theirs: c.other.Payoff[i]}
		if e.ours != Never && e.theirs != Never {
			e.saved = c.other.Interest[i] - c.ahead.Interest[i]
		}
		c.weigh("costly_debt_first", e, say(c.payNow[i] > 0, "Spare cash earns far less than this debt costs."))
	}
}

func (c *comparison) compareFund() {
	more := c.fund - c.orders.fund
	change := fmt.Sprintf("Holds %s in cash instead of %s.", c.Money(c.fund), c.Money(c.orders.fund))
	switch {
	case math.Abs(more) <= c.fund/20 || c.outgoings() == 0:
		c.weigh("emergency_fund", event{name: "a full emergency fund", ours: c.ahead.Fund, theirs: c.other.Fund},
			"A cushion keeps a bad month from becoming debt.")
	case more < 0:
		c.gain("emergency_fund", -more, 0, change, "That is enough for your household, and frees", c.Money(more),
			"to work elsewhere.")
	case !c.stretched():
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

func (c *comparison) compareGoals() {
	for i, target := range c.Targets {
		if target.saved() {
			c.weigh("retirement_15", event{name: target.purpose(), ours: c.ahead.Reached[i], theirs: c.other.Reached[i]},
				"Your goal gets money of its own, which no fixed share gives it.")
		}
	}
	if c.Retirement.Wanted {
		c.weigh("retirement_15", event{name: "the earliest retirement", ours: c.ahead.Retire, theirs: c.other.Retire},
			"Saving follows what you can spare, rather than a fixed share.")
	}
}

func (c *comparison) compareInvesting() {
	ours, theirs := sum(c.month.Put[AccountWorkplace:]), sum(c.orders.put[AccountWorkplace:])
	richer := c.ahead.NetWorthIn10Years - c.other.NetWorthIn10Years
	switch {
	case ours-theirs > c.TakeHome/100:
		c.gain("retirement_15", richer, 0,
			fmt.Sprintf("Invests %s at first, instead of %s.", c.portion(ours), c.Money(theirs)),
			"With the rest of the plan, that leaves you", c.about(richer), "better off after ten years.")
	case richer < -c.TakeHome/10:
		c.costs = append(c.costs, "you are worth "+c.about(-richer)+" less after ten years")
	}
}
