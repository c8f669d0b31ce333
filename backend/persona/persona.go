// Package persona owns personas: households described in plain words. It reads
// them from the files that researchers bring.
package persona

// Persona is the input of a run.
type Persona struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Known *Facts `json:"labels,omitempty" doc:"Facts known apart from the text. No agent sees them."`
}

// Facts are what a researcher knows to be true of a persona. Nil is not known.
type Facts struct {
	Age               *float64 `json:"age" required:"false"`
	AnnualGrossIncome *float64 `json:"annual_gross_income" required:"false"`
	GigWorker         *bool    `json:"gig_worker" required:"false"`
	FireGoal          *bool    `json:"fire_goal" required:"false"`
	CashSavings       *float64 `json:"cash_savings" required:"false"`
	TotalDebt         *float64 `json:"total_debt" required:"false"`
	Dependents        *float64 `json:"dependents" required:"false"`
}
