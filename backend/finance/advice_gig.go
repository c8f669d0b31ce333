package finance

func (d *planDraft) adviseOnSelfEmploymentTax() {
	if !isTrue(d.Profile.SelfEmployed) || d.Retired {
		return
	}
	const title = "Set tax aside from every self-employed payment"
	const dates = "April 15, June 15, September 15 and January 15"
	switch {
	case d.Abroad:
		d.addAction(title, "Nobody withholds it for you. Ask your tax office what share to expect, and keep it in a "+
			"separate account.")
	case d.Tax == nil && d.IncomeKnown:
		d.addAction(title, "Nobody withholds income tax or the 15.3% self-employment tax for you, and the pay that you gave "+
			"is taken to be after both.",
			"If it is not, hold back about a quarter. Pay estimates by", dates+".")
	case d.Tax == nil || d.income.profit() == 0:
		d.addAction(title, "Nobody withholds income tax or the 15.3% self-employment tax for you.",
			"Until you know your profit, move a quarter of it to a separate account, and pay estimates by", dates+".",
			"Take-home pay here means what is left after that.")
	case d.Tax.Quarterly < 250:
		d.addAction("Keep a little aside for tax",
			"After credits, your self-employed work should add under $1,000 to your tax, so no quarterly payments are "+
				"likely to be due.",
			"Record your business costs, and file a return.")
	default:
		d.addAction("Set aside "+shareOf(4*d.Tax.Quarterly/d.income.profit())+" of self-employed profit for tax",
			"That is", d.about(d.Tax.Quarterly/3), "a month, and is already left out of the take-home pay here.",
			"Pay", d.Money(d.Tax.Quarterly), "in estimated tax", sayIf(d.Tax.State > 0, "(federal and state together)"),
			"by each of", dates+".",
			"The sum allows for", d.Money(d.Tax.SelfEmployment),
			"a year of self-employment tax, and for income tax after credits.",
			"Paying all of last year's tax (110% of it above $150,000 of income) also avoids a penalty.")
	}
}

func (d *planDraft) adviseOnUnevenIncome() {
	if !d.Gig {
		return
	}
	wage := "what a lean month brings in"
	if d.IncomeKnown && !d.cannotSave() {
		wage = d.Money(d.needs+d.wants+d.Minimums) + " a month for your bills"
	}
	d.addAction("Pay yourself a steady wage", "Have all income land in one account, and from it pay yourself", wage+".",
		"Good months then carry the slow ones. Save from what builds up, and pause saving, rather than borrow, "+
			"when work is thin.")
}

func (d *planDraft) adviseOnSoloPlan() {
	if d.contributes(AccountSolo) {
		return
	}
	if d.month.Put[AccountSolo] > 0 || d.Gig && d.Limits.SoloPlan > 0 && !d.cannotSave() {
		title := "Use a solo 401(k) or SEP IRA"
		if d.month.Put[AccountSolo] == 0 {
			title = "Later, open a solo 401(k) or SEP IRA"
		}
		d.addAction(title, "Either is a workplace plan of your own, and lowers your income tax.",
			sayIf(d.Limits.SoloPlan > 0, "At your profit a solo 401(k) takes up to %s in %d.",
				d.Money(d.Limits.SoloPlan), d.TaxYear),
			"A SEP IRA is simpler, but takes only about a fifth of profit.")
	}
}
