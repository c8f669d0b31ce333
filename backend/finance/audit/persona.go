package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"turnout/backend/finance"
)

// Persona is what a run's profile can itself be checked against.
type Persona struct {
	Text  string
	Known Known
	// Corrected names the profile's fields that a person replaced. A person's facts need no quote.
	Corrected []string
}

// Check audits a plan as the package's Check does, once the profile has lost the
// figures that the text does not support, and the known facts have overruled it.
func (p Persona) Check(profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	w := witness{text: p.Text, quotes: &item{check: quotesCheck}, corrected: p.Corrected}
	a := examine(p.Known.overrule(w.supported(profile)), plan, setting)
	a.items = append(a.items, w.quotes)
	return a.report()
}

// witness holds a profile's quotes against the persona's text.
type witness struct {
	text      string
	quotes    *item
	corrected []string

	bare    string // these two are made when first needed
	numbers []float64
}

func meaningful(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// bare keeps a text's letters and digits, so that case, spacing and punctuation do not make a quote false.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if meaningful(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func (w *witness) holds(quote string) bool {
	if strings.Contains(w.text, quote) {
		return true
	}
	if w.bare == "" {
		w.bare = bare(w.text)
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(quote, "...", "…"), "…") {
		if !strings.Contains(w.bare, bare(part)) {
			return false
		}
	}
	return true
}

var listItems = map[string]string{"incomes": "an income", "expenses": "an expense", "debts": "a debt", "goals": "a goal"}

// vouch reports a quote that is false or missing, and then sets aside those of
// its figures that are nowhere in the text. It returns whether it set any aside.
func (w *witness) vouch(fact, quote string, figures ...**float64) (setAside bool) {
	missing := !strings.ContainsFunc(quote, meaningful)
	if slices.Contains(w.corrected, fact) || !missing && w.holds(quote) {
		return false
	}
	if w.numbers == nil {
		w.numbers = appendNumbers([]float64{0}, w.text)
	}
	for _, figure := range figures {
		if *figure != nil && !nearAny(**figure, 0.001, w.numbers) {
			*figure, setAside = nil, true
		}
	}
	if items, isList := listItems[fact]; isList {
		fact = items
	}
	found := Finding{Stated: quote, Message: fmt.Sprintf("The profile's quote for %s is not in the persona's text.", fact)}
	if missing {
		found.Message = fmt.Sprintf("The profile gives %s without a quote.", fact)
	}
	if setAside {
		found.Severity, found.Message = Major, found.Message+" The text lacks its figure too, so the audit takes it as unknown."
	}
	if setAside || !missing {
		w.quotes.blemish(found)
	}
	return setAside
}

// forget drops a total that rested on a figure which was set aside.
func (w *witness) forget(fact string, total **float64) {
	if !slices.Contains(w.corrected, fact) {
		*total = nil
	}
}

// supported returns the profile without its unsupported figures. Lists keep their places, which the plan links to.
func (w *witness) supported(p finance.Profile) finance.Profile {
	p.Incomes, p.Debts, p.Goals = slices.Clone(p.Incomes), slices.Clone(p.Debts), slices.Clone(p.Goals)
	derived := map[string]bool{} // the totals that code made from a list, which has the quotes
	for i := range p.Incomes {
		income := &p.Incomes[i]
		if income.Amount != nil {
			derived["annual_gross_income"] = derived["annual_gross_income"] || !income.AfterTax
			derived["monthly_take_home"] = derived["monthly_take_home"] || income.AfterTax
		}
		if w.vouch("incomes", income.Quote, &income.Amount) {
			income.Quote = ""
			w.forget("annual_gross_income", &p.AnnualGrossIncome)
			w.forget("monthly_take_home", &p.MonthlyTakeHome)
		}
	}
	p.Expenses = slices.DeleteFunc(slices.Clone(p.Expenses), func(e finance.Expense) bool {
		amount := &e.Amount
		setAside := w.vouch("expenses", e.Quote, &amount)
		if e.Kind == "total" {
			if derived["monthly_spending"] = true; setAside {
				w.forget("monthly_spending", &p.MonthlySpending)
			}
		}
		return setAside
	})
	for i := range p.Debts {
		debt := &p.Debts[i]
		setAside := w.vouch("debts", debt.Quote, &debt.Balance, &debt.RatePercent, &debt.MonthlyPayment)
		if setAside && debt.Balance == nil && scan(w.text).topics()&cmp.Or(debtTopic(debt.Kind), owing) == 0 {
			debt.Balance = new(0.0) // the text has no such debt at all
		}
	}
	for i := range p.Goals {
		w.vouch("goals", p.Goals[i].Quote, &p.Goals[i].Amount)
	}
	figures := map[string]**float64{
		"annual_gross_income": &p.AnnualGrossIncome, "monthly_take_home": &p.MonthlyTakeHome, "monthly_spending": &p.MonthlySpending,
		"cash_savings": &p.CashSavings, "retirement_savings": &p.RetirementSavings, "other_investments": &p.OtherInvestments,
	}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		if !derived[name] {
			w.vouch(name, p.Quotes[name], figures[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Quotes)) {
		if figures[name] == nil {
			w.vouch(name, p.Quotes[name])
		}
	}
	return p
}
