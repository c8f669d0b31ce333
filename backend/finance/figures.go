package finance

import "math"

// Figures are the computed numbers that models are given. What is unknown or
// does not apply is left out.
type Figures struct {
	Month           string        `json:"month" doc:"YYYY-MM, when the plan starts"`
	TaxYear         int           `json:"tax_year,omitempty"`
	MonthlyTakeHome *float64      `json:"monthly_take_home"`
	YearlyTax       *YearlyTax    `json:"yearly_tax,omitempty"`
	MonthlyLiving   float64       `json:"monthly_living_costs,omitempty" doc:"Without debt payments"`
	LivingSource    string        `json:"living_costs_are,omitempty" enum:"stated,partly_guessed,guessed"`
	MonthlyLeft     *float64      `json:"monthly_left,omitempty" doc:"After living costs and minimum payments; negative for a deficit"`
	EmergencyFund   float64       `json:"emergency_fund,omitempty"`
	MonthlyForMatch float64       `json:"monthly_for_full_match,omitempty" doc:"Out of take-home pay, beyond what is withheld from it already"`
	YearlyLimits    *Limits       `json:"yearly_limits,omitempty"`
	Debts           []DebtFigures `json:"debts,omitempty"`
	Goals           []GoalFigures `json:"goals,omitempty"`
	Assumptions     []string      `json:"assumptions,omitempty"`
}

// YearlyTax is the estimate behind take-home pay.
type YearlyTax struct {
	FederalIncome  float64 `json:"federal_income"`
	Payroll        float64 `json:"payroll" doc:"Self-employment tax included"`
	State          float64 `json:"state"`
	SelfEmployment float64 `json:"self_employment,omitempty"`
	Quarterly      float64 `json:"quarterly_payment,omitempty" doc:"A quarter of the tax that self-employment adds"`
	BracketPercent float64 `json:"bracket_percent"`
}

// Limits are what the whole household may contribute in a year; 0 is not eligible.
type Limits struct {
	WorkplacePlan float64 `json:"workplace_plan"`
	SoloPlan      float64 `json:"solo_plan" doc:"Beside a full workplace plan"`
	IRA           float64 `json:"ira" doc:"Roth and traditional together"`
	RothIRA       float64 `json:"roth_ira"`
	HSA           float64 `json:"hsa"`
}

// DebtFigures describe one debt at its minimum payment.
type DebtFigures struct {
	Debt        int     `json:"debt"`
	RatePercent float64 `json:"rate_percent"`
	Minimum     float64 `json:"minimum_payment,omitempty"`
	PayoffDate  *string `json:"payoff_at_minimum,omitempty"`
}

// GoalFigures describe what one goal takes.
type GoalFigures struct {
	Goal              *int    `json:"goal"`
	Name              string  `json:"name"`
	Target            float64 `json:"target,omitempty"`
	Due               *string `json:"due,omitempty"`
	MonthlyNeeded     float64 `json:"monthly_needed,omitempty" doc:"From now until it is due"`
	WithdrawalPercent float64 `json:"withdrawal_percent,omitempty"`
}

// ComputeFigures works out the numbers that a plan rests on, and makes no plan.
func ComputeFigures(p Profile, s Setting) Figures {
	h := NewHousehold(p, s)
	f := Figures{Month: *h.Date(0), MonthlyLiving: h.living(), EmergencyFund: h.Fund, Assumptions: h.assumedForModels}
	if h.living() > 0 {
		f.LivingSource = h.LivingSource
	}
	if !h.Abroad {
		f.TaxYear = h.TaxYear
	}
	if h.IncomeKnown {
		f.MonthlyTakeHome = &h.TakeHome
		f.YearlyTax = h.Tax
		f.MonthlyForMatch = h.Match.Needs
	}
	if h.IncomeKnown && h.living() > 0 {
		f.MonthlyLeft = new(h.TakeHome - h.outgoings())
	}
	if h.IncomeKnown && !h.Abroad {
		f.YearlyLimits = &h.Limits
	}
	for i, loan := range h.Loans {
		if loan.Sized {
			f.Debts = append(f.Debts, DebtFigures{
				Debt: i, RatePercent: loan.RatePercent, Minimum: loan.Minimum, PayoffDate: h.Date(loan.PayoffAt(loan.Minimum)),
			})
		}
	}
	for i, target := range h.Targets {
		if target.Amount > 0 {
			f.Goals = append(f.Goals, h.goalFigures(new(i), target))
		}
	}
	if target, unlisted := h.unlistedRetirement(); unlisted && h.Retirement.Wanted && target.Amount > 0 {
		f.Goals = append(f.Goals, h.goalFigures(nil, target))
	}
	return f
}

func (h *Household) goalFigures(index *int, target Target) GoalFigures {
	f := GoalFigures{Goal: index, Name: target.Name, Target: target.Amount, Due: h.Date(target.Due)}
	if target.Due == Never {
		return f
	}
	needed := target.Amount / float64(target.Due)
	switch target.Kind {
	case "retire":
		f.WithdrawalPercent = h.WithdrawalPercent(h.Age + target.Due/12)
		rate := h.monthlyReturn
		needed = (target.Amount/compound(rate, target.Due) - h.Sheltered - h.Brokerage) / annuity(rate, target.Due)
		needed -= h.SavedFromPay()
	case "emergency_fund":
		needed = (target.Amount - h.Cash) / float64(target.Due)
	case "pay_off_debt":
		needed = 0
		for _, i := range target.Loans {
			needed += h.Loans[i].Escrow + h.Loans[i].Balance/annuity(h.Loans[i].RatePercent/1200, target.Due)
		}
	}
	f.MonthlyNeeded = math.Ceil(max(needed, 0))
	return f
}
