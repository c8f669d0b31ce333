package comparison

import (
	"cmp"
	"context"
	"math"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/stats"
)

// How a persona fared beside the baseline.
const (
	Better = "better"
	Same   = "same"
	Worse  = "worse"
)

// CaseFilter selects the personas behind one of a contrast's counts.
type CaseFilter struct {
	Pipeline string `query:"pipeline" required:"true"`
	Outcome  string `query:"outcome" required:"true" enum:"better,same,worse"`
	Quality  string `query:"quality" doc:"audit_score by default"`
	Offset   int    `query:"offset" minimum:"0"`
	Limit    int    `query:"limit" default:"50" minimum:"1" maximum:"1000"`
}

// Cases lists personas, the largest difference first.
func Cases(ctx context.Context, store Store, id string, filter CaseFilter) ([]Case, error) {
	t, err := readTable(ctx, store, id)
	if err != nil {
		return nil, err
	}
	options, err := t.settle(Options{Quality: filter.Quality})
	if err != nil {
		return nil, err
	}
	arm := slices.IndexFunc(t.Arms, func(a experiment.Arm) bool { return a.Name == filter.Pipeline })
	if arm < 1 {
		return nil, fault.New(fault.NotFound, "experiment %s compares no pipeline %q with %s",
			id, filter.Pipeline, t.Arms[0].Name)
	}
	quality := t.measures[t.index(options.Quality)]
	cases := where(t.cases(t.groups(arm).leading(), quality), func(one Case) bool {
		return one.outcome(quality) == filter.Outcome
	})
	cases = cases[min(filter.Offset, len(cases)):]
	return append([]Case{}, cases[:min(filter.Limit, len(cases))]...), nil
}

func (t *table) cases(group []pairs, quality Measure) []Case {
	read := t.reader(quality.Name)
	cases := make([]Case, 0, len(group))
	for _, ps := range group {
		a, b, known := ps.means(read)
		if !known {
			continue
		}
		difference := stats.Differences([]float64{a}, []float64{b})[0]
		shown := slices.MaxFunc(ps, func(p, q pair) int { // NaN compares as least
			return cmp.Compare((read(p.run)-read(p.base))*difference, (read(q.run)-read(q.base))*difference)
		})
		cases = append(cases, Case{
			Persona: shown.run.Persona, Value: a, BaselineValue: b, Difference: difference,
			RoutedDifferently: ps.routedDifferently(), Run: shown.run.ID, BaselineRun: shown.base.ID,
		})
	}
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Compare(math.Abs(b.Difference), math.Abs(a.Difference))
	})
	return cases
}

func (c Case) outcome(quality Measure) string {
	switch {
	case c.Difference == 0:
		return Same
	case c.Difference < 0 == quality.LowerIsBetter:
		return Better
	}
	return Worse
}
