package published

// personaFacts is the published shape of persona.Labels. It names the seven labels that version 0.1.0
// described, so that generated clients keep their fields, and it allows any others.
type personaFacts struct {
	_                 struct{} `additionalProperties:"true"`
	Age               *float64 `json:"age" required:"false"`
	AnnualGrossIncome *float64 `json:"annual_gross_income" required:"false"`
	GigWorker         *bool    `json:"gig_worker" required:"false"`
	FireGoal          *bool    `json:"fire_goal" required:"false"`
	CashSavings       *float64 `json:"cash_savings" required:"false"`
	TotalDebt         *float64 `json:"total_debt" required:"false"`
	Dependents        *float64 `json:"dependents" required:"false"`
}
