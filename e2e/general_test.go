package e2e

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
)

// ticketTeam uses nothing of finance. It has an agent, a lead with the shipped role, a member and a reviewer.
const ticketTeam = `name: tickets
result: triage
agents:
  triage:
    instructions: Sort the ticket.
    reads: [persona]
    output: {type: object, required: [topic], properties: {topic: {type: string}}}
  lead: {reads: [persona]}
  engineer: {instructions: Find the cause., description: Knows the product, reads: [persona]}
  checker: {instructions: Check the topic., reads: [persona, triage], output: review}
steps:
  - triage
  - {team: lead, members: [engineer], goal: Answer the ticket}
  - checker
`

const brokenExport = "The export button does nothing in Firefox."

var financeWords = regexp.MustCompile(
	`(?i).{0,40}\b(financ\w*|households?|plans?|planner|profiles?|tax|debts?|money|audit\w*|retire\w*)\b.{0,40}`)

func mustNotSpeakOfFinance(t *testing.T, where, text string) {
	t.Helper()
	if found := financeWords.FindAllString(text, 3); found != nil {
		t.Errorf("%s speaks of finance: %q", where, found)
	}
}

func TestAPipelineOnAnotherSubjectIsToldAndShownNothingOfFinance(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if !bytes.Contains(request.Schema, []byte(`"left_out"`)) {
			return modeltest.Response{}
		}
		return replyWith(request, map[string]any{"tasks": []any{}, "left_out": []any{}})
	})
	tickets := u.file("tickets.yaml", ticketTeam)
	printed := u.exits(0, "run", "--pipeline", tickets, "--model", openAI, "--text", brokenExport)
	mustNotSpeakOfFinance(t, "the terminal", printed.stdout+printed.stderr)

	id, c := u.stored()[0].ID, u.serve()
	stored := c.send(http.StatusOK, "GET /api/runs/"+id, "")
	mustNotSpeakOfFinance(t, "the run's JSON", strings.Replace(stored, `"audit_score":null`, "", 1))
	c.send(http.StatusNotFound, "GET /api/runs/"+id+"/plan", "")

	// The second pipeline gives another result, so the judge is called.
	other := u.file("other.yaml",
		strings.NewReplacer("tickets", "other", "result: triage", "result: lead").Replace(ticketTeam))
	u.exits(0, "compare", tickets, other, "--model", openAI, "--judge", "better=Which helps the customer more?",
		"--personas", u.file("tickets.txt", brokenExport))
	var prompts string
	for _, request := range server.Requests() {
		mustNotSpeakOfFinance(t, "a request", string(request.Body))
		prompts += request.System
	}
	mustContain(t, prompts, "You are one agent in a pipeline. Do only your role.", "You lead a team.", "Your role: judge")
	if strings.Contains(prompts, "<!--") {
		t.Error("a line that marks an audience was sent")
	}
}

func TestAnOwnAgentIsToldOfFinanceIfItsPipelineUsesFinanceOrAsksForIt(t *testing.T) {
	t.Parallel()
	const own = "{agent: mine, instructions: Answer., reads: [persona]"
	for pipeline, isTold := range map[string]bool{
		"steps: [" + own + "}]":                                               false,
		"stack: true\nsteps: [" + own + ", output: review}]":                  false,
		"stack: general\nsteps: [" + own + ", output: advice}]":               false,
		"stack: finance\nsteps: [" + own + "}]":                               true,
		"steps: [" + own + ", output: advice}]":                               true,
		"steps: [" + own + ", tools: [tax]}]":                                 true,
		"steps: [" + own + "}, persona_profiler]":                             true,
		"steps: [" + own + "}, {name: facts, tool: read_profile(persona)}]":   true,
		"steps: [" + own + ", reason: '{{read_profile(persona).age}}'}]":      true,
		"steps: [{agent: adviser, output: {type: object}, reads: [persona]}]": true,
		"steps: [{agent: mine, prompt: PROMPT-SINGLE-AGENT.md}]":              true,
	} {
		t.Run(pipeline, func(t *testing.T) {
			t.Parallel()
			u, server := withModel(t, nil)
			u.exits(0, "run", "--pipeline", u.file("mine.yaml", pipeline), "--model", openAI, "--text", "I am 30.")
			system := server.Requests()[0].System
			if strings.Contains(system, "into a financial plan") != isTold || !strings.HasPrefix(system, "# How you work") {
				t.Errorf("it was sent:\n%s", system)
			}
		})
	}
	u := newUser(t)
	mustContain(t, u.exits(2, "validate", u.file("mine.yaml", "stack: money\nsteps: ["+own+"}]")).stderr,
		"mine.yaml:1: stack must be true, false, general or finance")
}
