package reader

import "turnout/backend/finance"

func (d *document) readExpenses(amounts []amount) {
	for _, a := range d.distinct(amounts, expense) {
		per := a.per
		switch {
		case per != "":
		case a.value < 10000 && a.kind != "other":
			per = "month" // as budgets are written
		case a.kind == "total" && a.value >= 20000:
			per = "year"
		}
		if !a.vague && (per == "week" || per == "month" || per == "year") && d.clauseOf(a.at).tags&gig == 0 {
			d.profile.Expenses = append(d.profile.Expenses, finance.Expense{Kind: a.kind, Amount: a.value, Per: per, Quote: d.quote(a.at, a.cue)})
		}
	}
}

func (d *document) readHousing() {
	p := &d.profile
	for _, owed := range p.Debts {
		if owed.Kind == "mortgage" {
			p.Housing, p.Quotes["housing"] = new("mortgage"), owed.Quote
		}
	}
	for i := range d.tokens {
		t := d.at(i)
		switch {
		case t.mood&^former != 0 || t.who == someoneElse:
		case t.is(asset|debt) && t.kind == "mortgage" && d.tagsIn(d.near(i, 3, 3))&repaid != 0:
			state(d, &p.Housing, "housing", "owns_outright", i)
		case t.mood != 0:
		case t.is(housing):
			state(d, &p.Housing, "housing", t.kind, i)
		case t.kind == "rent" && d.clauseOf(i).tags&(earn|income) == 0 && d.at(i+1).word != "out":
			state(d, &p.Housing, "housing", "rents", i)
		}
	}
}
