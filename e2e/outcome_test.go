package e2e

import (
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/finance/outcome"
)

func TestTheToolThePageAndTheComparisonGiveOneOutcome(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	rules := u.file("rules-only.yaml", rulesOnly)
	personas := u.file("one.jsonl", `{"id":"a","text":"`+nurse+` I want to buy a $300,000 home in 3 years."}`)
	c := u.compare(0, "sequential", rules, "--personas", personas, "--quality", "outcome_score")
	api := u.serve()
	r := parse[printedRun](t, api.send(200, "GET /api/runs/"+c.ID+"-2", ""))
	u.stdin = `{"profile":` + string(r.Outputs["persona_profiler"]) + `,"plan":` + string(r.Result) + `}`

	tool := parse[outcome.Outcome](t, u.exits(0, "tool", "outcome").stdout)
	page := parse[outcome.Outcome](t, api.send(200, "GET /api/runs/"+r.ID+"/outcome", ""))
	dollars, score := c.Difference("rules-only", "outcome_dollars", "all"), c.Difference("rules-only", "outcome_score", "all")
	if *tool.Dollars == 0 || *page.Dollars != *tool.Dollars || *dollars.Mean != *tool.Dollars || *score.Mean != *tool.Score {
		t.Errorf("the tool gives %v, the page %v, and the comparison %v", *tool.Dollars, *page.Dollars, *dollars.Mean)
	}
	mustContain(t, c.Methods.Paragraph, "code played the plan for 10 years", "from −20 to 20")
	mustContain(t, u.resumed(0, c.ID, "--quality", "outcome_dollars").Contrasts[0].NoWorse.Sentence, "--quality outcome_score")
	mustContain(t, u.exits(0, "run", "--pipeline", rules, "--text", nurse).stdout, "Outcome", "After 10 years")
}

func TestAPrintedOutcomeShowsItsLossesWithAMinus(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	const plan = `{"summary":"Spend it.","budget":[{"category":"Living","kind":"needs","share":1,"monthly_amount":4000}],"actions":[]}`
	const profile = `{"monthly_take_home":4000,"monthly_spending":3000,"cash_savings":9000}`
	id := u.importResults(`{"persona":"I take home $4,000.","pipeline":"spender","plan":` + plan + `,"profile":` + profile + `}`)
	mustContain(t, strings.Join(strings.Fields(u.exits(0, "resume", id+"-1").stdout), " "), "worse off", "Spending −$120,000")
}

func TestABatchGetsItsOutcomesWhenAComparisonReadsIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.exits(0, "run", "--personas", u.personas(3))
	batch := u.stored()[0].Experiment
	c := parse[comparison.Comparison](t, u.serve().send(200, "GET /api/experiments/"+batch+"/comparison", ""))
	if !c.Measure("outcome_dollars").Shown {
		t.Errorf("the measures are %+v", c.Measures)
	}
}
