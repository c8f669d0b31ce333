package experiment

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

const judgePipeline = `name: judge
stack: false
result: judge
agents:
  judge:
    prompt: PROMPT-JUDGE.md
    documents: RUBRIC.md
    reads: {label: case, value: persona}
    output:
      type: object
      additionalProperties: false
      required: [reason, better]
      properties:
        reason: {type: string}
        better: {type: string, enum: [first, second, tie]}
steps: [judge]
`

// judge is a model that compares two results by a rubric.
type judge struct {
	name   string
	pinned *run.Pinned
}

func (x *execution) pinJudge(ctx context.Context, measure Measure) (*run.Pinned, error) {
	if measure.Pin != "" {
		return x.runs.Reopen(ctx, measure.Pin)
	}
	if strings.TrimSpace(measure.Rubric) == "" {
		return nil, fault.New(fault.Invalid, "the judge %s needs a rubric: what makes one result better than another",
			measure.Name)
	}
	if len(x.arms) < 2 {
		return nil, fault.New(fault.Invalid, "the judge %s needs two pipelines to choose between", measure.Name)
	}
	source := pipeline.Source{File: "judge.yaml", Text: judgePipeline, Library: map[string]string{"RUBRIC.md": measure.Rubric}}
	return x.pinNew(ctx, source, "PROMPT-JUDGE.md", measure)
}

// prefer asks a judge twice, with the two results in each order, and averages the answers. It gives 1 if the judge
// prefers the run to the baseline's both times, -1 for the reverse, and 0 if only the order decided.
func (x *execution) prefer(ctx context.Context, j judge, ours, base *run.Run) (judgement, error) {
	if base == nil || ours.Result == nil || base.Result == nil {
		return judgement{}, nil
	}
	schemas := j.pinned.Pipeline.Toolbox.Schemas
	answers := [2]json.RawMessage{blindAndSorted(ours, schemas), blindAndSorted(base, schemas)}
	preference := 0.0
	if bytes.Equal(answers[0], answers[1]) {
		return judgement{value: &preference}, nil
	}
	sides, grounds := [2]string{"pipeline", "baseline"}, &Grounds{}
	for order := range sides {
		text, err := codec.Marshal(map[string]any{
			"persona": ours.Persona.Text, "first": answers[order], "second": answers[1-order],
		})
		if err != nil {
			return judgement{}, err
		}
		reply, failure, err := x.ask(ctx, question{j.pinned, "the judge " + j.name, ours, base.ID, string(text), grounds})
		if reply == nil {
			return failed(failure), err
		}
		verdict := JudgeVerdict{First: sides[order]}
		if err := codec.Unmarshal(reply, &verdict); err != nil {
			return judgement{}, err
		}
		verdict.Better = map[string]string{"first": sides[order], "second": sides[1-order], "tie": "tie"}[verdict.Better]
		preference += map[string]float64{"pipeline": 0.5, "baseline": -0.5}[verdict.Better]
		grounds.Verdicts = append(grounds.Verdicts, verdict)
	}
	return judgement{&preference, grounds}, nil
}

// blind returns a run's result without the fields that would tell a judge which pipeline made it.
func blind(r *run.Run, schemas map[string]pipeline.Schema) json.RawMessage {
	hidden := schemas[r.ResultSchema].HiddenFromJudges
	fields, isObject := codec.ParseObject(r.Result)
	if hidden == nil || !isObject {
		return r.Result
	}
	for _, name := range hidden {
		fields.Delete(name)
	}
	return codec.Join(fields)
}

// blindAndSorted is blind with the keys of a built-in result sorted. The stored calls of judges hold results in that
// form, and would be paid for again if it changed.
func blindAndSorted(r *run.Run, schemas map[string]pipeline.Schema) json.RawMessage {
	var fields map[string]any
	if schemas[r.ResultSchema].HiddenFromJudges == nil || json.Unmarshal(blind(r, schemas), &fields) != nil {
		return r.Result
	}
	encoded, _ := codec.Marshal(fields) // decoded JSON always encodes
	return encoded
}
