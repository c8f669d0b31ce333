package experiment

import (
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// The kinds of measure that a user can add.
const (
	ExpressionMeasure = "expression"
	JudgeMeasure      = "judge"
	RuleMeasure       = "rule"
	// An experiment has at most one of each of the next two, and its name is its kind.
	ChecklistMeasure = "checklist"
	// ReadingMeasure is not compared. A model reads each result that the domain cannot audit into a form that it
	// can, and the domain's measures score that.
	ReadingMeasure = "reading"
)

// Measure is a measure that the user defined.
type Measure struct {
	Name          string         `json:"name" doc:"A checklist or a reading is always named after its kind"`
	Kind          string         `json:"kind" enum:"expression,judge,rule,checklist,reading" doc:"A rule is a condition to try on the chart of thresholds. A reading has a model read free text into a plan, for the built-in measures"`
	Expression    string         `json:"expression,omitempty"`
	LowerIsBetter bool           `json:"lower_is_better,omitempty"`
	Range         *measure.Range `json:"range,omitempty" doc:"Its lowest and highest possible values. A yes-or-no measure and a judge need no range"`
	Rubric        string         `json:"rubric,omitempty" doc:"The criteria by which a judge compares two results"`
	Model         string         `json:"model,omitempty" doc:"The judge's model. The default is the baseline's model"`

	Pin       string   `json:"pin,omitempty" readOnly:"true" doc:"The id of the pin that holds the judge's prompt and prices"`
	WriterPin string   `json:"writer_pin,omitempty" readOnly:"true" doc:"The same, for the model that writes the checklists"`
	Labels    []string `json:"labels,omitempty" readOnly:"true" doc:"The labels that it reads, which therefore go into exports"`
	YesOrNo   bool     `json:"yes_or_no,omitempty" readOnly:"true" doc:"Its expression gives true or false"`
	Later     bool     `json:"later,omitempty" readOnly:"true" doc:"The measure, or its range, was added or edited after the experiment began"`
}

// SameAs reports whether two measures give the same values.
func (m Measure) SameAs(other Measure) bool {
	return m.Name == other.Name && m.Kind == other.Kind && m.Expression == other.Expression &&
		m.LowerIsBetter == other.LowerIsBetter && m.Rubric == other.Rubric && m.Model == other.Model && m.Pin == other.Pin
}

// Pins returns the ids of the pins of the models that the measure asks.
func (m Measure) Pins() []string {
	return slices.DeleteFunc([]string{m.Pin, m.WriterPin}, func(id string) bool { return id == "" })
}

// isSwitch reports whether the measure is only turned on, and needs no name or definition.
func (m Measure) isSwitch() bool { return m.Kind == ChecklistMeasure || m.Kind == ReadingMeasure }

func (m Measure) asksModel() bool { return m.isSwitch() || m.Kind == JudgeMeasure }

// named gives a switch its fixed name, and drops what only other kinds have.
func (m Measure) named() Measure {
	if m.isSwitch() {
		return Measure{Name: m.Kind, Kind: m.Kind, Model: m.Model}
	}
	return m
}

// title names a measure that asks a model, in a message.
func (m Measure) title() string {
	if m.isSwitch() {
		return "the " + m.Kind
	}
	return "the judge " + m.Name
}

func (m Measure) modelFlag() string {
	if m.Kind == ChecklistMeasure {
		return "--checklist-model"
	}
	return "--judge-model"
}

// naturalRange returns the range that follows from what the measure is, or nil if only the user can know it.
func (m Measure) naturalRange() *measure.Range {
	switch {
	case m.Kind == JudgeMeasure:
		return &measure.Range{Low: -1, High: 1}
	case m.Kind == ChecklistMeasure:
		return &measure.Range{Low: 0, High: 100}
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
	if m.Kind == ChecklistMeasure {
		described.Label, described.Unit = "Checklist score", "points"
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
	if d.Reads() {
		resultSchemas = table.AuditedSchemas()
	}
	// A name that was free when the user chose it may have become that of a built-in measure since.
	all := slices.DeleteFunc(table.Measures(resultSchemas...), func(m measure.Measure) bool {
		return d.measureNamed(m.Name) != nil
	})
	for _, own := range d.Measures {
		if own.Kind == ReadingMeasure {
			continue
		}
		if !own.asksModel() && !own.YesOrNo { // version 0.1.0 did not store what an expression gives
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

// Reads reports whether a model reads the results that the domain cannot audit as they are.
func (d *Design) Reads() bool {
	return slices.ContainsFunc(d.Measures, func(m Measure) bool { return m.Kind == ReadingMeasure })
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

// JudgeThread names the journal of the judges' calls that are stored with one run of an experiment.
func JudgeThread(id, runID string) string { return JudgePayer(id) + strings.TrimPrefix(runID, id) }
