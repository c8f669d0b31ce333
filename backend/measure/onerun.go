package measure

import "turnout/backend/run"

// RunMeasures are the measures of a single run, by the same formulas that a comparison uses.
type RunMeasures struct {
	Teamwork
	Audited      CheckedFindings `json:"audited" doc:"The reviewers' findings on the final result, compared with its audit"`
	RefutedShare *float64        `json:"refuted_share" doc:"Null where the audit could check none of them"`
	Values       []Value         `json:"values" nullable:"false" doc:"Every built-in measure, in the order of tables"`
}

// Value is one run's value of a measure.
type Value struct {
	Measure
	Value *float64 `json:"value"`
}

// OfRun measures one run, as far as it has come.
func (t *Table) OfRun(r *run.Run) *RunMeasures {
	o := t.observe(r)
	measured := &RunMeasures{Teamwork: o.teamwork, Audited: o.findings, RefutedShare: refutedShare(o)}
	measured.EstimatedCoordinationShare = estimatedCoordinationShare(o)
	for _, m := range t.Measures(r.AsRead().ResultSchema) {
		value := t.rows[t.Position(m.Name)].of(o)
		m.Shown = value != nil && (*value != 0 || t.ZeroMatters(m.Name))
		measured.Values = append(measured.Values, Value{m, value})
	}
	return measured
}

// Column is a measure that is read straight from a run, for a table of runs.
type Column struct {
	Label, Unit string
	Of          func(*run.Run) *float64 // nil is unknown
}

// Costs returns the measures of cost that any run has, even one without a trace.
func Costs() (costs []Column) {
	for _, r := range rows {
		if r.kind == Cost && r.reported {
			of := func(one *run.Run) *float64 { return r.formula(&observed{Run: one}) }
			costs = append(costs, Column{r.label, r.unit, of})
		}
	}
	return costs
}
