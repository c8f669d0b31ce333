package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/floats"
)

// term adds to a score either its weight where a condition holds, or its weight times a feature's value.
type term struct {
	condition
	isLinear bool
	weight   float64
	// ifUnknown stands in for the term's value. If it is NaN, no learner lacked the value, and the whole score is unknown.
	ifUnknown float64
}

func (t term) valueAt(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return t.ifUnknown
	case t.isLinear:
		return x
	case t.holds(x):
		return 1
	}
	return 0
}

// written returns the term without its sign, and what it stands for in words.
func (t term) written() (source, words string) {
	size, hasDefault := literal(math.Abs(t.weight)), !math.IsNaN(t.ifUnknown)
	if t.isLinear {
		source = t.source
		if hasDefault {
			source = "(" + source + " ?? " + literal(t.ifUnknown) + ")"
		}
		return size + " * " + source, "with " + t.words
	}
	source, words = t.condition.written()
	if hasDefault && !t.orUnknown {
		source = "((" + source + ") ?? false)"
	}
	return "(" + source + " ? " + size + " : 0)", "where " + words
}

// score estimates the risk of skipping. As a rule, it skips where the risk is below a limit.
type score struct {
	terms []term
	limit float64
}

// risks adds up the terms for each row, in the engine's order. The conversion keeps the compiler from fusing a product
// with the sum, which would round differently.
func (t *table) risks(terms []term) []float64 {
	risks := make([]float64, t.rows())
	for _, one := range terms {
		for row, x := range t.values[one.feature] {
			risks[row] += float64(one.weight * one.valueAt(x))
		}
	}
	return risks
}

func (s *score) skips(t *table) []bool {
	holds := make([]bool, t.rows())
	for row, risk := range t.risks(s.terms) {
		holds[row] = risk < s.limit && !math.IsInf(risk, 0)
	}
	return holds
}

func (s *score) features() (features []*feature) {
	for _, one := range s.terms {
		features = append(features, one.feature)
	}
	return features
}

func (s *score) source() string {
	var sum strings.Builder
	for i, one := range s.terms {
		if one.weight < 0 {
			sum.WriteString(" - ")
		} else if i > 0 {
			sum.WriteString(" + ")
		}
		source, _ := one.written()
		sum.WriteString(source)
	}
	return strings.TrimSpace(sum.String()) + " < " + literal(s.limit)
}

func (s *score) reason() string {
	var rises, falls []string
	for _, one := range s.terms {
		if _, words := one.written(); one.weight > 0 {
			rises = append(rises, words)
		} else {
			falls = append(falls, words)
		}
	}
	reason := "Skipped where a score of risk is below " + literal(s.limit)
	if rises != nil {
		reason += ". The score rises " + english.OxfordWordSeries(rises, "and")
	}
	if falls != nil {
		reason += ". It falls " + english.OxfordWordSeries(falls, "and")
	}
	return reason
}

// limits returns the score as rules, from one that skips few rows to one that skips nearly all.
func (t *table) limits(terms []term) (rules []rule) {
	const most = 64
	if len(terms) == 1 { // that reads better as a condition
		return t.thresholds(terms[0])
	}
	for _, limit := range cutsOf(t.risks(terms), most) {
		if !math.IsInf(limit, 0) { // a sum may overflow, and no expression can state that
			rules = append(rules, &score{terms, limit})
		}
	}
	return rules
}

// thresholds returns the conditions that say that one term is low.
func (t *table) thresholds(one term) (rules []rule) {
	isLowBelow := one.weight > 0
	if math.IsInf(one.cut, 0) {
		return []rule{chain{{condition: condition{one.feature, one.cut, isLowBelow, !isLowBelow}}}}
	}
	for _, cut := range t.columnOf(one.feature).cuts {
		low := condition{feature: one.feature, cut: cut, below: isLowBelow}
		low.orUnknown = low.holds(one.ifUnknown)
		rules = append(rules, chain{{condition: low}})
	}
	return rules
}

// possibleTerms lists the terms that a column can give to a score.
func (t *table) possibleTerms(c *column) (terms []term) {
	atLeastOne := term{condition: condition{feature: c.feature, cut: 1}, ifUnknown: math.NaN()}
	linear := term{condition: condition{feature: c.feature}, isLinear: true, ifUnknown: math.NaN()}
	if c.hasUnknown {
		known := slices.DeleteFunc(slices.Clone(t.values[c.feature]), math.IsNaN)
		slices.Sort(known)
		atLeastOne.ifUnknown, linear.ifUnknown = 0, 0
		if len(known) > 0 {
			linear.ifUnknown = rounded(known[len(known)/2], 2)
		}
		terms = append(terms, term{condition: isUnknown(c.feature), ifUnknown: 1})
	}
	if c.isFlag || c.presence != nil {
		terms = append(terms, atLeastOne)
	}
	if !c.isFlag {
		terms = append(terms, linear)
	}
	return terms
}

// fitScore regresses the loss on the terms by the lasso, and returns those that it keeps.
func (t *table) fitScore() []term {
	const mostTerms, lowestPenalty = 8, 0.2
	var terms []term
	var vectors [][]float64
	var spreads, penalties []float64
	for _, c := range t.columns {
		for _, one := range t.possibleTerms(c) {
			values := make([]float64, t.rows())
			for row, x := range t.values[c.feature] {
				values[row] = one.valueAt(x)
			}
			if spread := t.standardize(values); spread > 0 {
				terms, vectors, spreads = append(terms, one), append(vectors, values), append(spreads, spread)
				penalties = append(penalties, 1+c.doubt)
			}
		}
	}
	target := slices.Clone(t.loss)
	if t.standardize(target) == 0 {
		return nil
	}
	// The lasso shrinks the last weights that it takes up nearly to nothing, so it is run again on just its choice.
	chosen := byWeight(lasso(vectors, penalties, target, mostTerms, lowestPenalty))
	chosen = chosen[:min(len(chosen), mostTerms)]
	weights := lasso(pick(vectors, chosen), pick(penalties, chosen), target, mostTerms, lowestPenalty)
	return roundedTerms(pick(terms, chosen), weights, pick(spreads, chosen))
}

// standardize centres the values, weights the rows, and scales the whole to a length of 1. It returns their standard
// deviation, or 0 if they do not vary.
func (t *table) standardize(values []float64) float64 {
	personas := float64(len(t.personas))
	mean := floats.Dot(values, t.weight) / personas
	for row := range values {
		values[row] = (values[row] - mean) * math.Sqrt(t.weight[row]/personas)
	}
	spread := floats.Norm(values, 2)
	if !(spread > 1e-9*math.Abs(mean)) || math.IsInf(spread, 0) {
		return 0
	}
	floats.Scale(1/spread, values)
	return spread
}

// byWeight returns the positions of the weights that are not 0, from the largest.
func byWeight(weights []float64) []int {
	order := slices.DeleteFunc(positionsIn(weights), func(i int) bool { return weights[i] == 0 })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(weights[b]), math.Abs(weights[a])) })
	return order
}

// roundedTerms gives the terms their weights in points, the weightiest first. It drops those that hardly count.
func roundedTerms(terms []term, weights, spreads []float64) (kept []term) {
	const pointsOfLargest, leastShare = 10, 0.05
	order := byWeight(weights)
	for _, i := range order {
		share := weights[i] / math.Abs(weights[order[0]])
		if math.Abs(share) >= leastShare {
			one := terms[i]
			one.weight = rounded(pointsOfLargest*share/spreads[i], 2)
			kept = append(kept, one)
		}
	}
	return kept
}
