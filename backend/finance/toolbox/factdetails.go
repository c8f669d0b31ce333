package toolbox

import (
	"math"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
)

// detailOf gives, for each kind of fact that only adds to another, the sort of item that it adds to.
var detailOf = map[string]string{
	"hours_per_week": "income", "starts_at_age": "income", "starts_in_years": "income", "ends_in_years": "cost",
	"rate_percent": "debt", "payment": "debt", "payment_with_escrow": "debt", "escrow": "debt",
	"due_at_age": "goal", "due_in_years": "goal",
}

// sort says which sort of item a fact is, and is "" for a detail or a single fact.
func (f fact) sort() string {
	_, isIncome := incomeKinds[strings.TrimPrefix(f.Kind, "partner_")]
	switch {
	case isIncome:
		return "income"
	case expenseKinds[f.Kind] != "":
		return "cost"
	case debtKinds[f.Kind] != "":
		return "debt"
	case strings.HasPrefix(f.Kind, "goal_"):
		return "goal"
	}
	return ""
}

// detailsAfterItems moves a detail that was listed before its item, as in "$420 a month on a car loan", to
// stand after it. A detail is the next item's if they share a sentence, and the item before is in
// another sentence or has such a detail already.
func (b *profileBuilder) detailsAfterItems(facts []fact) (ordered []fact) {
	next, upcoming := make([]*fact, len(facts)), map[string]*fact{}
	for i := len(facts) - 1; i >= 0; i-- {
		next[i] = upcoming[detailOf[facts[i].Kind]]
		upcoming[facts[i].sort()] = &facts[i]
	}
	type item struct {
		quote string
		has   map[string]bool // by the kinds of its details
	}
	latest, waiting := map[string]item{}, map[string][]fact{}
	for i, f := range facts {
		if sort := detailOf[f.Kind]; sort != "" {
			before, exists := latest[sort]
			belongsBefore := exists && !before.has[f.Kind] && b.together(before.quote, f.Quote)
			if !belongsBefore && next[i] != nil && (!exists || b.together(next[i].Quote, f.Quote)) {
				waiting[sort] = append(waiting[sort], f)
				continue
			}
			if exists {
				before.has[f.Kind] = true
			}
		}
		ordered = append(ordered, f)
		if sort := f.sort(); sort != "" {
			latest[sort] = item{f.Quote, map[string]bool{}}
			for _, early := range waiting[sort] {
				ordered, latest[sort].has[early.Kind] = append(ordered, early), true
			}
			delete(waiting, sort)
		}
	}
	return ordered
}

// together reports whether the sentence of an item's quote holds a detail's too.
func (b *profileBuilder) together(item, detail string) bool {
	return evidence.Quoted(b.sentenceOf(item), detail)
}

// last gives a list's last item. For an empty list it gives one that nothing keeps, so a detail of nothing is dropped.
func last[T any](items []T) *T {
	if len(items) == 0 {
		return new(T)
	}
	return &items[len(items)-1]
}

func (b *profileBuilder) addDetail(f fact) {
	if b.Debts == nil && strings.HasPrefix(f.Kind, "payment") { // as in a budget that lists a "car payment" alone
		b.Debts = []finance.Debt{{Kind: "other"}}
	}
	income, expense, debt, goal := last(b.incomes), last(b.Expenses), last(b.Debts), last(b.Goals)
	switch f.Kind {
	case "hours_per_week":
		detail(&income.HoursPerWeek, f.Amount, &income.Quote, f)
	case "starts_at_age":
		detail(&income.AtAge, f.whole(), &income.Quote, f)
	case "starts_in_years":
		detail(&income.InYears, b.yearsUntil(f), &income.Quote, f)
	case "ends_in_years":
		detail(&expense.EndsInYears, b.yearsUntil(f), &expense.Quote, f)
	case "rate_percent":
		detail(&debt.RatePercent, f.Amount, &debt.Quote, f)
	case "payment", "payment_with_escrow":
		detail(&debt.MonthlyPayment, f.monthly(), &debt.Quote, f)
		debt.IncludesEscrow = debt.IncludesEscrow || f.Kind == "payment_with_escrow" && debt.Kind == "mortgage"
	case "escrow":
		// A profile's payment holds its escrow, so one that comes on top is added.
		onTop := !debt.IncludesEscrow && debt.MonthlyEscrow == nil && !evidence.Includes(b.sentenceOf(f.Quote))
		if onTop && debt.MonthlyPayment != nil && f.Amount != nil {
			debt.MonthlyPayment = new(min(*debt.MonthlyPayment+*f.monthly(), math.MaxFloat64))
		}
		detail(&debt.MonthlyEscrow, f.monthly(), &debt.Quote, f)
	case "due_at_age":
		detail(&goal.AtAge, f.whole(), &goal.Quote, f)
	case "due_in_years":
		detail(&goal.InYears, b.yearsUntil(f), &goal.Quote, f)
	}
}

// yearsUntil takes a number of years, or the year itself, since a model is not told today's date.
func (b *profileBuilder) yearsUntil(f fact) *float64 {
	if valueOr(f.Amount, 0) < float64(b.today.Year()) {
		return f.Amount
	}
	// In the present year, a thing is due at its end. In a later one, at its start.
	months := 12*(max(*f.Amount, float64(b.today.Year()+1))-float64(b.today.Year())) - float64(b.today.Month()-1)
	return new(math.Round(100*min(months/12, 1e9)) / 100)
}

// detail fills a field of a list's item, unless an earlier detail has.
func detail[T any](field **T, value *T, quote *string, f fact) {
	if *field == nil && value != nil {
		*field, *quote = value, finance.JoinQuotes(*quote, f.Quote)
	}
}
