package orchestrator

import (
	"encoding/json"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/model"
)

func FuzzAnyReplyGivesJSONOrFailsItsStep(f *testing.F) {
	for _, reply := range []string{
		`{"n": 1}`, "```json\n{\"n\": 1e999}\n```", `{"output":{"n":1},"challenges":[{"premise":"a","reason":"b"}]}`,
		`{"findings":[{"target":"/a","severity":"major","message":"m"}]}`, `{"tally":{"n":2},"by":3}`,
	} {
		for which := range uint8(4) {
			f.Add(which, reply)
		}
	}
	pipelines := []string{
		"steps: [{agent: counter, tools: [scale]}]", "challenge: true\nsteps: [counter, writer]",
		"steps: [{name: panel, parallel: [reviewer]}]", "steps: [{team: lead, members: [counter, writer]}]",
	}
	f.Fuzz(func(t *testing.T, which uint8, reply string) {
		s := &scriptedModel{script: func(_ string, request model.Request) any {
			if len(request.Tools) > 0 && len(request.Messages) == 1 {
				return &model.Reply{ToolCalls: []model.ToolCall{{Name: "scale", Arguments: reply}}}
			}
			return reply
		}}
		trace := s.walk(t, pipelines[int(which)%len(pipelines)])
		if _, err := json.Marshal(trace.Spans); err != nil || trace.Err != nil && fault.CodeOf(trace.Err) != fault.Failed {
			t.Fatalf("%v, %v", trace.Err, err)
		}
	})
}

func TestANullableKeyThatIsLeftOutIsNullAndNeedsNoRepair(t *testing.T) {
	const source = `steps: [{agent: writer, repairs: 0, output: {type: object, required: [z, rows, a],
  properties: {z: {type: string}, a: {type: [number, "null"]},
  rows: {type: array, items: {type: object, required: [n, m],
    properties: {n: {type: number}, m: {type: [string, "null"]}}}}}}}]`
	trace := scripted(map[string]any{"writer": `{"z":"<","rows":[{"n":1,"m":"x"},{"n":2}]}`}).walk(t, source)
	equal(t, string(spanAt(t, trace, "writer").Output), `{"z":"<","rows":[{"n":1,"m":"x"},{"n":2,"m":null}],"a":null}`)
	equal(t, scripted(map[string]any{"writer": `{"z":"","rows":[{"m":"x"}]}`}).walk(t, source).Status, Failed)
}
