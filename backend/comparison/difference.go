package comparison

import (
	"turnout/backend/stats"
)

// Under this many personas, a percentile bootstrap is too narrow.
const fewestToResample = 30

func (t *table) difference(arm int, measure Measure, among string, group []pairs) Difference {
	a, b := personaMeans(group, t.reader(measure.Name))
	test := stats.PairedT(a, b)
	d := Difference{
		Pipeline: t.Arms[arm].Name, Measure: measure.Name, Among: among, Personas: len(a), Unknown: len(group) - len(a),
		Mean: test.Mean, SD: test.SD, P: test.P, PipelineMean: stats.Describe(a).Mean, BaselineMean: stats.Describe(b).Mean,
	}
	if measure.Kind == Cost {
		d.Relative = stats.RelativeChange(a, b)
		if ci := d.Relative.CI; ci != nil {
			ci.Low = max(ci.Low, -1) // no more than all of a cost can be saved
		}
	}
	if test.CI == nil {
		return d
	}
	d.CILow, d.CIHigh = &test.CI.Low, &test.CI.High
	if (measure.Name == CostUSD || measure.Name == Seconds) && len(a) >= fewestToResample && among != RuleHeld {
		d.Bootstrap = stats.Bootstrap(stats.Differences(a, b), t.Seed)
	}
	if measure.Kind == Quality {
		d.PWilcoxon = new(stats.Wilcoxon(stats.Differences(a, b)).P)
	}
	return d
}

// adjust corrects each family of tests for its size.
func (c *Comparison) adjust() {
	// Where every persona was routed differently, the two groups are one test.
	type test struct {
		pipeline, measure string
		personas          int
	}
	families := map[bool][]*float64{}
	places := map[test]int{}
	isProcess := func(d Difference) bool { return c.Measure(d.Measure).Kind == Process }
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
		c.Contrasts[i].NoWorse.PHolm, c.Contrasts[i].NoWorse.Shown = p, p != nil && *p < stats.Alpha
	}
}
