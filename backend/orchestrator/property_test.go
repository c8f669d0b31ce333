package orchestrator

import (
	"fmt"
	"hash/crc32"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/model"
	_ "turnout/backend/seeded"
)

// pipelineGenerator writes a random pipeline that is valid by construction.
type pipelineGenerator struct {
	t     *rapid.T
	names int
}

func (g *pipelineGenerator) chance(label string, in int) bool {
	return rapid.IntRange(1, in).Draw(g.t, label) == in
}

func (g *pipelineGenerator) list(item func(previous string) (name, text string)) string {
	var items []string
	previous := "persona"
	for range rapid.IntRange(1, 3).Draw(g.t, "steps") {
		name, text := item(previous)
		previous = name
		items = append(items, text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// step writes a step that may read the one named visible. MayRequire is false inside a step that can be left out.
func (g *pipelineGenerator) step(kinds []string, depth int, visible string, mayRequire bool) (name, text string) {
	g.names++
	name = fmt.Sprint("s", g.names)
	keys := "name: " + name
	switch {
	case g.chance("skips", 5):
		keys += fmt.Sprintf(", skip_if: 'len(string(%s)) %% 2 == 0'", visible)
		mayRequire = false
	case g.chance("optional", 3):
		keys += ", optional: true"
		mayRequire = false
	case mayRequire && g.chance("required", 2):
		keys += ", required: true"
	}
	kind := "agent"
	if depth > 0 {
		kind = rapid.SampledFrom(kinds).Draw(g.t, "kind")
	}
	if kind != "approval" && g.chance("retries", 3) {
		keys += ", retries: 1"
	}
	switch kind {
	case "agent":
		keys += ", agent: writer, reads: " + visible
		if g.chance("fallback", 3) {
			keys += ", fallback: b/spare"
		}
		if g.chance("must", 5) {
			keys += fmt.Sprintf(", must: 'len(%s) > 4'", name)
		}
	case "tool":
		keys += ", tool: string(" + visible + ")"
	case "approval":
		keys += ", approval: Good?"
	case "team":
		keys += ", team: lead, escalate: true, members: " + g.list(func(string) (string, string) {
			return g.step([]string{"agent", "team"}, depth-1, visible, false)
		})
	default:
		keys += ", " + kind + ": " + g.list(func(previous string) (string, string) {
			if kind == "parallel" {
				previous = visible
			}
			return g.step(kinds, depth-1, previous, mayRequire)
		})
	}
	return name, "{" + keys + "}"
}

// randomReplies returns a script that sometimes fails or misbehaves. It always gives the same reply to the same
// request at the same place.
func randomReplies(seed int) func(string, model.Request) any {
	return func(place string, request model.Request) any {
		roll := crc32.ChecksumIEEE(fmt.Append(nil, seed, place, asJSON(request))) % 60
		reply := cooperativeReply(place, request)
		switch {
		case roll == 0:
			return model.Blocked
		case roll == 1:
			return model.TimedOut
		case roll < 20 && request.Model == "fake/one" && strings.HasSuffix(place, "#1.1") && roll%9 == 2:
			return "Sure!"
		case roll < 20 && reply == accepts:
			return sendsBack
		case reply == "work":
			return "work" + strings.Repeat("!", int(roll%4))
		default:
			return reply
		}
	}
}

// walkToEnd resumes a run after each stop, and answers each approval, until the run has ended.
func walkToEnd(t *rapid.T, text string, s *scriptedModel, seed int, resumed func()) Trace {
	p, in := load(t, text), s.input()
	in.Answers = map[string]ApprovalAnswer{}
	for range 2000 {
		seen := map[string]Span{}
		in.Observe = func(span Span) { seen[span.ID] = span }
		trace := Walk(t.Context(), p, in)
		for _, span := range trace.Spans {
			if span.Status == Running || asJSON(seen[span.ID]) != asJSON(span) || len(seen) != len(trace.Spans) {
				t.Fatalf("the trace has %s, and the observer saw %s", asJSON(span), asJSON(seen[span.ID]))
			}
			if span.Status == Waiting && span.Question != nil {
				answer := ApprovalAnswer{Approve, "Again"}
				if roll := crc32.ChecksumIEEE(fmt.Append(nil, seed, span.ID)) % 10; roll == 0 {
					answer.Decision = Reject
				} else if roll < 3 && span.Question.CanSendBack {
					answer.Decision = SendBack
				}
				in.Answers[span.ID] = answer
			}
		}
		if trace.Status == Succeeded || trace.Status == Failed {
			return trace
		}
		in.Earlier = trace.Spans
		resumed()
	}
	t.Fatalf("the run does not end:\n%s", text)
	return Trace{}
}

func TestAResumedRunEqualsAnUnbrokenOneAndMissesNoRequiredStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &pipelineGenerator{t: t}
		text := "max_calls: 10000\nsteps: " + g.list(func(previous string) (string, string) {
			return g.step([]string{"parallel", "loop", "team", "sequence", "agent", "approval", "tool"}, 3, previous, true)
		})
		seed := rapid.Int().Draw(t, "seed")
		callsPerCrash := rapid.Int64Range(1, 12).Draw(t, "calls between crashes")
		whole := &scriptedModel{script: randomReplies(seed)}
		want := walkToEnd(t, text, whole, seed, func() {})
		if want.Err != nil && fault.CodeOf(want.Err) != fault.Failed {
			t.Fatalf("%v\n%s", want.Err, text)
		}

		var calls atomic.Int64
		broken := &scriptedModel{script: func(place string, request model.Request) any {
			if calls.Add(1) > max(callsPerCrash, int64(whole.paid/5)) {
				return fault.New(fault.Stopped, "crashed")
			}
			return whole.script(place, request)
		}}
		got := walkToEnd(t, text, broken, seed, func() { calls.Store(0) })
		if asJSON(got.Spans) != asJSON(want.Spans) || got.Status != want.Status || got.Seconds != want.Seconds ||
			broken.paid != whole.paid {
			t.Fatalf("%s\nunbroken, %d calls: %s\nresumed, %d calls: %s",
				text, whole.paid, route(want), broken.paid, route(got))
		}

		last, traced := map[string]Status{}, 0
		for _, span := range want.Spans {
			if span.Call != nil {
				traced++
			} else {
				last[span.Name] = span.Status
			}
		}
		if traced != whole.paid {
			t.Fatalf("%d calls were paid for, and the trace has %d\n%s", whole.paid, traced, text)
		}
		for step := range load(t, text).All() {
			if want.Status == Succeeded && step.Required && last[step.Name] != Succeeded {
				t.Fatalf("the run succeeded, but %s is %s\n%s", step.Name, last[step.Name], text)
			}
		}
	})
}

func TestWhateverAModelRepliesARequiredStepRunsOrTheRunFails(t *testing.T) {
	p := load(t, routed)
	rapid.Check(t, func(t *rapid.T) {
		s := &scriptedModel{script: func(string, model.Request) any {
			return rapid.OneOf(
				rapid.Map(rapid.Float64(), func(n float64) any { return fmt.Sprintf(`{"n": %g}`, n) }),
				rapid.String().AsAny(),
				rapid.SampledFrom([]any{
					`{"n": null}`, `{"n": 1e999}`, `{"n": 1, "skip": "last"}`, "Skip last. {{counter.n}}", "```",
					strings.Repeat("[", 20_000),
					model.Blocked, model.Truncated, asksFor("finish", "{}"),
				}),
			).Draw(t, "reply")
		}}
		trace := Walk(t.Context(), p, s.input())
		if ran := strings.HasSuffix(route(trace), " last"); ran != (trace.Status == Succeeded) ||
			!ran && fault.CodeOf(trace.Err) != fault.Failed {
			t.Fatalf("the run is %s (%v): %s", trace.Status, trace.Err, route(trace))
		}
	})
}
