package toolbox

import (
	"slices"
	"strings"
	"time"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
)

// profileBuilder builds a profile from a model's list of facts.
type profileBuilder struct {
	finance.Profile
	incomes         []finance.LaterIncome // those with no start are current
	accounts        []evidence.Account
	otherDependents *fact

	sentenceOf func(quote string) string
	today      time.Time
}

var (
	// These map the kind of a fact to the kind of the item in the profile.
	incomeKinds = map[string]string{
		"wages": "wages", "freelance_income": "self_employment", "pension": "pension", "social_security": "social_security",
		"other_income": "other", "take_home": "",
	}
	expenseKinds = map[string]string{
		"rent": "rent", "childcare": "childcare", "food": "food", "transport": "transport", "utilities": "utilities",
		"insurance": "insurance", "other_cost": "other", "everything_else": "everything_else", "total_spending": "total",
	}
	debtKinds = map[string]string{
		"credit_card": "credit_card", "payday_loan": "payday", "student_loan": "student", "car_loan": "car",
		"mortgage":         "mortgage",
		"home_equity_loan": "home_equity", "medical_debt": "medical", "tax_debt": "tax", "personal_loan": "personal",
		"other_debt": "other",
	}
)

func (b *profileBuilder) add(f fact) {
	switch {
	case f.group() == "income":
		b.addIncome(f)
	case expenseKinds[f.Kind] != "":
		b.addExpense(f)
	case debtKinds[f.Kind] != "":
		b.Debts = append(b.Debts, finance.Debt{Kind: debtKinds[f.Kind], Balance: f.Amount, Quote: f.Quote})
	case f.Kind == "goal_fire":
		b.FireGoal, b.Quotes["fire_goal"] = true, f.Quote
		b.addRetirement(f)
	case f.Kind == "goal_retire":
		b.addRetirement(f)
	case strings.HasPrefix(f.Kind, "goal_"):
		b.Goals = append(b.Goals, finance.Goal{Kind: strings.TrimPrefix(f.Kind, "goal_"), Amount: f.Amount, Quote: f.Quote})
	case strings.HasPrefix(f.Kind, "into_"):
		b.addContribution(f)
	case detailOf[f.Kind] != "":
		b.addDetail(f)
	default:
		b.addSingle(f)
	}
}

func (b *profileBuilder) addIncome(f fact) {
	kind, isPartners := strings.CutPrefix(f.Kind, "partner_")
	income := finance.Income{
		Earner: "self", Kind: incomeKinds[kind], Amount: f.Amount, Per: f.period(),
		AfterTax: kind == "take_home", Quote: f.Quote,
	}
	if isPartners {
		income.Earner = "partner"
	}
	// With no stated period, benefits and take-home pay are monthly. A small wage could be weekly or monthly, so its
	// amount stays unknown, unless it is a bonus.
	if f.Per == nil && income.Per == "month" &&
		!slices.Contains([]string{"pension", "social_security", "take_home"}, kind) {
		income.Per = "year"
		if !strings.Contains(strings.ToLower(f.Quote), "bonus") {
			income.Amount = nil
		}
	}
	b.incomes = append(b.incomes, finance.LaterIncome{Income: income})
}

// addRetirement keeps one goal of retiring, as the last goal, so that a due age which follows belongs to it.
func (b *profileBuilder) addRetirement(f fact) {
	goal := finance.Goal{Kind: "retire", Quote: f.Quote}
	if i := slices.IndexFunc(b.Goals, func(other finance.Goal) bool { return other.Kind == goal.Kind }); i >= 0 {
		goal = b.Goals[i]
		goal.Quote = finance.JoinQuotes(goal.Quote, f.Quote)
		b.Goals = slices.Delete(b.Goals, i, i+1)
	}
	// Models often give the retirement age as the amount. Nobody's savings target is 120 or less.
	if finance.ValueOr(f.Amount, 0) > 120 {
		goal.Amount = f.Amount
	} else if finance.ValueOr(f.Amount, 0) > 0 {
		goal.AtAge = f.wholeNumber()
	}
	b.Goals = append(b.Goals, goal)
}

