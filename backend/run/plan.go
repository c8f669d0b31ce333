package run

import (
	"context"
	"encoding/json"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/finance/toolbox"
	"turnout/backend/finance/understood"
	"turnout/backend/orchestrator"
	"turnout/backend/report"
	"turnout/backend/report/number"
)

// lastOutput returns the last step that gave an output of a built-in schema, or an empty span.
func (r *Run) lastOutput(schema string) orchestrator.Span {
	for _, span := range slices.Backward(r.Steps) {
		if span.Schema == schema && span.Status == orchestrator.Succeeded {
			return span
		}
	}
	return orchestrator.Span{}
}

// plan returns the run's result, or nil if that is no plan.
func (r *Run) plan() json.RawMessage {
	if r.ResultSchema != toolbox.PlanSchema && r.ResultSchema != toolbox.BaselineSchema {
		return nil
	}
	return r.Result
}

// Case returns the run's plan with all that is known around it. Its Plan is nil if the result is no plan.
func (r *Run) Case(pin *Pin) toolbox.Case {
	found := r.caseWithoutSetting()
	found.Setting = pin.Setting()
	return found
}

// Understood sums up the facts that the run's plan rests on.
func (r *Run) Understood() (understood.Summary, error) { return r.caseWithoutSetting().Understood() }

// Document lays out the run's plan for people. It gives an error if the result is no plan.
func (r *Run) Document(pin *Pin) (report.Document, error) {
	return r.Case(pin).Document(r.Audit, r.Imported)
}

// ScoreInWords gives the run's audit score with what it rests on, or nothing if the run has no score.
func (r *Run) ScoreInWords() string {
	if r.AuditScore == nil || r.Audit == nil {
		return ""
	}
	return "audit " + number.Fixed(*r.AuditScore, 0) + " (" + r.Audit.Standing() + ")"
}

func (r *Run) caseWithoutSetting() toolbox.Case {
	profile := r.lastOutput(toolbox.ProfileSchema)
	found := toolbox.Case{
		Persona: r.Persona, ProfileStep: profile.Name, Profile: profile.Output,
		Baseline: r.lastOutput(toolbox.BaselineSchema).Output, Plan: r.plan(),
	}
	if profile.Edited {
		found.Corrections = r.Edits[profile.Name]
	}
	return found
}

// PlanPage returns a run's plan with its outlook. The simulation runs here, when something reads it.
func (r *Runner) PlanPage(ctx context.Context, id string) (*toolbox.Page, error) {
	found, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	if found.plan() == nil {
		return nil, fault.New(fault.NotFound, "run %s has no plan", id)
	}
	pin, err := r.store.Pin(ctx, found.Pin)
	if err != nil {
		return nil, err
	}
	return found.Case(pin).Page()
}
