package finance

import (
	"fmt"
	"math"
)

// comparison sets a plan beside a baseline, both projected by the same rules.
type comparison struct {
	*draft
	orders orders     // the baseline's
	other  Projection // the baseline's
	found  []Deviation
}

// deviationsFrom lists where the plan departs from a baseline. A gain may be
// negative: doing one thing sooner can put another off.
func (d *draft) deviationsFrom(baseline Plan) []Deviation {
	if !d.IncomeKnown {
		return d.shareDeviations(baseline)
	}
	c := comparison{draft: d, orders: d.ordersOf(baseline), other: d.Project(baseline), found: []Deviation{}}
	c.compareSpending()
	c.compareMatch()
	c.compareDebts()
	c.compareFund()
	c.compareGoals()
	c.compareInvesting()
	return c.found
}

func (d *draft) shareDeviations(baseline Plan) []Deviation {
	theirs, ours := max(1-baseline.shareOfKinds(LineNeeds, LineWants), 0), 1-d.plan.shareOfKinds(LineNeeds, LineWants)
	if len(baseline.Budget) == 0 || math.Abs(ours-theirs) < 0.01 {
		return []Deviation{}
	}
	reason := "Your priorities need more than the usual share. The gain is in months of pay saved each year."
	if ours < theirs {
		reason = "Without pay from work, living costs come first. The difference is in months of income saved each year."
	}
	return []Deviation{{
		Heuristic: "50_30_20", Reason: reason, GainMonths: new(cents(12 * (ours - theirs))),
		Change: fmt.Sprintf("Puts %s of take-home pay toward debts and savings, instead of %s.", shareOf(ours), shareOf(theirs)),
	}}
}

// add records a deviation that makes a difference.
func (c *comparison) add(heuristic, change, reason string, dollars float64, months *float64) {
	deviation := Deviation{Heuristic: heuristic, Change: change, Reason: sentences(reason), GainMonths: months}
	if math.Abs(dollars) >= 1 {
		deviation.GainDollars = new(math.Round(dollars))
	}
	if deviation.GainDollars != nil || months != nil {
		c.found = append(c.found, deviation)
	}
}

// sooner counts the months gained. What never happens counts as at the horizon.
func (c *comparison) sooner(ours, theirs int) *float64 {
	if gain := min(theirs, c.Horizon()) - min(ours, c.Horizon()); gain != 0 {
		return new(float64(gain))
	}
	return nil
}

// moves words a change in when something happens.
func (c *comparison) moves(what string, ours, theirs int) string {
	words := func(month int) string {
		if month == 0 {
			return "today"
		}
		return c.when(month)
	}
	switch {
	case ours == Never:
		return "Puts off " + what + ", for as long as can be foreseen."
	case theirs == Never:
		return "Brings " + what + " within reach, by " + words(ours) + "."
	}
	return "Moves " + what + " from " + words(theirs) + " to " + words(ours) + "."
}

func (c *comparison) compareSpending() {
	ours, theirs := c.needs+c.wants, c.orders.living
	if math.Abs(ours-theirs) <= c.TakeHome/100 {
		return
	}
	reason := "A fixed share would have you spend more than you need to."
	switch {
	case ours > theirs:
		reason = "A budget below what your life costs would not hold."
	case c.spendingKnown():
		reason = "You already live on less than a fixed share allows."
	case c.Retirement.Early:
		reason = "Stopping work early takes far more saving than a fixed fifth."
	}
	c.add("50_30_20", fmt.Sprintf("Lives on %s instead of %s.", c.portion(ours), c.money(theirs)), reason+" The difference is a year's saving.", 12*(theirs-ours), nil)
}

func (c *comparison) compareMatch() {
	if gain := c.ahead.firstYearsMatch - c.other.firstYearsMatch; gain > 0 {
		c.add("employer_match", "Collects the employer's match sooner.", "A match that is missed is lost for good. The gain is the first year's.", gain, nil)
	}
}

func (c *comparison) compareDebts() {
	for _, i := range c.loansWhere(func(l Loan) bool { return l.Sized }) {
		ours, theirs, loan := c.ahead.Payoff[i], c.other.Payoff[i], c.Loans[i]
		if ours == theirs {
			continue
		}
		reason, saved := "More goes to it, and sooner.", 0.0
		switch {
		case ours > theirs:
			reason = "Your cushion and your dated goals come first."
		case c.payNow[i] > 0:
			reason = "Spare cash earns far less than this debt costs."
		}
		if ours != Never && theirs != Never {
			saved = c.other.Interest[i] - c.ahead.Interest[i]
			reason += " The difference in money is interest."
		}
		c.add("costly_debt_first", c.moves("the end of your "+loan.Name, ours, theirs), reason, saved, c.sooner(ours, theirs))
	}
}

func (c *comparison) compareFund() {
	if more := c.Fund - c.orders.fund; math.Abs(more) > c.Fund/20 && c.outgoings() > 0 {
		reason := "Your household needs this much to ride out a loss of income."
		switch {
		case more < 0:
			reason = "This is enough for your household, and the rest can work elsewhere."
		case c.Gig:
			reason = "Uneven income needs a deeper cushion, and brings no unemployment benefit."
		case c.Retired:
			reason = "In retirement, cash spares you from selling in a bad market."
		}
		c.add("emergency_fund", fmt.Sprintf("Holds %s in cash instead of %s.", c.money(c.Fund), c.money(c.orders.fund)),
			reason+" The difference is in months of spending covered.", 0, new(math.Round(10*more/c.outgoings())/10))
		return
	}
	reason := "A cushion comes before long-term investing."
	if c.ahead.Fund > c.other.Fund {
		reason = "Costly debt and the match come before a full cushion."
	}
	c.add("emergency_fund", c.moves("a full emergency fund", c.ahead.Fund, c.other.Fund), reason, 0, c.sooner(c.ahead.Fund, c.other.Fund))
}

func (c *comparison) compareGoals() {
	for i, target := range c.Targets {
		if ours, theirs := c.ahead.Reached[i], c.other.Reached[i]; target.saved() {
			c.add("retirement_15", c.moves(target.purpose(), ours, theirs),
				"Your goal gets money of its own, paced to its date, which no fixed share gives it.", 0, c.sooner(ours, theirs))
		}
	}
	if ours, theirs := c.ahead.Retire, c.other.Retire; c.Retirement.Wanted {
		c.add("retirement_15", c.moves("the earliest retirement", ours, theirs),
			"Saving follows what you can spare and what your date needs, rather than a fixed share.", 0, c.sooner(ours, theirs))
	}
}

func (c *comparison) compareInvesting() {
	ours, theirs := sum(c.month.Put[AccountWorkplace:]), sum(c.orders.put[AccountWorkplace:])
	if math.Abs(ours-theirs) > c.TakeHome/100 {
		c.add("retirement_15", fmt.Sprintf("Invests %s at first, instead of %s.", c.portion(ours), c.money(theirs)),
			"Investing takes what the more urgent steps leave. The difference is the whole plan's, in net worth after ten years.",
			c.ahead.NetWorthIn10Years-c.other.NetWorthIn10Years, nil)
	}
}
