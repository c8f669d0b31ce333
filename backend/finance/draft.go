package finance

import (
	"math"
	"slices"
)

// draft is a plan being written: its numbers come first, and then its words.
type draft struct {
	*Household
	plan Plan
	// month holds the budget: in dollars, or in percents where income is unknown.
	month         Month
	needs, wants  float64
	fund          float64 // the cash balance that the plan reaches for
	payNow        []float64
	middlingPlace int // where among the priorities middling debt is paid
	ahead         Projection
}

// divide drafts a budget: after living costs and minimums, the steps share out
// the first month's pay.
func (h *Household) divide(o orders, wants float64, steps []func(*ledger)) *draft {
	l := h.open(o)
	l.drafting = true
	l.advance(steps)
	if !h.hasCostlyDebt() { // nothing comes between the buffer and the rest of the fund
		l.Put[AccountFund], l.Put[AccountStarter] = l.Put[AccountFund]+l.Put[AccountStarter], 0
	}
	return &draft{Household: h, month: l.Month, needs: o.living - wants, wants: wants, fund: o.fund, payNow: o.payNow}
}

// budgeted writes a divided month into the plan.
func (d *draft) budgeted() *draft {
	d.plan.MonthlyTakeHome = new(d.TakeHome)
	if d.living() > 0 {
		d.plan.MonthlyShortfall = new(d.month.Drawn + d.month.Unfunded)
	}
	d.writeBudget()
	return d
}

// dated projects the budget, and writes when things happen.
func (d *draft) dated() *draft {
	d.ahead = d.Project(d.plan)
	d.writeDates()
	return d
}

// byShares drafts a budget of percents, for a household whose income is unknown.
// The weights in month share out what needs and wants leave.
func (h *Household) byShares(needs, wants float64, month Month, fund float64) *draft {
	weights := [][]float64{month.Paid, month.Saved, month.Put[:]}
	spare, total := 100-needs-wants, sum(month.Paid)+sum(month.Saved)+sum(month.Put[:])
	weighed, given := 0.0, 0.0
	for _, group := range weights {
		for i := range group { // rounding the running total keeps the sum exact
			weighed += group[i]
			group[i] = math.Round(weighed*spare/total) - given
			given += group[i]
		}
	}
	d := &draft{Household: h, month: month, needs: needs, wants: wants, fund: fund, payNow: make([]float64, len(h.Loans))}
	d.ahead = Projection{
		Payoff: nevers(len(h.Loans)), Reached: nevers(len(h.Targets)),
		Starter: Never, Fund: Never, Retire: Never, NestEgg: Never, RunsOut: Never, firstInvests: Never,
	}
	d.writeBudget()
	d.writeDates()
	return d
}

func (h *Household) accountName(account Account) string {
	names := [accounts]string{
		"Starter buffer", "Emergency fund", "Workplace retirement plan", "Solo 401(k) or SEP IRA",
		"Roth IRA", "Traditional IRA", "Health savings account", "Long-term investing",
	}
	if account == AccountBrokerage && h.Retired {
		return "Savings for later"
	}
	if account == AccountWorkplace && !h.hasWorkplacePlan() {
		return names[account] + ", if offered"
	}
	if h.withheld[account] > 0 {
		return names[account] + ", beyond what you put in now"
	}
	return names[account]
}

// entry is a budget line before its share is known.
type entry struct {
	Line
	amount float64
}

// livingLines gives stated rent and childcare lines of their own, and marks what is a guess.
func (d *draft) livingLines() (lines []entry) {
	essentials, left := "Essentials", d.needs
	for _, kind := range [...]string{"rent", "childcare"} {
		amount := math.Round(d.listed.byKind[kind])
		switch {
		case amount == 0:
		case d.IncomeKnown:
			lines = append(lines, entry{Line{Category: upperFirst(kind), Kind: LineNeeds}, min(amount, left)})
			essentials, left = "Other essentials", max(left-amount, 0)
		case kind == "rent":
			essentials += ", with your rent of " + d.Money(amount)
		}
	}
	mark := say(d.IncomeKnown && !d.spendingKnown(), " (a guess)")
	return append(lines,
		entry{Line{Category: essentials + mark, Kind: LineNeeds}, left},
		entry{Line{Category: "Flexible spending" + mark, Kind: LineWants}, d.wants})
}

