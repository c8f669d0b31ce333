package finance

import (
	"math"
	"slices"
)

// planDraft is a plan that is being written. The numbers are worked out first, and the advice is written from them.
type planDraft struct {
	*Household
	plan Plan
	// month holds the budget: in dollars, or in percents where income is unknown.
	month         Month
	needs, wants  float64
	fund          float64 // the cash balance that the plan reaches for
	payNow        []float64
	moderatePlace int // the place among the priorities at which moderate-rate debt is paid
	projection    Projection
}

// draftBudget drafts the first month's budget. After living costs and minimum payments, each step in turn takes its
// part of the pay.
func (h *Household) draftBudget(o standingOrders, wants float64, steps []func(*ledger)) *planDraft {
	l := h.newLedger(o)
	l.drafting = true
	l.advance(steps)
	if !h.hasCostlyDebt() { // nothing comes between the buffer and the rest of the fund
		l.Put[AccountFund], l.Put[AccountStarter] = l.Put[AccountFund]+l.Put[AccountStarter], 0
	}
	return &planDraft{Household: h, month: l.Month, needs: o.living - wants, wants: wants, fund: o.fund, payNow: o.payNow}
}

// withBudget writes the drafted month into the plan.
func (d *planDraft) withBudget() *planDraft {
	d.plan.MonthlyTakeHome = new(d.TakeHome)
	if d.living() > 0 {
		d.plan.MonthlyShortfall = new(d.month.Drawn + d.month.Unfunded)
	}
	d.writeBudget()
	return d
}

// withDates projects the budget into the future, and writes the dates of debts and goals into the plan.
func (d *planDraft) withDates() *planDraft {
	d.projection = d.Project(d.plan)
	d.writeDates()
	return d
}

// draftShares drafts a budget in percentages, for a household whose income is unknown. What is left after needs and
// wants is divided in proportion to the weights in month.
func (h *Household) draftShares(needs, wants float64, month Month, fund float64) *planDraft {
	weights := [][]float64{month.Paid, month.Saved, month.Put[:]}
	spare := 100 - needs - wants
	total := sum(month.Paid) + sum(month.Saved) + sum(month.Put[:])
	weighed, given := 0.0, 0.0
	for _, group := range weights {
		for i := range group { // rounding the running total keeps the sum exact
			weighed += group[i]
			group[i] = math.Round(weighed*spare/total) - given
			given += group[i]
		}
	}
	d := &planDraft{
		Household: h, month: month, needs: needs, wants: wants, fund: fund, payNow: make([]float64, len(h.Loans)),
	}
	d.projection = Projection{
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
	if h.income.married { // an IRA belongs to one person, and a couple's line may hold more than one can take
		names[AccountRoth], names[AccountIRA] = "Roth IRAs", "Traditional IRAs"
	}
	if h.bothEarnWages() {
		names[AccountWorkplace] = "Workplace retirement plans"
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

func (h *Household) bothEarnWages() bool {
	return h.income.earners[0].wages > 0 && h.income.earners[1].wages > 0
}

// budgetEntry is a budget line before its share is known.
type budgetEntry struct {
	Line
	amount float64
}

// livingLines gives stated rent and childcare lines of their own, and marks what is a guess.
func (d *planDraft) livingLines() (lines []budgetEntry) {
	essentials, left := "Essentials", d.needs
	for _, kind := range [...]string{"rent", "childcare"} {
		amount := math.Round(d.listed.byKind[kind])
		switch {
		case amount == 0:
		case d.IncomeKnown:
			lines = append(lines, budgetEntry{Line{Category: upperFirst(kind), Kind: LineNeeds}, min(amount, left)})
			essentials, left = "Other essentials", max(left-amount, 0)
		case kind == "rent":
			essentials += ", with your rent of " + d.Money(amount)
		}
	}
	mark := sayIf(d.IncomeKnown && !d.spendingKnown(), " (a guess)")
	return append(lines,
		budgetEntry{Line{Category: essentials + mark, Kind: LineNeeds}, left},
		budgetEntry{Line{Category: "Flexible spending" + mark, Kind: LineWants}, d.wants})
}

func (d *planDraft) writeBudget() {
	var entries []budgetEntry
	add := func(line Line, amount float64) {
		if amount > 0 {
			entries = append(entries, budgetEntry{line, amount})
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
		entries = []budgetEntry{{Line{Category: "Essentials", Kind: LineNeeds}, 1}}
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
		weights = append(weights, e.amount)
		lines = append(lines, e.Line)
	}
	setShares(lines, weights)
	d.plan.Budget = slices.DeleteFunc(slices.Concat(lines[debts:living], lines[:debts], lines[living:]),
		func(line Line) bool {
			return line.Kind == LineWants && line.Share == 0 && ValueOr(line.MonthlyAmount, 0) == 0 // paid from savings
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
	total := sum(weights)
	given := 0.0
	largest := slices.Index(weights, slices.Max(weights))
	for i, weight := range weights {
		if i != largest {
			parts := math.Round(weight / total * places)
			parts = min(parts, places-given)
			lines[i].Share = parts / places
			given = given + parts
		}
	}
	lines[largest].Share = (places - given) / places
}

func (d *planDraft) goalServed(account Account) *int {
	if account > AccountFund {
		return d.Retirement.Goal
	}
	if i := slices.IndexFunc(d.Targets, func(t Target) bool { return t.Kind == "emergency_fund" }); i >= 0 {
		return &i
	}
	return nil
}
