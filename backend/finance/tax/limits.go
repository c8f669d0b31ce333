package tax

import "math"

// Limits are one year's caps on contributions, in dollars a year.
type Limits struct {
	Deferral      float64 `json:"deferral"`
	CatchUp       float64 `json:"catch_up"`
	CatchUp60To63 float64 `json:"catch_up_60_to_63"`
	PlanTotal     float64 `json:"plan_total"`
	IRA           float64 `json:"ira"`
	IRACatchUp    float64 `json:"ira_catch_up"`
	HSASelf       float64 `json:"hsa_self"`
	HSAFamily     float64 `json:"hsa_family"`
	HSACatchUp    float64 `json:"hsa_catch_up"`
}

// LimitsOf returns the limits of the nearest year with verified figures.
func LimitsOf(year int) Limits { return nearest(year).Limits }

// DeferralAt is what one person may defer into all 401(k)-like plans together.
func (l Limits) DeferralAt(age int) float64 {
	switch {
	case age >= 60 && age <= 63:
		return l.Deferral + l.CatchUp60To63
	case age >= 50:
		return l.Deferral + l.CatchUp
	}
	return l.Deferral
}

// IRAAt is what one person may put into all IRAs together.
func (l Limits) IRAAt(age int) float64 {
	if age >= 50 {
		return l.IRA + l.IRACatchUp
	}
	return l.IRA
}

// Solo is what a solo 401(k) takes from net earnings (profit less half of the
// self-employment tax), where deferred has gone into an employer's plan.
func (l Limits) Solo(age int, earnings, deferred float64) float64 {
	deferral := min(max(l.DeferralAt(age)-deferred, 0), earnings)
	catchUp := min(l.DeferralAt(age)-l.Deferral, deferral)
	employer := min(times(0.2, earnings), times(0.5, earnings-deferral))
	return min(deferral+employer, l.PlanTotal+catchUp)
}

// RothLimit reduces one person's IRA limit to what may go straight into a Roth
// IRA at the household's income (IRS Publication 590-A, worksheet 2-2).
func RothLimit(h Household, agi, limit float64) float64 {
	span := nearest(h.Year).Statuses[h.FilingStatus].RothPhaseOut
	switch {
	case agi <= span[0]:
		return limit
	case agi >= span[1]:
		return 0
	}
	reduced := limit * (span[1] - agi) / (span[1] - span[0])
	return min(limit, max(200, math.Ceil(reduced/10)*10))
}

// NetEarnings is one person's profit less half of the self-employment tax on it.
func NetEarnings(year int, wages, profit float64) float64 {
	return profit - times(0.5, nearest(year).selfEmploymentTax(wages, profit))
}
