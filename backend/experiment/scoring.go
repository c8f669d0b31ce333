package experiment

import (
	"context"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/run"
)

// prepareMeasures compiles the user's expressions, and pins the models that measure.
func (x *execution) prepareMeasures(ctx context.Context) error {
	for i := range x.Measures {
		if err := x.prepare(ctx, &x.Measures[i]); err != nil {
			return err
		}
	}
	return nil
}

func (x *execution) prepare(ctx context.Context, m *Measure) (err error) {
	switch m.Kind {
	case ChecklistMeasure:
		x.marker, err = x.pinMarker(ctx, m)
	case ReadingMeasure:
		x.reader, err = x.pinReader(ctx, m)
	case JudgeMeasure:
		pinned, err := x.pinJudge(ctx, *m)
		if err != nil {
			return err
		}
		m.Pin, m.Model, m.LowerIsBetter = pinned.ID, pinned.Model, false
		x.judges = append(x.judges, judge{m.Name, pinned})
	default:
		compiled, err := compile(*m, x.pipelines())
		if err != nil {
			return err
		}
		x.formulas = append(x.formulas, compiled)
	}
	return err
}

// lacksScores reports whether an earlier execution left any of a block's measured runs without a score.
func (x *execution) lacksScores(block int) bool {
	for arm := range x.arms {
		scores, measured := x.scored[x.runID(block, arm)]
		isLacking := func(m Measure) bool {
			value, taken := scores[m.Name]
			return !taken || m.asksModel() && value == nil
		}
		if measured && slices.ContainsFunc(x.Measures, isLacking) {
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
	byRun := map[string]Scored{}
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

func (x *execution) score(ctx context.Context, arm int, r, base *run.Run) (Scored, error) {
	scored := Scored{Scores{}, map[string]*Grounds{}}
	judgeOnce := func(name string, take func() (judgement, error)) error {
		// A stored value is kept, because an imported experiment may lack the calls that it came from.
		scored.Scores[name] = x.scored[r.ID][name]
		if scored.Scores[name] != nil {
			return nil
		}
		taken, err := take()
		scored.Scores[name] = taken.value
		if taken.grounds != nil {
			scored.Grounds[name] = taken.grounds
		}
		return err
	}
	if x.reader != nil {
		if err := judgeOnce(ReadingMeasure, func() (judgement, error) { return x.read(ctx, arm, r) }); err != nil {
			return scored, err
		}
	}
	for _, j := range x.judges {
		if err := judgeOnce(j.name, func() (judgement, error) { return x.prefer(ctx, j, r, base) }); err != nil {
			return scored, err
		}
	}
	if x.marker != nil {
		if err := judgeOnce(ChecklistMeasure, func() (judgement, error) { return x.mark(ctx, r) }); err != nil {
			return scored, err
		}
	}
	values, err := x.valuesOf(r)
	for _, f := range x.formulas {
		scored.Scores[f.name] = f.score(arm, values)
	}
	return scored, err
}