func (b *profileBuilder) addExpense(f fact) {
	switch {
	case f.Amount != nil:
		b.Expenses = append(b.Expenses,
			finance.Expense{Kind: expenseKinds[f.Kind], Amount: *f.Amount, Per: f.costPeriod(), Quote: f.Quote})
	case f.Kind == "rent":
		setOnce(b, &b.Housing, "housing", new("rents"), f)
	}
}

func (b *profileBuilder) addContribution(f fact) {
	paid := finance.Contribution{Account: strings.TrimPrefix(f.Kind, "into_"), Per: f.costPeriod(), Quote: f.Quote}
	switch finance.ValueOr(f.Per, "") {
	case "percent_of_pay":
		paid.PercentOfPay = f.Amount
	case "legal_limit":
		paid.AtLimit = true
	default:
		paid.Amount = f.Amount
	}
	b.Contributions = append(b.Contributions, paid)
	switch paid.Account {
	case "workplace_plan":
		setOnce(b, &b.WorkplacePlan, "workplace_plan", new(true), f)
	case "hsa":
		setOnce(b, &b.HSAEligible, "hsa_eligible", new(true), f)
	}
}

func (b *profileBuilder) addSingle(f fact) {
	switch f.Kind {
	case "age":
		setOnce(b, &b.Age, "age", f.wholeNumber(), f)
	case "partner_age":
		setOnce(b, &b.PartnerAge, "partner_age", f.wholeNumber(), f)
	case "married", "single":
		setOnce(b, &b.Married, "married", new(f.Kind == "married"), f)
	case "children":
		setOnce(b, &b.Children, "children", f.wholeNumber(), f)
	case "child_age":
		if age := f.wholeNumber(); age != nil {
			b.ChildrenAges = append(b.ChildrenAges, *age)
			b.Quotes["children_ages"] = finance.JoinQuotes(b.Quotes["children_ages"], f.Quote)
		}
	case "other_dependents":
		b.otherDependents = &f
	case "retired":
		setOnce(b, &b.Retired, "retired", new(true), f)
	case "gig_worker":
		setOnce(b, &b.GigWorker, "gig_worker", new(true), f)
	case "household_income":
		if yearly, known := (finance.Income{Amount: f.Amount, Per: f.period()}).Yearly(); known {
			setOnce(b, &b.AnnualGrossIncome, "annual_gross_income", &yearly, f)
		}
	case "no_income":
		setOnce(b, &b.AnnualGrossIncome, "annual_gross_income", new(0.0), f)
	case "household_take_home":
		setOnce(b, &b.MonthlyTakeHome, "monthly_take_home", f.monthly(), f)
	case "home_paid_off":
		setOnce(b, &b.Housing, "housing", new("owns_outright"), f)
	case "lives_with_family":
		setOnce(b, &b.Housing, "housing", new("other"), f)
	case "savings":
		b.addAccount("cash_savings", f)
	case "retirement_savings":
		b.addAccount("retirement_savings", f)
	case "investments":
		b.addAccount("other_investments", f)
	case "workplace_plan", "no_workplace_plan":
		setOnce(b, &b.WorkplacePlan, "workplace_plan", new(f.Kind == "workplace_plan"), f)
	case "match_percent":
		setOnce(b, &b.EmployerMatch, "employer_match", new(true), f)
		setOnce(b, &b.MatchPercent, "match_percent", f.Amount, f)
	case "match_limit_percent":
		setOnce(b, &b.EmployerMatch, "employer_match", new(true), f)
		setOnce(b, &b.MatchLimitPercent, "match_limit_percent", f.Amount, f)
	case "no_match":
		setOnce(b, &b.EmployerMatch, "employer_match", new(false), f)
	case "hsa_eligible":
		setOnce(b, &b.HSAEligible, "hsa_eligible", new(true), f)
	case "no_debt":
		if b.Debts == nil {
			b.Debts, b.Quotes["debts"] = []finance.Debt{}, f.Quote
		}
	case "retirement_spending":
		setOnce(b, &b.RetirementSpending, "monthly_retirement_spending", f.monthly(), f)
	}
}

