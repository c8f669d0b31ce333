package finance

import "slices"

// Situation holds the flat facts that the conditions of heuristics read. Nil is
// unknown. A goal that the text does not state is not a goal, so those are false.
type Situation struct {
	Working              *bool    `json:"working" doc:"The household has pay from work"`
	Employee             *bool    `json:"employee"`
	SelfEmployed         *bool    `json:"self_employed"`
	HasIncome            *bool    `json:"has_income"`
	Retired              *bool    `json:"retired"`
	Abroad               bool     `json:"abroad" doc:"Lives outside the US, or counts in another currency"`
	Age                  *int     `json:"age"`
	Cash                 *float64 `json:"cash"`
	Invested             *float64 `json:"invested" doc:"The stated retirement and other investments together"`
	EmployerMatch        *bool    `json:"employer_match"`
	Housing              *string  `json:"housing" enum:"rents,mortgage,owns_outright,other"`
	Children             *int     `json:"children"`
	Dependents           *int     `json:"dependents"`
	ClaimsSocialSecurity *bool    `json:"claims_social_security"`

	Debts       *int  `json:"debts" doc:"How many, a mortgage left out"`
	CostlyDebt  *bool `json:"costly_debt" doc:"A card, a payday loan, or any debt but a mortgage at 6% or more"`
	CarLoan     *bool `json:"car_loan"`
	StudentLoan *bool `json:"student_loan"`

	Goals                 int  `json:"goals" doc:"How many"`
	WantsToRetire         bool `json:"wants_to_retire"`
	WantsToBuyHome        bool `json:"wants_to_buy_home"`
	WantsToRent           bool `json:"wants_to_rent"`
	WantsToBuyCar         bool `json:"wants_to_buy_car"`
	WantsToBorrowForStudy bool `json:"wants_to_borrow_for_study"`
}

// Situation flattens the profile.
func (p Profile) Situation() Situation { return p.derived().situation() }

func (p Profile) situation() Situation {
	s := Situation{
		Employee: p.Employee, SelfEmployed: p.SelfEmployed, Retired: p.Retired, Abroad: p.Abroad(),
		Age: p.Age, Cash: p.CashSavings, EmployerMatch: p.EmployerMatch, Housing: p.Housing,
		Children: p.Children, Dependents: p.Dependents, ClaimsSocialSecurity: p.ClaimsSocialSecurity,
		Goals:                 len(p.Goals),
		WantsToRetire:         p.FireGoal || p.wants("retire"),
		WantsToBuyHome:        p.wants("buy_home"),
		WantsToRent:           p.wants("rent_home"),
		WantsToBuyCar:         p.wants("buy_car"),
		WantsToBorrowForStudy: p.wants("borrow_for_study"),
	}
	if isFalse(p.WorkplacePlan) {
		s.EmployerMatch = new(false)
	}
	s.Working = p.working()
	s.HasIncome = p.hasIncome(s.Working)
	if s.Retired == nil && isTrue(s.Working) {
		s.Retired = new(false)
	}
	if p.RetirementSavings != nil || p.OtherInvestments != nil {
		s.Invested = new(bounded(ValueOr(p.RetirementSavings, 0)) + bounded(ValueOr(p.OtherInvestments, 0)))
	}
	if p.Debts != nil {
		s.countDebts(p.Debts)
	}
	return s
}

func (p Profile) wants(kind string) bool {
	return slices.ContainsFunc(p.Goals, func(g Goal) bool { return g.Kind == kind })
}

func (p Profile) working() *bool {
	if stated := either(p.Employee, p.SelfEmployed); stated != nil {
		return stated
	}
	earns := either(positive(p.AnnualGrossIncome), positive(p.MonthlyTakeHome))
	switch {
	case isTrue(p.Retired), isFalse(positive(p.AnnualGrossIncome)):
		return new(false)
	case len(p.Incomes) == 0 && isTrue(earns) && !isFalse(p.Employee) && ValueOr(p.Age, 0) < medicareAge:
		// An income with no stated source is taken to be from work if the person is under 65.
		return new(true)
	}
	return nil
}

func (p Profile) hasIncome(working *bool) *bool {
	named := slices.ContainsFunc(p.Incomes, func(i Income) bool { return ValueOr(i.Amount, 1) > 0 })
	if named || isTrue(either(working, p.ClaimsSocialSecurity, positive(p.MonthlyTakeHome))) {
		return new(true)
	}
	return positive(p.AnnualGrossIncome)
}

func (s *Situation) countDebts(debts []Debt) {
	s.Debts = new(0)
	s.CostlyDebt = new(false)
	s.CarLoan = new(false)
	s.StudentLoan = new(false)
	for _, debt := range debts {
		if debt.Kind == "mortgage" || isFalse(positive(debt.Balance)) {
			continue
		}
		*s.Debts++
		*s.CarLoan = *s.CarLoan || debt.Kind == "car"
		*s.StudentLoan = *s.StudentLoan || debt.Kind == "student"
		switch {
		case debt.Kind == "credit_card" || debt.Kind == "payday" || ValueOr(debt.RatePercent, 0) >= moderatePercent:
			s.CostlyDebt = new(true)
		case debt.RatePercent == nil:
			s.CostlyDebt = either(s.CostlyDebt, nil)
		}
	}
}
