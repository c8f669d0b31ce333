package orchestrator

import (
	"testing"
)

func walkWithAnswers(t *testing.T, s *scriptedModel, text string, answers map[string]ApprovalAnswer) Trace {
	in := s.input()
	in.Answers = answers
	return Walk(t.Context(), load(t, text), in)
}

func TestARunWaitsForAPersonAndKeepsItsResult(t *testing.T) {
	const text = "result: writer\nsteps: [writer, {name: ok, approval: 'Send {{writer}}?'}]"
	s := scripted(map[string]any{"writer": "approve"})
	for _, unfit := range []ApprovalAnswer{{}, {Decision: "maybe"}, {Decision: SendBack}} {
		trace := walkWithAnswers(t, s, text, map[string]ApprovalAnswer{"ok": unfit})
		wantRoute(t, trace, Waiting, "writer ok=waiting")
		equal(t, string(trace.Result)+spanAt(t, trace, "ok").Question.Text, `"approve"Send approve?`)
		equal(t, trace.WaitsAtEnd, true)
		equal(t, trace.Err, nil)
	}
	approved := walkWithAnswers(t, s, text, map[string]ApprovalAnswer{"ok": {Decision: Approve}})
	wantRoute(t, approved, Succeeded, "writer ok")
	equal(t, s.paid, 1)
	equal(t, walkWithAnswers(t, s, "steps: [{approval: Go?}, writer]", nil).WaitsAtEnd, false)
}

func TestARejectionIsNeverRetried(t *testing.T) {
	no := map[string]ApprovalAnswer{"approval": {Decision: Reject, Comment: "too risky"}}
	trace := walkWithAnswers(t, scripted(nil), "steps: [{retries: 2, sequence: [{approval: Go?}]}, writer]", no)
	wantRoute(t, trace, Failed, "sequence=failed approval=failed writer=not_reached")
	has(t, trace.Err.Error(), "a person rejected it: too risky")
	trace = walkWithAnswers(t, scripted(nil),
		"steps: [{approval: Go?, optional: true}, {agent: writer, skip_if: '!approval.approved'}]", no)
	wantRoute(t, trace, Succeeded, "approval writer=skipped")
}

func TestWorkThatIsSentBackIsDoneAgainWithTheComment(t *testing.T) {
	const text = `steps: [counter, writer, {agent: reviewer, reads: writer},
		{name: ok, approval: Good?, back_to: writer}, {name: sent, tool: writer}]`
	s := scripted(map[string]any{
		"counter": `{"n": 1}`, "reviewer": review(), "writer#": "first", "writer~ok.2": "second", "writer~ok.3": "third",
	})
	answers := map[string]ApprovalAnswer{"ok": {SendBack, "Shorter"}, "ok~ok.2": {SendBack, "Kinder"}}
	const passes = "counter writer reviewer ok writer~ok.2 reviewer~ok.2 ok~ok.2 writer~ok.3 reviewer~ok.3 ok~ok.3"
	wantRoute(t, walkWithAnswers(t, s, text, answers), Waiting, passes+"=waiting sent=not_reached")
	has(t, s.messagesAt(t, "writer~ok.3#1.1"), "second", "Shorter", "Kinder")
	lacks(t, s.messagesAt(t, "reviewer~ok.3#1.1"), "Kinder")
	answers["ok~ok.3"] = ApprovalAnswer{Decision: Approve}
	trace := walkWithAnswers(t, s, text, answers)
	wantRoute(t, trace, Succeeded, passes+" sent")
	equal(t, string(spanAt(t, trace, "sent").Output), `"third"`)
	equal(t, s.paid, 7)
}
