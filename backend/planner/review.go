package planner

import (
	"fmt"

	"turnout/backend/finance/audit"
)

// Review is quality control's output. The findings come first, so that a model decides from them.
type Review struct {
	Findings []ReviewFinding `json:"findings" nullable:"false"`
	Summary  string          `json:"summary"`
	Verdict  string          `json:"verdict" enum:"pass,revise" doc:"revise if any finding is critical or major"`
}

// ReviewFinding is one fault, in the form in which parallel reviews are merged.
type ReviewFinding struct {
	Target   string  `json:"target" doc:"A JSON Pointer into the plan, such as /budget/2/monthly_amount"`
	Severity string  `json:"severity" enum:"critical,major,minor" doc:"critical: following it does harm; major: a wrong number or a gap; minor: a blemish"`
	Message  string  `json:"message"`
	Right    *string `json:"right" doc:"The right value, if there is one"`
}

// reviewOf is the built-in quality control.
func reviewOf(report audit.Report) Review {
	review := Review{Findings: make([]ReviewFinding, len(report.Findings)), Verdict: "pass"}
	toMend := 0
	for i, found := range report.Findings {
		review.Findings[i] = ReviewFinding{Target: found.Target, Severity: found.Severity, Message: found.Message}
		if found.Right != "" {
			review.Findings[i].Right = &found.Right
		}
		if found.Severity != audit.Minor {
			review.Verdict = "revise"
			toMend++
		}
	}
	review.Summary = fmt.Sprintf("Errors: %d. Warnings: %d. Checks that the facts did not allow: %d.", toMend, len(report.Findings)-toMend, len(report.Unchecked))
	return review
}
