package evidence

import (
	"slices"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

// claim is one fact's use of an amount.
type claim struct {
	subject
	family string // facts of one family are the same sort of money, such as costs and payments
	value  float64
	quote  string
	item   any // a pointer to the list item that is removed if the amount is rejected; may be nil
	amount **float64
}

// claimsOf lists what a profile says that the household has, earns, owes and pays.
// Goals and contributions are left out: they may well repeat another fact's amount.
func claimsOf(p *finance.Profile) (claims []claim) {
	add := func(about subject, family string, amount **float64, quote string, item any) {
		if *amount != nil {
			claims = append(claims, claim{about, family, **amount, quote, item, amount})
		}
	}
	for i := range p.Incomes {
		income := &p.Incomes[i]
		add(aboutIncome(*income), "income", &income.Amount, income.Quote, income)
	}
	for i := range p.Debts {
		debt := &p.Debts[i]
		add(aboutDebt(*debt, "the balance of "), "debt", &debt.Balance, debt.Quote, debt)
		add(aboutDebt(*debt, "the payment on "), "cost", &debt.MonthlyPayment, debt.Quote, nil)
	}
	for i := range p.Expenses {
		expense := &p.Expenses[i]
		add(aboutExpense(*expense), "cost", new(new(expense.Amount)), expense.Quote, expense)
	}
	families := map[subject]string{grossIncome: "income", takeHome: "income", spending: "cost"}
	for _, t := range totalsOf(p) {
		if family, shared := families[t.subject]; shared {
			add(t.subject, family, t.value, p.Quotes[t.field], nil)
		} else if t.per == "" {
			add(t.subject, "savings", t.value, p.Quotes[t.field], nil)
		}
	}
	return claims
}

// claims lists the claims of the profile and its accounts that have not been rejected.
func (c *checker) claims() []claim {
	claims := claimsOf(&c.p)
	for i := range c.accounts {
		if account := &c.accounts[i]; account.Amount != nil {
			about := totalOf(&c.p, account.Field).subject
			claims = append(claims, claim{about, "savings", *account.Amount, account.Quote, account, &account.Amount})
		}
	}
	return slices.DeleteFunc(claims, func(claimed claim) bool { return c.removed[claimed.item] || claimed.value == 0 })
}

// checkClaims makes sure that an amount is not used for more facts than the text states it for, or for the wrong
// sort of fact.
func (c *checker) checkClaims() {
	var values []float64
	byValue := map[float64][]claim{}
	for _, claimed := range c.claims() {
		if byValue[claimed.value] == nil {
			values = append(values, claimed.value)
		}
		byValue[claimed.value] = append(byValue[claimed.value], claimed)
	}
	for _, value := range values {
		claims, stated := byValue[value], len(c.byValue[value])
		shared := func(claimed claim) bool { return MayRepeat(claimed.quote) }
		if stated > 0 && len(claims) > stated && !slices.ContainsFunc(claims, shared) {
			c.keepFirstClaims(claims, stated)
		} else if stated == 1 && len(claims) == 1 {
			c.checkSort(claims[0])
		}
	}
}

// keepFirstClaims keeps as many claims to an amount as the text has room for. If the claims disagree on what sort of
// money it is, it keeps only those that the built-in reader agrees with.
func (c *checker) keepFirstClaims(claims []claim, room int) {
	disputed := slices.ContainsFunc(claims, func(other claim) bool { return other.family != claims[0].family })
	var read []claim
	if disputed {
		read = claimsOf(c.builtInReading())
	}
	for _, claimed := range claims {
		agrees := func(other claim) bool { return other.family == claimed.family && other.value == claimed.value }
		if room > 0 && (!disputed || slices.ContainsFunc(read, agrees)) {
			room--
			continue
		}
		c.drop(claimed, contradiction("but it gave the same amount for another fact"))
	}
}

// checkSort checks what sort of money an amount is when its quote holds several amounts. The quote then proves
// little, so the built-in reader gives a second opinion.
func (c *checker) checkSort(claimed claim) {
	crowded := false
	for piece := range strings.SplitSeq(claimed.quote, "…") {
		q := c.lookUp(piece)
		others := func(n reader.Number) bool { return n.Money && n.Value != claimed.value }
		crowded = crowded || c.holds(q.numbers, claimed.value) && slices.ContainsFunc(q.numbers, others)
	}
	if !crowded {
		return
	}
	for _, read := range claimsOf(c.builtInReading()) {
		if read.value == claimed.value && read.family != claimed.family {
			c.drop(claimed, contradiction("but the persona gives that as %s", read.name))
			return
		}
	}
}

func (c *checker) drop(claimed claim, why *flaw) {
	c.reject(claimed.subject, &claimed.value, claimed.quote, why)
	*claimed.amount = nil
	if claimed.item != nil {
		c.remove(claimed.item)
	} else {
		delete(c.p.Quotes, claimed.field)
	}
}
