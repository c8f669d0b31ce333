package e2e

import (
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/model/modeltest"
)

// readingPlans answers for the advisers, and reads both of their plans as the careful one. It is left to code to set
// aside what the hasty one does not say.
func readingPlans(request modeltest.Request) modeltest.Response {
	if !asks(request, "plan reader") {
		return advising(request)
	}
	return modeltest.Response{Text: `{"summary":"Keep the flat.",
		"figures":[{"quote":"You take home $5,000 a month","name":"take_home","amount":5000,"per":"month"}],
		"budget":[{"quote":"Spend $4,000 on living","category":"Living","kind":"needs","amount":4000,"per":"month"},
			{"quote":"Spend $7,000 on living","category":"Living","kind":"needs","amount":7000,"per":"month"},
			{"quote":"Pay $1,000 a month on the credit card","category":"Credit card","kind":"debt","amount":1000,"per":"month"}],
		"debts":[],"goals":[],"actions":["Pay $1,000 a month on the credit card."],"assumptions":[],"questions":[]}`}
}

const cardHolder = "I'm 31, and take home $5,000 a month. I spend $4,000 a month. I owe $9,000 on a credit card at 22%."

func (u *user) cardHolders() string {
	return u.file("holders.csv", "id,text\nann,\""+cardHolder+"\"\nbo,\""+cardHolder+" Thanks.\"\n")
}

func mustScoreTheHastyPlanLower(t *testing.T, c comparison.Comparison) {
	t.Helper()
	for _, name := range []string{"audit_score", "outcome_dollars"} {
		if d := c.Difference("hasty", name, comparison.All); d.Personas != 2 || *d.Mean >= 0 {
			t.Errorf("%s differs by %s", name, encode(d))
		}
	}
}

func TestAPlanInFreeTextIsReadAndScoredAtTheMeasuringsCost(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, readingPlans)
	c := u.compare(0, u.advisers(u.cardHolders(), "--read-plans")...)
	mustScoreTheHastyPlanLower(t, c)
	mustMatchTheProvider(t, c, server)
	calls := c.Difference("hasty", "calls", comparison.All)
	if c.Quality != "audit_score" || c.Billed.Calls != 4 || c.JudgeBilled.Calls != 4 || *calls.PipelineMean != 1 {
		t.Errorf("about %q; the pipelines made %d calls, and the reader %d", c.Quality, c.Billed.Calls, c.JudgeBilled.Calls)
	}
	for _, request := range requestsFor(server, "plan reader") {
		if strings.Contains(request.User, "$9,000") {
			t.Errorf("the reader could fill gaps from the persona: %s", request.User)
		}
	}
	mustContain(t, encode(c), "Some scores rest on a model's reading")
	mustContain(t, unwrapped(u.exits(0, "resume", c.ID+"-2").stdout), hastyAdvice, "read it, for its scores", "Set aside.")

	exported := u.exits(0, "export", c.ID, "--format", "json").stdout
	mustFitTheSchema(t, exported)
	other := newUser(t)
	other.exits(0, "import", other.file("moved.json", exported))
	mustScoreTheHastyPlanLower(t, other.resumed(0, c.ID))
}

func TestAReadingCanBeAddedLaterAndTakesItsScoresWithItWhenRemoved(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, readingPlans)
	id := u.compare(0, u.advisers(u.cardHolders(), "--checklist")...).ID
	c := u.resumed(0, id, "--read-plans", "--measure", "errors=len(run.audit.findings)")
	mustScoreTheHastyPlanLower(t, c)
	mustHaveMarks(t, c, 2)
	if d := c.Difference("hasty", "errors", comparison.All); d.Personas != 2 {
		t.Errorf("a measure that reads the audit differs by %s", encode(d))
	}

	c = u.resumed(0, id, "--remove-measure", "reading")
	mustHaveMarks(t, c, 2)
	if d := c.Difference("hasty", "errors", comparison.All); d.Personas != 0 || c.Quality != "checklist" {
		t.Errorf("about %q; a measure that reads the audit differs by %s", c.Quality, encode(d))
	}
	for _, r := range u.stored() {
		if r.Reading != nil || r.Audit != nil || r.AuditScore != nil {
			t.Errorf("run %s keeps its reading or its score", r.ID)
		}
	}
	mustScoreTheHastyPlanLower(t, u.resumed(0, id, "--read-plans"))
	if read := requestsFor(server, "plan reader"); len(read) != 4 {
		t.Errorf("4 plans took %d readings", len(read))
	}
	mustContain(t, u.exits(2, "compare", "sequential", "hierarchical", "--set", "starter", "--read-plans").stderr,
		"nothing for a model to read")
}

func TestImportedTextKeepsItsMarksAndItsReadingThroughARescore(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, readingPlans)
	var lines strings.Builder
	for _, text := range []string{cardHolder, cardHolder + " Thanks."} {
		lines.WriteString(encode(map[string]string{"persona": text, "pipeline": "careful", "plan": carefulAdvice}) + "\n")
		lines.WriteString(encode(map[string]string{"persona": text, "pipeline": "hasty", "plan": hastyAdvice}) + "\n")
	}
	u.exits(0, "import", u.file("results.jsonl", lines.String()))
	id := u.stored()[0].Experiment
	u.exits(0, "resume", id, "--read-plans", "--checklist", "--judge-model", paid)
	sent := len(server.Requests())
	u.exits(0, "rescore", id)
	c := u.resumed(0, id)
	mustScoreTheHastyPlanLower(t, c)
	mustHaveMarks(t, c, 2)
	if len(server.Requests()) != sent || c.JudgeBilled.Calls != 10 {
		t.Errorf("%d calls were sent, %d before the rescore; %d were billed", len(server.Requests()), sent, c.JudgeBilled.Calls)
	}
}
