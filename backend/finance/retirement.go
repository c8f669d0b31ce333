package finance

import (
	"cmp"
	"fmt"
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

// Retirement describes when the household stops working and what that costs. Amounts are yearly.
type Retirement struct {
	Goal   *int // its index among the profile's goals, if it is one of them
	Wanted bool // the household said that it wants to
	Early  bool
	Age    int
	Due    int // the month
	Dated  bool

	Spending       float64 // living costs and the tax on withdrawals, less pensions already paid
	HealthCover    float64 // until Medicare
	SocialSecurity float64
	benefitAge     int       // when Social Security starts
	pensions       []pension // all that is still to start, Social Security included, the soonest first
	stated         float64   // the household's own target
	target         float64   // what is to be invested at Age
}

// pension is a yearly income for life. It starts when the writer reaches the given age.
type pension struct {
	age    int
	yearly float64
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
	return min(max(bounded(ValueOr(h.corrected.WithdrawalPercent, horizonPercent(lastAge-age))), 1), 10)
}

// safeDraw is what the investments can pay each month from now on.
func (h *Household) safeDraw() float64 {
	return math.Floor((h.Sheltered + h.Brokerage) * h.WithdrawalPercent(h.Age) / 1200)
}

// drawLeft returns safeDraw less the withdrawals that are counted as income already.
func (h *Household) drawLeft() float64 { return max(h.safeDraw()-math.Ceil(h.income.drawn/12), 0) }

// NestEgg returns what must be invested, beyond any debts, to retire at this age. It is the sum that pays for
// lifelong spending at the withdrawal rate, plus the money for the years until each pension and Medicare begin.
func (h *Household) NestEgg(age int) float64 {
	r := h.Retirement
	if r.stated > 0 {
		return r.stated
	}
	rate, lasting := h.WithdrawalPercent(age)/100, r.Spending
	bridges := times(r.HealthCover, annuity(bridgeReturn, medicareAge-age))
	for _, later := range r.pensions {
		covered := min(later.yearly, lasting)
		lasting -= covered
		bridges += times(covered, min(annuity(bridgeReturn, later.age-age), 1/rate))
	}
	return roundUp(lasting/rate+bridges, 1000)
}

// drawAt is what a year of retirement takes from savings at this age.
func (r Retirement) drawAt(age int) float64 {
	draw := r.Spending
	if age < medicareAge {
		draw += r.HealthCover
	}
	for _, later := range r.pensions {
		if age >= later.age {
			draw -= later.yearly
		}
	}
	return max(draw, 0)
}

// savesForRetirement reports whether the household is working toward a retirement that can be sized.
func (h *Household) savesForRetirement() bool {
	return h.IncomeKnown && !h.Retired && h.income.earned() > 0 && h.living() > 0
}

func (h *Household) readRetirement() {
	r := &h.Retirement
	r.Early = h.Profile.FireGoal
	r.Wanted = h.Profile.FireGoal || h.Profile.RetirementSpending != nil
	r.Due = Never
	var statedAge *float64
	if i := slices.IndexFunc(h.Targets, func(t Target) bool { return t.Kind == "retire" }); i >= 0 {
		goal := h.Targets[i]
		r.Goal, r.Wanted, r.Dated = &i, true, goal.Dated
		if goal.Dated {
			r.Due, statedAge = goal.Due, new(float64(h.Age+goal.Due/12))
		}
		// A sum below five years of spending is probably a yearly budget, and not a savings target.
		if goal.Amount >= times(5*12, h.living()) {
			r.stated = goal.Amount
		}
	}
	r.Age = h.Age
	if h.savesForRetirement() {
		h.settleRetirementAge(statedAge)
	}
	h.readLaterIncomes()
	if h.savesForRetirement() {
		h.sizeRetirement()
		r.target = h.NestEgg(r.Age)
	}
	if h.savesForRetirement() || h.Retired && h.Sheltered+h.Brokerage > 0 {
		h.chooseValue(editableNumber{
			name: "withdrawal_percent", label: "Withdrawal rate in retirement", unit: "percent", low: 1, high: 10,
			corrected: h.corrected.WithdrawalPercent, fallback: horizonPercent(lastAge - r.Age),
		})
	}
	for i := range h.Targets {
		if t := &h.Targets[i]; t.Kind == "retire" && h.savesForRetirement() {
			t.Amount, t.Due, t.Dated = r.target, r.Due, r.Dated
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
	r.Age = int(h.chooseValue(editableNumber{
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
	r := &h.Retirement
	monthly := max(h.living()-h.costsEndedBy(r.Due), 0) + h.escrow()
	monthly = bounded(ValueOr(h.Profile.RetirementSpending, monthly))
	r.Spending = max(times(12, monthly)-h.income.pension-h.income.benefits, 0)
	for _, c := range h.changes {
		if c.kind == "pension" || c.kind == "social_security" && h.Abroad {
			r.pensions = append(r.pensions, pension{h.Age + (c.month+6)/12, c.gross})
		}
	}
	tell := h.assumeForPlanOnly
	if r.Wanted {
		tell = h.assume
	}
	if h.Abroad {
		tell("Retirement is sized for %s a month, with no tax and no pension that you did not state.", h.Money(monthly))
		return
	}
	// About half of a withdrawal is taxed: the rest is Roth money, or was put in.
	owed, _ := h.taxOn(income{married: h.income.married, pension: bounded(times(0.5, r.Spending))}, 0)
	r.Spending += max(owed.total(), 0)
	h.settleSocialSecurity()
	adults := 1.0
	if h.income.married {
		adults = 2
	}
	r.HealthCover = 12 * h.chooseValue(editableNumber{
		name: "monthly_health_cover", label: "Health cover a month, between work and Medicare", unit: "money",
		corrected: h.corrected.MonthlyHealthCover, fallback: 500 * adults,
	})
	benefits := "no Social Security"
	if r.SocialSecurity > 0 {
		benefits = fmt.Sprintf("%s of Social Security from %d", h.Money(r.SocialSecurity/12), r.benefitAge)
	}
	tell("Retirement is sized to 95 on %s a month plus tax%s, with debts paid off and %s.", h.Money(monthly),
		sayIf(r.Age < medicareAge, " and %s of health cover until 65", h.Money(r.HealthCover/12)), benefits)
}

// settleSocialSecurity takes the benefits that were stated, and estimates that of each earner who stated none.
func (h *Household) settleSocialSecurity() {
	r := &h.Retirement
	r.benefitAge = socialSecurityAge
	var monthly [3]float64 // by earner
	for i, person := range h.income.earners {
		if pay := (person.wages + person.profit) / 12; !r.Early && h.income.benefits == 0 {
			monthly[i] = times(10, math.Floor(min(times(0.6, pay), 600+times(0.25, pay), 3200)/10))
		}
	}
	benefit := editableNumber{
		name: "monthly_social_security", unit: "money", corrected: h.corrected.MonthlySocialSecurity,
	}
	for _, c := range h.changes {
		if c.kind != "social_security" {
			continue
		}
		earner, _ := Income{Earner: c.earner}.source()
		if earner == wholeHousehold {
			clear(monthly[:])
		}
		monthly[earner] = c.gross / 12
		r.benefitAge = h.Age + (c.month+6)/12
		benefit.stated = new(sum(monthly[:]))
	}
	benefit.label, benefit.fallback = fmt.Sprintf("Social Security a month, from %d", r.benefitAge), sum(monthly[:])
	r.SocialSecurity = 12 * h.chooseValue(benefit)
	r.pensions = append(r.pensions, pension{r.benefitAge, r.SocialSecurity})
	slices.SortStableFunc(r.pensions, func(a, b pension) int { return cmp.Compare(a.age, b.age) })
}
