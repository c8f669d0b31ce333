package comparison

import (
	"context"
	"maps"
	"math"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Store is what comparisons need of storage.
type Store interface {
	Domain() run.Domain
	Experiment(ctx context.Context, id string) (*experiment.Experiment, error)
	// Digests returns a row for each stored run of an experiment. Forks belong to no experiment, so they have none.
	Digests(ctx context.Context, id string) ([]*Row, error)
	Pin(ctx context.Context, id string) (*run.Pin, error)
	Billed(ctx context.Context, payer string) (model.Bill, error)
	// Doubts returns what is doubtful about the calls that took an experiment's measures, the most frequent first.
	Doubts(ctx context.Context, id string) ([]Doubt, error)
	// Picks returns what participants chose in each of an experiment's studies.
	Picks(ctx context.Context, id string) ([]StudyPicks, error)
}

// Row is one stored run.
type Row struct {
	ID, Persona, Error string
	Status             run.Status
	Text               int64           // the same for all the runs whose personas have the same text
	Retried            bool            // it failed, and a person retried it
	InRetry            bool            // its retry has not ended, so Status is still Failed
	Usage              model.Usage     // only of a run that has failed
	Digest             *measure.Digest // nil unless the run is measured or has failed
	Scores             experiment.Scores

	values []float64 // one for each of the table's measures, with NaN for unknown; nil without a digest
}

func (r *Row) ended() bool    { return r != nil && r.Digest != nil }
func (r *Row) measured() bool { return r.ended() && r.Status != run.Failed }
func (r *Row) failed() bool   { return r.ended() && r.Status == run.Failed }

// table holds an experiment's runs by persona, repeat and arm, with what is needed to compare them.
type table struct {
	*experiment.Experiment
	pipelines []*pipeline.Pipeline // one for each arm
	pins      []*run.Pin           // one for each arm
	pin       *run.Pin             // the baseline's, for the experiment's version and date
	audits    run.AuditFormat
	measures  []measure.Measure
	criterion experiment.Criterion
	personas  []personaRuns // those that have a stored run, in the order of the file
	copies    int           // how many of the file's personas are not in that list, because they repeat another's text

	usedFlex, mixedTiers bool // see settleTiers

	// These have an entry for each arm.
	measured, ended [][]*Row
	answers         []answers

	scales  map[string]scale // by measure
	judging []Judging
	doubts  []Doubt
}

// personaRuns holds one persona's runs: a block for each repeat, with a run for each arm.
// A run that is not stored is nil. The blocks of a copy of its text count as further repeats.
type personaRuns [][]*Row

func readTable(ctx context.Context, store Store, id string, options Options) (*table, error) {
	found, err := store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	t := &table{Experiment: found}
	for _, arm := range found.Arms {
		pin, err := store.Pin(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
		loaded, err := run.Load(store.Domain(), pin.Source, pin.Setting())
		if err != nil {
			return nil, err
		}
		t.pins, t.pipelines = append(t.pins, pin), append(t.pipelines, loaded)
	}
	t.pin = t.pins[0]
	t.doubts, err = store.Doubts(ctx, id)
	if err != nil {
		return nil, err
	}
	rows, err := store.Digests(ctx, id)
	if err != nil {
		return nil, err
	}
	return t, t.fill(store.Domain(), rows, options)
}

// fill settles the measures, and puts the rows in their places.
func (t *table) fill(domain run.Domain, rows []*Row, options Options) (err error) {
	builtIn := measure.NewTable(domain)
	t.audits = domain.AuditFormat()
	t.measures = t.AllMeasures(builtIn, t.pipelines)
	t.criterion, err = t.Criterion(t.measures, experiment.QualityChoice{Quality: options.Quality, Margin: options.Margin})
	if err != nil {
		return err
	}
	t.readValues(builtIn, rows)
	t.settleTiers(rows)
	t.arrange(rows)
	t.listRuns()
	t.dropMixedAudits(builtIn)
	t.countJudging()
	t.scales = map[string]scale{}
	for i, m := range t.measures {
		zeroMatters := m.Own || builtIn.ZeroMatters(m.Name)
		t.measures[i].Shown = m.Own || slices.ContainsFunc(rows, func(r *Row) bool {
			counts := r.measured() || r.failed() && m.Kind == measure.Cost
			return counts && !math.IsNaN(r.values[i]) && (zeroMatters || r.values[i] != 0)
		})
		t.scales[m.Name] = t.scaleOf(m)
	}
	return nil
}

// readValues gives each row with a digest its values, from its digest and from the scores of the user's measures.
func (t *table) readValues(builtIn *measure.Table, rows []*Row) {
	positions := make([]int, len(t.measures))
	for i, m := range t.measures {
		positions[i] = builtIn.Position(m.Name)
	}
	for _, r := range filter(rows, (*Row).ended) {
		r.values = make([]float64, len(t.measures))
		for i, m := range t.measures {
			var value *float64
			if m.Own {
				value = r.Scores[m.Name]
			} else if positions[i] < len(r.Digest.Values) {
				value = r.Digest.Values[positions[i]]
			}
			r.values[i] = math.NaN()
			if value != nil {
				r.values[i] = *value
			}
		}
	}
}

// arrange groups the rows by persona. A run's id says which persona, repeat and arm it has. Copies of one text are one
// persona, since they say nothing about any other household than the first does.
func (t *table) arrange(rows []*Row) {
	arms := len(t.Arms)
	byPosition, texts := map[int]personaRuns{}, map[int]int64{}
	for _, r := range rows {
		place := t.Place(r.ID)
		if place < 0 {
			continue
		}
		block := place / arms
		position, repeat := block/t.Repeats, block%t.Repeats
		if byPosition[position] == nil {
			byPosition[position] = slices.Collect(slices.Chunk(make([]*Row, t.Repeats*arms), arms))
		}
		byPosition[position][repeat][place%arms] = r
		texts[position] = r.Text
	}
	firstWith := make(map[int64]int, len(texts))
	for _, position := range slices.Sorted(maps.Keys(byPosition)) {
		if at, isCopy := firstWith[texts[position]]; isCopy {
			t.personas[at] = append(t.personas[at], byPosition[position]...)
			t.copies++
			continue
		}
		firstWith[texts[position]] = len(t.personas)
		t.personas = append(t.personas, byPosition[position])
	}
}

// listRuns lists each arm's runs, and sums up their calls.
func (t *table) listRuns() {
	for arm := range t.Arms {
		var ended []*Row
		for _, who := range t.personas {
			for _, block := range who {
				if block[arm].ended() {
					ended = append(ended, block[arm])
				}
			}
		}
		t.ended, t.measured = append(t.ended, ended), append(t.measured, filter(ended, (*Row).measured))
		t.answers = append(t.answers, answersOf(ended))
	}
}

// forget makes a measure unknown for some runs.
func (t *table) forget(name string, rows []*Row) {
	for _, r := range rows {
		r.values[t.index(name)] = math.NaN()
	}
}

// allArms lists the indexes of the arms.
func (t *table) allArms() (arms []int) {
	for arm := range t.Arms {
		arms = append(arms, arm)
	}
	return arms
}

// qualities lists the measures of quality that some run has.
func (t *table) qualities() []measure.Measure {
	return filter(t.measures, func(m measure.Measure) bool { return m.Kind == measure.Quality && m.Shown })
}

// resultNoun is the word for what a run gives.
func (t *table) resultNoun() string {
	if t.isAudited() {
		return "plan"
	}
	return "result"
}

// quality returns the measure that the comparison is about. Its name is empty if the experiment has none.
func (t *table) quality() measure.Measure { return t.criterion.Measure }

// isAudited reports whether any of the pipelines gives a result that the domain audits.
func (t *table) isAudited() bool { return t.index(measure.AuditScore) >= 0 }

// reader returns a run's value of one measure, or NaN if that is unknown.
type reader func(*Row) float64

func (t *table) index(name string) int {
	return slices.IndexFunc(t.measures, func(m measure.Measure) bool { return m.Name == name })
}

// reader returns the reader of a measure. If the experiment has no such measure, it reads as unknown in every run.
func (t *table) reader(name string) reader {
	i := t.index(name)
	return func(r *Row) float64 {
		if i < 0 || !r.measured() {
			return math.NaN()
		}
		return r.values[i]
	}
}

// measuredRuns lists the measured runs of one arm.
func (t *table) measuredRuns(arm int) []*Row { return t.measured[arm] }

// endedRuns lists the runs of one arm that are measured or have failed.
func (t *table) endedRuns(arm int) []*Row { return t.ended[arm] }

// mean averages a persona's known values under one arm. It is NaN if there are none.
func (who personaRuns) mean(arm int, read reader) float64 {
	var sum, n float64
	for _, block := range who {
		if value := read(block[arm]); !math.IsNaN(value) {
			sum += value
			n++
		}
	}
	return sum / n
}

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
