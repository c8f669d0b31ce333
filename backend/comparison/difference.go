package comparison

import (
	"turnout/backend/measure"
	"turnout/backend/stats"
)

// With fewer personas than this, a percentile bootstrap gives too narrow an interval.
const fewestToResample = 30

func (t *table) difference(arm int, m measure.Measure, among string, group []pairs) Difference {
	a, b := personaMeans(group, t.reader(m.Name))
	test := stats.PairedT(a, b)
	d := Difference{
		Pipeline: t.Arms[arm].Name, Measure: m.Name, Among: among, Personas: len(a), Unknown: len(group) - len(a),
		Mean: test.Mean, SD: test.SD, P: test.P, PipelineMean: stats.Describe(a).Mean, BaselineMean: stats.Describe(b).Mean,
	}
	if m.Kind == measure.Cost {
		d.Relative = stats.RelativeChange(a, b)
		if ci := d.Relative.CI; ci != nil {
			ci.Low = max(ci.Low, -1) // no more than all of a cost can be saved
		}
	}
	if test.CI == nil {
		return d
	}
	d.CILow, d.CIHigh = &test.CI.Low, &test.CI.High
	if (m.Name == measure.CostUSD || m.Name == measure.Seconds) && len(a) >= fewestToResample && among != RuleHeld {
		d.Bootstrap = stats.Bootstrap(stats.Differences(a, b), t.Seed)
	}
	if m.Kind == measure.Quality {
		d.PWilcoxon = new(stats.Wilcoxon(stats.Differences(a, b)).P)
	}
	return d
}

// adjustPValues corrects each family of tests for its size, by Holm's method.
func (c *Comparison) adjustPValues() {
	// Where every persona was routed differently, the two groups are the same, and count as one test.
	type test struct {
		pipeline, name string
		personas       int
	}
	families := map[bool][]*float64{} // by whether the measure is one of process
	places := map[test]int{}
	isProcess := func(d Difference) bool { return c.Measure(d.Measure).Kind == measure.Process }
	for _, d := range c.Differences {
		key := test{d.Pipeline, d.Measure, d.Personas}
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
			c.Differences[i].PHolm = families[isProcess(d)][places[test{d.Pipeline, d.Measure, d.Personas}]]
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
