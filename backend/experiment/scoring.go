package experiment

import (
	"context"
	"regexp"
	"slices"
	"sync"

	"turnout/backend/fault"
	"turnout/backend/run"
)

const maxMeasures = 20

var measureName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL\pN _-]{0,39}$`) })

// prepareMeasures checks and compiles the user's measures, and pins new judges.
func (s *execution) prepareMeasures(ctx context.Context) error {
	if len(s.Measures) > maxMeasures {
		return fault.New(fault.Invalid, "an experiment may have %d measures of your own", maxMeasures)
	}
	for i, measure := range s.Measures {
		if !measureName().MatchString(measure.Name) {
			return fault.New(fault.Invalid,
				"%.60q is no name for a measure; start with a letter, and use up to 40 letters, digits, spaces, - and _",
				measure.Name)
		}
		if slices.Contains(BuiltInMeasures, measure.Name) ||
			slices.ContainsFunc(s.Measures[:i], func(m Measure) bool { return m.Name == measure.Name }) {
			return fault.New(fault.Invalid, "there is a measure %q already; choose another name", measure.Name)
		}
		if measure.Kind != JudgeMeasure {
			compiled, err := compile(measure, s.arms)
			if err != nil {
				return err
			}
			s.formulas = append(s.formulas, compiled)
			continue
		}
		pinned, err := s.pinJudge(ctx, measure)
		if err != nil {
			return err
		}
		s.Measures[i].Pin, s.Measures[i].Model, s.Measures[i].LowerIsBetter = pinned.ID, pinned.Model, false
		s.judges = append(s.judges, judge{measure.Name, pinned})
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
		if r == nil || !Measurable(r) {
			continue
		}
		if arm == 0 {
			base = r
		}
		if byRun[r.ID], err = s.score(ctx, arm, r, base); err != nil {
			return err
		}
	}
	return s.store.SaveScores(ctx, byRun)
}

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
	values, err := valuesOf(r)
	if err != nil {
		return nil, err
	}
	scores := Scores{}
	for _, f := range s.formulas {
		scores[f.name] = f.score(arm, values)
	}
	for _, j := range s.judges {
		if scores[j.name] = s.scored[r.ID][j.name]; base == nil || scores[j.name] != nil {
			continue // an import has its judge's scores, but not their journal
		}
		if scores[j.name], err = s.prefer(ctx, j, r, base); err != nil {
			return nil, err
		}
	}
	return scores, nil
}
