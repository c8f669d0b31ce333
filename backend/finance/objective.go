package finance

import (
	"math"
	"slices"
)

// Objective scores a plan for Optimize; lower is better. It returns one number for each priority: the dollars still
// missing for that priority, added up over all months. The priorities are, in order: ruinous debt, the match, the
// starter buffer, costly debt, costly debt of unknown size, the emergency fund, and then each goal from its due date
// on. Two plans are compared by the first number in which they differ.
func (h *Household) Objective(plan Plan) []float64 { return h.objective(plan, nil) }

// objective stops early once the plan scores worse than the rival, because its sums can only grow.
func (h *Household) objective(plan Plan, rival []float64) []float64 {
	const fixed = 6
	unmet := make([]float64, fixed+len(h.byDue))
	for m := range h.Months(plan) {
		if m.Number == 0 {
			continue
		}
		var now [fixed]float64
		for i := range h.Loans {
			if loan := &h.Loans[i]; loan.atLeast(ruinousPercent) {
				now[0] += m.Owed[i]
			} else if loan.atLeast(costlyPercent) {
				now[3] += m.Owed[i]
			}
		}
		now[1] = max(h.Match.Needs-m.Put[AccountWorkplace], 0)
		now[2] = max(h.Starter-m.Cash, 0)
		now[4], _ = h.unsizedGap(m)
		now[5] = max(h.Fund-m.Cash, 0)
		for place, amount := range now {
			unmet[place] += amount
		}
		open := sum(now[:]) + m.Drawn
		for place, i := range h.byDue {
			lacks := h.remaining(i, m)
			open += lacks
			if m.Number >= h.Targets[i].Due {
				unmet[fixed+place] += lacks
			}
		}
		if open < halfCent || better(rival, unmet) {
			break
		}
	}
	return unmet
}

// better reports whether the first objective beats the second, by more than rounding.
func better(a, b []float64) bool {
	for i := range a {
		if math.Abs(a[i]-b[i]) > 0.001 {
			return a[i] < b[i]
		}
	}
	return false
}

// sameBudget reports whether two drafts give the same standing orders.
func (d *planDraft) sameBudget(other *planDraft) bool {
	return d.month.Put == other.month.Put && d.fund == other.fund && d.month.Living == other.month.Living &&
		slices.Equal(d.month.Paid, other.month.Paid) && slices.Equal(d.month.Saved, other.month.Saved) &&
		slices.Equal(d.payNow, other.payNow)
}
