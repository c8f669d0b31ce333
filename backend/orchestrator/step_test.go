package orchestrator

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

const routed = `
result: last
steps:
  - {agent: counter, required: true, reason: First}
  - agent: writer
    reason: "{{counter.n}} is enough"
    skip_if:
      - {when: counter.n < 3, reason: "Only {{counter.n}}"}
      - {when: counter.n < 2, reason: Hardly any}
  - {agent: writer, name: last, required: true, reads: [counter, writer]}
`

func TestADecisionKeepsEveryRuleAndTheFirstReason(t *testing.T) {
	trace := scripted(map[string]any{"counter": `{"n": 1}`}).walk(t, routed)
	wantRoute(t, trace, Succeeded, "counter writer=skipped last")
	equal(t, asJSON(spanAt(t, trace, "writer").Decision), `{"called":false,"reason":"Only 1","rules":[`+
		`{"when":"counter.n < 3","reason":"Only 1","held":true,"values":{"counter.n":1}},`+
		`{"when":"counter.n < 2","reason":"Hardly any","held":true,"values":{"counter.n":1}}]}`)
	equal(t, string(trace.Result), `"text"`)
	equal(t, trace.Seconds, 2)
}

func TestAnUnknownRuleDoesNotHold(t *testing.T) {
	decision := spanAt(t, scripted(map[string]any{"counter": `{"n": null}`}).walk(t, routed), "writer").Decision
	if rule := decision.Rules[0]; !decision.Called || rule.Held != nil ||
		!slices.Equal(rule.Missing, []string{"counter.n"}) {
		t.Errorf("the decision is %s", asJSON(decision))
	}
}

func TestASkippedStepAndAMissingOneLookAlike(t *testing.T) {
	s := scripted(map[string]any{"counter": `{"n": 1}`})
	s.walk(t, routed)
	equal(t, s.messagesAt(t, "last#1.1"), "## counter\n```\n{\"n\":1,\"twice\":2}\n```\n\n## writer\nNot available.")
	s.walk(t, "name: other\nsteps: [{name: x, tool: '1'}, counter, {agent: writer, name: last, reads: [counter, "+
		"writer], may_lack: writer}]")
	equal(t, s.paid, 2)
}

func TestAFailureEndsTheRunUnlessTheStepIsOptional(t *testing.T) {
	s := scripted(map[string]any{"counter": model.Blocked})
	trace := s.walk(t, routed)
	wantRoute(t, trace, Failed, "counter=failed writer=not_reached last=not_reached")
	equal(t, trace.Err.Error(), "counter: blocked")
	wantRoute(t, s.walk(t, "steps: [{agent: counter, optional: true}, writer]"), Succeeded, "counter=failed writer")
}

func TestNeitherAStopNorAnInternalErrorIsRetriedOrAbsorbed(t *testing.T) {
	const text = "steps: [{agent: counter, optional: true, retries: 2}, writer]"
	s := scripted(map[string]any{"counter": stopError(model.BadKey)})
	wantRoute(t, s.walk(t, text), Stopped, "counter=stopped writer=not_reached")
	equal(t, len(s.requests), 1)
	trace := scripted(map[string]any{"counter": errors.New("disk")}).walk(t, text)
	wantRoute(t, trace, Failed, "counter=failed writer=not_reached")
	equal(t, fault.CodeOf(trace.Err), fault.Internal)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantRoute(t, Walk(ctx, load(t, text), s.input()), Stopped, "counter=not_reached writer=not_reached")
}

func TestARetryByAPersonPaysOnlyForANewAttempt(t *testing.T) {
	s := scripted(map[string]any{"counter": `{"n": 5}`, "writer#1": model.TimedOut})
	equal(t, s.walk(t, routed).Status, Failed)
	in := s.input()
	in.Retried = 1
	trace := Walk(t.Context(), load(t, routed), in)
	wantRoute(t, trace, Succeeded, "counter writer last")
	equal(t, s.paid, 4)
	equal(t, asJSON(spanAt(t, trace, "writer").Failures), `["timed_out"]`)
	equal(t, trace.Seconds, 4)
}

func TestMustPassesOnlyWhatIsKnownToHold(t *testing.T) {
	const text = "steps: [{agent: counter, retries: 1, must: {check: counter.n > 3, reason: Count more than 3}}, writer]"
	s := scripted(map[string]any{"counter#1": `{"n": 1}`, "counter#2": `{"n": 4}`})
	wantRoute(t, s.walk(t, text), Succeeded, "counter writer")
	has(t, s.messagesAt(t, "counter#2.1"), `{"n":1,"twice":2}`, "Count more than 3")
	trace := scripted(map[string]any{"counter": `{"n": null}`}).walk(t, text)
	wantRoute(t, trace, Failed, "counter=failed writer=not_reached")
	has(t, trace.Err.Error(), "counter.n is unknown")
}

