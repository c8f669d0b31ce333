package experiment

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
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
	library := maps.Clone(x.arms[0].Source.Library)
	library["RUBRIC.md"] = measure.Rubric
	return x.runs.Pin(ctx, pipeline.Source{File: "judge.yaml", Text: judgePipeline, Library: library},
		cmp.Or(measure.Model, x.arms[0].Model))
}

// prefer asks a judge twice, with the two results in each order, and averages the answers. It returns 1 if the judge
// prefers the run to the baseline's both times, -1 for the reverse, and 0 if only the order decided.
func (x *execution) prefer(ctx context.Context, j judge, ours, base *run.Run) (*float64, error) {
	if ours.Result == nil || base.Result == nil {
		return nil, nil
	}
	schemas := j.pinned.Pipeline.Toolbox.Schemas
	answers := [2]json.RawMessage{blind(ours, schemas), blind(base, schemas)}
	preference := 0.0
	if bytes.Equal(answers[0], answers[1]) {
		return &preference, nil
	}
	for order, weight := range []float64{0.5, -0.5} {
		text, err := codec.Marshal(map[string]any{
			"persona": ours.Persona.Text, "first": answers[order], "second": answers[1-order],
		})
		if err != nil {
			return nil, err
		}
		payer, turn := JudgePayer(x.ID), x.streaks.begin("the judge "+j.name)
		trace, err := x.runs.RunJudge(ctx, x.job, x.budget, run.JudgeRequest{
			Pinned: j.pinned, Payer: payer, Thread: payer + strings.TrimPrefix(base.ID, x.ID),
			Text: string(text), Retried: x.Retried, MaxTokens: x.MaxTokens,
		})
		if call := run.FailedCall(trace.Spans); call == nil || !call.Call.Replayed { // a replayed failure costs nothing
			x.endTurn(turn, trace.Spans, trace.Status == orchestrator.Failed)
		}
		if trace.Status == orchestrator.Failed {
			x.judgeFailure.Store(new(fmt.Sprintf("the judge %s failed, as for persona %s: %v",
				j.name, ours.Persona.ID, trace.Err)))
		}
		if trace.Status != orchestrator.Succeeded {
			return nil, err
		}
		var verdict struct{ Better string }
		if err := json.Unmarshal(trace.Result, &verdict); err != nil {
			return nil, err
		}
		preference += weight * map[string]float64{"first": 1, "second": -1}[verdict.Better]
	}
	return &preference, nil
}

// blind returns a run's result without the fields that would tell a judge which pipeline made it.
func blind(r *run.Run, schemas map[string]pipeline.Schema) json.RawMessage {
	hidden := schemas[r.ResultSchema].HiddenFromJudges
	var fields map[string]any
	if hidden == nil || json.Unmarshal(r.Result, &fields) != nil {
		return r.Result
	}
	for _, name := range hidden {
		delete(fields, name)
	}
	encoded, _ := codec.Marshal(fields) // decoded JSON always encodes
	return encoded
}
