package e2e

import (
	"fmt"
	"strings"
	"testing"

	"turnout/backend/finance/toolbox"
)

// factsIn returns what a printed run says before its plan.
func factsIn(t *testing.T, printed string) string {
	t.Helper()
	_, rest, _ := strings.Cut(printed, "\nWhat was understood\n")
	facts, _, found := strings.Cut(rest, "\nPlan\n")
	if !found {
		t.Fatalf("the plan does not open with its facts:\n%s", printed)
	}
	return facts
}

func TestAPrintedPlanOpensWithItsFactsAndSaysThatNobodyConfirmedThem(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	printed := u.exits(0, "run", "--text", nurse+" My brother won $9,100 at bingo.").stdout
	mustContain(t, factsIn(t, printed),
		"Wages $40 an hour, 40 hours a week", `Rent $1,600 a month ("Rent is $1,600")`, "Other spending not known",
		"Credit card: $4,200 at 22%", "Not used   $9,100", "To correct or confirm these")
	mustContain(t, printed, "The score rests on facts that nobody has confirmed.")

	report := u.exits(0, "export", "--format", "html").stdout
	mustContain(t, report, "What was understood", "Credit card: $4,200 at 22%", "$9,100 <q", "(facts unconfirmed)")
}

func TestAConfirmedRunSaysSoInTheTerminal(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.serve()
	first := c.finish("POST /api/runs", `{"text":"`+nurse+`"}`)
	confirmed := c.finish("POST /api/runs/"+first.ID+"/fork", `{"edits":{"persona_profiler":{"confirmed":true}}}`)
	printed := u.exits(0, "answer", confirmed.ID).stdout
	mustContain(t, printed, "A person has confirmed these facts.", "The score rests on facts that a person confirmed.")
}

func TestALargeHouseholdsFactsFitOneScreenOfATerminal(t *testing.T) {
	t.Parallel()
	text := nurse
	for i := range 30 {
		text += fmt.Sprintf(" My brother won $%d at bingo.", 9020+100*i)
	}
	debts := strings.Repeat(`{"kind":"credit_card","balance":4200,"rate_percent":22,"monthly_payment":null,"quote":""},`, 31)
	u := newUser(t)
	c := u.serve()
	first := c.finish("POST /api/runs", `{"text":"`+text+`"}`)
	edit := `{"edits":{"persona_profiler":{"debts":[` + strings.TrimSuffix(debts, ",") + `]}}}`
	facts := factsIn(t, u.exits(0, "answer", c.finish("POST /api/runs/"+first.ID+"/fork", edit).ID).stdout)
	if lines := strings.Count(facts, "\n"); lines > 24 {
		t.Errorf("%d lines:\n%s", lines, facts)
	}
	mustContain(t, strings.Join(strings.Fields(facts), " "), "19 more", "and 20 more")
}

func TestAConfirmationLastsOnlyWhileThePersonaIsNotReadAnew(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, varying)
	c := u.serve()
	first := c.finish("POST /api/runs", `{"model":"`+paid+`","text":"`+saver+`"}`)
	confirmed := c.finish("POST /api/runs/"+first.ID+"/fork", `{"edits":{"persona_profiler":{"confirmed":true}}}`)
	withNewCalls := `{"edits":{"persona_profiler":{"confirmed":true}},"model":"` + openAI + `"}`
	mustContain(t, c.send(409, "POST /api/runs/"+first.ID+"/fork", withNewCalls), "would call a model again")
	for change, want := range map[string]bool{
		`{"overrides":{"quality_control":{"prompt":"Be strict."}}}`:  true,
		`{"edits":{"persona_profiler":{"age":40}}}`:                  true,
		`{"overrides":{"persona_profiler":{"prompt":"Read well."}}}`: false,
		`{"model":"` + openAI + `"}`:                                 false,
		`{"pipeline":"sequential"}`:                                  false,
	} {
		if got := toolbox.ReadAudit(c.finish("POST /api/runs/"+confirmed.ID+"/fork", change).Audit.JSON).Confirmed; got != want {
			t.Errorf("%s: confirmed is %v", change, got)
		}
	}
}
