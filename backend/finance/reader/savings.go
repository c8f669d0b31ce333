package reader

import "turnout/backend/finance"

func (d *document) readSavings() {
	p := &d.profile
	for i, a := range d.amounts {
		if a.role&accounts == 0 {
			continue
		}
		// A single figure for retirement and taxable accounts counts as retirement savings, which is the cautious
		// reading.
		kinds := d.accountsSpanned(a)
		d.amounts[i].name = a.kind
		d.amounts[i].vague = a.vague || kinds != a.role && kinds&cash != 0
		if kinds == nestEgg|invested {
			d.amounts[i].role = nestEgg
		}
	}
	d.readBalance(cash, &p.CashSavings, "cash_savings")
	d.readBalance(nestEgg, &p.RetirementSavings, "retirement_savings")
	d.readBalance(invested, &p.OtherInvestments, "other_investments")
}

// accountsSpanned reads the kinds of account in "90k across savings and stocks".
func (d *document) accountsSpanned(a amount) tag {
	kinds := a.role
	for _, c := range d.clauses[d.at(a.at).clause+1:] {
		goesOn := d.hasTag(c.span, portion) || !d.hasTag(c.span, sum|negation|present|writer|verbs|wish|another)
		if !goesOn || !d.sameSentence(c.from, a.at) {
			break
		}
		kinds |= d.tagsIn(c.span) & accounts
	}
	return kinds
}

func (d *document) readBalance(role tag, fact **float64, name string) {
	parts, quote := d.withRiskyPartsUnknown(d.distinct(d.withRole(role))), ""
	for _, a := range parts {
		if a.vague {
			return
		}
		quote = finance.JoinQuotes(quote, d.quoteOf(a))
	}
	if d.possibleMissedPart(role, role, parts) >= 0 {
		return
	}
	if len(parts) > 0 {
		*fact, d.profile.Quotes[name] = new(sumOf(parts)), quote
	}
	for i, t := range d.tokens {
		isWhole := t.kind == "" || t.word == "savings"
		if t.is(role) && isWhole && d.denies(i) && !d.hasTag(d.near(i, 0, 3), (nestEgg|ignored|purpose)&^role) {
			setFact(d, fact, name, 0, i)
		}
	}
}
