package toolbox

import (
	"math"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
)

// A detail is a fact that only adds to an item, as a rate adds to a debt. detailOf maps each kind of detail to the
// group of items that it belongs to.
var detailOf = map[string]string{
	"hours_per_week": "income", "starts_at_age": "income", "starts_in_years": "income", "ends_in_years": "cost",
	"rate_percent": "debt", "payment": "debt", "payment_with_escrow": "debt", "escrow": "debt",
	"due_at_age": "goal", "due_in_years": "goal",
}

// group returns the group of items that a fact belongs to, or "" if the fact is a detail or stands alone.
func (f fact) group() string {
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
// stand after it. A detail belongs to the next item if the two share a sentence, and if the item before it
// is in another sentence or already has a detail of that kind.
func (b *profileBuilder) detailsAfterItems(facts []fact) (ordered []fact) {
	next, upcoming := make([]*fact, len(facts)), map[string]*fact{}
	for i := len(facts) - 1; i >= 0; i-- {
		next[i] = upcoming[detailOf[facts[i].Kind]]
		upcoming[facts[i].group()] = &facts[i]
	}
	type item struct {
		quote string
		has   map[string]bool // by the kinds of its details
	}
	latest, waiting := map[string]item{}, map[string][]fact{}
	for i, f := range facts {
		if group := detailOf[f.Kind]; group != "" {
			before, exists := latest[group]
			belongsBefore := exists && !before.has[f.Kind] && b.inSameSentence(before.quote, f.Quote)
			if !belongsBefore && next[i] != nil && (!exists || b.inSameSentence(next[i].Quote, f.Quote)) {
				waiting[group] = append(waiting[group], f)
				continue
			}
			if exists {
				before.has[f.Kind] = true
			}
		}
		ordered = append(ordered, f)
		if group := f.group(); group != "" {
			latest[group] = item{f.Quote, map[string]bool{}}
			for _, early := range waiting[group] {
				ordered = append(ordered, early)
				latest[group].has[early.Kind] = true
			}
			delete(waiting, group)
		}
	}
	return ordered
}

// inSameSentence reports whether a detail's quote stands in the same sentence as an item's quote.
func (b *profileBuilder) inSameSentence(item, detail string) bool {
	return evidence.Quoted(b.sentenceOf(item), detail)
}

// last returns a list's last item. For an empty list it returns a throwaway item, so a detail with no item is dropped.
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
		setDetail(&income.HoursPerWeek, f.Amount, &income.Quote, f)
	case "starts_at_age":
		setDetail(&income.AtAge, f.wholeNumber(), &income.Quote, f)
	case "starts_in_years":
		setDetail(&income.InYears, b.yearsUntil(f), &income.Quote, f)
	case "ends_in_years":
		setDetail(&expense.EndsInYears, b.yearsUntil(f), &expense.Quote, f)
	case "rate_percent":
		setDetail(&debt.RatePercent, f.Amount, &debt.Quote, f)
	case "payment", "payment_with_escrow":
		setDetail(&debt.MonthlyPayment, f.monthly(), &debt.Quote, f)
		debt.IncludesEscrow = debt.IncludesEscrow || f.Kind == "payment_with_escrow" && debt.Kind == "mortgage"
	case "escrow":
		// In a profile, the payment includes the escrow. So an escrow that is paid on top is added to it.
		onTop := !debt.IncludesEscrow && debt.MonthlyEscrow == nil && !evidence.Includes(b.sentenceOf(f.Quote))
		if onTop && debt.MonthlyPayment != nil && f.Amount != nil {
			debt.MonthlyPayment = new(min(*debt.MonthlyPayment+*f.monthly(), math.MaxFloat64))
		}
		setDetail(&debt.MonthlyEscrow, f.monthly(), &debt.Quote, f)
	case "due_at_age":
		setDetail(&goal.AtAge, f.wholeNumber(), &goal.Quote, f)
	case "due_in_years":
		setDetail(&goal.InYears, b.yearsUntil(f), &goal.Quote, f)
	}
}

// yearsUntil returns the years from today. The fact may hold a calendar year, because a model is not told the date.
func (b *profileBuilder) yearsUntil(f fact) *float64 {
	if finance.ValueOr(f.Amount, 0) < float64(b.today.Year()) {
		return f.Amount
	}
	// The current year means the end of that year. A later year means its start.
	months := 12*(max(*f.Amount, float64(b.today.Year()+1))-float64(b.today.Year())) - float64(b.today.Month()-1)
	return new(math.Round(100*min(months/12, 1e9)) / 100)
}

// setDetail fills a field of a list's item, unless an earlier detail has.
func setDetail[T any](field **T, value *T, quote *string, f fact) {
	if *field == nil && value != nil {
		*field, *quote = value, finance.JoinQuotes(*quote, f.Quote)
	}
}
