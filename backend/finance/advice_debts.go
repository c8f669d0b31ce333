package finance

import "regexp"

var arrearsWords = regexp.MustCompile(`(?i)\b(past[ -]due|overdue|collections?|collectors?|default(ed)?|delinquent|` +
	`charged?[ -]off|behind on|ignor(ed|ing))\b`)

func (h *Household) overdue(debt int) bool {
	return arrearsWords.MatchString(h.Profile.Debts[debt].Quote)
}

// adviseOnArrears covers the first debt that is said to be overdue, since the same holds for any other.
func (d *draft) adviseOnArrears() {
	for _, i := range d.byRate {
		if !d.overdue(i) {
			continue
		}
		d.act("Get terms in writing for your overdue "+d.Loans[i].Name,
			"Ask who holds it and what is owed, and for a payment that you can keep up.",
			"Before you pay a collector, get proof of the debt and any settlement in writing; paying on a very old "+
				"debt can revive it.",
			"A nonprofit credit counselor can do this with you.")
		return
	}
}

func (d *draft) rateOf(i int) string {
	if d.Profile.Debts[i].RatePercent == nil {
		return "a likely " + percent(d.Loans[i].RatePercent)
	}
	return percent(d.Loans[i].RatePercent)
}

// adviseOnDebts gives each loan of a tier its action, the dearest first.
func (d *draft) adviseOnDebts(tier func(Loan) bool) {
	for _, i := range d.loansWhere(tier) {
		loan := d.Loans[i]
		switch {
		case d.stretched() && !loan.atLeast(costlyPercent):
			d.adviseRegularPayment(i)
		case d.stretched():
			d.act("Ask for easier terms on your "+loan.Name, "At", d.rateOf(i), "it grows quickly.",
				"Ask the lender for a lower rate or a pause, and add nothing new to it.", d.debtTip(loan))
		case !d.IncomeKnown || !loan.Sized:
			extra := d.month.Paid[i]
			d.act("Pay down your "+loan.Name, "At", d.rateOf(i)+", paying it off is a sure return.",
				say(extra > 0 && (!d.IncomeKnown || loan.Minimum > 0), "Send it %s until it is gone.", d.portion(extra)),
				say(extra > 0 && d.IncomeKnown && loan.Minimum == 0, "Send it %s beyond the minimum until it is gone.",
					d.portion(extra)),
				say(extra == 0, "Pay the minimum, and add to it once the steps above are done."), d.debtTip(loan))
		case d.payNow[i] == loan.Balance:
			d.act("Pay off your "+loan.Name+" now", "Use", d.Money(loan.Balance), "of your cash. At", d.rateOf(i), "it costs",
				d.about(12*loan.interest(loan.Balance)), "a year, more than savings earn, and you keep enough for a surprise.")
		default:
			d.adviseOnPayoff(i)
		}
	}
}

func (d *draft) adviseOnMiddlingDebts(place int) {
	if place == d.middlingPlace {
		d.adviseOnDebts(Loan.middling)
	}
}

func (d *draft) adviseOnPayoff(i int) {
	loan, paid, payoff := d.Loans[i], d.month.Paid[i], d.ahead.Payoff[i]
	extra := paid > loan.firstMinimum(d.payNow[i])
	d.act("Clear your "+loan.Name+d.by(" by %s", payoff),
		"You owe", d.Money(loan.Balance), "at", d.rateOf(i)+".",
		say(d.payNow[i] > 0, "Pay %s from your cash now.", d.Money(d.payNow[i])),
		say(extra && payoff > 1, "Send it %s, and more as other steps finish.", d.portion(paid)),
		say(payoff == 1, "A payment of %s this month finishes it.", d.Money(paid)),
		say(!extra && payoff > 1, "Pay %s for now, and everything spare once the steps above are done.", d.portion(paid)),
		say(payoff == Never, "At this pace it is never paid off, so ask a nonprofit credit counselor about a repayment plan."),
		d.debtTip(loan))
}

func (d *draft) debtTip(loan Loan) string {
	switch {
	case loan.Kind == "payday":
		return "Do not roll it over: ask for an extended payment plan, or replace it with a credit union's small loan."
	case loan.Kind == "credit_card" && loan.RatePercent < costlyPercent:
		return "If its rate is a promotion, clear it before that ends."
	case loan.Kind == "medical":
		return "Ask the provider for financial assistance and an interest-free plan, and keep it off a card."
	case d.Abroad:
		return ""
	case loan.Kind == "student":
		return "If it is federal, check income-driven repayment and public service forgiveness before paying extra."
	case loan.Kind == "tax":
		return "An IRS installment agreement keeps it out of collection."
	}
	return ""
}

// adviseOnCheapDebts covers the loans that neither their rate nor a goal speeds up.
func (d *draft) adviseOnCheapDebts() {
	hurried := make([]bool, len(d.Loans))
	for _, target := range d.Targets {
		for _, i := range target.Loans {
			hurried[i] = true
		}
	}
	for _, i := range d.loansWhere(func(l Loan) bool { return !l.atLeast(middlingPercent) }) {
		if !hurried[i] || d.stretched() {
			d.adviseRegularPayment(i)
		}
	}
}

func (d *draft) adviseRegularPayment(i int) {
	loan := d.Loans[i]
	d.act("Keep up the regular payment on your "+loan.Name,
		say(d.IncomeKnown && loan.Minimum > 0, "Pay %s.", d.portion(loan.Minimum)),
		d.by("That clears it by %s.", d.ahead.Payoff[i]),
		say(d.IncomeKnown && loan.Sized && d.ahead.Payoff[i] == Never && !d.stretched(),
			"That never clears it, so ask the lender what payment would."),
		say(d.stretched(), "If you cannot, ask for a pause before you miss one."),
		say(!d.stretched() && loan.RatePercent < middlingPercent, "At %s, spare money does more good in the steps above.",
			d.rateOf(i)),
		say(!d.stretched() && loan.RatePercent >= middlingPercent,
			"At %s, extra payments are a fair use of what the steps above leave, as is refinancing if rates fall.",
			d.rateOf(i)),
		d.debtTip(loan))
}
