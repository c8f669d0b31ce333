package experiment

import (
	"turnout/backend/fault"
	"turnout/backend/run"
	"turnout/backend/stats"
)

// The kinds of measure that a user can add.
const (
	ExpressionMeasure = "expression"
	JudgeMeasure      = "judge"
	RuleMeasure       = "rule"
)

// DefaultMargin is the loss of audit score that counts as no worse, unless another is planned.
const DefaultMargin = 5

// BuiltInMeasures are the names that no measure of the user's may take.
var BuiltInMeasures = []string{
	"calls", "total_tokens", "estimated_tokens", "cost_usd", "seconds", "steps", "audit_score",
	"profile_accuracy", "verdict_pass",
	"input_tokens", "output_tokens", "thinking_tokens", "cached_tokens", "coordination_share",
	"estimated_coordination_share",
	"handoffs", "handoff_bytes", "handoff_seconds", "critical_findings", "major_findings", "minor_findings",
	"seconds_to_finding", "refuted_share", "fallbacks", "challenges", "facts_set_aside",
}

// Measure is one of the user's own.
type Measure struct {
	Name          string   `json:"name"`
	Kind          string   `json:"kind" enum:"expression,judge,rule" doc:"A rule is a condition to try on the chart of thresholds"`
	Expression    string   `json:"expression,omitempty"`
	LowerIsBetter bool     `json:"lower_is_better,omitempty"`
	Rubric        string   `json:"rubric,omitempty" doc:"What a judge decides by"`
	Model         string   `json:"model,omitempty" doc:"The judge's; the baseline's, if absent"`
	Pin           string   `json:"pin,omitempty" readOnly:"true" doc:"What the judge pinned: its prompt and prices"`
	Labels        []string `json:"labels,omitempty" readOnly:"true" doc:"The labels that it reads, which therefore go into exports"`
}

// SameAs reports whether two measures give the same values.
func (m Measure) SameAs(other Measure) bool {
	return m.Name == other.Name && m.Kind == other.Kind && m.Expression == other.Expression &&
		m.LowerIsBetter == other.LowerIsBetter && m.Rubric == other.Rubric && m.Model == other.Model && m.Pin == other.Pin
}

// LabelsRead returns the names of the labels that the experiment's measures read.
func (d *Design) LabelsRead() (names []string) {
	for _, m := range d.Measures {
		names = append(names, m.Labels...)
	}
	return names
}

// Scores are one run's values of the user's measures, by name. Nil is unknown.
type Scores map[string]*float64

// Measurable reports whether a run's result is final: it succeeded, or only its approval is open.
func Measurable(r *run.Run) bool {
	return r.Status == run.Succeeded || r.Status == run.Waiting && r.Unapproved
}

// JudgePayer is who is billed for the judges of an experiment, so that their cost stands apart.
func JudgePayer(id string) string { return id + "-judge" }

// CheckMargin refuses a margin that no test can be made of.
func CheckMargin(margin float64) error {
	if !(margin > 0 && margin < stats.ScoreRange) {
		return fault.New(fault.Invalid, "the margin is %v; give points of audit score, above 0 and below %d",
			margin, stats.ScoreRange)
	}
	return nil
}
