package comparison

import (
	"cmp"
	"math"
	"slices"

	"turnout/backend/measure"
)

// Disagreements is about the personas for which the measures of quality do not all say the same: better, the same
// or worse.
type Disagreements struct {
	Personas  int            `json:"personas" doc:"How many personas have at least two measures of quality under both pipelines"`
	Differing int            `json:"differing" doc:"For how many of them the measures do not all say the same"`
	Opposed   int            `json:"opposed" doc:"For how many of those one measure says better, and another worse"`
	Largest   []Disagreement `json:"largest" nullable:"false" doc:"The opposed first, and then by how far apart the measures are"`
}

// Disagreement is one persona, with what each known measure of quality says of it.
type Disagreement struct {
	Persona     string    `json:"persona"`
	Run         string    `json:"run" doc:"The id of the run in the repeat where the measures are furthest apart"`
	BaselineRun string    `json:"baseline_run"`
	Verdicts    []Verdict `json:"verdicts" nullable:"false"`
}

// Verdict is what one measure says of one persona under a pipeline, compared with the baseline.
type Verdict struct {
	Measure    string  `json:"measure"`
	Difference float64 `json:"difference"`
	Outcome    string  `json:"outcome" enum:"better,same,worse"`
}

// scaledMeasure is a measure of quality with the typical size of its differences, by which measures in different
// units can be set side by side.
type scaledMeasure struct {
	measure.Measure
	read reader
	size float64
}

func (t *table) scaledQualities(group []pairs) (scaled []scaledMeasure) {
	for _, m := range t.qualities() {
		read, squares := t.reader(m.Name), 0.0
		ours, base := personaMeans(group, read)
		for i := range ours {
			difference := ours[i] - base[i]
			squares += difference * difference / float64(len(ours))
		}
		scaled = append(scaled, scaledMeasure{m, read, cmp.Or(math.Sqrt(squares), 1)})
	}
	return scaled
}

// span is the least and the most that the known measures say some repeats gained, each in its typical size.
type span struct {
	least, most float64
	measures    int
}

func spanOf(ps pairs, measures []scaledMeasure) span {
	s := span{least: math.Inf(1), most: math.Inf(-1)}
	for _, m := range measures {
		if ours, base, known := ps.means(m.read); known {
			gained := gain(m.Measure, ours, base) / m.size
			s = span{min(s.least, gained), max(s.most, gained), s.measures + 1}
		}
	}
	return s
}

func (s span) differs() bool   { return cmp.Compare(s.least, 0) != cmp.Compare(s.most, 0) }
func (s span) isOpposed() bool { return s.least < 0 && s.most > 0 }

// compare orders spans from the least disagreement to the most.
func (s span) compare(other span) int {
	return cmp.Or(oneIf(s.isOpposed())-oneIf(other.isOpposed()), cmp.Compare(s.most-s.least, other.most-other.least))
}

func (t *table) disagreements(group []pairs) Disagreements {
	type candidate struct {
		pairs
		span
	}
	found, measures := Disagreements{Largest: []Disagreement{}}, t.scaledQualities(group)
	var differing []candidate
	for _, ps := range group {
		s := spanOf(ps, measures)
		if s.measures < 2 {
			continue
		}
		found.Personas++
		found.Opposed += oneIf(s.isOpposed())
		if s.differs() {
			differing = append(differing, candidate{ps, s})
		}
	}
	found.Differing = len(differing)
	slices.SortStableFunc(differing, func(a, b candidate) int { return b.compare(a.span) })
	for _, one := range differing[:min(len(differing), personasShown)] {
		found.Largest = append(found.Largest, disagreementOf(one.pairs, measures))
	}
	return found
}

func disagreementOf(ps pairs, measures []scaledMeasure) Disagreement {
	shown := slices.MaxFunc(ps, func(p, q pair) int { return spanOf(pairs{p}, measures).compare(spanOf(pairs{q}, measures)) })
	d := Disagreement{Persona: shown.run.Persona, Run: shown.run.ID, BaselineRun: shown.base.ID}
	for _, m := range measures {
		if ours, base, known := ps.means(m.read); known {
			one := PersonaCase{Difference: differenceOf(ours, base)}
			d.Verdicts = append(d.Verdicts, Verdict{m.Name, one.Difference, one.outcome(m.Measure)})
		}
	}
	return d
}
