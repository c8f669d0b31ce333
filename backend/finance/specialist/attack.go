package specialist

import (
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

// Finding is one thing that a reviewer found, on the scale of a pipeline's reviews.
type Finding struct {
	Target   string `json:"target"`
	Severity string `json:"severity" enum:"critical,major,minor"`
	Message  string `json:"message"`
}

func (f Finding) needsFixing() bool { return f.Severity != audit.Minor }

// The shocks that a plan is put through.
const (
	monthsOutOfWork = 6
	rateRisePoints  = 5
	marketFall      = 0.3
	returnDropPoint = 2

	fundTarget = "/emergency_fund"
)

// Attack tests a plan against a lost job, a rise in rates and a bad market. A shock that breaks the plan is a major
// finding, and one that only delays it is minor. It needs take-home pay to project anything.
func Attack(p finance.Profile, plan finance.Plan, setting finance.Setting) []Finding {
	s := newAnalyst(p, setting)
	if !s.IncomeKnown {
		return []Finding{
			{
				"/monthly_take_home", audit.Minor,
				"Without your take-home pay, this plan cannot be tried against a lost job, dearer debt or a bad market.",
			},
		}
	}
	unshocked := s.Project(plan)
	return append([]Finding{},
		slices.Concat(s.loseJob(plan), s.raiseRates(plan, unshocked), s.crashMarket(plan, unshocked))...)
}

// gapWithoutWork returns the monthly shortfall on essentials if the main earner's pay stops.
func (s *analyst) gapWithoutWork() float64 {
	if !is(s.Profile.Situation().Working) {
		return 0
	}
	earned, all := map[string]float64{}, 0.0
	for _, income := range s.Profile.Incomes {
		yearly, _ := income.Yearly()
		all += yearly
		if income.Kind == "wages" || income.Kind == "self_employment" {
			earned[income.Earner] += yearly
		}
	}
	kept := 0.0
	if all > 0 {
		kept = s.TakeHome * (1 - max(earned["self"], earned["partner"], earned["household"])/all)
	}
	return max(s.essentials()-kept, 0)
}

// monthsToBridge is how much of the time out of work the emergency fund must cover by itself.
func (s *analyst) monthsToBridge() float64 {
	if s.Gig || finance.ValueOr(s.Profile.Dependents, 0) > 0 ||
		slices.ContainsFunc(s.Loans, func(l finance.Loan) bool { return l.Kind == "mortgage" }) {
		return monthsOutOfWork
	}
	return monthsOutOfWork / 2
}

func (s *analyst) loseJob(plan finance.Plan) (found []Finding) {
	gap := s.gapWithoutWork()
	if gap < 1 {
		return nil
	}
	// A plan's amounts are rounded, so a fund within a twentieth is enough.
	if fund, needed := finance.ValueOr(plan.EmergencyFund, 0), gap*s.monthsToBridge(); fund+s.Brokerage < 0.95*needed {
		found = append(found, Finding{fundTarget, audit.Major, fmt.Sprintf(
			"If your main pay stops, essentials lack %s a month. A full fund of %s covers %s; %g months take %s.",
			s.Money(gap), s.Money(fund), duration(int(fund/gap)), s.monthsToBridge(), s.Money(needed))})
	}
	for m := range s.Months(plan) {
		if m.Number < 12 {
			continue
		}
		if covered := int((m.Savings() - m.Sheltered) / gap); covered < monthsOutOfWork {
			found = append(found, Finding{"/budget", audit.Minor, fmt.Sprintf(
				"If your main pay stopped a year from now, savings outside retirement accounts would cover essentials for "+
					"%s, before any unemployment benefit.", duration(covered))})
		}
		break
	}
	return found
}

func (s *analyst) raiseRates(plan finance.Plan, unshocked finance.Projection) (found []Finding) {
	p := s.Profile
	p.Debts = slices.Clone(p.Debts)
	floats := func(l finance.Loan) bool { return l.Sized && (l.Kind == "credit_card" || l.Kind == "home_equity") }
	if !slices.ContainsFunc(s.Loans, floats) {
		return nil
	}
	for i, l := range s.Loans {
		if floats(l) {
			p.Debts[i].RatePercent = new(l.RatePercent + rateRisePoints)
		}
	}
	shocked := finance.NewHousehold(p, s.setting).Project(plan)
	for at, debt := range plan.Debts {
		l, linked := s.loanAt(debt.Debt)
		if !linked || !floats(l) || unshocked.Payoff[*debt.Debt] == finance.Never {
			continue
		}
		i, target := *debt.Debt, fmt.Sprintf("/debts/%d", at)
		switch rise, more := fmt.Sprintf("If the rate on your %s rose by %d points, ",
			l.Name, rateRisePoints), shocked.Interest[i]-unshocked.Interest[i]; {
		case shocked.Payoff[i] == finance.Never:
			found = append(found, Finding{target, audit.Major, rise + "this plan would never clear it."})
		case more >= s.TakeHome/20:
			found = append(found, Finding{
				target, audit.Minor, rise + "it would cost about " + s.Money(more) + " more in interest.",
			})
		}
	}
	return found
}

func (s *analyst) crashMarket(plan finance.Plan, unshocked finance.Projection) []Finding {
	p := s.Profile
	assumed := finance.ValueOr(s.Profile.Assumptions, finance.Assumptions{})
	assumed.ReturnPercent = new(max(100*s.Return-returnDropPoint, 0))
	p.Assumptions = &assumed
	p.RetirementSavings = new(s.Sheltered * (1 - marketFall))
	p.OtherInvestments = new(s.Brokerage * (1 - marketFall))
	shocked := finance.NewHousehold(p, s.setting).Project(plan)
	crash := fmt.Sprintf("If investments fell by %g%% and then earned %d points less a year, ",
		100*marketFall, returnDropPoint)
	switch {
	case unshocked.RunsOut == finance.Never && shocked.RunsOut != finance.Never:
		return []Finding{
			{"/monthly_shortfall", audit.Major, crash + "your savings would run out in " + duration(shocked.RunsOut) + "."},
		}
	case !s.Retirement.Wanted || unshocked.Retire > s.Retirement.Due || shocked.Retire <= s.Retirement.Due:
		return nil
	case shocked.Retire == finance.Never:
		return []Finding{{"/goals", audit.Minor, crash + "retirement would be out of reach without saving more."}}
	}
	return []Finding{
		{
			"/goals", audit.Minor,
			crash + "retirement would come " + duration(shocked.Retire-s.Retirement.Due) + " later than you want.",
		},
	}
}

// Draft writes or revises the plan. If a reviewer found the emergency fund too small, this draft and later ones size
// it for a lost job, unless a person has set its size.
func Draft(p finance.Profile, last *finance.Plan, findings []Finding, setting finance.Setting) finance.Plan {
	s := newAnalyst(p, setting)
	assumed := finance.ValueOr(p.Assumptions, finance.Assumptions{})
	needed := s.gapWithoutWork() * s.monthsToBridge()
	spending := s.essentials() + s.Wants
	tooSmall := slices.ContainsFunc(findings, func(f Finding) bool { return f.Target == fundTarget && f.needsFixing() })
	raised := last != nil && finance.ValueOr(last.EmergencyFund, 0) > s.Fund
	if !tooSmall && !raised || assumed.EmergencyMonths != nil || needed <= s.Fund {
		return finance.Optimize(p, nil, setting)
	}
	assumed.EmergencyMonths = new(math.Ceil(needed / spending))
	p.Assumptions = &assumed
	return finance.Optimize(p, nil, setting)
}
