package comparison

import (
	"context"
	"maps"
	"math"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/run"
)

// Store is what comparisons need of storage.
type Store interface {
	Domain() run.Domain
	Experiment(ctx context.Context, id string) (*experiment.Experiment, error)
	// Digests returns a row for each stored run of an experiment. A fork is in no experiment.
	Digests(ctx context.Context, id string) ([]*Row, error)
	Pin(ctx context.Context, id string) (*run.Pin, error)
	Billed(ctx context.Context, payer string) (model.Usage, error)
}

// Row is one stored run.
type Row struct {
	ID, Persona, Error string
	Status             run.Status
	Usage              model.Usage // of a failed run
	Digest             *Digest     // nil unless the run is measured
	Scores             experiment.Scores

	values []float64 // of every measure, with NaN for unknown; nil unless the run is measured
}

// table is an experiment's runs, by persona, repeat and arm.
type table struct {
	*experiment.Experiment
	measures []Measure
	people   []person // those with a stored run, in the order of the file
}

// person holds one persona's runs by repeat, then arm. A run that is not stored is nil.
type person [][]*Row

func readTable(ctx context.Context, store Store, id string) (*table, error) {
	found, err := store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	rows, err := store.Digests(ctx, id)
	if err != nil {
		return nil, err
	}
	return newTable(found, rows), nil
}

func newTable(e *experiment.Experiment, rows []*Row) *table {
	t := &table{Experiment: e, measures: measuresOf(&e.Design)}
	arms, byPosition := len(e.Arms), map[int]person{}
	for i := range rows {
		place := e.Place(rows[i].ID)
		if place < 0 {
			continue
		}
		rows[i].values = t.valuesOf(rows[i])
		block := place / arms
		who := byPosition[block/e.Repeats]
		if who == nil {
			who = slices.Collect(slices.Chunk(make([]*Row, e.Repeats*arms), arms))
			byPosition[block/e.Repeats] = who
		}
		who[block%e.Repeats][place%arms] = rows[i]
	}
	for _, position := range slices.Sorted(maps.Keys(byPosition)) {
		t.people = append(t.people, byPosition[position])
	}
	t.dropScoresOfMixedBlocks()
	for i, measure := range t.measures {
		// No calls is nothing to report, but a score of 0, or no plan passing, is.
		zeroTells := measure.Kind == Quality || measure.Name == verdictPass || measure.Name == refutedShare
		t.measures[i].Shown = measure.Own || slices.ContainsFunc(rows, func(r *Row) bool {
			return r.values != nil && !math.IsNaN(r.values[i]) && (zeroTells || r.values[i] != 0)
		})
	}
	return t
}

func (r *Row) measured() bool { return r != nil && r.Digest != nil }

// reader gives a run's value of one measure, and NaN where that is unknown.
type reader func(*Row) float64

func (t *table) index(measure string) int {
	return slices.IndexFunc(t.measures, func(m Measure) bool { return m.Name == measure })
}

func (t *table) reader(measure string) reader {
	i := t.index(measure)
	return func(r *Row) float64 {
		if !r.measured() {
			return math.NaN()
		}
		return r.values[i]
	}
}

func (t *table) valuesOf(r *Row) []float64 {
	if !r.measured() {
		return nil
	}
	values := make([]float64, len(t.measures))
	for i, measure := range t.measures {
		var value *float64
		if measure.Own {
			value = r.Scores[measure.Name]
		} else if i < len(r.Digest.Values) {
			value = r.Digest.Values[i]
		}
		if values[i] = math.NaN(); value != nil {
			values[i] = *value
		}
	}
	return values
}

// measuredRuns lists one arm's.
func (t *table) measuredRuns(arm int) (rows []*Row) {
	for _, who := range t.people {
		for _, block := range who {
			if block[arm].measured() {
				rows = append(rows, block[arm])
			}
		}
	}
	return rows
}

// pairs are one persona's repeats that are measured under both of two arms.
// A repeat's two runs share their calls, so one without the other would add a difference that no route made.
type pairs []pair

type pair struct{ run, base *Row }

// paired returns the pairs of each persona that has any.
func (t *table) paired(arm, base int, keep func(pair) bool) (group []pairs) {
	for _, who := range t.people {
		var both pairs
		for _, block := range who {
			if p := (pair{block[arm], block[base]}); p.run.measured() && p.base.measured() && keep(p) {
				both = append(both, p)
			}
		}
		if both != nil {
			group = append(group, both)
		}
	}
	return group
}

func everyPair(pair) bool { return true }

func (p pair) routedDifferently() bool { return !slices.Equal(p.run.Digest.Route, p.base.Digest.Route) }

// means averages the repeats in which both values are known.
func (ps pairs) means(read reader) (a, b float64, known bool) {
	n := 0.0
	for _, p := range ps {
		if x, y := read(p.run), read(p.base); !math.IsNaN(x + y) {
			a, b, n = a+x, b+y, n+1
		}
	}
	return a / n, b / n, n > 0
}

// personaMeans has one value a side for each persona whose measure is known.
func personaMeans(group []pairs, read reader) (a, b []float64) {
	a, b = make([]float64, 0, len(group)), make([]float64, 0, len(group))
	for _, ps := range group {
		if x, y, known := ps.means(read); known {
			a, b = append(a, x), append(b, y)
		}
	}
	return a, b
}

// mean averages a persona's known values under one arm; it is NaN if there are none.
func (who person) mean(arm int, read reader) float64 {
	sum, n := 0.0, 0.0
	for _, block := range who {
		if value := read(block[arm]); !math.IsNaN(value) {
			sum, n = sum+value, n+1
		}
	}
	return sum / n
}

func where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
