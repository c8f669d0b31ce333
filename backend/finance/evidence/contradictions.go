package evidence

import (
	"math"
	"slices"

	"turnout/backend/finance"
)

// slack is how far two amounts may differ by rounding alone.
const slack = 0.02

func alike(a, b float64) bool { return math.Abs(a-b) <= slack*max(a, b) }

// alwaysReject returns a check that rejects any value with this flaw.
func alwaysReject(why *flaw) func(float64) *flaw { return func(float64) *flaw { return why } }

func (c *checker) checkDebtsTerms(debt *finance.Debt) {
	if debt.MonthlyPayment == nil {
		return
	}
	payment := *debt.MonthlyPayment
	if debt.MonthlyEscrow != nil && *debt.MonthlyEscrow >= payment {
		checkNumber(c, aboutDebt(*debt, "the escrow of "), &debt.MonthlyEscrow, debt.Quote,
			alwaysReject(contradiction("but the whole payment is %s", formatAmount(payment))))
	}
	// A last payment, or one on a payday loan, can be a little more than the balance.
	if debt.Balance != nil && *debt.Balance > 0 && payment > 2**debt.Balance {
		why := alwaysReject(contradiction("but a payment of %s does not fit a balance of %s",
			formatAmount(payment), formatAmount(*debt.Balance)))
		checkNumber(c, aboutDebt(*debt, "the balance of "), &debt.Balance, debt.Quote, why)
		checkNumber(c, aboutDebt(*debt, "the payment on "), &debt.MonthlyPayment, debt.Quote, why)
	}
}

// checkTotalsAgainstParts sets aside a total that is less than its parts, and a part that repeats another.
func (c *checker) checkTotalsAgainstParts() {
	c.checkIncomesSaidTwice()
	c.checkPayAfterTax()
	c.checkSpendingTotal()
	c.removeItems()

	p, gross := &c.p, 0.0
	for _, income := range p.Incomes {
		if yearly, known := income.Yearly(); known && !income.AfterTax {
			gross += yearly
		}
	}
	c.atLeast(grossIncome, &p.AnnualGrossIncome, gross)
	if p.Children != nil && p.Dependents != nil && *p.Dependents < *p.Children {
		checkNumber(c, dependents, &p.Dependents, p.Quotes[dependents.field],
			alwaysReject(contradiction("but there are %d children", *p.Children)))
		delete(p.Quotes, dependents.field)
	}
	c.checkTakeHome()
}

func belowParts(total, parts float64) *flaw {
	if total < parts && !alike(total, parts) {
		return contradiction("but its parts come to %s", formatAmount(parts))
	}
	return nil
}

func (c *checker) atLeast(about subject, total **float64, parts float64) {
	if !checkNumber(c, about, total, c.p.Quotes[about.field],
		func(value float64) *flaw { return belowParts(value, parts) }) {
		delete(c.p.Quotes, about.field)
	}
}

// checkTakeHome handles take-home pay that is higher than gross pay. It sets aside the take-home pay, because a plan
// that assumes too little income does less harm.
func (c *checker) checkTakeHome() {
	p, whole := &c.p, c.p.Complete()
	if whole.AnnualGrossIncome == nil || whole.MonthlyTakeHome == nil {
		return
	}
	gross, net := *whole.AnnualGrossIncome, *whole.MonthlyTakeHome
	if 12*net <= gross || alike(12*net, gross) {
		return
	}
	c.reject(takeHome, &net, whole.Quotes[takeHome.field],
		contradiction("but the income before tax is %s a year", formatAmount(gross)))
	p.MonthlyTakeHome = nil
	delete(p.Quotes, takeHome.field)
	p.Incomes = slices.DeleteFunc(p.Incomes, func(income finance.Income) bool { return income.AfterTax })
}

// checkIncomesSaidTwice finds one pay in two units, as in "60k a year, so 5,000 a month".
func (c *checker) checkIncomesSaidTwice() {
	type source struct {
		earner, kind string
		afterTax     bool
	}
	first := map[source]finance.Income{}
	for i := range c.p.Incomes {
		income := &c.p.Incomes[i]
		yearly, known := income.Yearly()
		if !known {
			continue
		}
		from := source{income.Earner, income.Kind, income.AfterTax}
		earlier, seen := first[from]
		if !seen {
			first[from] = *income
			continue
		}
		// People often count two paychecks, or four weeks, as a month.
		same, _ := earlier.Yearly()
		restates := earlier.Per != income.Per && math.Abs(same-yearly) <= 0.09*max(same, yearly)
		if restates && !says(c.sentenceOf(income.Quote), furtherWords) {
			c.reject(aboutIncome(*income), income.Amount, income.Quote, contradiction("but that is the same pay said again"))
			c.remove(income)
		}
	}
}

// checkPayAfterTax finds pay that is more after tax than the same work pays before it.
func (c *checker) checkPayAfterTax() {
	gross := map[[2]string]float64{}
	for _, income := range c.p.Incomes {
		yearly, known := income.Yearly()
		if !known {
			yearly = math.Inf(1)
		}
		if !income.AfterTax {
			gross[[2]string{income.Earner, income.Kind}] += yearly
		}
	}
	for i := range c.p.Incomes {
		income := &c.p.Incomes[i]
		net, _ := income.Yearly()
		if before := gross[[2]string{income.Earner, income.Kind}]; income.AfterTax && before > 0 && net > before*(1+slack) {
			c.reject(aboutIncome(*income), income.Amount, income.Quote,
				contradiction("but that pay is %s a year before tax", formatAmount(before)))
			c.remove(income)
		}
	}
}

func (c *checker) checkSpendingTotal() {
	parts := 0.0
	for _, expense := range c.p.Expenses {
		if expense.Kind != "total" {
			parts += expense.Monthly()
		}
	}
	c.atLeast(spending, &c.p.MonthlySpending, parts)
	var first *finance.Expense
	for i := range c.p.Expenses {
		total := &c.p.Expenses[i]
		if total.Kind != "total" {
			continue
		}
		why := belowParts(total.Monthly(), parts)
		if why == nil && first != nil && !alike(first.Monthly(), total.Monthly()) {
			why = contradiction("but all spending is also given as %s a month", formatAmount(first.Monthly()))
		}
		if why != nil {
			c.reject(aboutExpense(*total), new(total.Amount), total.Quote, why)
			c.remove(total)
		} else if first == nil {
			first = total
		}
	}
}