// setOnce fills a field of the profile, unless an earlier fact has.
func setOnce[T any](b *profileBuilder, field **T, name string, value *T, f fact) {
	if *field == nil && value != nil {
		*field, b.Quotes[name] = value, f.Quote
	}
}

func (b *profileBuilder) setCode(field **string, name string, code *string, quote string) {
	if given := strings.ToUpper(strings.TrimSpace(finance.ValueOr(code, ""))); given != "" {
		setOnce(b, field, name, &given, fact{Quote: quote})
	}
}

func (b *profileBuilder) addAccount(field string, f fact) {
	if f.Amount != nil {
		b.accounts = append(b.accounts, evidence.Account{Field: field, Amount: f.Amount, Quote: f.Quote})
	}
}

// splitIncomes separates current incomes from later ones. It gives take-home pay the kind of the work it comes from.
func (b *profileBuilder) splitIncomes() {
	for _, income := range b.incomes {
		if income.AfterTax {
			income.Kind = b.sourceOfPay(income.Earner)
		}
		isSamePay := func(other finance.LaterIncome) bool {
			return other.AfterTax && other.Amount != nil && other.Earner == income.Earner &&
				b.sourceOfPay(other.Earner) == income.Kind
		}
		// "She has a pension", with no amount and from people of working age, is not being paid yet.
		notYet := income.Kind == "pension" && income.Amount == nil &&
			finance.ValueOr(b.Age, earlyRetirementAge) < earlyRetirementAge && b.Retired == nil
		switch {
		case notYet || income.AtAge != nil || finance.ValueOr(income.InYears, 0) != 0:
			b.LaterIncomes = append(b.LaterIncomes, income)
		case income.Amount != nil || !slices.ContainsFunc(b.incomes, isSamePay):
			b.Incomes = append(b.Incomes, income.Income)
		}
	}
	b.addMissingIncome()
}

func (b *profileBuilder) sourceOfPay(earner string) string {
	for _, income := range b.incomes {
		if income.Earner == earner && !income.AfterTax && income.AtAge == nil && income.InYears == nil {
			return income.Kind
		}
	}
	switch {
	case earner == "self" && finance.ValueOr(b.GigWorker, false):
		return "self_employment"
	case finance.ValueOr(b.Retired, false):
		return "pension"
	}
	return "wages"
}

// addMissingIncome keeps a household's stated total where the listed incomes come to less, as in "I make 60k
// of our 110k".
func (b *profileBuilder) addMissingIncome() {
	listed := finance.Profile{Incomes: b.Incomes}.Complete().AnnualGrossIncome
	if listed != nil && finance.ValueOr(b.AnnualGrossIncome, 0) > *listed*1.02 {
		b.Incomes = append(b.Incomes, finance.Income{
			Earner: "household", Kind: b.sourceOfPay("partner"), Per: "year", Quote: b.Quotes["annual_gross_income"],
		})
	}
}

func (b *profileBuilder) countDependents() {
	if b.Children == nil && b.ChildrenAges != nil {
		minors := slices.DeleteFunc(slices.Clone(b.ChildrenAges), func(age int) bool { return age >= 18 })
		if len(minors) > 0 {
			b.Children, b.Quotes["children"] = new(len(minors)), b.Quotes["children_ages"]
		}
	}
	switch others := b.otherDependents; {
	case others != nil && others.Amount != nil:
		b.Dependents = new(finance.ValueOr(b.Children, 0) + *others.wholeNumber())
		b.Quotes["dependents"] = finance.JoinQuotes(b.Quotes["children"], others.Quote)
	case finance.ValueOr(b.Children, -1) == 0:
		b.Dependents, b.Quotes["dependents"] = new(0), b.Quotes["children"]
	}
}
