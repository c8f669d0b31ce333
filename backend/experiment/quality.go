package experiment

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/measure"
)

// QualityChoice names the measure that a comparison is about, and the loss in it that counts as no worse. A field
// with its zero value leaves that choice to the default.
type QualityChoice struct {
	Quality string  `json:"quality,omitempty" doc:"The measure that the headline, the rules and no worse are about"`
	Margin  float64 `json:"margin,omitempty" doc:"The loss that counts as no worse, in that measure's units; a twentieth of its range, if absent"`
}

// Criterion is a choice with its defaults filled in.
type Criterion struct {
	// Measure is empty if the experiment has no measure of quality.
	Measure measure.Measure
	// Margin is 0 if none was given and the measure has no range.
	Margin float64
	// These say what was fixed before the experiment began, and so cannot have been chosen to suit the data.
	PlannedMeasure, PlannedMargin bool
}

// Criterion decides which measure and margin a comparison uses. The reader's choice comes first, then one that was
// stored when the experiment was resumed, and then the planned one. A stored margin applies only to the measure that
// it was given for.
func (d *Design) Criterion(measures []measure.Measure, asked QualityChoice) (Criterion, error) {
	measures = slices.DeleteFunc(slices.Clone(measures), func(m measure.Measure) bool { return m.Kind != measure.Quality })
	if err := CheckMargin(asked.Margin); err != nil && asked.Margin != 0 {
		return Criterion{}, err
	}
	first := d.Quality
	if d.wasRemoved(first) {
		first = ""
	}
	name := cmp.Or(asked.Quality, d.Later.Quality, first, defaultQuality(measures))
	if name == "" {
		return Criterion{}, nil
	}
	at := slices.IndexFunc(measures, func(m measure.Measure) bool { return m.Name == name })
	if at < 0 {
		return Criterion{}, noSuchQuality(name, measures)
	}
	c := Criterion{Measure: measures[at]}
	var planned, later float64
	if name == cmp.Or(d.Quality, measure.AuditScore) { // version 0.1.0 planned a margin for the audit score alone
		own := d.measureNamed(name)
		if own == nil && d.Reads() { // a built-in measure is as late as the reading that gives it its values
			own = d.measureNamed(ReadingMeasure)
		}
		c.PlannedMeasure = (own == nil || !own.Later) && d.Elsewhere == nil
		planned = d.Margin
	}
	if name == d.Later.Quality {
		later = d.Later.Margin
	}
	bounds := c.Measure.Range
	if bounds != nil {
		planned = cmp.Or(planned, bounds.DefaultMargin())
	}
	c.Margin = cmp.Or(asked.Margin, later, planned)
	c.PlannedMargin = c.Margin == planned
	if bounds != nil && c.Margin >= bounds.Width() {
		return c, fault.New(fault.Invalid, "the margin is %v, but %s runs from %v to %v; give a margin in its units, "+
			"above 0 and below %v, such as %v", c.Margin, name, bounds.Low, bounds.High, bounds.Width(), bounds.DefaultMargin())
	}
	return c, nil
}

// defaultQuality is the audit score where results are audited, and else the user's first measure of quality.
func defaultQuality(measures []measure.Measure) string {
	for _, m := range measures {
		if m.Name == measure.AuditScore || m.Own {
			return m.Name
		}
	}
	return ""
}

func noSuchQuality(name string, measures []measure.Measure) error {
	if len(measures) == 0 {
		return fault.New(fault.Invalid,
			"%.60q is no measure of quality, and this experiment has none; add one with --measure NAME=EXPRESSION", name)
	}
	names := make([]string, len(measures))
	for i, m := range measures {
		names[i] = m.Name
	}
	return fault.New(fault.Invalid, "%.60q is no measure of quality; %sthis experiment has %s",
		name, didYouMean(name, names), strings.Join(names, ", "))
}

// didYouMean returns a suggestion that ends in a space, or nothing if no name is close.
func didYouMean(name string, names []string) string {
	if nearest := fault.Nearest(name, names); nearest != "" {
		return `did you mean "` + nearest + `"? `
	}
	return ""
}

// CheckMargin refuses a margin that suits no measure at all.
func CheckMargin(margin float64) error {
	if !(margin > 0) || math.IsInf(margin, 0) {
		return fault.New(fault.Invalid, "the margin is %v; give a loss above 0, in the units of the measure of quality", margin)
	}
	return nil
}

// setRanges gives ranges to the user's measures, by name, and checks the ranges of them all.
func (x *execution) setRanges(ranges map[string]measure.Range) error {
	described := x.allMeasures()
	var names []string
	for _, m := range described {
		names = append(names, m.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(ranges)) {
		given, own, at := ranges[name], x.measureNamed(name), slices.Index(names, name)
		switch {
		case at < 0:
			return fault.New(fault.Invalid, "a range is given for %.60q, which is no measure of this experiment%s",
				name, fault.Hint(name, names))
		case described[at].Range != nil && *described[at].Range == given:
		case own == nil:
			return fault.New(fault.Invalid, "%s is built in, and takes no range; a range is for a measure of your own", name)
		default:
			own.Range = &given
			own.Later = x.resumed
		}
	}
	for _, m := range x.Measures {
		if err := m.CheckRange(); err != nil {
			return err
		}
	}
	return nil
}

// CheckRange refuses a range that is empty, or that contradicts what the measure is.
func (m Measure) CheckRange() error {
	if m.Range == nil {
		return nil
	}
	if err := m.Range.Check(); err != nil {
		return fault.New(fault.Invalid, "the measure %s: %w", m.Name, err)
	}
	if natural := m.naturalRange(); natural != nil && *natural != *m.Range {
		return fault.New(fault.Invalid, "the measure %s always has the range %s; leave its range out", m.Name, natural)
	}
	return nil
}

// choose stores the measure of quality and the margin. A choice that is made when the experiment is resumed is
// stored beside the planned one, so that the comparison can always say which of the two it follows.
func (x *execution) choose(asked QualityChoice) error {
	if !x.resumed {
		asked.Quality = cmp.Or(asked.Quality, x.qualityBesidesAudit(x.pipelines()))
	}
	c, err := x.Criterion(x.allMeasures(), asked)
	if err == nil && x.IsTuning() && (!x.resumed || asked != QualityChoice{}) {
		err = x.Tuning.Check(c)
	}
	switch {
	case err != nil:
		return err
	case !x.resumed:
		x.Quality, x.Margin = c.Measure.Name, c.Margin
	case asked != QualityChoice{}:
		x.Later = QualityChoice{c.Measure.Name, c.Margin}
	}
	return nil
}
