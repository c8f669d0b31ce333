package experiment

import (
	"context"
	"encoding/json"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/quote"
	"turnout/backend/run"
)

// pinReader pins the model that reads results which the domain cannot audit as they are.
func (x *execution) pinReader(ctx context.Context, m *Measure) (*run.Pinned, error) {
	reader := x.runs.Domain().AuditFormat().Reader
	needsReading := func(p *pipeline.Pipeline) bool { return x.needsReading(p.ResultSchema) }
	if reader == nil || m.Pin == "" && !x.Imported && !slices.ContainsFunc(x.pipelines(), needsReading) {
		return nil, fault.New(fault.Invalid,
			"there is nothing for a model to read: no pipeline gives a result that must be read to get a score")
	}
	pinned, err := x.pinRole(ctx, role{
		name: "reader", prompt: reader.Prompt, reads: "case", schema: string(reader.Asked),
		check: func(reply json.RawMessage, _ string) error {
			_, err := reader.Read(reply, "", x.arms[0].Date)
			return err
		},
	}, m.Pin, *m)
	if err != nil {
		return nil, err
	}
	m.Pin, m.Model = pinned.ID, pinned.Model
	return pinned, nil
}

func (x *execution) needsReading(resultSchema string) bool {
	return !slices.Contains(x.runs.Domain().AuditFormat().Schemas, resultSchema)
}

// read has a model read a run's result, and stores the run with the audit of that. The value is 1 for a run that
// was read, and 0 for one that needs no reading. The model is not shown the persona, so it cannot fill gaps from it.
func (x *execution) read(ctx context.Context, arm int, r *run.Run) (judgement, error) {
	switch {
	case r.Reading != nil:
		return judgement{value: new(1.0)}, nil
	case r.Result == nil || !x.needsReading(r.ResultSchema):
		return judgement{value: new(0.0)}, nil
	}
	text, setting := quote.Plain(blind(r, x.reader.Pipeline.Toolbox.Schemas)), x.arms[arm].Setting()
	given, err := codec.Marshal(map[string]string{"today": setting.Date, "text": text})
	if err != nil {
		return judgement{}, err
	}
	grounds := &Grounds{} // even empty ones replace those of an attempt that failed
	reply, failure, err := x.ask(ctx, question{x.reader, "the reading", r, x.personasJournal(r), string(given), grounds})
	if reply == nil {
		return failed(failure), err
	}
	reading, err := x.runs.Domain().AuditFormat().Reader.Read(reply, text, setting.Date)
	if err != nil {
		return judgement{}, err
	}
	reading.Model = x.reader.Model
	return judgement{new(1.0), grounds}, x.saveReading(ctx, arm, r, reading)
}

func (x *execution) saveReading(ctx context.Context, arm int, r *run.Run, reading *run.Reading) error {
	if err := r.SetReading(reading, x.runs.Domain(), x.arms[arm].Setting()); err != nil {
		return err
	}
	return x.store.SaveReading(ctx, r)
}

// forgetReadings takes each run's reading and its audit away, if the reading is being removed or edited. That comes
// before the design is changed, so that a crash never leaves scores which the design does not account for.
func (x *execution) forgetReadings(ctx context.Context) error {
	wasReading := func(c MeasureChange) bool { return c.Was.Kind == ReadingMeasure }
	if !slices.Contains(x.forgotten, ReadingMeasure) || !slices.ContainsFunc(x.Changes, wasReading) {
		return nil
	}
	for _, f := range x.formulas { // an expression may read the audit
		x.forgotten = append(x.forgotten, f.name)
	}
	statuses, err := x.store.RunStatuses(ctx, x.ID)
	for id := range statuses {
		r, err := x.store.Run(ctx, id)
		if err == nil && r.Reading != nil {
			err = x.saveReading(ctx, x.Place(id)%len(x.arms), r, nil)
		}
		if err != nil {
			return err
		}
	}
	return err
}
