package finance

import (
	"cmp"
	"math"
	"slices"
)

// futureChange is a cost that ends or an income that starts. It applies from the month after its own.
type futureChange struct {
	month        int
	living, pay  float64 // what a month's costs fall by, and what its take-home pay rises by
	kind, earner string
	gross        float64 // the new income for a year, before tax
}

func monthsIn(years float64) int { return max(int(math.Round(12*min(bounded(years), 100))), 1) }

func (h *Household) readEndingCosts() {
	for _, expense := range h.Profile.Expenses {
		if expense.EndsInYears == nil || expense.Kind == "total" || expense.isRest() || !h.IncomeKnown {
			continue
		}
		ends := futureChange{
			month: monthsIn(*expense.EndsInYears), living: math.Round(expense.Monthly()), kind: expense.Kind,
		}
		h.addChange(ends)
		h.assume("From %s, %s a month less goes on %s.", h.monthName(ends.month), h.Money(ends.living), costName(ends.kind))
	}
}

func costName(kind string) string {
	if kind == "other" {
		return "other costs"
	}
	return kind
}

// readLaterIncomes must run after the retirement date is set, because a pension with no start date begins then.
func (h *Household) readLaterIncomes() {
	for _, later := range h.Profile.LaterIncomes {
		name := cmp.Or(map[string]string{"pension": "pension", "social_security": "Social Security"}[later.Kind], "income")
		yearly, sized := later.Yearly()
		month := h.startOf(later)
		if !sized || month == Never {
			h.ask("How much will the %s that you expect be, and from when?", name)
			continue
		}
		if !h.IncomeKnown || later.Kind == "social_security" && h.corrected.MonthlySocialSecurity != nil {
			continue
		}
		starts := futureChange{
			month: month, pay: h.riseFrom(later.Income), kind: later.Kind, earner: later.Earner, gross: yearly,
		}
		h.addChange(starts)
		direction := "more"
		if starts.pay < 0 {
			direction = "less"
		}
		h.assume("From %s, the %s that you expect brings home %s a month %s.",
			h.monthName(month), name, h.Money(starts.pay), direction)
	}
}

func (h *Household) addChange(c futureChange) {
	at, _ := slices.BinarySearchFunc(h.changes, c.month+1, func(c futureChange, month int) int { return c.month - month })
	h.changes = slices.Insert(h.changes, at, c)
}

func (h *Household) startOf(later LaterIncome) int {
	age := h.Age
	if later.Earner == "partner" {
		age = h.income.earners[1].age
	}
	switch {
	case later.InYears != nil:
		return monthsIn(*later.InYears)
	case later.AtAge != nil:
		return monthsIn(float64(*later.AtAge - age))
	case later.Kind == "social_security":
		return monthsIn(float64(socialSecurityAge - age))
	case later.Kind == "pension" && h.savesForRetirement():
		return h.Retirement.Due
	}
	return Never
}

// riseFrom is what a new income adds to a month's take-home pay. New wages replace the earner's present ones.
func (h *Household) riseFrom(source Income) float64 {
	yearly, _ := source.Yearly()
	after := h.income
	if earner, _ := source.source(); source.Kind == "wages" && earner != wholeHousehold {
		after.earners[earner].wages = 0
	}
	if source.AfterTax {
		return math.Round((h.afterTax(after) + yearly - h.afterTax(h.income)) / 12)
	}
	after.add(source, yearly)
	return math.Round((h.afterTax(after) - h.afterTax(h.income)) / 12)
}

func (h *Household) afterTax(in income) float64 {
	if h.Abroad {
		return times(1-foreignTaxShare, in.gross())
	}
	owed, _ := h.taxOn(in, ValueOr(h.valueInUse("state_tax_percent"), defaultStatePercent))
	return in.gross() - owed.total()
}

// costsEndedBy adds up the monthly costs that have ended by the given month.
func (h *Household) costsEndedBy(month int) (ended float64) {
	for _, c := range h.changes {
		if c.month <= month {
			ended += c.living
		}
	}
	return ended
}

// applyChanges applies the changes in pay and costs whose month has passed.
func (l *ledger) applyChanges() {
	for ; l.changed < len(l.h.changes) && l.h.changes[l.changed].month < l.Number; l.changed++ {
		c := l.h.changes[l.changed]
		l.orders.living = max(l.orders.living-c.living, 0)
		l.TakeHome = max(l.TakeHome+c.pay, 0)
	}
}

// changesAfter reports whether pay or costs are still to change.
func (h *Household) changesAfter(month int) bool {
	return len(h.changes) > 0 && h.changes[len(h.changes)-1].month >= month
}
