package understood

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/finance"
	"turnout/backend/report"
)

func (w *writer) people() {
	switch age := w.assumptions().Age; {
	case age != nil:
		w.assumed("age", "age "+number(*age))
	case w.Age != nil:
		w.state("age", fmt.Sprintf("age %d", *w.Age))
	default:
		w.unknown("/age", "age not known")
	}
	w.flag("married", w.Married, "married", "not married")
	if w.PartnerAge != nil {
		w.state("partner_age", fmt.Sprintf("partner aged %d", *w.PartnerAge))
	}
	w.dependents()
	w.flag("retired", w.Retired, "retired", "not retired")
	if w.Housing != nil && homes[*w.Housing] != "" {
		w.state("housing", homes[*w.Housing])
	}
	if w.State != nil {
		w.state("state", "in "+*w.State)
	}
	if w.Country != nil && w.household.Abroad {
		w.state("country", "country "+*w.Country)
	}
	if w.Currency != nil && w.household.Abroad {
		w.state("currency", "amounts in "+*w.Currency)
	}
}

func (w *writer) dependents() {
	children := 0
	if w.Children != nil && *w.Children > 0 {
		children = *w.Children
		w.state("children", english.Plural(children, "child", "children"))
	}
	if len(w.ChildrenAges) > 0 {
		var ages []string
		for _, age := range w.ChildrenAges[:min(len(w.ChildrenAges), mostItems)] {
			ages = append(ages, strconv.Itoa(age))
		}
		who := english.PluralWord(len(ages), "child", "children")
		w.state("children_ages", who+" aged "+english.WordSeries(ages, "and"))
	}
	switch {
	case w.Dependents == nil:
	case *w.Dependents == 0:
		w.state("dependents", "no dependents")
	case *w.Dependents > children:
		w.state("dependents", english.Plural(*w.Dependents, "dependent", ""))
	}
}

func (w *writer) income() {
	switch {
	case w.household.IncomeKnown:
	case len(w.Incomes) == 0:
		w.unknown("/incomes/-", "income not known")
	default:
		w.unknown(cmp.Or(openIncome(w.Profile), "/incomes/-"), "total income not known")
	}
	w.list("incomes", "amount", len(w.Incomes), func(i int) (string, string) {
		return w.incomeText(w.Incomes[i]), w.Incomes[i].Quote
	})
	// A total that code added up from the list would only repeat it.
	fromList := finance.Profile{Incomes: w.Incomes}.Complete()
	if isOwn(w.AnnualGrossIncome, fromList.AnnualGrossIncome) {
		w.state("annual_gross_income", w.money(*w.AnnualGrossIncome)+" a year before tax")
	}
	if pay := w.assumptions().MonthlyTakeHome; pay != nil {
		w.assumed("monthly_take_home", "take-home pay "+w.money(*pay)+" a month")
	} else if isOwn(w.MonthlyTakeHome, fromList.MonthlyTakeHome) {
		w.state("monthly_take_home", "take-home pay "+w.money(*w.MonthlyTakeHome)+" a month")
	}
	w.work()
	w.list("later_incomes", "amount", len(w.LaterIncomes), func(i int) (string, string) {
		later := w.LaterIncomes[i]
		start := cmp.Or(when(later.AtAge, later.InYears), "later")
		return w.incomeText(later.Income) + ", starting " + start, later.Quote
	})
}

// isOwn reports whether a total says more than the list that it may have come from.
func isOwn(total, fromList *float64) bool {
	return total != nil && (fromList == nil || *total != *fromList)
}

// work adds the facts about work that the incomes do not show already.
func (w *writer) work() {
	listed := func(kind string) bool {
		return slices.ContainsFunc(w.Incomes, func(income finance.Income) bool { return income.Kind == kind })
	}
	if w.corrected("employee") {
		w.flag("employee", w.Employee, "employed", "not employed")
	}
	if w.household.Gig || w.corrected("gig_worker") {
		w.flag("gig_worker", w.GigWorker, "mainly self-employed", "not mainly self-employed")
	}
	if w.corrected("self_employed") || !w.household.Gig && !listed("self_employment") {
		w.flag("self_employed", w.SelfEmployed, "self-employed", "not self-employed")
	}
	if w.corrected("claims_social_security") || !listed("social_security") {
		w.flag("claims_social_security", w.ClaimsSocialSecurity, "draws Social Security", "no Social Security yet")
	}
}

func (w *writer) incomeText(income finance.Income) string {
	name := earners[income.Earner] + nameOf(incomes, income.Kind)
	if income.Amount == nil {
		return name + ": amount not known"
	}
	text := name + " " + w.rate(*income.Amount, income.Per)
	if income.AfterTax {
		text += " after tax"
	}
	switch {
	case income.Per != "hour":
		return text
	case income.HoursPerWeek == nil:
		return text + ", hours not known"
	}
	return text + ", " + number(*income.HoursPerWeek) + " hours a week"
}

