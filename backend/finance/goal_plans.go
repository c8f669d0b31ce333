package finance

func (d *draft) writeDates() {
	for i, loan := range d.Loans {
		if payment := d.Profile.Debts[i].MonthlyPayment; !d.IncomeKnown && loan.Sized && payment != nil {
			d.ahead.Payoff[i] = loan.payoffAt(*payment)
		}
		d.plan.Debts[i].PayoffDate = d.Date(d.ahead.Payoff[i])
	}
	d.plan.Goals = make([]GoalPlan, 0, len(d.Targets)+1)
	for i, target := range d.Targets {
		gap := 0.0
		if d.IncomeKnown {
			gap = d.ahead.Gap[i]
		}
		goal := d.goalPlan(new(i), target, d.ahead.Reached[i], gap)
		if goal.Remedy != nil && target.saved() && d.ahead.cashWhenDue[i]-gap >= d.Starter {
			*goal.Remedy += " Or take the missing " + d.money(gap) + " from your emergency fund, which would leave it at " + d.about(d.ahead.cashWhenDue[i]-gap) + "."
		}
		d.plan.Goals = append(d.plan.Goals, goal)
	}
	if target, unlisted := d.unlistedRetirement(); unlisted && d.Retirement.Wanted {
		d.plan.Goals = append(d.plan.Goals, d.goalPlan(nil, target, d.ahead.Retire, target.Amount-d.ahead.AtRetirement))
	}
	d.plan.Actions, d.plan.Deviations = []Action{}, []Deviation{}
	d.plan.Assumptions, d.plan.Questions = orEmpty(d.assumed), orEmpty(d.questions)
}

// payoffAt is the month in which level payments clear the loan.
func (l Loan) payoffAt(payment float64) int {
	if months, cleared := PayoffMonths(l.Balance, l.RatePercent, payment); cleared {
		return months
	}
	return Never
}

// unlistedRetirement is retirement as a target, where no goal of the profile is.
func (h *Household) unlistedRetirement() (target Target, unlisted bool) {
	r := h.Retirement
	target = Target{Name: "Retirement", Kind: "retire", Due: r.Due, Dated: r.Dated}
	if h.saving() {
		target.Amount = h.NestEgg(r.Age)
	}
	return target, r.Goal == nil && !h.Retired
}

func (d *draft) goalPlan(index *int, target Target, reached int, gap float64) GoalPlan {
	goal := GoalPlan{Goal: index, Name: target.Name}
	if target.Amount > 0 {
		goal.Target = new(target.Amount)
	}
	if !d.IncomeKnown || target.Amount == 0 || target.Kind == "retire" && !d.saving() {
		return goal
	}
	goal.Date = d.Date(reached)
	goal.Reachable = new(target.metAt(reached))
	if !*goal.Reachable {
		goal.Remedy = new(d.remedy(target, reached, gap))
	}
	return goal
}

// metAt reports whether reaching the target in this month is in time. Only
// retirement is held to a date that the household did not give.
func (t Target) metAt(month int) bool {
	return month != Never && (month <= t.Due || !t.Dated && t.Kind != "retire")
}

// remedy says what would bring a goal within reach.
func (d *draft) remedy(target Target, reached int, gap float64) string {
	months := min(target.Due, d.Horizon())
	if target.Due == Never {
		months, gap = 60, max(target.Amount, gap)
	}
	extra := gap / float64(months)
	if target.Kind == "retire" {
		rate := monthlyRate(d.Return)
		extra = gap / of(annuity(rate, months), compound(rate, months))
	}
	if deficit := valueOr(d.plan.MonthlyShortfall, 0); deficit > 0 {
		return "Close the monthly gap of " + d.money(deficit) + " first. After that, " + d.money(roundUp(max(extra, 1), 10)) +
			" a month toward it would get there by " + d.when(months) + "."
	}
	text := "Another " + d.money(roundUp(max(extra, 1), 10)) + " a month toward it would get there by " + d.when(months) + "."
	switch {
	case reached != Never && target.Kind == "retire":
		text += " So would working until " + d.ageAt(reached) + ", and spending less both adds to savings and lowers the target."
	case reached != Never:
		text += " Otherwise, move the date to " + d.when(reached) + "."
	}
	if within := target.Amount - gap; target.saved() && within >= target.Amount/4 {
		text += " Or aim for " + d.about(within) + ", which you would have on time."
	}
	return text
}
