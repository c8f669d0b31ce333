package comparison

import (
	"cmp"
	"context"
	"math"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/measure"
)

// How a persona did, compared with the baseline.
const (
	Better = "better"
	Same   = "same"
	Worse  = "worse"
)

// CaseFilter selects the personas behind one of a contrast's counts.
type CaseFilter struct {
	Pipeline string `query:"pipeline" required:"true"`
	Outcome  string `query:"outcome" required:"true" enum:"better,same,worse"`
	Quality  string `query:"quality" doc:"The measure of quality. The default is the experiment's"`
	Offset   int    `query:"offset" minimum:"0"`
	Limit    int    `query:"limit" default:"50" minimum:"1" maximum:"1000"`
}

// Cases lists personas, the largest difference first.
func Cases(ctx context.Context, store Store, id string, wanted CaseFilter) ([]PersonaCase, error) {
	t, err := readTable(ctx, store, id, Options{Quality: wanted.Quality})
	if err != nil {
		return nil, err
	}
	arm := slices.IndexFunc(t.Arms, func(a experiment.Arm) bool { return a.Name == wanted.Pipeline })
	if arm < 1 {
		return nil, fault.New(fault.NotFound, "experiment %s compares no pipeline %q with %s",
			id, wanted.Pipeline, t.Arms[0].Name)
	}
	quality := t.quality()
	cases := filter(t.cases(t.groups(arm).leading(), quality), func(one PersonaCase) bool {
		return one.outcome(quality) == wanted.Outcome
	})
	cases = cases[min(wanted.Offset, len(cases)):]
	return append([]PersonaCase{}, cases[:min(wanted.Limit, len(cases))]...), nil
}

func (t *table) cases(group []pairs, quality measure.Measure) []PersonaCase {
	read := t.reader(quality.Name)
	cases := make([]PersonaCase, 0, len(group))
	for _, ps := range group {
		a, b, known := ps.means(read)
		if !known {
			continue
		}
		difference := differenceOf(a, b)
		// The repeat that is shown is the one that went furthest in the direction of the mean. NaN compares as least.
		shown := slices.MaxFunc(ps, func(p, q pair) int {
			return cmp.Compare((read(p.run)-read(p.base))*difference, (read(q.run)-read(q.base))*difference)
		})
		cases = append(cases, PersonaCase{
			Persona: shown.run.Persona, Value: a, BaselineValue: b, Difference: difference,
			RoutedDifferently: ps.routedDifferently(), Run: shown.run.ID, BaselineRun: shown.base.ID,
		})
	}
	slices.SortStableFunc(cases, func(a, b PersonaCase) int {
		return cmp.Compare(math.Abs(b.Difference), math.Abs(a.Difference))
	})
	return cases
}

func (c PersonaCase) outcome(quality measure.Measure) string {
	switch {
	case c.Difference == 0:
		return Same
	case (c.Difference < 0) == quality.LowerIsBetter:
		return Better
	}
	return Worse
}