func (w *writer) spending() {
	w.list("expenses", "amount", len(w.Expenses), func(i int) (string, string) {
		expense := w.Expenses[i]
		text := nameOf(costs, expense.Kind) + " " + w.rate(expense.Amount, expense.Per)
		if expense.EndsInYears != nil {
			text += ", ending " + when(nil, expense.EndsInYears)
		}
		return text, expense.Quote
	})
	coversAll := func(e finance.Expense) bool { return e.Kind == "total" || e.Kind == "everything_else" }
	fromList := finance.Profile{Expenses: w.Expenses}.Complete()
	switch total := w.assumptions().MonthlySpending; {
	case total != nil:
		w.assumed("monthly_spending", "all spending "+w.money(*total)+" a month")
	case slices.ContainsFunc(w.Expenses, coversAll) && !w.corrected("monthly_spending"):
	case isOwn(w.MonthlySpending, fromList.MonthlySpending):
		w.state("monthly_spending", "all spending "+w.money(*w.MonthlySpending)+" a month")
	case len(w.Expenses) == 0:
		w.unknown("/expenses/-", "spending not known")
	case !slices.ContainsFunc(w.Expenses, coversAll):
		w.unknown("/expenses/-", "other spending not known")
	}
}

func (w *writer) savings() {
	for _, pot := range []struct {
		field, name string
		amount      *float64
	}{
		{"cash_savings", "cash", w.CashSavings},
		{"retirement_savings", "retirement accounts", w.RetirementSavings},
		{"other_investments", "other investments", w.OtherInvestments},
	} {
		if pot.amount != nil {
			w.state(pot.field, pot.name+" "+w.money(*pot.amount))
		}
	}
	if len(w.topic.Facts) == 0 {
		w.unknown("/cash_savings", "savings not known")
	}
	w.list("contributions", "amount", len(w.Contributions), func(i int) (string, string) {
		paid := w.Contributions[i]
		return "puts " + w.contributionSize(paid) + " into " + nameOf(accounts, paid.Account), paid.Quote
	})
	w.workplace()
	w.flag("hsa_eligible", w.HSAEligible, "can use an HSA", "no HSA")
}

func (w *writer) contributionSize(paid finance.Contribution) string {
	switch {
	case paid.AtLimit:
		return "the most allowed"
	case paid.Amount != nil:
		return w.rate(*paid.Amount, paid.Per)
	case paid.PercentOfPay != nil:
		return number(*paid.PercentOfPay) + "% of pay"
	}
	return "an unknown amount"
}

func (w *writer) workplace() {
	if w.EmployerMatch == nil || !*w.EmployerMatch {
		w.flag("workplace_plan", w.WorkplacePlan, "has a workplace plan", "no workplace plan")
		w.flag("employer_match", w.EmployerMatch, "", "no match")
		return
	}
	text, field := "employer matches", "employer_match"
	if w.MatchPercent != nil {
		text, field = text+" "+number(*w.MatchPercent)+"%", "match_percent"
	}
	if w.MatchLimitPercent != nil {
		text = text + " up to " + number(*w.MatchLimitPercent) + "% of pay"
		field = "match_limit_percent"
	}
	if w.corrected("match_percent") {
		field = "match_percent"
	}
	w.state(field, text)
}

func (w *writer) debts() {
	w.list("debts", "balance", len(w.Debts), func(i int) (string, string) {
		return w.household.Loans[i].Name + ": " + w.debtTerms(w.Debts[i]), w.Debts[i].Quote
	})
	if w.Debts == nil {
		w.unknown("/debts", "debts not known")
	} else if len(w.Debts) == 0 {
		w.state("debts", "no debts")
	}
}

func (w *writer) debtTerms(debt finance.Debt) string {
	text := "balance not known"
	if debt.Balance != nil {
		text = w.money(*debt.Balance)
	}
	if debt.RatePercent != nil {
		if debt.Balance == nil {
			text += ","
		}
		text += " at " + number(*debt.RatePercent) + "%"
	}
	if debt.MonthlyPayment != nil {
		text += ", " + w.money(*debt.MonthlyPayment) + " a month"
	}
	if debt.MonthlyEscrow != nil {
		return text + " with " + w.money(*debt.MonthlyEscrow) + " of escrow"
	}
	if debt.IncludesEscrow {
		return text + " with escrow"
	}
	return text
}

func (w *writer) goals() {
	w.list("goals", "amount", len(w.Goals), func(i int) (string, string) {
		return w.goalText(w.Goals[i]), w.Goals[i].Quote
	})
	if age := w.assumptions().RetirementAge; age != nil {
		w.assumed("retirement_age", "retirement planned for age "+number(*age))
	}
	if w.FireGoal {
		w.state("fire_goal", "early financial independence")
	}
	if w.RetirementSpending != nil {
		w.state("monthly_retirement_spending", "spend "+w.money(*w.RetirementSpending)+" a month in retirement")
	}
	if len(w.topic.Facts) == 0 {
		w.unknown("/goals/-", "none found")
	}
}

func (w *writer) goalText(goal finance.Goal) string {
	text := cmp.Or(aims[goal.Kind], "another goal")
	if debt := goal.Debt; debt != nil && *debt >= 0 && *debt < len(w.Debts) {
		text = "pay off the " + w.household.Loans[*debt].Name
	}
	if goal.Amount != nil {
		text += " (" + w.money(*goal.Amount) + ")"
	}
	return report.OneLine(text + " " + when(goal.AtAge, goal.InYears))
}
