package orchestrator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"turnout/backend/model"
)

const (
	accepts   = `{"comment": "", "verdict": "accept"}`
	sendsBack = `{"comment": "Add a figure", "verdict": "send_back"}`
)

// pickReply writes a lead's pick. Each task is a member's name, followed by the ids of the tasks that it needs.
// Ids count from 1.
func pickReply(tasks ...string) string {
	list := []Task{}
	for i, task := range tasks {
		words := strings.Fields(task)
		list = append(list, Task{
			ID: fmt.Sprint(i + 1), Member: words[0], Goal: "goal of " + words[0],
			Criteria: []string{"true"}, After: words[1:],
		})
	}
	return `{"tasks": ` + asJSON(list) + `, "left_out": []}`
}

func memberReply(output string) string {
	return asJSON(map[string]string{"output": output, "self_check": "All met", "summary": "In short."})
}

func teamOf(settings string) string {
	return `result: lead
steps: [{team: lead, goal: "Help {{persona}}", ` + settings +
		` members: [{agent: writer, name: a}, {agent: writer, name: b}, {agent: writer, name: c}]}]`
}

func TestALeadPicksChecksAndSumsUp(t *testing.T) {
	s := scripted(map[string]any{
		"lead.pick": strings.Replace(pickReply("a", "b", "a 2"), `"left_out": []`,
			`"left_out": [{"member": "c", "reason": "No debts"}]`, 1),
		"lead.check": accepts, "lead.sum_up": "joined", "a:lead.1": memberReply("one"), "b": memberReply("two"),
		"a:lead.3": memberReply("three"),
	})
	trace := s.walk(t, teamOf(""))
	wantRoute(t, trace, Succeeded,
		"lead lead.pick c=skipped lead.1 a:lead.1 lead.check:lead.1 lead.2 b:lead.2 lead.check:lead.2 "+
			"lead.3 a:lead.3 lead.check:lead.3 lead.sum_up")
	equal(t, spanAt(t, trace, "c").Decision.Reason, "No debts")
	equal(t, spanAt(t, trace, "lead.3").Task.Member, "a")
	equal(t, string(trace.Result), `"joined"`)
	equal(t, trace.Seconds, 6) // pick, two tasks at once, the third, sum up
	has(t, s.messagesAt(t, "lead.pick#1.1"), "Help Ada", `"c":"Writes"`)
	has(t, s.messagesAt(t, "a:lead.3#1.1"), "goal of a", "\ntwo\n")
	lacks(t, s.messagesAt(t, "a:lead.3#1.1"), "\none\n")
	has(t, s.messagesAt(t, "lead.sum_up#1.1"), "\none\n", "\ntwo\n", "\nthree\n", "All met")
	equal(t, fmt.Sprint(callsByRole(trace)), "map[:3 check:3 pick:1 sum_up:1]")
}

func TestALeadMayAnswerItself(t *testing.T) {
	wantRoute(t, scripted(map[string]any{"lead.pick": pickReply()}).walk(t, teamOf("")), Succeeded,
		"lead lead.pick a=skipped b=skipped c=skipped lead.sum_up")
}

func TestAPickWithACycleOrAnUnknownMemberIsRefused(t *testing.T) {
	for reply, want := range map[string]string{
		pickReply("a 2", "b 1"): "not the id of an earlier task", pickReply("a 1"): "not the id of an earlier task",
		pickReply("stranger"): "at /tasks/0/member", pickReply("a", "b", "c"): "at /tasks, maxItems",
		strings.Replace(pickReply("a", "b"), `"2"`, `"1"`, 1): "there twice",
	} {
		trace := scripted(map[string]any{"lead.pick": reply}).walk(t, teamOf("max_tasks: 2,"))
		wantRoute(t, trace, Failed, "lead=failed lead.pick=failed")
		has(t, trace.Err.Error(), want)
	}
}

