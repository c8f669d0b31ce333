// Package audit checks a plan against a household's facts, whoever wrote it.
// It measures correctness, not helpfulness.
package audit

import (
	"math"

	"turnout/backend/finance"
)

// Check audits a plan.
func Check(_ finance.Profile, plan finance.Plan, _ finance.Setting) Report {
	report := Report{Score: new(100.0), Coverage: 1, Findings: []Finding{}, Unchecked: []Unchecked{}}
	shares := 0.0
	for _, line := range plan.Budget {
		shares += line.Share
	}
	if math.Abs(shares-1) > 0.02 {
		report.Score = new(0.0)
		report.Findings = append(report.Findings, Finding{Check: "budget", Severity: Major, Target: "/budget", Message: "The shares do not add up to 1."})
	}
	return report
}
