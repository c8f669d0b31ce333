package finance

// Ceilings returns the most that the household could lawfully contribute this year. Where a fact is unknown,
// Ceilings assumes the higher limit, so that the audit does not blame a plan unfairly. Limits assumes the lower one,
// so that the built-in plan is safe. deferred is the year's payments into a workplace plan, and deducted is the
// year's payments into all accounts that lower taxable income.
func (h *Household) Ceilings(deferred, deducted float64) Limits {
	generous := *h
	p, in := &generous.Profile, &generous.income
	if h.Tax == nil {
		in.agi = in.gross()
		for i := range in.earners {
			in.earners[i].profit = times(1.5, in.earners[i].profit)
		}
	}
	in.agi -= deducted
	if p.HSAEligible == nil {
		p.HSAEligible = new(true)
	}
	if p.Married == nil || p.Dependents == nil {
		p.Dependents = new(1) // family cover
	}
	most := generous.limitsIn(0).orMore(generous.limitsIn(1)) // this year's birthday may be still to come
	// A total with no list of incomes may be the pay of two people.
	if in.married && len(p.Incomes) == 0 {
		half := earner{wages: in.wages() / 2, profit: in.profit() / 2}
		for i := range in.earners {
			half.age = in.earners[i].age
			in.earners[i] = half
		}
		most = most.orMore(generous.limitsIn(0))
	}
	p.WorkplacePlan = new(false)
	most.SoloPlan = max(most.SoloPlan, min(generous.limitsIn(0).SoloPlan, most.WorkplacePlan+most.SoloPlan-deferred))
	return most
}

func (l Limits) orMore(other Limits) Limits {
	return Limits{
		WorkplacePlan: max(l.WorkplacePlan, other.WorkplacePlan), SoloPlan: max(l.SoloPlan, other.SoloPlan),
		IRA: max(l.IRA, other.IRA), RothIRA: max(l.RothIRA, other.RothIRA), HSA: max(l.HSA, other.HSA),
	}
}
