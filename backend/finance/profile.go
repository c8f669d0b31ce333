// Package finance owns the arithmetic of a household's money: its profile, its plan, and how a plan is worked out
// from a profile. Every function is pure.
package finance

// Profile is what a persona's text states. Nil is "not stated", never zero.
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

	AnnualGrossIncome *float64 `json:"annual_gross_income" minimum:"0" doc:"The sum of the incomes before tax, or else a stated total"`
	MonthlyTakeHome   *float64 `json:"monthly_take_home" minimum:"0" doc:"The sum of the incomes after tax, or else a stated total"`
	MonthlySpending   *float64 `json:"monthly_spending" minimum:"0" doc:"A stated total, as is an expense of kind total"`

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

	ChildrenAges       []int          `json:"children_ages,omitempty" doc:"In years, for those whose age is stated"`
	LaterIncomes       []LaterIncome  `json:"later_incomes,omitempty" doc:"Each income that is sure to start later, such as a pension"`
	Contributions      []Contribution `json:"contributions,omitempty" doc:"What the household puts away already"`
	RetirementSpending *float64       `json:"monthly_retirement_spending,omitempty" minimum:"0" doc:"What it wishes to spend in retirement"`

	// The rest comes from code or from a person, never from a model.
	SetAside    []SetAside   `json:"set_aside,omitzero" doc:"What was read, and then taken out because the persona does not bear it out"`
	Corrected   []string     `json:"corrected,omitempty" doc:"The fields that a person replaced"`
	Confirmed   bool         `json:"confirmed,omitempty" doc:"A person has read these facts, and says that they are right"`
	Assumptions *Assumptions `json:"assumptions,omitempty"`
}

// The reasons for which a fact is set aside.
const (
	NotInText     = "not_in_text"
	Contradiction = "contradiction"
	OutOfRange    = "out_of_range"
)

// SetAside is a supposed fact that the persona's text does not support. It is left out of the profile, and the
// household is asked about it.
type SetAside struct {
	Field    string   `json:"field" doc:"The profile's field that it was to go in, such as debts"`
	Reason   string   `json:"reason" enum:"not_in_text,contradiction,out_of_range"`
	Amount   *float64 `json:"amount" doc:"Null for a fact that is no number"`
	Quote    string   `json:"quote" doc:"The words that the reader gave for it, which may be made up"`
	Message  string   `json:"message" doc:"What was wrong, for a researcher"`
	Question string   `json:"question" doc:"What to ask the household"`
}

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

// LaterIncome is an income that has not begun. Its start is the earner's age, or a number of years from now.
type LaterIncome struct {
	Income
	AtAge   *int     `json:"at_age" minimum:"0" maximum:"120"`
	InYears *float64 `json:"in_years" minimum:"0" maximum:"100"`
}

// Expense is one stated cost of living.
type Expense struct {
	Kind        string   `json:"kind" enum:"total,everything_else,rent,childcare,food,transport,utilities,insurance,other" doc:"total is all spending together; everything_else is all of it but the listed costs and debt payments"`
	Amount      float64  `json:"amount" minimum:"0"`
	Per         string   `json:"per" enum:"week,two_weeks,half_month,month,year"`
	Quote       string   `json:"quote"`
	EndsInYears *float64 `json:"ends_in_years,omitempty" minimum:"0" maximum:"100"`
}

// Contribution is what goes into one kind of account now: an amount, or a percentage of pay.
type Contribution struct {
	Account      string   `json:"account" enum:"workplace_plan,solo_plan,roth_ira,traditional_ira,hsa,investing,savings"`
	Amount       *float64 `json:"amount" minimum:"0"`
	Per          string   `json:"per" enum:"week,two_weeks,half_month,month,year"`
	PercentOfPay *float64 `json:"percent_of_pay" minimum:"0" maximum:"100"`
	AtLimit      bool     `json:"at_limit" doc:"As much as the law allows"`
	Quote        string   `json:"quote"`
}

// Debt is one debt that the text names.
type Debt struct {
	Kind           string   `json:"kind" enum:"credit_card,payday,student,car,mortgage,home_equity,medical,tax,personal,other"`
	Balance        *float64 `json:"balance" minimum:"0"`
	RatePercent    *float64 `json:"rate_percent" minimum:"0" maximum:"1000"`
	MonthlyPayment *float64 `json:"monthly_payment" minimum:"0"`
	Quote          string   `json:"quote"`
	MonthlyEscrow  *float64 `json:"monthly_escrow,omitempty" minimum:"0" doc:"The part of a mortgage's payment that is tax and insurance"`
	IncludesEscrow bool     `json:"includes_escrow,omitempty" doc:"A mortgage's payment includes tax and insurance, whether or not their size is stated"`
}

// Goal is one thing that the household says it wants.
type Goal struct {
	Kind    string   `json:"kind" enum:"retire,buy_home,rent_home,buy_car,education,borrow_for_study,emergency_fund,pay_off_debt,other"`
	Amount  *float64 `json:"amount" minimum:"0" doc:"The stated price or target; for a home, its price"`
	AtAge   *int     `json:"at_age" minimum:"0" maximum:"120"`
	InYears *float64 `json:"in_years" minimum:"0" maximum:"100"`
	Quote   string   `json:"quote"`
	Debt    *int     `json:"debt,omitempty" minimum:"0" doc:"For a goal of clearing one debt, its index in debts"`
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
