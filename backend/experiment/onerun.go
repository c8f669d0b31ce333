package experiment

import (
	"context"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
)

// RunQuality is one run's value of each of its experiment's measures of quality.
type RunQuality struct {
	Quality string         `json:"quality" doc:"The measure that the experiment's comparison is about, if any"`
	Values  []QualityValue `json:"values" nullable:"false"`
	Unread  string         `json:"unread,omitempty" doc:"Why the model that was to read its result failed"`
}

// QualityValue is a run's value of one measure, with what it rests on.
type QualityValue struct {
	Measure    measure.Measure `json:"measure"`
	Definition *Measure        `json:"definition,omitempty" doc:"Absent for a built-in measure"`
	Value      *float64        `json:"value"`
	Grounds    *Grounds        `json:"grounds,omitempty"`
}

// QualityOf reads the measures of quality of one run of an experiment.
func (r *Runner) QualityOf(ctx context.Context, runID string) (*RunQuality, error) {
	one, err := r.store.Run(ctx, runID)
	if err != nil {
		return nil, err
	}
	if one.Experiment == "" {
		return nil, fault.New(fault.NotFound, "run %s is in no experiment", runID)
	}
	e, err := r.store.Experiment(ctx, one.Experiment)
	if err != nil {
		return nil, err
	}
	var pipelines []*pipeline.Pipeline
	for _, arm := range e.Arms {
		pinned, err := r.runs.LoadPin(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
		pipelines = append(pipelines, pinned.Pipeline)
		if arm.Pin == one.Pin {
			one.Setting = new(pinned.Setting())
		}
	}
	scored, err := r.store.Judged(ctx, runID)
	if err != nil {
		return nil, err
	}
	table := measure.NewTable(r.runs.Domain())
	all := e.AllMeasures(table, pipelines)
	criterion, err := e.Criterion(all, QualityChoice{})
	found := &RunQuality{Quality: criterion.Measure.Name, Values: e.qualityValues(all, table.OfRun(one).Values, scored)}
	if grounds := scored.Grounds[ReadingMeasure]; e.Reads() && grounds != nil {
		found.Unread = grounds.Failure
	}
	return found, err
}

func (d *Design) qualityValues(all []measure.Measure, builtIn []measure.Value, scored Scored) []QualityValue {
	values := []QualityValue{}
	for _, m := range all {
		at := slices.IndexFunc(builtIn, func(v measure.Value) bool { return v.Name == m.Name })
		switch {
		case m.Kind != measure.Quality:
		case m.Own:
			values = append(values, QualityValue{m, d.measureNamed(m.Name), scored.Scores[m.Name], scored.Grounds[m.Name]})
		case at >= 0:
			values = append(values, QualityValue{Measure: m, Value: builtIn[at].Value})
		default:
			values = append(values, QualityValue{Measure: m})
		}
	}
	return values
}
