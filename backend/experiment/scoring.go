package experiment

import (
	"context"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/run"
)

// prepareMeasures compiles the user's expressions, and pins the judges.
func (x *execution) prepareMeasures(ctx context.Context) error {
	for i := range x.Measures {
		m := &x.Measures[i]
		if m.Kind != JudgeMeasure {
			compiled, err := compile(*m, x.pipelines())
			if err != nil {
				return err
			}
			x.formulas = append(x.formulas, compiled)
			continue
		}
		pinned, err := x.pinJudge(ctx, *m)
		if err != nil {
			return err
		}
		m.Pin, m.Model, m.LowerIsBetter = pinned.ID, pinned.Model, false
		x.judges = append(x.judges, judge{m.Name, pinned})
	}
	return nil
}

// lacksScores reports whether an earlier execution left any of a block's measured runs without a score.
func (x *execution) lacksScores(block int) bool {
	for arm := range x.arms {
		scores, measured := x.scored[x.runID(block, arm)]
		if measured && (len(scores) < len(x.Measures) ||
			slices.ContainsFunc(x.judges, func(j judge) bool { return scores[j.name] == nil })) {
			return true
		}
	}
	return false
}

// scoreBlock takes the user's measures of a block's runs. A judge's finished calls come from the journal.
func (x *execution) scoreBlock(ctx context.Context, block int, walked []run.PinnedRun) error {
	if len(x.Measures) == 0 || len(walked) == 0 && !x.lacksScores(block) {
		return nil
	}
	byRun := map[string]Scores{}
	var base *run.Run
	for arm := range x.arms {
		r, err := x.endedRun(ctx, x.runID(block, arm), walked)
		if err != nil {
			return err
		}
		if r == nil || !measure.Measurable(r) {
			continue
		}
		if arm == 0 {
			base = r
		}
		byRun[r.ID], err = x.score(ctx, arm, r, base)
		if err != nil {
			return err
		}
	}
	return x.store.SaveScores(ctx, byRun)
}

// endedRun returns a run that has just been walked, or one that an earlier execution measured. Else it returns nil.
func (x *execution) endedRun(ctx context.Context, id string, walked []run.PinnedRun) (*run.Run, error) {
	for _, one := range walked {
		if one.ID == id {
			return one.Run, nil
		}
	}
	if _, measured := x.scored[id]; !measured {
		return nil, nil
	}
	return x.store.Run(ctx, id)
}

func (x *execution) score(ctx context.Context, arm int, r, base *run.Run) (Scores, error) {
	values, err := x.valuesOf(r)
	if err != nil {
		return nil, err
	}
	scores := Scores{}
	for _, f := range x.formulas {
		scores[f.name] = f.score(arm, values)
	}
	for _, j := range x.judges {
		// A stored verdict is kept, because an imported experiment may lack the calls that it came from.
		scores[j.name] = x.scored[r.ID][j.name]
		if base == nil || scores[j.name] != nil {
			continue
		}
		scores[j.name], err = x.prefer(ctx, j, r, base)
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}
