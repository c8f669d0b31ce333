package orchestrator

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// loadUpgraded loads a pipeline as a later version of the program might. Every request has different wording,
// a tally is no longer finished by code, and the tool gives different numbers.
func loadUpgraded(t testFailer, text string) *pipeline.Pipeline {
	scale := toolbox.Tools[0]
	scale.Description = "Scales a tally"
	scale.Call = func(a []any) (any, error) { return -a[0].(map[string]any)["n"].(float64) * a[1].(float64), nil }
	later := pipeline.Toolbox{
		Tools:   []expr.Tool{scale},
		Schemas: map[string]pipeline.Schema{"tally": {JSON: []byte(countSchema)}},
	}
	reworded := maps.Clone(library)
	reworded["AGENTS.md"] = "Be very brief."
	p, err := pipeline.Load(pipeline.Source{Text: text, Library: reworded}, later)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return p
}

// withRequests gives each call its request, as the real caller does.
func (s *scriptedModel) withRequests() *scriptedModel {
	for _, call := range s.journal {
		call.Request = new(s.requests[call.Key])
	}
	return s
}

// unsaved finds any finished call by its place, for a run whose spans were all lost in a crash.
func (s *scriptedModel) unsaved(place string) *model.Call {
	calls := slices.Collect(maps.Values(s.journal))
	if i := slices.IndexFunc(calls, func(call *model.Call) bool { return call.Key == place }); i >= 0 {
		return calls[i]
	}
	return nil
}

func (s *scriptedModel) resume(t *testing.T, text string, oldWork ...*OldWork) Trace {
	in := s.input()
	in.OldWork = oldWork
	return Walk(t.Context(), loadUpgraded(t, text), in)
}

func (s *scriptedModel) index(t *testing.T, text string, spans []Span, unsaved FindUnsavedCall) *OldWork {
	in := s.withRequests().input()
	in.Earlier = spans
	return IndexOldWork(t.Context(), loadUpgraded(t, text), in, unsaved)
}

const everyKind = `steps:
  - counter
  - {name: doubled, tool: "scale(counter, 2)"}
  - {name: skipped, agent: writer, skip_if: {when: "scale(counter, 1) > 0", reason: Positive}}
  - {name: called, agent: writer, reads: doubled, skip_if: {when: "scale(counter, 1) < 0", reason: Negative}}
  - {name: checked, agent: counter, retries: 1, must: {check: "scale(checked, 1) > 1", reason: Too small}}
  - {name: hopeless, agent: counter, optional: true}
  - name: rounds
    until: scale(counter, round) > 3
    max: 3
    loop: [{name: user, agent: counter, tools: [scale], reads: counter}]
  - {team: lead, members: [writer]}
`

var everyReply = map[string]any{
	"counter#1.1": "no JSON", "counter": `{"n":3}`, "checked#1": `{"n":1}`, "checked": `{"n":2}`, "user": `{"n":4}`,
	"user@1#1.1": &model.Reply{
		ToolCalls: []model.ToolCall{{ID: "1", Name: "scale", Arguments: `{"tally":{"n":1},"by":2}`}},
	},
	"lead.pick":          `{"tasks":[{"id":"a","member":"writer","goal":"Write","criteria":[],"after":[]}],"left_out":[]}`,
	"writer:":            `{"output":"words","self_check":"","summary":""}`,
	"lead.check:lead.1#": `{"comment":"More","verdict":"send_back"}`, "lead.check": `{"comment":"","verdict":"accept"}`,
}

// stoppingAfter returns a model that runs out of quota after a number of calls.
func stoppingAfter(calls int, replies map[string]any) *scriptedModel {
	var sent atomic.Int64
	return &scriptedModel{script: func(place string, request model.Request) any {
		if sent.Add(1) > int64(calls) {
			return stopError(model.OutOfQuota)
		}
		return scripted(replies).script(place, request)
	}}
}

func TestResumingAnOldVersionsRunRepeatsNoFinishedCallOrStep(t *testing.T) {
	whole := scripted(everyReply)
	equal(t, whole.walk(t, everyKind).Status, Succeeded)
	for calls := range whole.paid + 1 {
		before, after := stoppingAfter(calls, everyReply), scripted(everyReply)
		stopped := before.walk(t, everyKind)
		resumed := after.resume(t, everyKind, before.index(t, everyKind, stopped.Spans, nil))
		for place := range after.requests {
			if before.unsaved(place) != nil {
				t.Errorf("after %d calls, %s was sent again", calls, place)
			}
		}
		for _, was := range stopped.Spans {
			if was.Status == Succeeded || was.Status == Skipped {
				equal(t, asJSON(spanAt(t, resumed, was.ID)), asJSON(was))
			}
		}
		if calls == whole.paid {
			equal(t, asJSON(resumed.Spans), asJSON(stopped.Spans))
		}
	}
}

func TestAnOldRunThatLostItsSpansKeepsTheRouteThatItsCallsShow(t *testing.T) {
	const text = `steps:
  - counter
  - {name: skipped, agent: writer, skip_if: {when: "scale(counter, 1) > 0", reason: Positive}}
  - {name: called, agent: writer, skip_if: {when: "scale(counter, 1) < 0", reason: Negative}}
  - writer
`
	// The old version refuses the first reply, because n is negative. The new version would accept it.
	replies := map[string]any{"counter#1.1": `{"n":-1}`, "counter": `{"n":3}`}
	before, after := stoppingAfter(3, replies), scripted(replies)
	before.walk(t, text)
	resumed := after.resume(t, text, before.index(t, text, nil, before.unsaved))
	wantRoute(t, resumed, Succeeded, "counter skipped=skipped called writer")
	equal(t, string(spanAt(t, resumed, "counter").Output), `{"n":3}`)
	has(t, spanAt(t, resumed, "skipped").Decision.Reason, "before Turnout was upgraded")
	equal(t, after.paid, 1)
}

func TestAPipelineSharesTheSameOldCallsAsItWouldHaveInTheOldVersion(t *testing.T) {
	steps := rapid.SampledFrom([]string{
		"{name: NAME, agent: writer}", "{name: NAME, agent: writer, reads: counter}",
		"{name: NAME, agent: writer, reads: LAST}",
		"{name: NAME, agent: writer, model: fake/two}", "{name: NAME, agent: reviewer, reads: LAST, optional: true}",
		`{name: NAME, tool: "scale(counter, 2)"}`, `{name: NAME, tool: "scale(counter, 3)"}`,
	})
	draw := func(rt *rapid.T) string {
		text, last := "steps:\n  - counter\n", "counter"
		for _, name := range []string{"first", "second", "third"} {
			text += "  - " + strings.NewReplacer("NAME", name, "LAST", last).Replace(steps.Draw(rt, name)) + "\n"
			last = name
		}
		return text
	}
	// Every reply is different, as a real model's would be.
	var replies atomic.Int64
	script := func(place string, _ model.Request) any {
		if strings.HasPrefix(place, "counter") {
			return `{"n":3}`
		}
		return asJSON(replies.Add(1))
	}
	rapid.Check(t, func(rt *rapid.T) {
		first, second := draw(rt), draw(rt)
		before, after := &scriptedModel{script: script}, &scriptedModel{script: script}
		oldWork := before.index(t, first, before.walk(t, first).Spans, nil)
		after.resume(t, second, oldWork)
		paid := before.paid
		before.walk(t, second)
		if after.paid != before.paid-paid {
			rt.Fatalf("it paid for %d calls, and the earlier version for %d", after.paid, before.paid-paid)
		}
	})
}
