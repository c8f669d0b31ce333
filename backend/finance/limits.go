package finance

import (
	"cmp"
	"math"

	"turnout/backend/finance/tax"
)

// limitsIn returns the contribution limits some years from now, at today's law and pay. It assumes a workplace plan
// unless the profile rules one out, and an HSA only if the profile states one.
func (h *Household) limitsIn(years int) Limits {
	var limits Limits
	if h.Abroad {
		return limits
	}
	law, in := tax.LimitsOf(h.TaxYear), &h.income
	filing := tax.Household{Year: h.TaxYear, FilingStatus: tax.Single}
	if in.married {
		filing.FilingStatus = tax.MarriedJoint
	}
	earned := 0.0
	for _, person := range in.earners {
		age, deferred := person.age+years, 0.0
		if !isFalse(h.Profile.WorkplacePlan) {
			deferred = min(law.DeferralAt(age), person.wages)
		}
		net := tax.NetEarnings(h.TaxYear, person.wages, person.profit)
		earned += person.wages + net
		limits.WorkplacePlan += deferred
		limits.SoloPlan += law.Solo(age, net, deferred)
		ira := law.IRAAt(age)
		if !in.married { // only a spouse may contribute from another's earnings
			ira = min(ira, person.wages+net)
		}
		limits.IRA += ira
		limits.RothIRA += tax.RothLimit(filing, in.agi, ira)
	}
	if age := h.Age + years; ValueOr(h.Profile.HSAEligible, h.contributes(AccountHSA)) && age < medicareAge {
		limits.HSA = law.HSASelf
		if in.married || ValueOr(h.Profile.Dependents, 0) > 0 {
			limits.HSA = law.HSAFamily
		}
		if age >= 55 {
			limits.HSA += law.HSACatchUp
		}
	}
	limits.WorkplacePlan = math.Floor(limits.WorkplacePlan)
	limits.SoloPlan = math.Floor(limits.SoloPlan)
	limits.IRA = math.Floor(min(limits.IRA, earned))
	limits.RothIRA = math.Floor(min(limits.RothIRA, earned))
	return limits
}

// Match is what an employer adds to a workplace plan.
type Match struct {
	Needs float64 // the monthly contribution, out of take-home pay, that collects all of it
	Rate  float64 // added for each dollar, up to Needs

	met float64 // the matched contribution that is taken from the paycheck already
}

// planWages returns the wages that a stated match or percentage refers to: the writer's, or else the partner's.
func (h *Household) planWages() float64 {
	return cmp.Or(h.income.earners[0].wages, h.income.earners[1].wages)
}

func (h *Household) readMatch() {
	p, wages := h.Profile, h.planWages()
	if h.Limits.WorkplacePlan == 0 {
		return
	}
	switch {
	case p.EmployerMatch != nil:
	case h.hasWorkplacePlan():
		h.ask("Does your employer match what you put into your workplace plan?")
	default:
		h.ask("Does your employer offer a retirement plan, and match what you put in?")
	}
	if !isTrue(p.EmployerMatch) {
		return
	}
	percent := min(bounded(ValueOr(p.MatchPercent, 50)), 1000)
	limit := min(bounded(ValueOr(p.MatchLimitPercent, 6)), 100)
	if p.MatchPercent == nil || p.MatchLimitPercent == nil {
		h.assume("The employer's match is taken as %g%% of what you put in, up to %g%% of pay.", percent, limit)
		h.ask("What exactly does your employer match?")
	}
	law := tax.LimitsOf(h.TaxYear)
	needs := min(math.Ceil(wages*limit/1200), math.Floor(min(law.Deferral, wages)/12))
	if needs > 0 && percent > 0 {
		h.Match = Match{Needs: needs, Rate: min(percent/100, (law.PlanTotal-law.Deferral)/12/needs)}
	}
}

// roomIn returns the most that each account can take in a month, some years from now. The accounts together take no
// more than is earned, and a workplace plan takes no more than is left after payroll tax.
func (h *Household) roomIn(years int) (room [accounts]float64) {
	limits, earned := h.limitsIn(years), times(0.92, h.income.earned())
	ira := max(min(limits.IRA, earned-times(12, h.Match.Needs)), 0)
	workplace := min(limits.WorkplacePlan, times(0.92, h.income.wages()), earned-ira)
	room[AccountWorkplace] = max(math.Floor(workplace/12)-h.withheld[AccountWorkplace], h.Match.Needs)
	room[AccountSolo] = math.Floor(max(min(limits.SoloPlan, earned-ira-workplace), 0) / 12)
	room[AccountIRA], room[AccountRoth] = math.Floor(ira/12), math.Floor(min(ira, limits.RothIRA)/12)
	room[AccountHSA] = max(math.Floor(limits.HSA/12)-h.withheld[AccountHSA], 0)
	return room
}
