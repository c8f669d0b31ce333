// Package domain owns the implementation of run.Domain for household finance. It is how runs, experiments and
// studies reach the planner and the audit without importing them.
package domain

import (
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/facts"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/tax"
	"turnout/backend/finance/toolbox"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/report"
	"turnout/backend/run"
)

// Finance is the domain of financial plans for households.
type Finance struct{}

// DataYear returns the latest year whose tax figures apply on a date.
func (Finance) DataYear(date string) int { return tax.LatestYear(date) }

// Toolbox returns the built-in planner's tools and schemas, under the library's rules of thumb.
func (Finance) Toolbox(documents map[string]string, setting run.Setting) (pipeline.Toolbox, error) {
	return toolbox.New(documents, Setting(setting))
}

// Schemas returns finance's schemas of outputs.
func (Finance) Schemas() map[string]pipeline.Schema { return toolbox.Schemas() }

// Labels returns the seven known facts.
func (Finance) Labels() persona.FixedLabels { return facts.Labels }

// StarterPersonas returns the households that come with the app.
func (Finance) StarterPersonas() ([]persona.Persona, string) {
	return generate.Starter(), generate.StarterCredit
}

// Document lays out a run's plan. It returns nil if the run's result is no plan.
func (Finance) Document(r *run.Run, setting run.Setting) (*report.Document, error) {
	outputs := OutputsOf(r, setting)
	if outputs.Plan == nil {
		return nil, nil
	}
	var audited *toolbox.Audit
	if r.Audit != nil {
		audited = toolbox.ReadAudit(r.Audit.JSON)
	}
	document, err := outputs.Document(audited, r.Imported)
	return &document, err
}

// Setting converts a run's setting to the planner's.
func Setting(s run.Setting) finance.Setting {
	return finance.Setting{Date: s.Date, TaxYear: s.DataYear, Seed: s.Seed}
}

// OutputsOf finds the plan, the profile and the baseline among a run's outputs.
// Its Plan is nil if the run's result is no plan.
func OutputsOf(r *run.Run, setting run.Setting) toolbox.RunOutputs {
	profile := lastOutput(r, toolbox.ProfileSchema)
	outputs := toolbox.RunOutputs{
		Persona: r.Persona, Setting: Setting(setting), ProfileStep: profile.Name, Profile: profile.Output,
		Baseline: lastOutput(r, toolbox.BaselineSchema).Output,
	}
	if r.ResultSchema == toolbox.PlanSchema || r.ResultSchema == toolbox.BaselineSchema {
		outputs.Plan = r.Result
	}
	if profile.Edited {
		outputs.Corrections = r.Edits[profile.Name]
	}
	return outputs
}

// lastOutput returns the last span that gave an output of a built-in schema, or an empty span.
func lastOutput(r *run.Run, schema string) orchestrator.Span {
	for _, span := range slices.Backward(r.Steps) {
		if span.Schema == schema && span.Status == orchestrator.Succeeded {
			return span
		}
	}
	return orchestrator.Span{}
}
