package reader

import (
	"slices"

	"turnout/backend/finance"
)

func (d *document) readExpenses() {
	var totals, parts []amount
	isLandlord := d.has(d.all(), "tenant", "tenants", "rental income", "rent out")
	// A list with no home or food in it may be of anything: debts, a trip, a shopping cart.
	isBudget := slices.ContainsFunc(d.amounts, func(a amount) bool {
		return a.role&(expense|repay) != 0 && (a.kind == "rent" || a.kind == "food" || a.kind == "mortgage")
	})
	for _, a := range d.withRole(expense) {
		a.kind, a.vague = d.costKind(a), a.says(unsure) // a range counts at its high end
		a.name = d.quote(a.at, a.at)
		if d.at(a.noun).clause == d.at(a.at).clause && a.kind != "other" {
			a.name = d.at(a.noun).word
		}
		isItem := isBudget && a.verb < 0 || d.at(a.noun).word == "bills"
		if a.per == "" && a.value < largestMonthlyCost && (a.kind != "other" || isItem) {
			// Budgets are usually monthly.
			a.per = "month"
		}
		switch {
		case timesAYear[a.per] == 0, a.says(gig), a.kind == "rent" && isLandlord:
		case a.kind == "total":
			a.name = ""
			totals = append(totals, a)
		default:
			parts = append(parts, a)
		}
	}
	parts, totals = d.distinct(parts), d.distinct(totals)
	if len(totals) == 1 && totals[0].size() >= 0.98*sumOf(parts) {
		parts = append(parts, totals[0])
	}
	for _, a := range slices.DeleteFunc(parts, func(a amount) bool { return a.vague }) {
		cost := finance.Expense{Kind: a.kind, Amount: a.value, Per: a.per, Quote: d.quoteOf(a)}
		for i := a.at + 1; i < d.sentenceOf(a.at).to && !d.at(i).is(sum); i++ {
			ends := d.has(d.near(i, 4, 0), "ends", "ending", "another") || d.at(i).kind == "more years"
			if ends && d.yearsAt(i) != nil {
				cost.EndsInYears, cost.Quote = d.yearsAt(i), d.quote(a.at, i)
			} else if a.kind == "total" && d.at(i).is(except|portion) {
				cost.Quote = d.quote(a.at, i) // it says whether debt payments are inside the total
			}
		}
		d.profile.Expenses = append(d.profile.Expenses, cost)
	}
}

func (d *document) costKind(a amount) string {
	n, c := d.at(a.noun), a.clause
	isNamed := a.noun >= 0 && d.sameSentence(a.noun, a.at)
	isWhole := isNamed && n.kind == "total" || a.noun < 0 && d.at(a.verb).kind == "total" && d.sameSentence(a.verb, a.at)
	// Spending "besides rent" or "plus rent" is everything else.
	apart := d.last(c.sentence, except)
	if d.has(span{a.at, min(a.at+3, c.sentence.to)}, "plus", "+") {
		apart = a.at + 2
	}
	leavesOut := apart >= 0 && d.hasTag(span{apart, min(apart+4, c.sentence.to)}, expense)
	switch {
	case isNamed && n.kind == "car":
		return "transport"
	case isNamed && n.is(expense) && !isWhole:
		return n.kind
	case d.has(c.span, "rest"), isWhole && leavesOut:
		return "everything_else"
	case c.listed && a.says(combined):
		return "total"
	case !isWhole, d.has(d.near(a.at, 0, 2), "on", "for", "at") && !d.has(c.span, "average"),
		isNamed && d.unknownWords(d.near(a.noun, 1, 0)) > 0: // "pet expenses"
		return "other"
	}
	return "total"
}

func (d *document) readHousing() {
	hasMortgage := slices.ContainsFunc(d.profile.Debts, func(owed finance.Debt) bool { return owed.Kind == "mortgage" })
	for i, t := range d.tokens {
		switch {
		case t.who == someoneElse || hasMortgage:
		case t.mood&^former == 0 && t.kind == "mortgage" && d.hasTag(d.near(i, 4, 4), repaid):
			setFact(d, &d.profile.Housing, "housing", "owns_outright", i)
		case t.mood == 0 && t.is(housing):
			setFact(d, &d.profile.Housing, "housing", t.kind, i)
		case t.mood == 0 && t.word == "rent" && d.at(i-1).is(writer):
			setFact(d, &d.profile.Housing, "housing", "rents", i)
		}
	}
}
