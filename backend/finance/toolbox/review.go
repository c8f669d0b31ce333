package toolbox

import (
	"fmt"

	"turnout/backend/finance/audit"
)

// Review is quality control's output. The findings come first, so that a model decides from them.
type Review struct {
	Findings []ReviewFinding `json:"findings" nullable:"false" mostItems:"10"`
	Summary  string          `json:"summary"`
	Verdict  string          `json:"verdict" enum:"pass,revise" doc:"revise if any finding is critical or major"`
}

// ReviewFinding is one fault, in the form in which parallel reviews are merged.
type ReviewFinding struct {
	Target   string  `json:"target" doc:"A JSON Pointer, such as /budget/2"`
	Severity string  `json:"severity" enum:"critical,major,minor" doc:"critical: following it does harm; major: a wrong number or a gap; minor: a blemish"`
	Message  string  `json:"message"`
	Right    *string `json:"right" doc:"The right value"`
}

// reviewOf turns an audit into a review. This is what quality control answers when it has no model.
func reviewOf(report audit.Report) Review {
	review := Review{Findings: make([]ReviewFinding, len(report.Findings)), Verdict: "pass"}
	errorCount := 0
	for i, found := range report.Findings {
		review.Findings[i] = ReviewFinding{Target: found.Target, Severity: found.Severity, Message: found.Message}
		if found.Right != "" {
			review.Findings[i].Right = &found.Right
		}
		if found.Severity != audit.Minor {
			review.Verdict = "revise"
			errorCount++
		}
	}
	review.Summary = "The audit found nothing wrong."
	if len(report.Findings) > 0 {
		review.Summary = fmt.Sprintf("The audit found %s and %s.",
			counted(errorCount, "error"), counted(len(report.Findings)-errorCount, "warning"))
	}
	if len(report.Unchecked) > 0 {
		review.Summary += fmt.Sprintf(" It could not make %s.", counted(len(report.Unchecked), "check"))
	}
	return review
}

func counted(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
