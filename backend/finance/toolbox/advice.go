package toolbox

import (
	"cmp"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/specialist"
	"turnout/backend/pipeline/expr"
)

const adviceSchema = "advice"

// advice is the prose of a plan. It has a schema of its own, so that a model can write it without touching the numbers.
type advice struct {
	Summary string           `json:"summary"`
	Actions []finance.Action `json:"actions" nullable:"false" mostItems:"8" doc:"The most urgent first"`
}

func adviceOf(plan finance.Plan, risks *[]specialist.Finding) (advice, error) {
	if risks != nil && len(*risks) > 0 {
		var warnings []string
		for _, risk := range *risks {
			warnings = append(warnings, risk.Message)
		}
		plan.Actions = append(plan.Actions,
			finance.Action{Title: "Know what could go wrong", Detail: strings.Join(warnings, " ")})
	}
	return advice{plan.Summary, plan.Actions}, nil
}

// withAdvice replaces a plan's prose. Where the advice is empty, the plan keeps its own.
func withAdvice(plan finance.Plan, words *advice) (finance.Plan, error) {
	if words == nil {
		return plan, nil
	}
	plan.Summary = cmp.Or(words.Summary, plan.Summary)
	if len(words.Actions) > 0 {
		plan.Actions = words.Actions
	}
	return plan, nil
}

func adviceTools() []expr.Tool {
	return []expr.Tool{
		withResultSchema(adviceSchema, tool2("advice",
			"Gives a plan's words: its summary, its actions, and any risks that it leaves.", "plan", "risks", adviceOf)),
		withResultSchema(PlanSchema, tool2("with_advice", "Gives a plan with other words, and the same numbers.", "plan",
			"advice", withAdvice)),
	}
}
