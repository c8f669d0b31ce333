package comparison

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

const mostThresholds = 20

// whatIf holds both outcomes for each persona: with a step and without it.
// So the result of any rule for skipping that step can be summed up with no further run.
type whatIf struct {
	personas [][]trial
	full     int   // the arm that always calls the step
	changes  scale // of a change in quality
}

// trial is one repeat: what skipping changed, and the runs of every arm.
type trial struct {
	effort, saved, quality float64
	block                  []*Row
}

// thresholds looks for a step that one arm always skips and another always calls, and tries other rules for it.
func (t *table) thresholds(c *Comparison) *Thresholds {
	for skipping, p := range t.pipelines {
		for step := range p.All() {
			if !slices.ContainsFunc(step.SkipIf, alwaysHolds) {
				continue
			}
			for full := range t.pipelines {
				if w := t.whatIf(c, skipping, full, step); len(w.personas) > 0 {
					chart := &Thresholds{
						Step: step.Name, Full: t.Arms[full].Name, Skipping: t.Arms[skipping].Name, Personas: len(w.personas),
						Rules: []Policy{}, Curves: []Curve{},
					}
					chart.Always = w.policy("Always", func([]*Row) bool { return true })
					t.tryRules(chart, w, skipping)
					t.tryNumbers(chart, w, skipping)
					return chart
				}
			}
		}
	}
	return nil
}

// whatIf collects each persona's outcomes with and without a step. The result is empty unless the two arms differ by
// only that step, for every persona.
func (t *table) whatIf(c *Comparison, skipping, full int, step *pipeline.Step) whatIf {
	w := whatIf{full: full, changes: t.scales[c.Quality].ofDifferences()}
	if t.Arms[full].Model != t.Arms[skipping].Model {
		return w
	}
	inside := map[string]bool{}
	for inner := range step.All() {
		inside[inner.Name] = true
	}
	effort, quality := t.reader(c.Effort), t.reader(c.Quality)
	for _, who := range t.personas {
		var trials []trial
		for _, block := range who {
			with, without := block[full], block[skipping]
			if !with.measured() || !without.measured() {
				continue
			}
			rest := filter(with.Digest.Route, func(name string) bool { return !inside[name] })
			if len(rest) == len(with.Digest.Route) || !slices.Equal(rest, without.Digest.Route) {
				return whatIf{}
			}
			one := trial{effort(with), effort(with) - effort(without), quality(without) - quality(with), block}
			if !math.IsNaN(one.saved + one.quality) {
				trials = append(trials, one)
			}
		}
		if trials != nil {
			w.personas = append(w.personas, trials)
		}
	}
	return w
}

// tryRules tries each rule that the skipping arm recorded, all of them together, and each other arm's own choices.
func (t *table) tryRules(chart *Thresholds, w whatIf, skipping int) {
	for i, rule := range t.pipelines[skipping].Step(chart.Step).SkipIf {
		if !alwaysHolds(rule) {
			chart.Rules = append(chart.Rules, w.policy(rule.When.String(), func(block []*Row) bool {
				return block[skipping].Digest.Decision(chart.Step).Outcome(i) == measure.Held
			}))
		}
	}
	for arm, p := range t.pipelines {
		step := p.Step(chart.Step)
		if step == nil || len(step.SkipIf) == 0 || slices.ContainsFunc(step.SkipIf, alwaysHolds) {
			continue
		}
		// A run that failed made no choice, and must not be counted as one that chose to call the step.
		chose := w.only(func(block []*Row) bool {
			return block[arm].measured() && block[arm].Digest.Decision(chart.Step) != nil
		})
		if len(chose.personas) > 0 {
			chart.Rules = append(chart.Rules, chose.policy(t.Arms[arm].Name, func(block []*Row) bool {
				return strings.ContainsRune(block[arm].Digest.Decision(chart.Step).Rules, measure.Held)
			}))
		}
	}
}

// tryNumbers tries thresholds on each number that the skipping arm's rules read, and the user's own rules.
func (t *table) tryNumbers(chart *Thresholds, w whatIf, skipping int) {
	read := map[string]bool{}
	for _, r := range t.measuredRuns(skipping) {
		if made := r.Digest.Decision(chart.Step); made != nil {
			for expression := range made.Numbers {
				read[expression] = true
			}
		}
	}
	for _, expression := range slices.Sorted(maps.Keys(read)) {
		chart.Curves = append(chart.Curves, w.curve(expression, func(block []*Row) float64 {
			if made := block[skipping].Digest.Decision(chart.Step); made != nil {
				if value, known := made.Numbers[expression]; known {
					return value
				}
			}
			return math.NaN()
		}))
	}
	for _, own := range t.Measures {
		if own.Kind == experiment.RuleMeasure {
			holds := t.reader(own.Name)
			chart.Rules = append(chart.Rules,
				w.policy(own.Expression, func(block []*Row) bool { return holds(block[w.full]) == 1 }))
		}
	}
}

func (w whatIf) only(keep func(block []*Row) bool) whatIf {
	kept := whatIf{full: w.full, changes: w.changes}
	for _, trials := range w.personas {
		trials = filter(trials, func(one trial) bool { return keep(one.block) })
		if trials != nil {
			kept.personas = append(kept.personas, trials)
		}
	}
	return kept
}

// curve tries some of the values that a number took as thresholds, below which the step is skipped.
func (w whatIf) curve(expression string, value func(block []*Row) float64) Curve {
	var values []float64
	for _, trials := range w.personas {
		for _, one := range trials {
			if v := value(one.block); !math.IsNaN(v) {
				values = append(values, v)
			}
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	curve := Curve{Value: expression, Points: []Policy{}}
	for i := range min(len(values), mostThresholds) {
		threshold := values[i*len(values)/min(len(values), mostThresholds)]
		point := w.policy(fmt.Sprintf("%s < %s", expression, number.Rounded(threshold, 6)), func(block []*Row) bool {
			return value(block) < threshold
		})
		point.Threshold = &threshold
		curve.Points = append(curve.Points, point)
	}
	return curve
}

// policy sums up what would have happened if the step had been skipped in just the given blocks.
func (w whatIf) policy(label string, skips func(block []*Row) bool) Policy {
	n := len(w.personas)
	skipped, ifSkipped, change := make([]float64, n), make([]float64, n), make([]float64, n)
	var effort, saved float64
	for i, trials := range w.personas {
		weight := 1 / float64(len(trials))
		for _, one := range trials {
			effort += weight * one.effort
			ifSkipped[i] += weight * one.quality
			if skips(one.block) {
				saved += weight * one.saved
				skipped[i] += weight
				change[i] += weight * one.quality
			}
		}
	}
	p := Policy{Label: label, Personas: n, Skipped: *stats.Describe(skipped).Mean}
	if effort > 0 {
		p.Saved = saved / effort
	}
	p.Quality, p.QualityCI = meanOf(change)
	always := *stats.Describe(ifSkipped).Mean
	p.AtRandom = p.Skipped * always
	// A rule's advantage over skipping at random is the covariance between being skipped and what a skip changes.
	// That is a mean of one term for each persona, so it gets a t interval.
	terms := make([]float64, n)
	for i := range terms {
		terms[i] = change[i] - p.Skipped*ifSkipped[i] - always*skipped[i] + p.AtRandom
	}
	if stats.PairedT(skipped, make([]float64, n)).P != nil && stats.PairedT(ifSkipped, make([]float64, n)).P != nil {
		_, p.OverRandom = meanOf(terms)
	}
	p.QualityCI, p.OverRandom = w.changes.clip(p.QualityCI), w.changes.clip(p.OverRandom)
	return p
}
