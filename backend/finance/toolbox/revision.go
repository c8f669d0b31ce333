package toolbox

import (
	"turnout/backend/finance"
	"turnout/backend/finance/specialist"
	"turnout/backend/pipeline/expr"
)

// findings is a reviewer's output.
type findings struct {
	Findings []specialist.Finding `json:"findings" nullable:"false"`
}

type draftArguments struct {
	Profile   finance.Profile      `json:"profile"`
	Analysis  *specialist.Analysis `json:"analysis,omitempty"`
	Findings  []specialist.Finding `json:"findings,omitempty"`
	LastDraft *finance.Plan        `json:"last_draft,omitempty"`
}

type doubtArguments struct {
	Persona string          `json:"persona"`
	Profile finance.Profile `json:"profile"`
	Plan    finance.Plan    `json:"plan"`
}

type strikeArguments struct {
	Persona  string               `json:"persona"`
	Profile  finance.Profile      `json:"profile"`
	Findings []specialist.Finding `json:"findings,omitempty"`
}

// revisionTools returns the tools that compute what an author and its reviewers would answer.
func revisionTools(setting finance.Setting) []expr.Tool {
	return []expr.Tool{
		withResultSchema(PlanSchema, toolOf("draft",
			"Makes the plan, mindful of any analysis, and of any findings on its last draft.",
			func(a draftArguments) (finance.Plan, error) {
				plan := specialist.Draft(a.Profile, a.LastDraft, a.Findings, setting)
				if a.Analysis == nil {
					return plan, nil
				}
				return specialist.Reconcile(a.Profile, plan, *a.Analysis, setting).WithConflicts(), nil
			})),
		tool2("attack", "Puts a plan through a lost job, a rise in rates and a bad market.", "profile", "plan",
			func(p finance.Profile, plan finance.Plan) (findings, error) {
				return findings{specialist.Attack(p, plan, setting)}, nil
			}),
		toolOf("doubt", "Finds facts that the persona does not state, and advice that nobody asked for.",
			func(a doubtArguments) (findings, error) {
				return findings{specialist.Doubt(a.Persona, a.Profile, a.Plan, setting)}, nil
			}),
		withResultSchema(ProfileSchema, toolOf("strike",
			"Takes out of a profile each fact that a finding points to, and the persona does not state.",
			func(a strikeArguments) (finance.Profile, error) {
				return specialist.Strike(a.Persona, a.Profile, a.Findings)
			})),
	}
}
