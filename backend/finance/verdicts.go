package finance

import (
	"math"
	"slices"
)

// The verdicts on a goal, which follow from its chance.
const (
	WithinReach = "within_reach"
	Uncertain   = "uncertain"
	Unlikely    = "unlikely"
	NotFunded   = "not_funded"
)

// Verdict is what the plan page says about a goal. It comes from the projection if there is one, and else from the
// plan.
type Verdict struct {
	Entry   *int     `json:"entry" doc:"Index in the plan's goals; null for a goal that the plan does not list"`
	Odds    *int     `json:"odds" doc:"Index in the outlook's goals; null where no chance is given"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind" doc:"The goal's kind in the profile; empty for one that the plan added"`
	Target  *float64 `json:"target"`
	Date    *string  `json:"date" doc:"YYYY-MM, when the target is reached at average returns"`
	Verdict string   `json:"verdict,omitempty" enum:"within_reach,uncertain,unlikely,not_funded" doc:"From the chance: within reach from 75%, and unlikely below 40%"`
	Note    string   `json:"note,omitempty" doc:"Where the plan's own words differ"`
}

// Payoff is the payoff date that the plan page shows for a debt. It comes from the projection if there is one, and
// else from the plan.
type Payoff struct {
	Entry *int    `json:"entry" doc:"Index in the plan's debts; null for a debt that the plan does not list"`
	Debt  *int    `json:"debt" doc:"Index in the profile's debts"`
	Name  string  `json:"name"`
	Date  *string `json:"date" doc:"YYYY-MM"`
	Note  string  `json:"note,omitempty" doc:"Where the plan's own date differs"`
}

func verdictFor(chance float64) string {
	// Round as the page does, so that the verdict agrees with the percentage shown.
	switch percent := math.Round(100 * chance); {
	case percent >= 75:
		return WithinReach
	case percent >= 40:
		return Uncertain
	}
	return Unlikely
}

// payoffs returns a date for each of the plan's debts, and then for each projected debt that the plan left out.
func (h *Household) payoffs(plan Plan, projected []DebtSeries) []Payoff {
	payoffs, listed := []Payoff{}, map[int]bool{}
	byDebt := map[int]DebtSeries{}
	for _, series := range projected {
		byDebt[series.Debt] = series
	}
	for i, entry := range plan.Debts {
		payoff := Payoff{Entry: new(i), Name: entry.Name, Date: entry.PayoffDate}
		series, found := byDebt[ValueOr(entry.Debt, -1)]
		switch {
		case found:
			listed[series.Debt] = true
			payoff.Debt, payoff.Date = entry.Debt, series.PayoffDate
			payoff.Note = h.dateNote(entry.PayoffDate, series.PayoffDate)
		case len(projected) > 0 && entry.PayoffDate != nil:
			payoff.Date = nil
			payoff.Note = "The plan says " + h.inWords(*entry.PayoffDate) + ", which the stated facts cannot confirm."
		}
		payoffs = append(payoffs, payoff)
	}
	for _, series := range projected {
		if !listed[series.Debt] {
			payoffs = append(payoffs, Payoff{Debt: &series.Debt, Name: series.Name, Date: series.PayoffDate})
		}
	}
	return payoffs
}

func (c Calendar) inWords(date string) string {
	if month, readable := c.MonthOf(date); readable {
		return c.monthName(month)
	}
	return date
}

// dateNote returns a note if the plan's own date differs from the projected one.
func (c Calendar) dateNote(claimed, projected *string) string {
	switch {
	case claimed == nil:
		return ""
	case projected == nil:
		return "The plan says " + c.inWords(*claimed) + ", but its amounts do not get there."
	case c.inWords(*claimed) == c.inWords(*projected):
		return ""
	}
	return "The plan says " + c.inWords(*claimed) +
		". The date here follows from its amounts, with freed money put to use."
}

// retirementEntry is the plan's goal for a retirement that the profile does not list, or -1.
func (h *Household) retirementEntry(plan Plan) int {
	return slices.IndexFunc(plan.Goals, func(entry GoalPlan) bool {
		return h.Retirement.Goal == nil && entry.Goal == nil && mentions(entry.Name, "retire", "independen")
	})
}

// entryFor is the plan's entry for one of the profile's goals, or for retirement where goal is nil.
func (h *Household) entryFor(plan Plan, goal *int) (entry GoalPlan, listed bool) {
	i := h.retirementEntry(plan)
	if goal != nil {
		i = slices.IndexFunc(plan.Goals, func(entry GoalPlan) bool { return ValueOr(entry.Goal, -1) == *goal })
	}
	if i < 0 {
		return GoalPlan{}, false
	}
	return plan.Goals[i], true
}

// adoptPlannedTargets uses the plan's own amounts for its goals, so that the dates and chances are about the amounts
// that it shows. A plan cannot lower an amount that the household gave, except the cash needed for a home.
func (h *Household) adoptPlannedTargets(plan Plan) {
	for _, entry := range plan.Goals {
		if !validIndex(entry.Goal, len(h.Targets)) || ValueOr(entry.Target, 0) < 1 {
			continue
		}
		target := &h.Targets[*entry.Goal]
		stated := h.Profile.Goals[*entry.Goal].Amount != nil
		planned := math.Ceil(bounded(*entry.Target))
		if target.NeedsSaving() && (!stated || target.price > 0 || planned > target.Amount) {
			target.Amount = planned
		}
	}
	if entry, _ := h.entryFor(plan, h.Retirement.Goal); h.savesForRetirement() &&
		ValueOr(entry.Target, 0) >= max(h.Retirement.stated, 1) {
		h.Retirement.target = math.Ceil(bounded(*entry.Target))
	}
}

