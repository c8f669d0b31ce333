package experiment

import (
	"fmt"

	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// MaxTunedBlocks limits the personas times the repeats of a tuning, whose search holds their outputs in memory.
const MaxTunedBlocks = 100_000

// Tuning asks for a rule to be found for a step, from the runs of one arm that always calls it and one that always
// skips it. Package tune finds the rule.
type Tuning struct {
	Step     string    `json:"step" doc:"The step to find a rule for"`
	Features []Feature `json:"features,omitempty" maxItems:"50" doc:"Features of your own, beside those that the search finds itself"`

	Pipeline   string `json:"pipeline,omitempty" readOnly:"true" doc:"The pipeline that the rule is for"`
	ReadsAudit bool   `json:"reads_audit,omitempty" readOnly:"true" doc:"A rule could read the audit, so the audit score may not judge it"`
	Added      bool   `json:"added,omitempty" readOnly:"true" doc:"The experiment began as a comparison"`
	// Later is set only if the tuning was asked for, or changed, once the experiment had ended.
	Later *LaterTuning `json:"later,omitempty" readOnly:"true"`
}

// Feature is a value that a rule may use.
type Feature struct {
	Name       string `json:"name"`
	Expression string `json:"expression" doc:"It reads what the step's skip_if can, and gives a number, or true or false"`
}

// LaterTuning holds what was chosen for a tuning after its runs could be seen.
type LaterTuning struct {
	QualityChoice
	Searches int `json:"searches" doc:"How many different searches have been tested on the same held-out personas"`
}

// IsTuning reports whether the experiment was begun in order to find a rule.
func (d *Design) IsTuning() bool { return d.Tuning != nil && !d.Tuning.Added }

// Check refuses a measure by which no rule can be proved.
func (t *Tuning) Check(c Criterion) error {
	switch {
	case c.Measure.Name == "":
		return fault.New(fault.Invalid, "a rule is proved by a measure of quality, and this pipeline has none; "+
			"add one under Your measures, or with --measure NAME=EXPRESSION")
	case c.Measure.Range == nil && c.Measure.Own:
		return fault.New(fault.Invalid, "the proof must know the least and the most that %s can be; "+
			"give them under Your measures, or with --range \"%[1]s=LOW..HIGH\"", c.Measure.Name)
	case c.Measure.Range == nil:
		return fault.New(fault.Invalid, "%s has no limits, so no number of personas can bound its loss; "+
			"choose a measure of quality that has a range", c.Measure.Name)
	case c.Measure.Name == measure.AuditScore && t.ReadsAudit:
		return fault.New(fault.Invalid, "a rule for %s can read the audit, so the audit score is no fair judge of it; "+
			"choose another measure of quality", t.Step)
	}
	return nil
}

// CheckTunedSize refuses an experiment that is too large to find a rule from.
func (d *Design) CheckTunedSize() error {
	if d.blocks() > MaxTunedBlocks {
		return fault.New(fault.Invalid, "personas times repeats is %d; the limit for finding a rule is %d",
			d.blocks(), MaxTunedBlocks)
	}
	return nil
}

// tooFewToTune warns, before anything is paid for, if even a rule that loses nothing could not be proved.
func (x *execution) tooFewToTune() string {
	if !x.IsTuning() {
		return ""
	}
	c, err := x.Criterion(x.allMeasures(), QualityChoice{})
	if err != nil || c.Measure.Range == nil {
		return ""
	}
	fewest := stats.NoWorse(nil, c.Margin, c.Measure.Range.Width()).Fewest
	if fewest == nil || x.Personas >= *fewest {
		return ""
	}
	return fmt.Sprintf("At this margin, even a rule that loses nothing takes %s to prove, and this has %s.",
		number.Plural(*fewest, "persona"), number.Count(x.Personas))
}
