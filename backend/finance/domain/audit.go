package domain

import (
	"fmt"
	"reflect"

	"turnout/backend/finance/audit"
	"turnout/backend/finance/outcome"
	"turnout/backend/finance/toolbox"
	"turnout/backend/run"
)

// Audit checks a run's plan. It returns nil if the run's result is no plan.
func (Finance) Audit(r *run.Run, setting run.Setting) (*run.Audit, error) {
	outputs := OutputsOf(r.AsRead(), setting)
	if outputs.Plan == nil {
		return nil, nil
	}
	audited, err := outputs.Audit()
	if err != nil {
		return nil, err
	}
	return run.NewAudit(audited)
}

// AuditFormat describes toolbox.Audit.
func (Finance) AuditFormat() run.AuditFormat {
	return run.AuditFormat{
		Version:        audit.Version,
		Label:          "Audit score",
		ShortMethod:    shortMethod,
		Schemas:        []string{toolbox.PlanSchema, toolbox.BaselineSchema},
		Reader:         toolbox.PlanReader(),
		Tools:          []string{"audit", "review"},
		FullMethod:     fullMethod,
		Type:           reflect.TypeFor[toolbox.Audit](),
		RunColumns:     []string{"audit_findings", "audit_against", "facts_right", "facts_wrong", "facts_unknown"},
		FindingColumns: []string{"check", "severity", "target", "message", "stated", "right"},
		Summarize:      summarize,
	}
}

func shortMethod(taxYears string) string {
	return "Where a run made a plan, code audited it from 0 to 100, by the tax figures of " + taxYears +
		"; that measures correctness, not helpfulness."
}

func fullMethod(taxYear int) string {
	return fmt.Sprintf("Code audited each plan from 0 to 100, by the tax figures of %d. Beyond any known facts that "+
		"came with a persona, the scores rest on facts that were read from its text and that nobody confirmed. "+
		"The outcome is how much better off the household was after code played the plan for %d years, than with the "+
		"built-in planner's plan. Its score scales that by take-home pay, from −%d to %[3]d.",
		taxYear, outcome.Years, outcome.MostScore)
}

func summarize(stored *run.Audit) run.AuditSummary {
	a := toolbox.ReadAudit(stored.JSON)
	var right, wrong, unknown any
	if a.Facts != nil {
		right, wrong, unknown = a.Facts.Right, a.Facts.Wrong, a.Facts.Unknown
	}
	summary := run.AuditSummary{Caveat: a.Caveat(), RunCells: []any{len(a.Findings), a.Against, right, wrong, unknown}}
	for _, f := range a.Findings {
		summary.Findings = append(summary.Findings, []any{f.Check, f.Severity, f.Target, f.Message, f.Stated, f.Right})
	}
	return summary
}
