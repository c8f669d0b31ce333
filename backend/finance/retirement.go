package finance

import (
	"math"
	"slices"
)

const (
	medicareAge       = 65
	socialSecurityAge = 67
	latestRetirement  = 75
	lastAge           = 95
	bridgeReturn      = 0.02 // on money that is spent within a known few years
)

// Retirement is what stopping work takes. Amounts are a year's.
type Retirement struct {
	Goal   *int // its index among the profile's goals, if it is one of them
	Wanted bool // the household said that it wants to
	Early  bool
	Age    int
	Due    int // the month
	Dated  bool

	Spending       float64 // living costs and the tax on withdrawals, less pensions already paid
	HealthCover    float64 // until Medicare
	SocialSecurity float64 // from 67
	stated         float64 // the household's own target
}

// horizonPercent is a withdrawal rate that lasted this many years in at least
// nine of ten historical windows, with 70% in stocks.
func horizonPercent(years int) float64 {
	switch {
	case years <= 15:
		return 5.5
	case years <= 20:
		return 4.75
	case years <= 30:
		return 4
	case years <= 40:
		return 3.75
	case years <= 50:
		return 3.5
	}
	return 3.25
}

// WithdrawalPercent is the first year's rate for someone who retires at this age.
func (h *Household) WithdrawalPercent(age int) float64 {
	return min(max(bounded(valueOr(h.corrected.WithdrawalPercent, horizonPercent(lastAge-age))), 1), 10)
}

// safeDraw is what the investments can pay each month from now on.
func (h *Household) safeDraw() float64 {
	return math.Floor((h.Sheltered + h.Brokerage) * h.WithdrawalPercent(h.Age) / 1200)
}

// drawLeft is what safeDraw leaves, after the withdrawals that count as income.
func (h *Household) drawLeft() float64 { return max(h.safeDraw()-math.Ceil(h.income.drawn/12), 0) }

// NestEgg is what must be invested, beyond any debts, to retire at this age: the
// lasting need at the withdrawal rate, and the years until Social Security and
// Medicare begin.
func (h *Household) NestEgg(age int) float64 {
	r := h.Retirement
	if r.stated > 0 {
		return r.stated
	}
	rate, covered := h.WithdrawalPercent(age)/100, min(r.SocialSecurity, r.Spending)
	wait := min(annuity(bridgeReturn, socialSecurityAge-age), 1/rate)
	return roundUp((r.Spending-covered)/rate+of(covered, wait)+of(r.HealthCover, annuity(bridgeReturn, medicareAge-age)), 1000)
}

// drawAt is what a year of retirement takes from savings at this age.
func (r Retirement) drawAt(age int) float64 {
	switch {
	case age >= socialSecurityAge:
		return max(r.Spending-r.SocialSecurity, 0)
	case age >= medicareAge:
		return r.Spending
	}
	return r.Spending + r.HealthCover
}

// saving reports whether the household is working toward a retirement that can be sized.
func (h *Household) saving() bool {
	return h.IncomeKnown && !h.Retired && h.income.earned() > 0 && h.living() > 0
}

func (h *Household) readRetirement() {
	r := &h.Retirement
	r.Early, r.Wanted, r.Due = h.Profile.FireGoal, h.Profile.FireGoal, Never
	var statedAge *float64
	if i := slices.IndexFunc(h.Targets, func(t Target) bool { return t.Kind == "retire" }); i >= 0 {
		goal := h.Targets[i]
		r.Goal, r.Wanted, r.Dated = &i, true, goal.Dated
		if goal.Dated {
			r.Due, statedAge = goal.Due, new(float64(h.Age+goal.Due/12))
		}
		if goal.Amount >= of(5*12, h.living()) { // a smaller sum is a year's spending, and no nest egg
			r.stated = goal.Amount
		}
	}
	if r.Age = h.Age; h.saving() {
		h.settleRetirementAge(statedAge)
		h.sizeRetirement()
	}
	if h.saving() || h.Retired && h.Sheltered+h.Brokerage > 0 {
		h.settle(figure{
			name: "withdrawal_percent", label: "Withdrawal rate in retirement", unit: "percent", low: 1, high: 10,
			corrected: h.corrected.WithdrawalPercent, fallback: horizonPercent(lastAge - r.Age),
		})
	}
	for i := range h.Targets {
		if t := &h.Targets[i]; t.Kind == "retire" && h.saving() {
			t.Amount, t.Due, t.Dated = h.NestEgg(r.Age), r.Due, r.Dated
		} else if t.Kind == "emergency_fund" {
			t.Amount = h.Fund
		}
	}
}

func (h *Household) settleRetirementAge(stated *float64) {
	r, usual := &h.Retirement, max(socialSecurityAge, h.Age+2)
	if r.Early {
		usual = max(50, h.Age+5)
	}
	r.Age = int(h.settle(figure{
		name: "retirement_age", label: "Retirement age", unit: "years", low: float64(h.Age), high: 220,
		corrected: h.corrected.RetirementAge, stated: stated, fallback: float64(usual),
	}))
	if corrected := h.corrected.RetirementAge != nil; corrected || !r.Dated {
		r.Due, r.Dated = max(12*(r.Age-h.Age), 1), corrected
	}
	if r.Wanted && !r.Dated {
		h.assume("You are taken to want to stop work at %d.", r.Age)
		h.ask("At what age would you like to stop working?")
	}
}

func (h *Household) sizeRetirement() {
	r, yearly := &h.Retirement, of(12, h.living())
	r.Spending = max(yearly-h.income.pension-h.income.benefits, 0)
	if h.Abroad {
		if r.Wanted {
			h.assume("Retirement is sized for today's living costs, with no state pension and no tax on withdrawals.")
		}
		return
	}
	adults := 1.0
	if h.income.married {
		adults = 2
	}
	// About half of a withdrawal is taxed: the rest is Roth money, or was put in.
	owed, _ := h.taxOn(income{married: h.income.married, pension: bounded(of(0.5, r.Spending))}, 0)
	r.Spending += max(owed.total(), 0)

	benefit := 0.0
	if !r.Early && h.income.benefits == 0 {
		for _, person := range h.income.earners {
			pay := (person.wages + person.profit) / 12
			benefit += of(10, math.Floor(min(of(0.6, pay), 600+of(0.25, pay), 3200)/10))
		}
	}
	r.SocialSecurity = 12 * h.settle(figure{
		name: "monthly_social_security", label: "Social Security a month, from 67", unit: "money",
		corrected: h.corrected.MonthlySocialSecurity, fallback: benefit,
	})
	r.HealthCover = 12 * h.settle(figure{
		name: "monthly_health_cover", label: "Health cover a month, between work and Medicare", unit: "money",
		corrected: h.corrected.MonthlyHealthCover, fallback: 500 * adults,
	})
	text := "Retirement is sized to last to 95 on today's living costs and the tax on withdrawals, with debts paid off"
	if r.Age < medicareAge {
		text += ", " + h.Money(r.HealthCover/12) + " a month for health cover until 65"
	}
	if r.SocialSecurity > 0 {
		h.assume("%s, and %s a month of Social Security from 67. A future pension is not counted.", text, h.Money(r.SocialSecurity/12))
	} else {
		h.assume("%s, and no future Social Security or pension.", text)
	}
}
