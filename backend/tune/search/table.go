package search

import (
	"math"
	"slices"
	"sort"
	"strconv"
)

const (
	mostCuts   = 126
	unknownBin = mostCuts + 1
	// mostTokenCells limits the tokens of all texts, times the number of trials.
	mostTokenCells = 4_000_000
)

// table has a row for each trial of some personas, and a column for each feature.
type table struct {
	personas []Persona
	weight   []float64 // makes each persona count once, however many repeats it has
	loss     []float64
	columns  []*column // those that can be learnt from, with the given features first
	values   map[*feature][]float64
}

// column is a feature whose values are sorted into bins, so that all its thresholds can be tried in one pass.
type column struct {
	*feature
	cuts       []float64 // rising; bin i holds the values from cuts[i-1] up to, but not including, cuts[i]
	bins       []uint8
	hasUnknown bool
}

func newTable(personas []Persona) (*table, []Trial) {
	t := &table{personas: personas, values: map[*feature][]float64{}}
	var trials []Trial
	for _, who := range personas {
		weight := 1 / float64(len(who.Trials))
		for _, trial := range who.Trials {
			trials = append(trials, trial)
			t.weight = append(t.weight, weight)
			t.loss = append(t.loss, trial.Loss)
		}
	}
	return t, trials
}

func (t *table) rows() int { return len(t.weight) }

func (t *table) columnOf(f *feature) *column {
	return t.columns[slices.IndexFunc(t.columns, func(c *column) bool { return c.feature == f })]
}

// describe makes the table of the learners, with every feature that they have.
func describe(learners []Persona, problem Problem) (*table, error) {
	t, trials := newTable(learners)
	for _, given := range problem.Given {
		f := featureOf(given, trials)
		values, err := f.read(trials)
		if err == nil {
			t.add(f, values)
		} else if f.isRequired {
			return nil, err
		}
	}
	found := surveyOf(problem.Variables, trials)
	for _, f := range found.features {
		if values, err := f.read(trials); err == nil {
			t.add(f, values)
		}
	}
	// Texts with few common tokens leave their share of the room to those after them.
	room := mostTokenCells / max(len(trials), 1)
	for i, prose := range found.texts {
		index := indexOf(prose)
		tokens := index.commonTokens(len(trials), room/(len(found.texts)-i))
		room -= len(tokens)
		counts := index.count(prose, tokens)
		for rank, token := range tokens {
			if f := tokenFeature(prose.path, token, rank); found.compile(f) {
				t.add(f, counts[token])
			}
		}
	}
	return t, nil
}

// evaluate makes the table of the held-out personas, with just the features that some rules read. If a field turns out
// to hold another type for one of them, a rule that reads it could fail a run. The rules end before the first such one.
func evaluate(heldOut []Persona, rules []rule) (*table, []rule, error) {
	t, trials := newTable(heldOut)
	for i, r := range rules {
		for _, f := range r.features() {
			if t.values[f] != nil {
				continue
			}
			values, err := f.read(trials)
			if err != nil && f.isRequired {
				return nil, nil, err
			}
			if err != nil {
				return t, rules[:i], nil //nolint:nilerr // the rules before it can still be tested
			}
			t.values[f] = values
		}
	}
	return t, rules, nil
}

// add adds a feature, unless it is the same in every row.
func (t *table) add(f *feature, values []float64) {
	c := &column{feature: f, cuts: cutsOf(values, mostCuts), hasUnknown: slices.ContainsFunc(values, math.IsNaN)}
	isKnown := func(x float64) bool { return !math.IsNaN(x) }
	if len(c.cuts) == 0 && (!c.hasUnknown || !slices.ContainsFunc(values, isKnown)) {
		return
	}
	c.bins = make([]uint8, len(values))
	for row, x := range values {
		c.bins[row] = unknownBin
		if isKnown(x) {
			c.bins[row] = uint8(sort.Search(len(c.cuts), func(i int) bool { return c.cuts[i] > x }))
		}
	}
	t.columns, t.values[f] = append(t.columns, c), values
}

func everyone(int) bool { return true }

func (t *table) allColumns() []int { return positionsIn(t.columns) }

func positionsIn[T any](list []T) []int {
	positions := make([]int, len(list))
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// part returns the table of some of the columns and some of the personas, all by their positions.
func (t *table) part(columns []int, keep func(position int) bool) *table {
	var personas []Persona
	var rows []int
	row := 0
	for position, who := range t.personas {
		if keep(position) {
			personas = append(personas, who)
			for i := range who.Trials {
				rows = append(rows, row+i)
			}
		}
		row += len(who.Trials)
	}
	kept, _ := newTable(personas)
	for _, c := range pick(t.columns, columns) {
		kept.columns = append(kept.columns, &column{c.feature, c.cuts, pick(c.bins, rows), c.hasUnknown})
		kept.values[c.feature] = pick(t.values[c.feature], rows)
	}
	return kept
}

func pick[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = all[position]
	}
	return picked
}

// cutsOf returns round numbers that part the known values into groups of about one size.
func cutsOf(values []float64, most int) (cuts []float64) {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(sorted)
	marks := slices.Compact(slices.Clone(sorted))
	if len(marks) > most+1 {
		marks = marks[:most+1]
		for i := range marks {
			marks[i] = sorted[i*(len(sorted)-1)/most]
		}
		marks = slices.Compact(marks)
	}
	for i := 1; i < len(marks); i++ {
		cuts = append(cuts, roundest(marks[i-1], marks[i]))
	}
	return cuts
}

// roundest returns a number with few digits that is above low, and at most high.
func roundest(low, high float64) float64 {
	if low < 0 && high >= 0 {
		return 0
	}
	for digits := 1; digits < 17 && rounded(high, digits) != high; digits++ {
		if middle := rounded(low/2+high/2, digits); low < middle && middle <= high {
			return middle
		}
	}
	return high
}

// rounded keeps some significant digits of a number, or all of them if it would otherwise overflow.
func rounded(x float64, digits int) float64 {
	kept, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil {
		return x
	}
	return kept
}
