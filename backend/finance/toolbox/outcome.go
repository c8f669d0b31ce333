package toolbox

import (
	"errors"
	"math"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/facts"
	"turnout/backend/finance/outcome"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// RunOutcome is a run's outcome, with the sentence that people read.
type RunOutcome struct {
	outcome.Outcome
	Sentence string `json:"sentence"`
	money    number.Format
}

// readerDoubt is the share by which a plan's pay may differ from the built-in reader's before the two count as being
// about different households.
const readerDoubt = 0.15

// Outcome plays the plan for the household that the audit checks it against: the profile, overruled by the persona's
// known facts. The built-in plan is made for that same household, so a misread income raises both sides alike.
func (o RunOutputs) Outcome() (*RunOutcome, error) {
	profile, profileErr := o.profile()
	plan, planErr := codec.Convert[finance.Plan](o.Plan)
	if err := errors.Join(profileErr, planErr); err != nil {
		return nil, err
	}
	known := audit.Known(facts.Of(o.Persona.Labels))
	profile = audit.Overrule(known, profile)
	h := finance.NewHousehold(profile, o.Setting)

	var result outcome.Outcome
	guessed := o.Profile == nil && known.AnnualGrossIncome == nil && h.IncomeKnown
	if guessed && math.Abs(finance.ValueOr(plan.MonthlyTakeHome, h.TakeHome)-h.TakeHome) > readerDoubt*h.TakeHome {
		result = outcome.Unknown(h, "The plan and the built-in reader disagree on the household's pay, and either may be wrong.")
	} else {
		result = outcome.Of(profile, plan, o.Setting)
	}
	return &RunOutcome{result, result.Sentence(h.Money), h.Money}, nil
}

// section lists the parts that differ. Participants never see it, since it is not marked for them.
func (o *RunOutcome) section() report.Section {
	lines := report.Lines(report.Paragraph, o.Sentence)
	for _, part := range o.Parts {
		if part.Dollars != 0 {
			lines = append(lines, report.Line{Kind: report.Row, Label: part.Label, Text: o.money.Signed()(part.Dollars)})
		}
	}
	return report.Section{Heading: "Outcome", Lines: lines, ChecksResult: true}
}
