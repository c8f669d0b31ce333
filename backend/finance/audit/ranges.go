package audit

import "strconv"

// checkRanges finds figures that no plan can hold. A server need not enforce a schema's bounds,
// and a plan with one such figure is still worth reading.
func (a *audit) checkRanges() {
	var faults *item
	expect := func(target string, value *float64, most float64) {
		if value == nil || *value >= 0 && *value <= most {
			return
		}
		if faults == nil {
			faults = a.newItem(rangeCheck)
		}
		stated := strconv.FormatFloat(*value, 'g', -1, 64)
		faults.prove(Finding{
			Severity: Major, Target: target, Stated: stated, Message: "The figure " + stated + " is out of range.",
		})
	}
	const largest = 1e12
	expect("/monthly_take_home", a.plan.MonthlyTakeHome, largest)
	expect("/monthly_shortfall", a.plan.MonthlyShortfall, largest)
	expect("/emergency_fund", a.plan.EmergencyFund, largest)
	for i, line := range a.plan.Budget {
		expect(pointer("budget", i, "share"), &line.Share, 1)
		expect(pointer("budget", i, "monthly_amount"), line.MonthlyAmount, largest)
	}
	for i, debt := range a.plan.Debts {
		expect(pointer("debts", i, "pay_now"), debt.PayNow, largest)
		expect(pointer("debts", i, "monthly_payment"), debt.MonthlyPayment, largest)
	}
	for i, goal := range a.plan.Goals {
		expect(pointer("goals", i, "target"), goal.Target, largest)
	}
}
