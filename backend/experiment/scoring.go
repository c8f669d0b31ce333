package experiment

import (
	"context"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/run"
)

// prepareMeasures compiles the user's expressions, and pins the judges.
func (s *execution) prepareMeasures(ctx context.Context) error {
	for i := range s.Measures {
		m := &s.Measures[i]
		if m.Kind != JudgeMeasure {
			compiled, err := compile(*m, s.pipelines())
			if err != nil {
				return err
			}
			s.formulas = append(s.formulas, compiled)
			continue
		}
		pinned, err := s.pinJudge(ctx, *m)
		if err != nil {
			return err
		}
		m.Pin, m.Model, m.LowerIsBetter = pinned.ID, pinned.Model, false
		s.judges = append(s.judges, judge{m.Name, pinned})
	}
	return nil
}

// lacksScores reports whether an earlier execution left any of a block's measured runs without a score.
func (s *execution) lacksScores(block int) bool {
	for arm := range s.arms {
		scores, measured := s.scored[s.runID(block, arm)]
		if measured && (len(scores) < len(s.Measures) ||
			slices.ContainsFunc(s.judges, func(j judge) bool { return scores[j.name] == nil })) {
			return true
		}
	}
	return false
}

// scoreBlock takes the user's measures of a block's runs. A judge's finished calls come from the journal.
func (s *execution) scoreBlock(ctx context.Context, block int, walked []run.PinnedRun) error {
	if len(s.Measures) == 0 || len(walked) == 0 && !s.lacksScores(block) {
		return nil
	}
	byRun := map[string]Scores{}
	var base *run.Run
	for arm := range s.arms {
		r, err := s.endedRun(ctx, s.runID(block, arm), walked)
		if err != nil {
			return err
		}
		if r == nil || !measure.Measurable(r) {
			continue
		}
		if arm == 0 {
			base = r
		}
		byRun[r.ID], err = s.score(ctx, arm, r, base)
		if err != nil {
			return err
		}
	}
	return s.store.SaveScores(ctx, byRun)
}

// endedRun returns a run that has just been walked, or one that an earlier execution measured. Else it returns nil.
func (s *execution) endedRun(ctx context.Context, id string, walked []run.PinnedRun) (*run.Run, error) {
	for _, one := range walked {
		if one.Run.ID == id {
			return one.Run, nil
		}
	}
	if _, measured := s.scored[id]; !measured {
		return nil, nil
	}
	return s.store.Run(ctx, id)
}

func (s *execution) score(ctx context.Context, arm int, r, base *run.Run) (Scores, error) {
	values, err := s.valuesOf(r)
	if err != nil {
		return nil, err
	}
	scores := Scores{}
	for _, f := range s.formulas {
		scores[f.name] = f.score(arm, values)
	}
	for _, j := range s.judges {
		// A stored verdict is kept, because an imported experiment may lack the calls that it came from.
		scores[j.name] = s.scored[r.ID][j.name]
		if base == nil || scores[j.name] != nil {
			continue
		}
		scores[j.name], err = s.prefer(ctx, j, r, base)
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}
