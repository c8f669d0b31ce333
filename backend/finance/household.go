package finance

import (
	"fmt"
	"math"
	"slices"
)

// Household is a profile with every gap filled by a named assumption: all that a
// projection needs. Amounts are today's dollars, a month's unless named otherwise.
type Household struct {
	Profile Profile // completed
	Calendar
	TaxYear  int
	Abroad   bool
	Currency string
	Age      int
	Retired  bool // true only if nobody in the household works
	Gig      bool

	// IncomeKnown is false where take-home pay is neither stated nor computable.
	// Nothing is projected then, and a plan holds shares alone.
	IncomeKnown bool
	TakeHome    float64    // whole dollars, as Plan.MonthlyTakeHome defines it
	Tax         *YearlyTax // nil abroad, and where gross income is unknown
	Limits      Limits     // this year's; meaningful only if IncomeKnown
	Match       Match

	Needs, Wants float64 // what living costs now, without debt payments
	LivingSource string  // LivingStated, LivingPartlyStated or LivingGuessed
	Minimums     float64
	Starter      float64 // the first cash buffer
	Fund         float64 // the full emergency fund, Starter included

	Cash, Sheltered, Brokerage float64
	Return                     float64 // yearly, after inflation

	Loans      []Loan   // one for each of the profile's debts
	Targets    []Target // one for each of the profile's goals
	Retirement Retirement

	situation         Situation
	corrected         Assumptions
	income            income
	listed            listedCosts
	contributions     [accounts]float64 // what it pays into each account now, out of take-home pay
	withheld          [accounts]float64 // what is taken from its paycheck for each account
	changes           []futureChange    // the soonest first
	fundMonths        float64
	monthlyReturn     float64
	taxSavedPerDollar float64 // the tax that a pre-tax dollar saves
	payoffGoals       int
	byRate            []int // indexes of Loans, the costliest first
	byDue             []int // indexes of the Targets that take money, the soonest first

	editable         []Assumption
	assumed          []string
	assumedForModels []string // the assumptions that models are told of
	questions        []string
}

const (
	defaultAge           = 35
	defaultRetiredAge    = 70
	defaultReturnPercent = 5
)

// NewHousehold completes the profile and fills its gaps.
func NewHousehold(p Profile, s Setting) *Household {
	p = p.derived()
	h := &Household{
		Profile: p, Calendar: s.calendar(), TaxYear: s.taxYear(), Abroad: p.Abroad(), Currency: p.currency(),
		Gig:       isTrue(p.GigWorker) && !isFalse(p.SelfEmployed),
		Cash:      bounded(ValueOr(p.CashSavings, 0)),
		Sheltered: bounded(ValueOr(p.RetirementSavings, 0)),
		Brokerage: bounded(ValueOr(p.OtherInvestments, 0)),
		editable:  make([]Assumption, 0, 12), assumed: make([]string, 0, 12), questions: make([]string, 0, 12),
		situation: p.situation(),
		corrected: ValueOr(p.Assumptions, Assumptions{}),
	}
	partnerWorks := slices.ContainsFunc(p.Incomes, func(i Income) bool { return i.Earner == "partner" && i.fromWork() })
	likelyRetired := ValueOr(p.Age, 0) >= defaultRetiredAge && !p.wants("retire")
	h.Retired = ValueOr(p.Retired, likelyRetired) &&
		(!isTrue(h.situation.Working) || p.wasCorrected("retired") && !partnerWorks)
	for _, aside := range p.SetAside {
		h.ask("%s", aside.Question)
	}
	h.readAge()
	h.readIncome()
	h.readLoans()
	h.readSpending()
	h.readEndingCosts()
	h.readSavings()
	h.readTargets()
	h.readRetirement()
	return h
}

func (h *Household) readAge() {
	age := editableNumber{
		name: "age", label: "Age", unit: "years", high: 120, corrected: h.corrected.Age, fallback: defaultAge,
	}
	if h.Retired {
		age.fallback = defaultRetiredAge
	}
	if h.Profile.Age != nil {
		age.stated = new(float64(*h.Profile.Age))
	}
	h.Age = int(h.chooseValue(age))
}

func (h *Household) ageKnown() bool { return h.Profile.Age != nil || h.corrected.Age != nil }

func (h *Household) readSavings() {
	percent := h.chooseValue(editableNumber{
		name: "return_percent", label: "Yearly return after inflation", unit: "percent", high: 12,
		corrected: h.corrected.ReturnPercent, fallback: defaultReturnPercent,
	})
	h.Return, h.monthlyReturn = percent/100, monthlyRate(percent/100)
	if h.Profile.CashSavings == nil {
		h.ask("How much do you have in checking and savings?")
	}
	if !h.ageKnown() {
		h.ask("How old are you?")
	}
	if !h.IncomeKnown {
		return
	}
	if !h.ageKnown() {
		h.assume("Your age is taken as %d.", h.Age)
	}
	if h.Profile.CashSavings == nil {
		h.assume("Cash savings were not given, so none are counted.")
	}
	if h.situation.Invested == nil {
		h.assume("Investments were not given, so none are counted.")
		h.ask("Do you already have retirement savings or other investments, and how much?")
	}
	h.assume("Investments earn %g%% a year above inflation.", percent)
	h.assumeForPlanOnly("Pay, costs and cash keep pace with inflation.")
}

// editableNumber is a number that the user can override, with each source that its value may come from.
type editableNumber struct {
	name, label, unit string
	corrected, stated *float64
	fallback          float64
	low, high         float64 // a high of 0 is no bound
}

// chooseValue picks the number's value (corrected, else stated, else the default) and records it for the plan page.
func (h *Household) chooseValue(f editableNumber) float64 {
	value, source := f.fallback, "default"
	switch {
	case f.corrected != nil:
		value, source = *f.corrected, "corrected"
	case f.stated != nil:
		value, source = *f.stated, "stated"
	}
	value = max(bounded(value), f.low)
	if f.high > 0 {
		value = min(value, f.high)
	}
	if f.unit == "money" || f.unit == "years" {
		value = math.Round(value)
	}
	h.editable = append(h.editable, Assumption{Name: f.name, Label: f.label, Value: value, Unit: f.unit, Source: source})
	return value
}

// assume records an assumption for the plan, and for the figures that models are given.
func (h *Household) assume(format string, args ...any) {
	h.assumeForPlanOnly(format, args...)
	h.assumedForModels = append(h.assumedForModels, h.assumed[len(h.assumed)-1])
}

// assumeForPlanOnly records an assumption for the plan only. Models do not need it, and sending it would cost
// tokens.
func (h *Household) assumeForPlanOnly(format string, args ...any) {
	h.assumed = append(h.assumed, fmt.Sprintf(format, args...))
}

func (h *Household) ask(format string, args ...any) {
	if question := fmt.Sprintf(format, args...); question != "" && !slices.Contains(h.questions, question) {
		h.questions = append(h.questions, question)
	}
}

func (p Profile) wasCorrected(field string) bool { return slices.Contains(p.Corrected, field) }

// scaledDefault converts a default amount from US dollars to the household's currency. No exchange rate is known, so
// the amount is scaled by the household's take-home pay.
func (h *Household) scaledDefault(dollars float64) float64 {
	if h.Currency == "USD" || h.TakeHome == 0 {
		return dollars
	}
	return math.Round(dollars * h.TakeHome / 4000)
}
