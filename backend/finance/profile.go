// Package finance owns the arithmetic of a household's money: its profile, its
// plan, and how the one leads to the other. Every function is pure.
package finance

// Profile is what a persona's text states. Nil is "not stated", never zero.
// The doc tags are the descriptions in the schema that a model is sent.
type Profile struct {
	Age          *int     `json:"age" minimum:"0" maximum:"120" doc:"The writer's age, or that of the first person named; never a child's"`
	Married      *bool    `json:"married"`
	PartnerAge   *int     `json:"partner_age" minimum:"0" maximum:"120"`
	Dependents   *int     `json:"dependents" minimum:"0" maximum:"30" doc:"Children and relatives supported, not a partner"`
	Children     *int     `json:"children" minimum:"0" maximum:"30" doc:"Dependent children under 18"`
	Country      *string  `json:"country" doc:"ISO 3166 code, such as US"`
	State        *string  `json:"state" doc:"US postal code, such as TX"`
	Currency     *string  `json:"currency" doc:"ISO 4217 code, where the amounts are not in US dollars"`
	Employee     *bool    `json:"employee" doc:"Someone in the household is paid by an employer now"`
	SelfEmployed *bool    `json:"self_employed" doc:"Someone has freelance, gig or business income now, also on the side"`
	GigWorker    *bool    `json:"gig_worker" doc:"Freelance, gig or self-employed work is the main income now"`
	Retired      *bool    `json:"retired"`
	FireGoal     bool     `json:"fire_goal" doc:"Aims to retire or be financially independent before 55"`
	Incomes      []Income `json:"incomes" nullable:"false" doc:"Each current income as stated, also one named without its amount"`

	AnnualGrossIncome *float64 `json:"annual_gross_income" minimum:"0" doc:"Only a stated yearly total, or 0 for no income; code computes it from incomes"`
	MonthlyTakeHome   *float64 `json:"monthly_take_home" minimum:"0" doc:"Only a stated monthly total after tax; code computes it from incomes"`
	MonthlySpending   *float64 `json:"monthly_spending" minimum:"0" doc:"Only a stated monthly total; code computes it from an expense of kind total"`

	Expenses             []Expense `json:"expenses" nullable:"false" doc:"Each stated cost of living; a debt's payment belongs to the debt"`
	Housing              *string   `json:"housing" enum:"rents,mortgage,owns_outright,other"`
	CashSavings          *float64  `json:"cash_savings" minimum:"0" doc:"Checking, savings, money market and CDs together"`
	RetirementSavings    *float64  `json:"retirement_savings" minimum:"0" doc:"401(k), IRA and like accounts together"`
	OtherInvestments     *float64  `json:"other_investments" minimum:"0" doc:"Brokerage and other investments outside retirement and college accounts"`
	WorkplacePlan        *bool     `json:"workplace_plan" doc:"An employer offers a 401(k), 403(b), 457 or TSP"`
	EmployerMatch        *bool     `json:"employer_match"`
	MatchPercent         *float64  `json:"match_percent" minimum:"0" doc:"Cents added for each dollar: 50 in '50% up to 6%', 100 in 'matches 4%'"`
	MatchLimitPercent    *float64  `json:"match_limit_percent" minimum:"0" maximum:"100" doc:"The share of pay that is matched: 6 in '50% up to 6%', 4 in 'matches 4%'"`
	HSAEligible          *bool     `json:"hsa_eligible" doc:"Has an HSA or a high-deductible health plan"`
	ClaimsSocialSecurity *bool     `json:"claims_social_security"`
	Debts                []Debt    `json:"debts" doc:"Null if the text is silent; empty only if it says that there are none"`
	Goals                []Goal    `json:"goals" nullable:"false"`
	Quotes               Quotes    `json:"quotes" doc:"For each fact that is not null, the exact words that state it"`

	// Assumptions come from a person's corrections, never from a model.
	Assumptions *Assumptions `json:"assumptions,omitempty" model:"-"`
}

// Quotes maps a fact's JSON name to the words of the persona that state it.
type Quotes map[string]string

// Income is one source of income, in the unit in which it was stated.
type Income struct {
	Earner       string   `json:"earner" enum:"self,partner,household"`
	Kind         string   `json:"kind" enum:"wages,self_employment,pension,social_security,other" doc:"Self-employment counts as profit after business costs"`
	Amount       *float64 `json:"amount" minimum:"0" doc:"Null for a range, or an amount that is not stated"`
	Per          string   `json:"per" enum:"hour,week,two_weeks,half_month,month,year"`
	HoursPerWeek *float64 `json:"hours_per_week" minimum:"0" maximum:"168"`
	AfterTax     bool     `json:"after_tax" doc:"The amount is take-home pay"`
	Quote        string   `json:"quote"`
}

// Expense is one stated cost of living.
type Expense struct {
	Kind   string  `json:"kind" enum:"total,rent,childcare,food,transport,utilities,insurance,other" doc:"total is all spending together"`
	Amount float64 `json:"amount" minimum:"0"`
	Per    string  `json:"per" enum:"week,month,year"`
	Quote  string  `json:"quote"`
}

// Debt is one debt that the text names.
type Debt struct {
	Kind           string   `json:"kind" enum:"credit_card,payday,student,car,mortgage,home_equity,medical,tax,personal,other"`
	Balance        *float64 `json:"balance" minimum:"0"`
	RatePercent    *float64 `json:"rate_percent" minimum:"0" maximum:"1000"`
	MonthlyPayment *float64 `json:"monthly_payment" minimum:"0"`
	Quote          string   `json:"quote"`
}

// Goal is one thing that the household says it wants.
type Goal struct {
	Kind    string   `json:"kind" enum:"retire,buy_home,rent_home,buy_car,education,borrow_for_study,emergency_fund,pay_off_debt,other"`
	Amount  *float64 `json:"amount" minimum:"0" doc:"The stated price or target; for a home, its price"`
	AtAge   *int     `json:"at_age" minimum:"0" maximum:"120"`
	InYears *float64 `json:"in_years" minimum:"0" maximum:"100"`
	Quote   string   `json:"quote"`
}

// Assumptions replace the planner's defaults. Nil keeps the default.
type Assumptions struct {
	StateTaxPercent *float64 `json:"state_tax_percent,omitempty" minimum:"0" maximum:"20"`
	// ReturnPercent is the investments' compound yearly return after inflation.
	ReturnPercent         *float64 `json:"return_percent,omitempty" minimum:"0" maximum:"12"`
	WithdrawalPercent     *float64 `json:"withdrawal_percent,omitempty" minimum:"1" maximum:"10"`
	EmergencyMonths       *float64 `json:"emergency_months,omitempty" minimum:"1" maximum:"36"`
	RetirementAge         *float64 `json:"retirement_age,omitempty" minimum:"18" maximum:"90"`
	DownPaymentPercent    *float64 `json:"down_payment_percent,omitempty" minimum:"0" maximum:"100"`
	MonthlySpending       *float64 `json:"monthly_spending,omitempty" minimum:"0"`
	MonthlyTakeHome       *float64 `json:"monthly_take_home,omitempty" minimum:"0"`
	MonthlySocialSecurity *float64 `json:"monthly_social_security,omitempty" minimum:"0"`
	MonthlyHealthCover    *float64 `json:"monthly_health_cover,omitempty" minimum:"0"`
	Age                   *float64 `json:"age,omitempty" minimum:"0" maximum:"120"`
}
