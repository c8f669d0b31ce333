package finance

import (
	"cmp"
	"math"
	"slices"
)

// change is a cost that ends or an income that starts. It holds from the month after its own.
type change struct {
	month        int
	living, pay  float64 // what a month's costs fall by, and what its take-home pay rises by
	kind, earner string
	gross        float64 // of an income, a year's
}

func monthsIn(years float64) int { return max(int(math.Round(12*min(bounded(years), 100))), 1) }

func (h *Household) readEndingCosts() {
	for _, expense := range h.Profile.Expenses {
		if expense.EndsInYears == nil || expense.Kind == "total" || expense.isRest() || !h.IncomeKnown {
			continue
		}
		ends := change{month: monthsIn(*expense.EndsInYears), living: math.Round(expense.Monthly()), kind: expense.Kind}
		h.addChange(ends)
		h.assume("From %s, %s a month less goes on %s.", h.when(ends.month), h.Money(ends.living), costName(ends.kind))
	}
}

func costName(kind string) string {
	if kind == "other" {
		return "other costs"
	}
	return kind
}

// readLaterIncomes needs the date of retirement, which is when a pension with no date of its own starts.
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
		starts := change{month: month, pay: h.riseFrom(later.Income), kind: later.Kind, earner: later.Earner, gross: yearly}
		h.addChange(starts)
		direction := "more"
		if starts.pay < 0 {
			direction = "less"
		}
		h.assume("From %s, the %s that you expect brings home %s a month %s.",
			h.when(month), name, h.Money(starts.pay), direction)
	}
}

func (h *Household) addChange(c change) {
	at, _ := slices.BinarySearchFunc(h.changes, c.month+1, func(c change, month int) int { return c.month - month })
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
	case later.Kind == "pension" && h.saving():
		return h.Retirement.Due
	}
	return Never
}

// riseFrom is what a new income adds to a month's take-home pay. New wages replace the earner's present ones.
func (h *Household) riseFrom(source Income) float64 {
	yearly, _ := source.Yearly()
	after := h.income
	if earner, _ := source.source(); source.Kind == "wages" && earner != pooled {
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
		return of(1-foreignTaxShare, in.gross())
	}
	owed, _ := h.taxOn(in, valueOr(h.inForce("state_tax_percent"), defaultStatePercent))
	return in.gross() - owed.total()
}

// costsEndedBy is how much less a month costs after this one.
func (h *Household) costsEndedBy(month int) (ended float64) {
	for _, c := range h.changes {
		if c.month <= month {
			ended += c.living
		}
	}
	return ended
}

// applyChanges brings in those whose month has passed.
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
