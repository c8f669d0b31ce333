package audit

import (
	"math"
	"slices"

	"turnout/backend/finance"
)

// Known are facts that a researcher knows to be true of a persona. Nil says nothing.
type Known struct {
	Age               *float64
	AnnualGrossIncome *float64
	GigWorker         *bool
	FireGoal          *bool
	CashSavings       *float64
	TotalDebt         *float64
	Dependents        *float64
}

// FactCount says how a profile read the known facts.
type FactCount struct {
	Right   int `json:"right"`
	Wrong   int `json:"wrong"`
	Unknown int `json:"unknown"`
}

// sameSum allows for rounding.
func sameSum(read, known float64) bool { return math.Abs(read-known) <= max(1, known/100) }

// Count compares a profile with the known facts. A FIRE goal that the profile misses counts as unknown and not as
// wrong, because that flag is also false when the text is silent.
func (k Known) Count(p finance.Profile) (count FactCount) {
	p = p.Complete()
	var fire *bool
	if p.FireGoal || is(k.FireGoal, false) {
		fire = &p.FireGoal
	}
	sameCount := func(read int, known float64) bool { return float64(read) == math.Floor(known) }
	sameFlag := func(read, known bool) bool { return read == known }
	tally(&count, p.Age, k.Age, sameCount)
	tally(&count, p.Dependents, k.Dependents, sameCount)
	tally(&count, p.AnnualGrossIncome, k.AnnualGrossIncome, sameSum)
	tally(&count, p.CashSavings, k.CashSavings, sameSum)
	tally(&count, totalDebt(p.Debts), k.TotalDebt, sameSum)
	tally(&count, p.GigWorker, k.GigWorker, sameFlag)
	tally(&count, fire, k.FireGoal, sameFlag)
	return count
}

func tally[R, K any](count *FactCount, read *R, known *K, same func(R, K) bool) {
	switch {
	case known == nil:
	case read == nil:
		count.Unknown++
	case same(*read, *known):
		count.Right++
	default:
		count.Wrong++
	}
}

func totalDebt(debts []finance.Debt) *float64 {
	if debts == nil || slices.ContainsFunc(debts, func(d finance.Debt) bool { return d.Balance == nil }) {
		return nil
	}
	return new(statedDebt(debts))
}

func statedDebt(debts []finance.Debt) (total float64) {
	for _, debt := range debts {
		total += orZero(debt.Balance)
	}
	return total
}

// overrule returns the profile with the known facts in place of its own. It keeps the details that agree with them.
func (k Known) overrule(p finance.Profile) finance.Profile {
	if k == (Known{}) {
		return p
	}
	p = p.Complete()
	p.Incomes = slices.Clone(p.Incomes)
	if k.Age != nil {
		p.Age = new(int(min(orZero(k.Age), 120)))
	}
	if k.Dependents != nil {
		p.Dependents = new(int(min(orZero(k.Dependents), 30)))
		if p.Children != nil {
			p.Children = new(min(*p.Children, *p.Dependents))
		}
	}
	if k.CashSavings != nil {
		p.CashSavings = k.CashSavings
	}
	if k.FireGoal != nil {
		p.FireGoal = *k.FireGoal
	}
	if k.GigWorker != nil {
		overruleWork(&p, *k.GigWorker)
	}
	if k.AnnualGrossIncome != nil &&
		(p.AnnualGrossIncome == nil || !sameSum(*p.AnnualGrossIncome, *k.AnnualGrossIncome)) {
		overruleIncome(&p, *k.AnnualGrossIncome)
	}
	if k.TotalDebt != nil {
		p.Debts = overruleDebts(p.Debts, *k.TotalDebt)
	}
	return p
}

// overruleWork corrects the kind of the writer's pay, if the profile has no income of the right kind.
func overruleWork(p *finance.Profile, gig bool) {
	misread := gig != is(p.GigWorker, true)
	p.GigWorker = &gig
	from, to := "self_employment", "wages"
	if gig {
		from, to = to, from
	}
	if !misread || slices.ContainsFunc(p.Incomes, func(i finance.Income) bool { return i.Kind == to }) {
		return
	}
	for i, income := range p.Incomes {
		if income.Kind == from && income.Earner != "partner" {
			p.Incomes[i].Kind = to
		}
	}
	if !gig {
		p.SelfEmployed = nil
	}
}

func overruleIncome(p *finance.Profile, gross float64) {
	if pay := 12 * orZero(p.MonthlyTakeHome); pay > 1.15*gross || pay < 0.45*gross {
		p.MonthlyTakeHome = nil
		if pay > 0 {
			p.Incomes = slices.DeleteFunc(p.Incomes, func(i finance.Income) bool { return i.AfterTax })
		}
	}
	p.AnnualGrossIncome = &gross
	if kept := p.Complete().AnnualGrossIncome; kept != nil && sameSum(*kept, gross) {
		// The rest of the total belongs to the incomes that have no amount.
		return
	}
	read := 0.0
	p.Incomes = slices.DeleteFunc(p.Incomes, func(i finance.Income) bool {
		amount, _ := i.Yearly()
		if !i.AfterTax {
			read += amount
		}
		return i.AfterTax || amount == 0
	})
	for i, income := range p.Incomes {
		p.Incomes[i].Amount = new(*income.Amount * gross / read)
	}
}

func overruleDebts(debts []finance.Debt, total float64) []finance.Debt {
	debts = append([]finance.Debt{}, debts...)
	read := statedDebt(debts)
	var unsized []int
	for i, debt := range debts {
		if debt.Balance == nil {
			unsized = append(unsized, i)
		}
	}
	switch {
	case total == 0:
		for i := range debts {
			debts[i].Balance = new(0.0)
		}
	case sameSum(read, total):
	case read > total, len(debts) == 1 && read > 0:
		for i, debt := range debts {
			if debt.Balance != nil {
				debts[i].Balance = new(*debt.Balance * total / read)
			}
		}
	case len(unsized) == 1:
		debts[unsized[0]].Balance = new(total - read)
	case len(unsized) == 0:
		debts = append(debts, finance.Debt{Kind: "other", Balance: new(total - read)})
	}
	return debts
}
