package orchestrator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// decide says whether a step is called. The first skip_if rule that holds gives the reason for skipping it,
// but all the rules are evaluated, so that the trace shows each one.
func (w *walker) decide(step *pipeline.Step, sc *scope) (*Decision, error) {
	rules, err := evaluateAll(step.SkipIf, sc)
	if err != nil {
		return nil, fmt.Errorf("skip_if: %w", err)
	}
	d := &Decision{Called: true, Rules: rules}
	if i := slices.IndexFunc(rules, Rule.holds); i >= 0 {
		d.Called, d.Reason = false, rules[i].Reason
	}
	if call, forced := w.in.Forced[step.Name]; forced && call != d.Called {
		d.Called, d.Forced, d.Reason = call, true, "Skipped by a person, against the rules"
		if call {
			d.Reason = "Called by a person, against the rules"
		}
		return d, nil
	}
	if !d.Called {
		return d, nil
	}
	reason, err := step.Reason.Fill(sc.values)
	switch {
	case step.IsMember():
		d.Reason = cmp.Or(reason, "Its lead gave it a task")
	case len(rules) > 0:
		d.Reason = cmp.Or(reason, "No rule to skip it held")
	default:
		d.Reason = cmp.Or(reason, "Always called")
	}
	return d, err
}

func (r Rule) holds() bool { return r.Held != nil && *r.Held }

func evaluateAll(rules []pipeline.Rule, sc *scope) ([]Rule, error) {
	var records []Rule
	for _, rule := range rules {
		reason, err := rule.Reason.Fill(sc.values)
		if err != nil {
			return nil, err
		}
		record, err := evaluate(rule.When, reason, sc)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

func evaluate(when *expr.Expression, reason string, sc *scope) (Rule, error) {
	value, reading, err := when.Evaluate(sc.values)
	rule := Rule{When: when.String(), Reason: reason, Reading: reading}
	if held, known := value.(bool); known {
		rule.Held = &held
	} else if value != nil {
		err = fault.New(fault.Failed, "%s gives %.80s, not true or false", when, expr.Words(value))
	}
	return rule, err
}

// failedCheckError says that one of a step's must checks was false or unknown.
type failedCheckError struct{ Rule }

func (e failedCheckError) Error() string {
	if e.Held == nil && len(e.Missing) > 0 {
		return fmt.Sprintf("a check did not pass, since %s is unknown: %s", strings.Join(e.Missing, " or "), e.Reason)
	}
	return "a check did not pass: " + e.Reason
}

// check evaluates a step's must checks, and fails unless each is known to hold.
func (w *walker) check(step *pipeline.Step, span *spanNode, sc *scope) error {
	if step.Must == nil || w.assumesSuccess() {
		return nil
	}
	checks, err := evaluateAll(step.Must, sc)
	if err != nil {
		return fmt.Errorf("must: %w", err)
	}
	checks = w.preferOldChecks(span, checks)
	w.trace.update(span, func(s *Span) { s.Checks = checks })
	for _, check := range checks {
		if !check.holds() {
			return fault.New(fault.Failed, "%w", failedCheckError{check})
		}
	}
	return nil
}
