package comparison

import (
	"turnout/backend/measure"
	"turnout/backend/stats"
)

// With fewer personas than this, a percentile bootstrap gives too narrow an interval.
const fewestToResample = 30

func (t *table) difference(arm int, m measure.Measure, among string, group []pairs) Difference {
	read := t.reader(m.Name)
	if among == WithFailures {
		read = t.spent(m.Name)
	}
	a, b := personaMeans(group, read)
	test := stats.PairedT(a, b)
	d := Difference{
		Pipeline: t.Arms[arm].Name, Measure: m.Name, Among: among, Personas: len(a), Unknown: len(group) - len(a),
		Mean: test.Mean, SD: test.SD, P: test.P, PipelineMean: stats.Describe(a).Mean, BaselineMean: stats.Describe(b).Mean,
	}
	if m.Kind == measure.Cost {
		d.Relative = stats.RelativeChange(a, b)
		d.ShareCI = shareInterval(test.CI, d)
		if ci := d.Relative.CI; ci != nil {
			ci.Low = max(ci.Low, -1) // no more than all of a cost can be saved
		}
	}
	if test.CI == nil {
		return d
	}
	ci := t.scales[m.Name].ofDifferences().clip(test.CI)
	d.CILow, d.CIHigh = &ci.Low, &ci.High
	if (m.Name == measure.CostUSD || m.Name == measure.Seconds) && len(a) >= fewestToResample && among != RuleHeld {
		d.Bootstrap = stats.Bootstrap(stats.Differences(a, b), t.Seed)
	}
	if m.Kind == measure.Quality {
		d.PWilcoxon = new(stats.Wilcoxon(stats.Differences(a, b)).P)
	}
	return d
}

// shareInterval divides a difference's interval by the baseline's mean, so that a percentage agrees with the table.
// That treats the mean as exact. So there is no such interval where Fieller's, which allows for the mean's own error,
// reaches clearly beyond it.
func shareInterval(ci *stats.Interval, d Difference) *stats.Interval {
	fieller := d.Relative.CI
	if ci == nil || fieller == nil {
		return nil
	}
	share := &stats.Interval{Low: ci.Low / *d.BaselineMean, High: ci.High / *d.BaselineMean}
	slack := (share.High - share.Low) / 20
	if share.Low < -1 || fieller.Low < share.Low-slack || fieller.High > share.High+slack {
		return nil
	}
	return share
}

// adjustPValues corrects each family of tests for its size, by Holm's method.
func (c *Comparison) adjustPValues() {
	// Where every persona was routed differently, the two groups are the same, and count as one test.
	type test struct {
		pipeline, name, among string
		personas              int
	}
	testOf := func(d Difference) test {
		if d.Among == RoutedDifferently {
			d.Among = All
		}
		return test{d.Pipeline, d.Measure, d.Among, d.Personas}
	}
	families := map[bool][]*float64{} // by whether the measure is one of process
	places := map[test]int{}
	isProcess := func(d Difference) bool { return c.Measure(d.Measure).Kind == measure.Process }
	for _, d := range c.Differences {
		key := testOf(d)
		if _, seen := places[key]; !seen && d.P != nil {
			places[key] = len(families[isProcess(d)])
			families[isProcess(d)] = append(families[isProcess(d)], d.P)
		}
	}
	for kind, ps := range families {
		families[kind] = stats.Holm(ps)
	}
	for i, d := range c.Differences {
		if d.P != nil {
			c.Differences[i].PHolm = families[isProcess(d)][places[testOf(d)]]
		}
	}
	c.Methods.Tests = len(families[false])

	margins := make([]*float64, len(c.Contrasts))
	for i, contrast := range c.Contrasts {
		margins[i] = contrast.NoWorse.P
	}
	for i, p := range stats.Holm(margins) {
		c.Contrasts[i].NoWorse.PHolm = p
		c.Contrasts[i].NoWorse.Shown = p != nil && *p < stats.Alpha
	}
}
