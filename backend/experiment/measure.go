package experiment

import (
	"slices"

	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// The kinds of measure that a user can add.
const (
	ExpressionMeasure = "expression"
	JudgeMeasure      = "judge"
	RuleMeasure       = "rule"
)

// Measure is a measure that the user defined.
type Measure struct {
	Name          string         `json:"name"`
	Kind          string         `json:"kind" enum:"expression,judge,rule" doc:"A rule is a condition to try on the chart of thresholds"`
	Expression    string         `json:"expression,omitempty"`
	LowerIsBetter bool           `json:"lower_is_better,omitempty"`
	Range         *measure.Range `json:"range,omitempty" doc:"Its lowest and highest possible values. A yes-or-no measure and a judge need no range"`
	Rubric        string         `json:"rubric,omitempty" doc:"The criteria by which a judge compares two results"`
	Model         string         `json:"model,omitempty" doc:"The judge's model. The default is the baseline's model"`

	Pin     string   `json:"pin,omitempty" readOnly:"true" doc:"The id of the pin that holds the judge's prompt and prices"`
	Labels  []string `json:"labels,omitempty" readOnly:"true" doc:"The labels that it reads, which therefore go into exports"`
	YesOrNo bool     `json:"yes_or_no,omitempty" readOnly:"true" doc:"Its expression gives true or false"`
	Later   bool     `json:"later,omitempty" readOnly:"true" doc:"The measure, or its range, was added after the experiment began"`
}

// SameAs reports whether two measures give the same values.
func (m Measure) SameAs(other Measure) bool {
	return m.Name == other.Name && m.Kind == other.Kind && m.Expression == other.Expression &&
		m.LowerIsBetter == other.LowerIsBetter && m.Rubric == other.Rubric && m.Model == other.Model && m.Pin == other.Pin
}

// naturalRange returns the range that follows from what the measure is, or nil if only the user can know it.
func (m Measure) naturalRange() *measure.Range {
	switch {
	case m.Kind == JudgeMeasure:
		return &measure.Range{Low: -1, High: 1}
	case m.YesOrNo:
		return &measure.Range{Low: 0, High: 1}
	}
	return nil
}

func (m Measure) describe() measure.Measure {
	described := measure.Measure{
		Name: m.Name, Label: m.Name, Kind: measure.Quality, Unit: "number", LowerIsBetter: m.LowerIsBetter,
		Range: m.Range, Own: true,
	}
	if natural := m.naturalRange(); natural != nil {
		described.Range = natural
	}
	if m.YesOrNo {
		described.Unit = "share"
	}
	if m.Kind == RuleMeasure {
		described.Kind = measure.Process
	}
	return described
}

// AllMeasures describes the built-in measures that runs of the experiment's pipelines can have, and then the user's.
func (d *Design) AllMeasures(table *measure.Table, pipelines []*pipeline.Pipeline) []measure.Measure {
	var resultSchemas []string
	for _, p := range pipelines {
		resultSchemas = append(resultSchemas, p.ResultSchema)
	}
	// A name that was free when the user chose it may have become that of a built-in measure since.
	all := slices.DeleteFunc(table.Measures(resultSchemas...), func(m measure.Measure) bool {
		return d.measureNamed(m.Name) != nil
	})
	for _, own := range d.Measures {
		if own.Kind != JudgeMeasure && !own.YesOrNo { // version 0.1.0 did not store what an expression gives
			f, err := compile(own, pipelines)
			own.YesOrNo = err == nil && allGive(f.byArm, expr.BoolKind)
		}
		all = append(all, own.describe())
	}
	return all
}

func (d *Design) measureNamed(name string) *Measure {
	for i := range d.Measures {
		if d.Measures[i].Name == name {
			return &d.Measures[i]
		}
	}
	return nil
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

// JudgePayer returns the id that an experiment's judges are billed to, so that their cost is kept apart from the
// runs'.
func JudgePayer(id string) string { return id + "-judge" }
