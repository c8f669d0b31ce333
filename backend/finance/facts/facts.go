// Package facts owns the seven labels that the audit knows: their names, their types, and how people write them.
package facts

import "turnout/backend/persona"

// Facts are what a researcher knows to be true of a household. Nil is not known.
type Facts struct {
	Age               *float64
	AnnualGrossIncome *float64
	GigWorker         *bool
	FireGoal          *bool
	CashSavings       *float64
	TotalDebt         *float64
	Dependents        *float64
}

// The labels' names.
const (
	age         = "age"
	income      = "annual_gross_income"
	gigWorker   = "gig_worker"
	fireGoal    = "fire_goal"
	cashSavings = "cash_savings"
	totalDebt   = "total_debt"
	dependents  = "dependents"
)

// Labels says how each fact is read from a personas file.
var Labels = persona.FixedLabels{
	{Name: age, Kind: persona.Number, Parse: parseAge, CheckUnit: checkUnit},
	{Name: income, Kind: persona.Number, Parse: parseMoney, CheckUnit: checkUnit},
	{Name: gigWorker, Kind: persona.YesNo, Parse: persona.ParseYesNo},
	{Name: fireGoal, Kind: persona.YesNo, Parse: persona.ParseYesNo},
	{Name: cashSavings, Kind: persona.Number, Parse: parseMoney, CheckUnit: checkUnit},
	{Name: totalDebt, Kind: persona.Number, Parse: parseMoney, CheckUnit: checkUnit},
	{Name: dependents, Kind: persona.Number, Parse: parseCount, OtherNames: []string{"dependants"}},
}

// Of picks the facts out of a persona's labels.
func Of(labels persona.Labels) Facts {
	return Facts{
		Age:               pointerTo[float64](labels[age]),
		AnnualGrossIncome: pointerTo[float64](labels[income]),
		GigWorker:         pointerTo[bool](labels[gigWorker]),
		FireGoal:          pointerTo[bool](labels[fireGoal]),
		CashSavings:       pointerTo[float64](labels[cashSavings]),
		TotalDebt:         pointerTo[float64](labels[totalDebt]),
		Dependents:        pointerTo[float64](labels[dependents]),
	}
}

// AsLabels returns the facts as a persona's labels.
func (f Facts) AsLabels() persona.Labels {
	return persona.Labels{
		age:         valueOf(f.Age),
		income:      valueOf(f.AnnualGrossIncome),
		gigWorker:   valueOf(f.GigWorker),
		fireGoal:    valueOf(f.FireGoal),
		cashSavings: valueOf(f.CashSavings),
		totalDebt:   valueOf(f.TotalDebt),
		dependents:  valueOf(f.Dependents),
	}
}

func pointerTo[T any](label any) *T {
	if value, known := label.(T); known {
		return &value
	}
	return nil
}

func valueOf[T any](fact *T) any {
	if fact == nil {
		return nil
	}
	return *fact
}
