package orchestrator

import (
	"cmp"
	"fmt"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// decide evaluates every rule, so that the record shows each one. The first that holds gives the reason.
func (w *walker) decide(step *pipeline.Step, sc *scope) (*Decision, error) {
	rules, err := evaluateAll(step.SkipIf, sc)
	if err != nil {
		return nil, fmt.Errorf("skip_if: %w", err)
	}
	d := &Decision{Called: true, Rules: rules}
	for _, rule := range rules {
		if rule.holds() {
			d.Called, d.Reason = false, rule.Reason
			break
		}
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

// unmet is the failure of a must check.
type unmet struct{ Rule }

func (u unmet) Error() string {
	if u.Held == nil && len(u.Missing) > 0 {
		return fmt.Sprintf("a check did not pass, since %s is unknown: %s", strings.Join(u.Missing, " or "), u.Reason)
	}
	return "a check did not pass: " + u.Reason
}

// check passes only what is known to hold.
func (w *walker) check(step *pipeline.Step, r *record, sc *scope) error {
	if step.Must == nil || w.assumesSuccess() {
		return nil
	}
	checks, err := evaluateAll(step.Must, sc)
	if err != nil {
		return fmt.Errorf("must: %w", err)
	}
	checks = w.recallChecks(r, checks)
	w.trace.update(r, func(s *Span) { s.Checks = checks })
	for _, check := range checks {
		if !check.holds() {
			return fault.New(fault.Failed, "%w", unmet{check})
		}
	}
	return nil
}
