package toolbox

import (
	"cmp"
	"math"
	"slices"
	"time"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
)

// factList is what a model is asked for in place of a profile. A small model can fill a flat
// list, and no model spends tokens on facts that the persona does not state.
type factList struct {
	Facts []fact `json:"facts" nullable:"false" mostItems:"100" doc:"In the text's order. A kind may add to the income, cost, debt or goal before it: hours_per_week, starts_*, ends_in_years, rate_percent, payment*, escrow, due_*"`
	Place *place `json:"place"`
}

type fact struct {
	Quote  string   `json:"quote" doc:"The few words that state it, copied exactly"`
	Kind   string   `json:"kind" enum:"age,wages,freelance_income,gig_worker,take_home,rent,everything_else,total_spending,savings,retirement_savings,investments,credit_card,student_loan,car_loan,mortgage,rate_percent,payment,goal_fire,goal_buy_home,married,single,children,child_age,other_dependents,retired,pension,social_security,other_income,household_income,household_take_home,no_income,hours_per_week,starts_at_age,starts_in_years,childcare,food,transport,utilities,insurance,other_cost,ends_in_years,home_paid_off,lives_with_family,workplace_plan,no_workplace_plan,match_limit_percent,match_percent,no_match,hsa_eligible,into_workplace_plan,into_solo_plan,into_roth_ira,into_traditional_ira,into_hsa,into_investing,into_savings,payday_loan,home_equity_loan,medical_debt,tax_debt,personal_loan,other_debt,no_debt,payment_with_escrow,escrow,goal_retire,goal_rent_home,goal_buy_car,goal_education,goal_borrow_for_study,goal_emergency_fund,goal_pay_off_debt,goal_other,due_at_age,due_in_years,retirement_spending,partner_age,partner_wages,partner_freelance_income,partner_social_security,partner_take_home" doc:"Incomes are before tax, but for take_home. gig_worker: that is the main income. savings is cash. everything_else is all spending beyond the listed costs and debts. into_* is what they put away now. '50% up to 6%' is match_percent 50 and match_limit_percent 6; a plain match is 100"`
	Amount *float64 `json:"amount" doc:"As stated, not converted; a debt's balance. *_in_years may be a year, such as 2040"`
	Per    *string  `json:"per" enum:"hour,week,two_weeks,half_month,month,year,percent_of_pay,legal_limit"`
}

type place struct {
	Quote    string  `json:"quote"`
	Country  *string `json:"country" doc:"ISO code"`
	State    *string `json:"state" doc:"US code"`
	Currency *string `json:"currency" doc:"ISO code"`
}

// profile builds a profile from the facts, and keeps only those that the persona's text supports.
func (list factList) profile(persona, today string) finance.Profile {
	b := list.unchecked(persona, today)
	return inferFromLists(evidence.Check(persona, b.Profile, b.accounts...))
}

func (list factList) unchecked(persona, today string) *profileBuilder {
	b := &profileBuilder{Profile: finance.Profile{Quotes: finance.Quotes{}}, sentenceOf: evidence.Sentences(persona)}
	b.today, _ = time.Parse(time.DateOnly, today) // a run's date is valid
	for _, f := range b.detailsAfterItems(withoutRepeats(list.Facts)) {
		b.add(f)
	}
	if at := list.Place; at != nil {
		b.setCode(&b.Country, "country", at.Country, at.Quote)
		b.setCode(&b.State, "state", at.State, at.Quote)
		b.setCode(&b.Currency, "currency", at.Currency, at.Quote)
	}
	b.splitIncomes()
	b.countDependents()
	return b
}

// withoutRepeats drops a fact that a model listed twice. Details may repeat, since two cards can have one rate.
func withoutRepeats(facts []fact) (kept []fact) {
	type key struct {
		quote, kind string
		amount      float64
	}
	times := map[key]int{}
	for _, f := range facts {
		same := key{f.Quote, f.Kind, finance.ValueOr(f.Amount, -1)}
		times[same]++
		if times[same] == 1 || detailOf[f.Kind] != "" || f.Kind == "child_age" || evidence.MayRepeat(f.Quote) {
			kept = append(kept, f)
		}
	}
	return kept
}

// wholeNumber returns the amount as a count or an age. A huge amount is clamped, so that it fails the range check
// and does not overflow.
func (f fact) wholeNumber() *int {
	if f.Amount == nil {
		return nil
	}
	return new(int(max(min(*f.Amount, 1e9), -1e9)))
}

// period returns the period of a regular amount. If the model gave none, a large amount is taken to be yearly
// and any other monthly.
func (f fact) period() string {
	per := finance.ValueOr(f.Per, "")
	switch {
	case slices.Contains([]string{"hour", "week", "two_weeks", "half_month", "month", "year"}, per):
		return per
	case finance.ValueOr(f.Amount, math.Inf(1)) >= 12_000:
		return "year"
	}
	return "month"
}

// costPeriod returns the period of a cost. A cost is never hourly.
func (f fact) costPeriod() string {
	if f.period() == "hour" {
		return "month"
	}
	return f.period()
}

func (f fact) monthly() *float64 {
	if f.Amount == nil || *f.Amount < 0 {
		return f.Amount
	}
	return new(finance.Expense{Amount: *f.Amount, Per: f.costPeriod()}.Monthly())
}

// inferFromLists derives gig work and a FIRE goal from the incomes and goals that passed the evidence check.
func inferFromLists(p finance.Profile) finance.Profile {
	if gig, quote := p.MainIncomeIsGig(); p.GigWorker == nil && gig != nil {
		p.GigWorker, p.Quotes["gig_worker"] = gig, quote
	}
	for _, goal := range p.Goals {
		age := float64(finance.ValueOr(goal.AtAge, math.MaxInt32))
		if goal.AtAge == nil && goal.InYears != nil && p.Age != nil {
			age = float64(*p.Age) + *goal.InYears
		}
		if goal.Kind == "retire" && age < earlyRetirementAge {
			p.FireGoal, p.Quotes["fire_goal"] = true, cmp.Or(p.Quotes["fire_goal"], goal.Quote)
		}
	}
	return p.Complete()
}

// earlyRetirementAge is the age before which retiring is a FIRE goal.
const earlyRetirementAge = 55