func TestAFailedMemberEndsTheTasksThatNeedIt(t *testing.T) {
	s := scripted(map[string]any{
		"lead.pick": pickReply("a", "b 1"), "a": model.Blocked, "b": memberReply("two"), "lead.check": accepts,
	})
	wantRoute(t, s.walk(t, teamOf("")), Failed,
		"lead=failed lead.pick c=skipped lead.1=failed a:lead.1=failed lead.2=not_reached")
	equal(t, s.walk(t, strings.Replace(teamOf(""), "name: a", "name: a, optional: true", 1)).Status, Succeeded)
	has(t, s.messagesAt(t, "lead.sum_up#1.1"), `"status":"failed"`, "Not available.")
}

func TestSendBacksAreBoundedAndThenAPersonDecides(t *testing.T) {
	s := scripted(map[string]any{"lead.pick": pickReply("a"), "a": memberReply("draft"), "lead.check": sendsBack})
	const twice = "lead.pick b=skipped c=skipped lead.1%s a:lead.1 lead.check:lead.1 a:lead.1.2 lead.check:lead.1.2 "
	wantRoute(t, s.walk(t, teamOf("")), Succeeded, "lead "+fmt.Sprintf(twice, "=failed")+"lead.sum_up")
	has(t, s.messagesAt(t, "a:lead.1.2#1.1"), "Add a figure", "draft")
	has(t, s.messagesAt(t, "lead.sum_up#1.1"), "not_accepted", "draft")

	const asks = "lead.escalate:lead.1.2"
	wantRoute(t, s.walk(t, teamOf("escalate: true,")), Waiting,
		"lead=waiting "+fmt.Sprintf(twice, "=waiting")+asks+"=waiting")
	rejected := walkWithAnswers(t, s, teamOf("escalate: true,"), map[string]ApprovalAnswer{asks: {Decision: Reject}})
	equal(t, rejected.Status, Succeeded)
	lacks(t, s.messagesAt(t, "lead.sum_up#1.1"), "draft")
	walkWithAnswers(t, s, teamOf("escalate: true,"),
		map[string]ApprovalAnswer{asks: {SendBack, "Use euros"}, "lead.escalate:lead.1.3": {Decision: Approve}})
	has(t, s.messagesAt(t, "a:lead.1.3#1.1"), "Use euros")
	has(t, s.messagesAt(t, "lead.sum_up#1.1"), `"status":"accepted"`)
}

func TestALargeResultIsPassedOnAsASummaryThatCanBeOpened(t *testing.T) {
	long := strings.Repeat("detail ", 20)
	s := scripted(map[string]any{
		"lead.pick": pickReply("a", "b"), "a": memberReply(long), "b": memberReply("short"), "lead.check": accepts,
		"lead.sum_up#1.1":       asksFor("open_result", `{"reference": "lead.1"}`),
		"lead.check:lead.2#1.1": asksFor("open_result", `{"reference": "lead.1"}`),
	})
	equal(t, s.walk(t, "summarize_over: 100\n"+teamOf("")).Status, Succeeded)
	has(t, s.messagesAt(t, "lead.sum_up#1.1"), "In short.", `"lead.1"`, "\nshort\n")
	lacks(t, s.messagesAt(t, "lead.sum_up#1.1"), long)
	has(t, s.messagesAt(t, "lead.sum_up#1.2"), long)
	lacks(t, s.messagesAt(t, "lead.check:lead.2#1.2"), long)
	equal(t, len(s.requests["lead.check:lead.2#1.1"].Tools), 0)
}

