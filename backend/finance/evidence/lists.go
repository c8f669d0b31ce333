package evidence

import (
	"cmp"
	"slices"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

func spaced(kind string) string { return strings.ReplaceAll(kind, "_", " ") }

// item checks a list item's quote and its main amount, and reports whether the item stays. If the quote is real but
// the amount is not, the item stays with an unknown amount.
func (c *checker) item(about subject, address any, quote *string, amount **float64, per string) (quoted, bool) {
	q := c.lookUp(*quote)
	stated := *amount != nil
	stands := checkNumber(c, about, amount, q.words, c.amount(q, per))
	if q.found || stated && stands {
		*quote = c.ownWords(q)
		return c.lookUp(*quote), true
	}
	if !stated {
		c.reject(about, nil, q.words, falseQuote)
	}
	c.remove(address)
	return q, false
}

func aboutIncome(income finance.Income) subject {
	return subject{
		"incomes", "an income (" + spaced(income.Kind) + ")",
		"What does each of you earn, and is that before or after tax?",
	}
}

func (c *checker) checkIncomes() {
	for i := range c.p.Incomes {
		income := &c.p.Incomes[i]
		c.checkIncome(aboutIncome(*income), income, income)
	}
	for i := range c.p.LaterIncomes {
		later := &c.p.LaterIncomes[i]
		about := subject{
			"later_incomes", "a later income (" + spaced(later.Kind) + ")",
			"Will a pension or other income start later, and when?",
		}
		if q, stays := c.checkIncome(about, later, &later.Income); stays {
			c.checkTime(about, q, &later.AtAge, &later.InYears)
		}
	}
}

func (c *checker) checkIncome(about subject, address any, income *finance.Income) (quoted, bool) {
	q, stays := c.item(about, address, &income.Quote, &income.Amount, income.Per)
	if !stays {
		return q, false
	}
	c.checkSource(about, income)
	about.name = "the hours a week of " + about.name
	about.question = "How many hours a week do you work?"
	checkNumber(c, about, &income.HoursPerWeek, q.words, func(hours float64) *flaw {
		if hours == 40 && says(c.text, []string{"full time", "fulltime", "ft "}) {
			return nil
		}
		return c.within(0, 168)(hours)
	})
	return q, true
}

// checkSource corrects an income's earner or kind if the text does not support it, since both change the tax. The
// amount stays.
func (c *checker) checkSource(about subject, income *finance.Income) {
	const question = "Are you self-employed, or does an employer pay you?"
	if income.Earner == "partner" {
		if why := c.namesPartner(); why != nil {
			c.reject(subject{about.field, "a partner as the earner of an income", "Do you have a partner who earns?"},
				nil, income.Quote, why)
			income.Earner = "self"
		}
	}
	switch {
	case income.Kind == "self_employment" && c.namesOwnWork() != nil:
		c.reject(subject{about.field, "self-employment as the source of an income", question}, nil,
			income.Quote, c.namesOwnWork())
		income.Kind = "wages"
	case income.Kind == "wages" && c.quotesOnlyGigWork(income.Quote):
		c.reject(subject{about.field, "an employer as the source of an income", question}, nil, income.Quote,
			contradiction("but its quote speaks of freelance or gig work"))
		income.Kind = "self_employment"
	}
}

// quotesOnlyGigWork reports whether the built-in reader finds gig work and no employer, in a quote and in
// the whole persona.
func (c *checker) quotesOnlyGigWork(quote string) bool {
	onlyGig := func(read *finance.Profile) bool {
		return read.GigWorker != nil && *read.GigWorker && (read.Employee == nil || !*read.Employee)
	}
	return says(quote, ownWorkWords) && onlyGig(c.builtInReading()) && onlyGig(new(reader.Read(quote)))
}

// checkTime checks when something starts or is due. Years often follow from a date or a season, so they need no number.
func (c *checker) checkTime(about subject, q quoted, atAge **int, inYears **float64) {
	of := about.name
	about.name = "the age for " + of
	checkNumber(c, about, atAge, q.words, c.within(0, 120))
	about.name = "the years until " + of
	checkNumber(c, about, inYears, q.words, c.years(q))
}

func (c *checker) years(q quoted) func(float64) *flaw {
	return func(years float64) *flaw {
		switch {
		case years < 0 || years > 100:
			return outOfRange
		case c.byValue[years] != nil:
			return nil
		}
		return c.speaksOf(q, timeWords)
	}
}

func aboutExpense(expense finance.Expense) subject {
	question := spending.question
	if !slices.Contains([]string{"total", "everything_else", "other"}, expense.Kind) {
		question = "What do you spend on " + expense.Kind + " in a month?"
	}
	return subject{"expenses", "a cost (" + spaced(expense.Kind) + ")", question}
}

func (c *checker) checkExpenses() {
	for i := range c.p.Expenses {
		expense := &c.p.Expenses[i]
		about, amount := aboutExpense(*expense), new(expense.Amount)
		q, _ := c.item(about, expense, &expense.Quote, &amount, expense.Per)
		if amount == nil {
			c.remove(expense)
			continue
		}
		about.name = "the years until the end of " + about.name
		about.question = "Will any of your costs end, and when?"
		checkNumber(c, about, &expense.EndsInYears, q.words, c.years(q))
	}
}

func (c *checker) checkContributions() {
	for i := range c.p.Contributions {
		paid := &c.p.Contributions[i]
		about := subject{
			"contributions", "a contribution (" + spaced(paid.Account) + ")",
			"What do you put away already, and into which accounts?",
		}
		q, stays := c.item(about, paid, &paid.Quote, &paid.Amount, paid.Per)
		if stays {
			checkNumber(c, about, &paid.PercentOfPay, q.words, c.percent(q, 100))
		}
		if paid.Amount == nil && paid.PercentOfPay == nil && !paid.AtLimit {
			c.remove(paid)
		}
	}
}

func debtName(debt finance.Debt) string {
	names := map[string]string{
		"credit_card": "credit card", "mortgage": "mortgage", "medical": "medical debt", "tax": "tax debt", "other": "debt",
	}
	return cmp.Or(names[cmp.Or(debt.Kind, "other")], spaced(debt.Kind)+" loan")
}

func aboutDebt(debt finance.Debt, what string) subject {
	name := debtName(debt)
	return subject{
		"debts", what + "a " + name, "Do you have a " + name + ", and what are its balance, rate and monthly payment?",
	}
}

func (c *checker) checkDebts() {
	p := &c.p
	saysNone := func(q quoted) *flaw { return c.speaksOf(q, noneWords) }
	if p.Debts != nil && len(p.Debts) == 0 &&
		!c.checkFact(subject{"debts", "no debts", "Do you owe anything, on cards or loans?"}, saysNone) {
		p.Debts = nil
	}
	for i := range p.Debts {
		c.checkDebt(&p.Debts[i])
	}
}

func (c *checker) checkDebt(debt *finance.Debt) {
	counted := len(c.setAside)
	q := c.lookUp(debt.Quote)
	checkNumber(c, aboutDebt(*debt, "the balance of "), &debt.Balance, q.words, c.amount(q, ""))
	payment := c.amount(q, "month")
	if q.found || debt.Balance != nil {
		payment = c.detail(q, "month")
	}
	checkNumber(c, aboutDebt(*debt, "the payment on "), &debt.MonthlyPayment, q.words, payment)
	checkNumber(c, aboutDebt(*debt, "the escrow of "), &debt.MonthlyEscrow, q.words, payment)
	checkNumber(c, aboutDebt(*debt, "the rate of "), &debt.RatePercent, q.words, c.percent(q, 1000))
	if debt.Balance != nil || debt.MonthlyPayment != nil {
		debt.Quote = c.ownWords(q)
		c.checkDebtsTerms(debt)
		return
	}
	why := c.speaksOf(q, debtWords)
	if slices.Contains([]string{"no debt", "no debts", "debt free", "debt-free"},
		strings.ToLower(strings.Trim(q.words, " .!"))) {
		why = irrelevantQuote
	}
	if why != nil {
		if len(c.setAside) == counted {
			c.reject(aboutDebt(*debt, ""), nil, q.words, why)
		}
		c.remove(debt)
	}
}

func (c *checker) checkGoals() {
	for i := range c.p.Goals {
		goal := &c.p.Goals[i]
		about := subject{
			"goals", "a goal (" + spaced(goal.Kind) + ")", "What are you saving for, how much will it take, and by when?",
		}
		if goal.Kind == "retire" && c.retiring(c.lookUp(goal.Quote)) == irrelevantQuote {
			c.reject(about, nil, goal.Quote, irrelevantQuote)
			c.remove(goal)
			continue
		}
		// A goal's quote seldom repeats the balance of the debt that it is to clear, so a matching balance is enough.
		amount := &goal.Amount
		if goal.Kind == "pay_off_debt" && goal.Amount != nil && c.isOwed(*goal.Amount) {
			amount = new(*float64)
		}
		if q, stays := c.item(about, goal, &goal.Quote, amount, ""); stays {
			c.checkTime(about, q, &goal.AtAge, &goal.InYears)
		}
		if goal.Debt != nil && (*goal.Debt < 0 || *goal.Debt >= len(c.p.Debts)) {
			goal.Debt = nil
		}
	}
}

// isOwed reports whether an amount is the balance of one debt, or of all.
func (c *checker) isOwed(amount float64) bool {
	all := 0.0
	for _, debt := range c.p.Debts {
		if debt.Balance == nil {
			continue
		}
		if *debt.Balance == amount {
			return true
		}
		all += *debt.Balance
	}
	return all == amount
}
