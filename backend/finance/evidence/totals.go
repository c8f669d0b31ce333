package evidence

import (
	"slices"

	"turnout/backend/finance"
)

// total is an amount that stands alone in the profile.
type total struct {
	subject
	per   string
	value **float64
}

var (
	grossIncome = subject{
		"annual_gross_income", "the yearly income", "What is your household's yearly income before tax?",
	}
	takeHome = subject{
		"monthly_take_home", "the monthly take-home pay", "What does your household take home in a month?",
	}
	spending = subject{"monthly_spending", "the monthly spending", "What do you spend in a usual month, all told?"}
)

func totalsOf(p *finance.Profile) []total {
	return []total{
		{grossIncome, "year", &p.AnnualGrossIncome},
		{takeHome, "month", &p.MonthlyTakeHome},
		{spending, "month", &p.MonthlySpending},
		{subject{"cash_savings", "the cash savings", "How much do you have in checking and savings?"}, "", &p.CashSavings},
		{
			subject{"retirement_savings", "the retirement savings", "How much do you have in retirement accounts?"}, "",
			&p.RetirementSavings,
		},
		{
			subject{"other_investments", "the other investments", "How much do you have in other investments?"}, "",
			&p.OtherInvestments,
		},
		{
			subject{
				"monthly_retirement_spending", "the monthly spending in retirement",
				"What would you like to spend in retirement?",
			},
			"month", &p.RetirementSpending,
		},
	}
}

func (c *checker) checkTotals() {
	for _, t := range totalsOf(&c.p) {
		checkField(c, t.subject, t.value, func(q quoted) func(float64) *flaw { return c.total(q, t.per) })
	}
}

// Account is one of the balances that a field of the profile is the sum of.
type Account struct {
	Field  string // such as cash_savings
	Amount *float64
	Quote  string
}

func totalOf(p *finance.Profile, field string) total {
	totals := totalsOf(p)
	return totals[slices.IndexFunc(totals, func(t total) bool { return t.field == field })]
}

func (c *checker) checkAccounts() {
	for i := range c.accounts {
		account := &c.accounts[i]
		c.item(totalOf(&c.p, account.Field).subject, account, &account.Quote, &account.Amount, "")
	}
}

// addUpAccounts leaves a sum unknown if the size of one of its accounts is.
func (c *checker) addUpAccounts() {
	accounts := remaining(c, c.accounts)
	for _, account := range accounts {
		unsized := func(other Account) bool { return other.Field == account.Field && other.Amount == nil }
		if slices.ContainsFunc(accounts, unsized) {
			continue
		}
		sum := totalOf(&c.p, account.Field).value
		if *sum == nil {
			*sum = new(0.0)
		}
		*sum = new(**sum + *account.Amount)
		c.p.Quotes[account.Field] = finance.JoinQuotes(c.p.Quotes[account.Field], account.Quote)
	}
}