func TestARetriedGroupRunsItsStepsAnew(t *testing.T) {
	s := scripted(map[string]any{"counter#": `{"n": 1}`, "counter~": `{"n": 4}`})
	trace := s.walk(t, "steps: [{name: g, retries: 1, sequence: [counter, {tool: 'scale(counter, 10)', must: scale > 30}]}]")
	wantRoute(t, trace, Succeeded, "g counter scale=failed counter~g.2 scale~g.2")
	equal(t, string(spanAt(t, trace, "scale~g.2").Output), "40")
}

func TestAPersonMayOverruleRulesButNotRequired(t *testing.T) {
	in := scripted(map[string]any{"counter": `{"n": 1}`}).input()
	in.Forced = map[string]bool{"writer": true}
	if d := spanAt(t, Walk(t.Context(), load(t, routed), in), "writer").Decision; !d.Called ||
		!d.Forced || len(d.Rules) != 2 {
		t.Errorf("the decision is %s", asJSON(d))
	}
	for _, name := range []string{"g", "counter", "nobody"} {
		in.Forced = map[string]bool{name: false}
		trace := Walk(t.Context(), load(t, "steps: [{name: g, sequence: [{agent: counter, required: true}]}]"), in)
		wantRoute(t, trace, Failed, "g=not_reached counter=not_reached")
		equal(t, fault.CodeOf(trace.Err), fault.Invalid)
	}
}

func TestAnEditIsFinishedAndCheckedLikeAReply(t *testing.T) {
	s := scripted(map[string]any{"counter": `{"n": 1}`})
	edit := func(step, value string) Trace {
		in := s.input()
		in.Edits = map[string]json.RawMessage{step: []byte(value)}
		return Walk(t.Context(), load(t, routed), in)
	}
	trace := edit("counter", `{"n": 5}`)
	wantRoute(t, trace, Succeeded, "counter writer last")
	equal(t, string(spanAt(t, trace, "counter").Output), `{"n":5,"twice":10}`)
	equal(t, spanAt(t, trace, "counter").Edited, true)
	equal(t, string(edit("last", `"mine"`).Result), `"mine"`)
	for _, bad := range [][2]string{
		{"counter", `{"n": "x"}`}, {"counter", `{"n": -1}`}, {"counter", `{"bonus": "x"}`}, {"counter", `[]`},
		{"counter", `{`}, {"last", `1`}, {"nobody", `1`},
	} {
		equal(t, fault.CodeOf(edit(bad[0], bad[1]).Err), fault.Invalid)
	}
}

func TestAToolsOutputCanBeEditedWithinItsSchema(t *testing.T) {
	p := load(t, "result: scale\nsteps: [counter, {tool: 'scale(counter, 2)'}]")
	edit := func(value string) Trace {
		return Walk(t.Context(), p, Input{Model: model.Builtin, Edits: map[string]json.RawMessage{"scale": []byte(value)}})
	}
	equal(t, string(edit("7").Result), "7")
	equal(t, spanAt(t, edit("7"), "scale").Edited, true)
	equal(t, fault.CodeOf(edit(`"seven"`).Err), fault.Invalid)
}

func TestEveryStepHasASpanBeforeTheFirstRuns(t *testing.T) {
	in := scripted(map[string]any{"counter": `{"n": 1}`}).input()
	var seen []Span
	in.Observe = func(s Span) { seen = append(seen, s) }
	Walk(t.Context(), load(t, routed), in)
	equal(t, route(Trace{Spans: seen[:4]}), "counter=not_reached writer=not_reached last=not_reached counter=running")
}

func TestASkippedGroupGivesEachOfItsStepsADecision(t *testing.T) {
	trace := walkOnBuiltin(t, "steps: [{name: l, skip_if: 'true', loop: [counter]}]")
	wantRoute(t, trace, Succeeded, "l=skipped l@1=skipped counter@1=skipped")
	equal(t, spanAt(t, trace, "counter@1").Decision.Reason, "Part of l, which was skipped")
}

func TestARunHasABoundOnCallsAndOnSteps(t *testing.T) {
	s := scripted(nil)
	trace := s.walk(t, "max_calls: 2\nsteps: [{agent: counter, optional: true, retries: 5}]")
	has(t, trace.Err.Error(), "more than 2 calls")
	equal(t, s.paid, 2)
	trace = walkOnBuiltin(t, `steps: [{name: a, max: 100, loop: [{name: x, tool: round}, {name: b, max: 100, loop: [
		{name: y, tool: round}, {name: c, max: 100, loop: [{name: z, tool: round}]}]}]}]`)
	has(t, trace.Err.Error(), "more than 50000 steps")
}

// BenchmarkWalk is the engine's own cost for three calls that are answered at once.
func BenchmarkWalk(b *testing.B) {
	p, in := load(b, routed), Input{Persona: "Ada", Model: "fake/one", Caller: instantCaller{}}
	for b.Loop() {
		if trace := Walk(b.Context(), p, in); trace.Err != nil {
			b.Fatal(trace.Err)
		}
	}
}

type instantCaller struct{}

func (instantCaller) Call(context.Context, string, model.Request, time.Duration) (*model.Call, error) {
	return &model.Call{Reply: &model.Reply{Text: `{"n": 5}`}}, nil
}
