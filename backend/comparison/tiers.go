package comparison

import "turnout/backend/measure"

// settleTiers notes which tiers served the runs. If some calls had the flex tier's price and others did not, it gives
// every run its cost at the standard price. Otherwise a pipeline would look cheap for being added, or served, on flex.
func (t *table) settleTiers(rows []*Row) {
	rows = filter(rows, (*Row).ended)
	someOnFlex, someNot := false, false
	for _, r := range rows {
		t.usedFlex = t.usedFlex || r.Digest.Flex
		for _, m := range r.Digest.Models {
			someOnFlex = someOnFlex || m.OnFlex > 0
			someNot = someNot || m.OnFlex < m.Calls && m.CostUSD > 0
		}
	}
	t.mixedTiers = someOnFlex && someNot
	if !t.mixedTiers {
		return
	}
	cost := t.index(measure.CostUSD)
	for _, r := range rows {
		for _, m := range r.Digest.Models {
			r.values[cost] += m.FlexSavedUSD
		}
	}
}

// comparedCost returns the cost of some calls, at the prices by which the pipelines are compared.
func (t *table) comparedCost(calls measure.Tally) float64 {
	if t.mixedTiers {
		return calls.CostUSD + calls.FlexSavedUSD
	}
	return calls.CostUSD
}

const mixedTiersNote = "Only some calls were served by the flex tier, so the pipelines' costs were compared at the standard " +
	"prices. The bill has each call at the price of its own tier."

func (t *table) tiersMethod() string {
	switch {
	case !t.usedFlex:
		return ""
	case t.mixedTiers:
		return mixedTiersNote + " The times of runs that asked for flex were not compared."
	}
	return "Calls were sent for the flex tier, and each was priced by the tier that served it. Times were not compared."
}

func (l *cautionList) addTiers() {
	l.addCounted("flex", "Runs used the flex tier", ". Their times show the provider's queue, and are not compared.",
		l.runsThat(func(r *Row) bool { return r.Digest.Flex }))
	if l.mixedTiers {
		l.add("mixed_tiers", []string{}, mixedTiersNote)
	}
}