func (d *draft) writeBudget() {
	var entries []entry
	add := func(line Line, amount float64) {
		if amount > 0 {
			entries = append(entries, entry{line, amount})
		}
	}
	for _, i := range d.byRate {
		add(Line{Category: upperFirst(d.Loans[i].Name), Kind: LineDebt, Debt: new(i)}, d.month.Paid[i])
	}
	debts := len(entries)
	for _, cost := range d.livingLines() {
		add(cost.Line, cost.amount)
	}
	living := len(entries)
	for account, amount := range d.month.Put {
		if Account(account) == AccountWorkplace {
			for i, saved := range d.month.Saved {
				add(Line{Category: "Saving for " + d.Targets[i].purpose(), Kind: LineGoal, Goal: new(i)}, saved)
			}
		}
		add(Line{
			Category: d.accountName(Account(account)), Kind: accountKinds[account], Goal: d.goalServed(Account(account)),
		}, amount)
	}
	if len(entries) == 0 {
		entries = []entry{{Line{Category: "Essentials", Kind: LineNeeds}, 1}}
	}

	// In a shortfall, pay covers the first lines and savings the rest. With no
	// pay at all, the shares say how spending from savings is divided.
	left, weights, lines := d.TakeHome, []float64{}, []Line{}
	for _, e := range entries {
		if d.IncomeKnown {
			e.MonthlyAmount = new(min(e.amount, left))
			left -= *e.MonthlyAmount
		}
		if d.TakeHome > 0 {
			e.amount = *e.MonthlyAmount
		}
		weights, lines = append(weights, e.amount), append(lines, e.Line)
	}
	setShares(lines, weights)
	d.plan.Budget = slices.DeleteFunc(slices.Concat(lines[debts:living], lines[:debts], lines[living:]),
		func(line Line) bool {
			return line.Kind == LineWants && line.Share == 0 && valueOr(line.MonthlyAmount, 0) == 0 // paid from savings
		})

	if d.fund > 0 {
		d.plan.EmergencyFund = new(d.fund)
	}
	d.plan.Debts = make([]DebtPlan, len(d.Loans))
	for i, loan := range d.Loans {
		d.plan.Debts[i] = DebtPlan{
			Debt: new(i), Name: upperFirst(loan.Name), MonthlyPayment: d.Profile.Debts[i].MonthlyPayment,
		}
		if d.IncomeKnown && (loan.Sized || d.month.Paid[i] > 0) {
			d.plan.Debts[i].MonthlyPayment = new(d.month.Paid[i])
		}
		if d.payNow[i] > 0 {
			d.plan.Debts[i].PayNow = new(d.payNow[i])
		}
	}
}

// setShares rounds each share to four places, and gives the largest the remainder.
func setShares(lines []Line, weights []float64) {
	const places = 10_000
	total, given, largest := sum(weights), 0.0, slices.Index(weights, slices.Max(weights))
	for i, weight := range weights {
		if i != largest {
			parts := math.Round(weight / total * places)
			parts = min(parts, places-given)
			lines[i].Share, given = parts/places, given+parts
		}
	}
	lines[largest].Share = (places - given) / places
}

func (d *draft) goalServed(account Account) *int {
	if account > AccountFund {
		return d.Retirement.Goal
	}
	if i := slices.IndexFunc(d.Targets, func(t Target) bool { return t.Kind == "emergency_fund" }); i >= 0 {
		return &i
	}
	return nil
}