func TestASpecialistHasNothingBeyondItsLead(t *testing.T) {
	defined := strings.Replace(pickReply("vet"), "{",
		`{"specialists": [{"name": "vet", "instructions": "Know horses."}], `, 1)
	s := scripted(map[string]any{
		"lead.pick": defined, "lead.check": accepts, "lead.sum_up": `{"output": "done", "challenges": []}`,
		"vet": `{"output": "x", "self_check": "", "summary": "",
			"challenges": [{"premise": "has a horse", "reason": "not stated"}]}`,
	})
	trace := s.walk(t, strings.Replace(teamOf("specialists: 1, model: a/lead, tools: scale, challenge: true,"),
		"result: lead", "result: challenges", 1))
	equal(t, string(trace.Result), `[{"premise":"has a horse","reason":"not stated","step":"lead"}]`)
	request := s.requests["vet:lead.1#1.1"]
	equal(t, fmt.Sprint(request.Model, len(request.Tools)), "a/lead1")
	has(t, s.messagesAt(t, "vet:lead.1#1.1"), "Know horses.")
	has(t, s.messagesAt(t, "lead.check:lead.1#1.1"), "has a horse")
	has(t, string(spanAt(t, trace, "lead.pick").Output), "Know horses.")
	equal(t, scripted(map[string]any{"lead.pick": defined}).walk(t, teamOf("")).Status, Failed)
}

func TestEveryRoleOfATeamRunsOnBuiltin(t *testing.T) {
	trace := walkOnBuiltin(t, `
result: lead
steps:
  - team: lead
    goal: Count
    output: tally
    computed_tasks: >-
      [{id: "x", member: "counter", goal: task.goal}, {id: "y", member: "barred", goal: ""},
      {member: "adder", goal: "Add", after: ["x", "y"]}]
    computed_check: task.result.n > 3
    computed: "{n: adder.n + len(results) + (idle.n ?? 0)}"
    members:
      - {agent: counter, computed: "{n: task.comment == '' ? 1 : len(task.goal)}"}
      - {agent: counter, name: adder, computed: "{n: task.inputs.x.n + 100}"}
      - {agent: counter, name: barred, skip_if: "true"}
      - {agent: counter, name: idle}`)
	wantRoute(t, trace, Succeeded,
		"lead barred=skipped lead.pick idle=skipped lead.1 counter:lead.1 lead.check:lead.1 counter:lead.1.2 "+
			"lead.check:lead.1.2 "+
			"lead.2 adder:lead.2 lead.check:lead.2 lead.sum_up")
	equal(t, string(trace.Result), `{"n":107,"twice":214}`)
}

// cooperativeReply is a script in which a lead gives every member a task and accepts every result.
func cooperativeReply(place string, request model.Request) any {
	var schema struct {
		Properties struct {
			Output json.RawMessage
			Tasks  struct {
				Items struct {
					Properties struct{ Member struct{ Enum []string } }
				}
			}
		}
	}
	_ = json.Unmarshal(request.Schema, &schema) // free text has none
	switch {
	case strings.Contains(place, ".pick"):
		return pickReply(schema.Properties.Tasks.Items.Properties.Member.Enum...)
	case strings.Contains(place, ".check"):
		return accepts
	case schema.Properties.Output != nil:
		return memberReply("work")
	}
	return "work"
}

func TestAMastersPromptDoesNotGrowWithTheSpecialists(t *testing.T) {
	organise := func(specialists int) (Trace, string) {
		teams := make([][]string, 7)
		for i := range specialists {
			teams[i%7] = append(teams[i%7], fmt.Sprintf("{agent: s%d, description: Knows, instructions: Work.}", i))
		}
		text := "steps:\n- team: lead\n  members:\n"
		for i, members := range teams {
			text += fmt.Sprintf("  - {team: t%d, description: Leads, instructions: Lead., members: [%s]}\n",
				i, strings.Join(members, ","))
		}
		s := &scriptedModel{script: cooperativeReply}
		trace := s.walk(t, text)
		equal(t, trace.Status, Succeeded)
		return trace, asJSON([]model.Request{
			s.requests["lead.pick#1.1"], s.requests["lead.check:lead.7#1.1"], s.requests["lead.sum_up#1.1"],
		})
	}
	trace, prompts := organise(23)
	agents := map[string]bool{}
	for _, span := range trace.Spans {
		if span.Kind == "agent" {
			agents[cmp.Or(span.Agent, span.Name)] = true
		}
	}
	equal(t, len(agents), 31)
	equal(t, trace.Seconds, 7)
	_, larger := organise(140)
	equal(t, larger, prompts)
	has(t, prompts, "t6", "Result of task 7")
}