// funds reports whether the plan does anything for a goal: the goal has a budget line or a date, or savings cover it
// already. A nil goal means a retirement that the profile does not list.
func (c *expectedPath) funds(goal *int) bool {
	entry, listed := c.entryFor(c.plan, goal)
	switch {
	case goal != nil && c.Targets[*goal].Kind != "retire":
		return c.paysNow(goal) || entry.Date != nil || c.projection.Reached[*goal] == 0
	case c.Retired:
		return true
	case !listed && !c.Retirement.Wanted:
		return false
	}
	return c.paysNow(goal) || entry.Date != nil || c.projection.NestEgg == 0
}

// paysNow reports whether this month's money goes toward a goal.
func (c *expectedPath) paysNow(goal *int) bool {
	put := c.orders.put
	switch {
	case goal == nil || c.Targets[*goal].Kind == "retire":
		return sum(put[AccountWorkplace:])+c.SavedFromPay() > 0
	case c.Targets[*goal].Kind == "emergency_fund":
		return put[AccountStarter]+put[AccountFund] > 0
	}
	return c.orders.targets[*goal] > 0 || len(c.Targets[*goal].Loans) > 0
}

// goalsAsWritten returns the plan's goals with the plan's own amounts and dates, and no verdict.
func (h *Household) goalsAsWritten(plan Plan) []Verdict {
	verdicts := make([]Verdict, len(plan.Goals))
	for i, entry := range plan.Goals {
		verdicts[i] = Verdict{Entry: new(i), Name: entry.Name, Target: entry.Target, Date: entry.Date}
		if validIndex(entry.Goal, len(h.Targets)) {
			verdicts[i].Kind = h.Targets[*entry.Goal].Kind
		}
	}
	return verdicts
}

// judge keeps the chances of the goals that the plan funds, and gives each goal its verdict.
func (c *expectedPath) judge(simulated []GoalChance) (chances []GoalChance, verdicts []Verdict) {
	chances, verdicts = []GoalChance{}, c.goalsAsWritten(c.plan)
	entries := map[int][]int{-1: {c.retirementEntry(c.plan)}} // by goal; -1 is an unlisted retirement
	for i, entry := range c.plan.Goals {
		if entry.Goal != nil {
			entries[*entry.Goal] = append(entries[*entry.Goal], i)
		}
	}
	for _, odds := range simulated {
		judged := c.projected(odds)
		if c.funds(odds.Goal) {
			judged.Odds, judged.Verdict = new(len(chances)), verdictFor(odds.Chance)
			chances = append(chances, odds)
		} else {
			judged.Date, judged.Verdict = nil, NotFunded
		}
		listed := slices.DeleteFunc(entries[ValueOr(odds.Goal, -1)], func(i int) bool { return i < 0 })
		for _, i := range listed {
			verdicts[i] = c.withPlanEntry(judged, i)
		}
		if len(listed) == 0 && (odds.Goal != nil || c.Retired || c.Retirement.Wanted) {
			verdicts = append(verdicts, judged)
		}
	}
	for i, verdict := range verdicts {
		if verdict.Verdict == "" && verdict.Date != nil {
			verdicts[i].Note = "This is the plan's own date, which the stated facts cannot confirm."
		}
	}
	return chances, verdicts
}

// projected returns a goal's amount, and the date on which the plan's budget reaches it.
func (c *expectedPath) projected(odds GoalChance) Verdict {
	judged := Verdict{Name: odds.Name, Kind: odds.Kind, Target: odds.Target}
	switch {
	case odds.Kind != "retire":
		judged.Date = c.Date(c.projection.Reached[*odds.Goal])
	case c.projection.NestEgg <= c.Retirement.Due:
		// The chart assumes that work stops at the due date, so it never reaches a later target.
		judged.Date = c.Date(c.projection.NestEgg)
		judged.Note = sayIf(c.projection.NestEgg != Never && c.savingsPass+12 < c.projection.NestEgg,
			"The chart passes this sum sooner, since it counts cash too, and takes off no debts.")
	}
	return judged
}

// withPlanEntry gives a verdict the plan's name for the goal, and adds a note where the plan's amount or date
// differs.
func (c *expectedPath) withPlanEntry(judged Verdict, i int) Verdict {
	entry := c.plan.Goals[i]
	judged.Entry = &i
	otherSum := entry.Target != nil && judged.Target != nil && math.Abs(*entry.Target-*judged.Target) > *judged.Target/50
	// A different amount means that the plan is about other debts, so its name would mislead.
	if !otherSum || judged.Kind != "pay_off_debt" {
		judged.Name = entry.Name
	}
	if judged.Kind == "retire" && c.Retired {
		return judged
	}
	claim := c.dateNote(entry.Date, judged.Date)
	switch {
	case judged.Kind == "retire" && judged.Date == nil && entry.Date != nil && isFalse(entry.Reachable):
		claim = "The plan's date of " + c.inWords(*entry.Date) + " means working on until then."
	case claim == "" && isTrue(entry.Reachable) && (judged.Verdict == Unlikely || judged.Verdict == NotFunded):
		claim = "The plan expects to meet it, but leaves too little for it."
	}
	judged.Note = sentences(sayIf(otherSum, "The plan gives the sum as %s.", c.Money(ValueOr(entry.Target, 0))), claim,
		judged.Note)
	return judged
}
