package finance

import "regexp"

var arrearsWords = regexp.MustCompile(`(?i)\b(past[ -]due|overdue|collections?|collectors?|default(ed)?|delinquent|` +
	`charged?[ -]off|behind on|ignor(ed|ing))\b`)

func (h *Household) overdue(debt int) bool {
	return arrearsWords.MatchString(h.Profile.Debts[debt].Quote)
}

// adviseOnArrears gives advice on the first overdue debt only, because the advice is the same for all of them.
func (d *planDraft) adviseOnArrears() {
	for _, i := range d.byRate {
		if !d.overdue(i) {
			continue
		}
		d.addAction("Get terms in writing for your overdue "+d.Loans[i].Name,
			"Ask who holds it and what is owed, and for a payment that you can keep up.",
			"Before you pay a collector, get proof of the debt and any settlement in writing; paying on a very old "+
				"debt can revive it.",
			"A nonprofit credit counselor can do this with you.")
		return
	}
}

func (d *planDraft) rateOf(i int) string {
	if d.Profile.Debts[i].RatePercent == nil {
		return "a likely " + percent(d.Loans[i].RatePercent)
	}
	return percent(d.Loans[i].RatePercent)
}

// adviseOnDebts adds an action for each loan in a range of rates, starting with the highest rate.
func (d *planDraft) adviseOnDebts(tier func(Loan) bool) {
	for _, i := range d.loansWhere(tier) {
		loan := d.Loans[i]
		switch {
		case d.cannotSave() && !loan.atLeast(costlyPercent):
			d.adviseRegularPayment(i)
		case d.cannotSave():
			d.addAction("Ask for easier terms on your "+loan.Name, "At", d.rateOf(i), "it grows quickly.",
				"Ask the lender for a lower rate or a pause, and add nothing new to it.", d.debtTip(loan))
		case !d.IncomeKnown || !loan.Sized:
			extra := d.month.Paid[i]
			d.addAction("Pay down your "+loan.Name, "At", d.rateOf(i)+", paying it off is a sure return.",
				sayIf(extra > 0 && (!d.IncomeKnown || loan.Minimum > 0), "Send it %s until it is gone.", d.perMonth(extra)),
				sayIf(extra > 0 && d.IncomeKnown && loan.Minimum == 0, "Send it %s beyond the minimum until it is gone.",
					d.perMonth(extra)),
				sayIf(extra == 0, "Pay the minimum, and add to it once the steps above are done."), d.debtTip(loan))
		case d.payNow[i] == loan.Balance:
			d.addAction("Pay off your "+loan.Name+" now", "Use", d.Money(loan.Balance), "of your cash. At",
				d.rateOf(i), "it costs",
				d.about(12*loan.interest(loan.Balance)), "a year, more than savings earn, and you keep enough for a surprise.")
		default:
			d.adviseOnPayoff(i)
		}
	}
}

func (d *planDraft) adviseOnModerateDebts(place int) {
	if place == d.moderatePlace {
		d.adviseOnDebts(Loan.moderate)
	}
}

func (d *planDraft) adviseOnPayoff(i int) {
	loan, paid, payoff := d.Loans[i], d.month.Paid[i], d.projection.Payoff[i]
	extra := paid > loan.FirstMinimum(d.payNow[i])
	d.addAction("Clear your "+loan.Name+d.sayDate(" by %s", payoff),
		"You owe", d.Money(loan.Balance), "at", d.rateOf(i)+".",
		sayIf(d.payNow[i] > 0, "Pay %s from your cash now.", d.Money(d.payNow[i])),
		sayIf(extra && payoff > 1, "Send it %s, and more as other steps finish.", d.perMonth(paid)),
		sayIf(payoff == 1, "A payment of %s this month finishes it.", d.Money(paid)),
		sayIf(!extra && payoff > 1, "Pay %s for now, and everything spare once the steps above are done.",
			d.perMonth(paid)),
		sayIf(payoff == Never,
			"At this pace it is never paid off, so ask a nonprofit credit counselor about a repayment plan."),
		d.debtTip(loan))
}

func (d *planDraft) debtTip(loan Loan) string {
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

// adviseOnCheapDebts covers the loans that get only their regular payment: the rate is low, and no goal asks to
// clear them early.
func (d *planDraft) adviseOnCheapDebts() {
	hurried := make([]bool, len(d.Loans))
	for _, target := range d.Targets {
		for _, i := range target.Loans {
			hurried[i] = true
		}
	}
	for _, i := range d.loansWhere(func(l Loan) bool { return !l.atLeast(moderatePercent) }) {
		if !hurried[i] || d.cannotSave() {
			d.adviseRegularPayment(i)
		}
	}
}

func (d *planDraft) adviseRegularPayment(i int) {
	loan := d.Loans[i]
	d.addAction("Keep up the regular payment on your "+loan.Name,
		sayIf(d.IncomeKnown && loan.Minimum > 0, "Pay %s.", d.perMonth(loan.Minimum)),
		d.sayDate("That clears it by %s.", d.projection.Payoff[i]),
		sayIf(d.IncomeKnown && loan.Sized && d.projection.Payoff[i] == Never && !d.cannotSave(),
			"That never clears it, so ask the lender what payment would."),
		sayIf(d.cannotSave(), "If you cannot, ask for a pause before you miss one."),
		sayIf(!d.cannotSave() && loan.RatePercent < moderatePercent,
			"At %s, spare money does more good in the steps above.",
			d.rateOf(i)),
		sayIf(!d.cannotSave() && loan.RatePercent >= moderatePercent,
			"At %s, extra payments are a fair use of what the steps above leave, as is refinancing if rates fall.",
			d.rateOf(i)),
		d.debtTip(loan))
}
