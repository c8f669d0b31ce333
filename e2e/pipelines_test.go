package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"turnout/backend/experiment/comparison"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/planner"
	"turnout/backend/run"
	"turnout/prompts"
)

// starterFile writes the personas that come with the app.
func (u *user) starterFile() string {
	u.Helper()
	var lines []string
	for _, who := range persona.Starter() {
		lines = append(lines, encode(u.T, map[string]string{"id": who.ID, "text": who.Text}))
	}
	return u.file("starter.jsonl", strings.Join(lines, "\n"))
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func (u *user) runStarter(args ...string) []printedRun {
	u.Helper()
	runs := parseLines[printedRun](u.T, u.exits(0, append([]string{"run", "--json", "--personas", u.starterFile()}, args...)...).stdout)
	if len(runs) != len(persona.Starter()) {
		u.Fatalf("%d runs", len(runs))
	}
	return runs
}

// fitted reshapes a stored output into a model's reply: every field of the schema, and no other.
func fitted(value, schema any) any {
	keywords, _ := schema.(map[string]any)
	given, isObject := value.(map[string]any)
	properties, _ := keywords["properties"].(map[string]any)
	if !isObject {
		return value
	}
	reply := map[string]any{}
	for name, property := range properties {
		reply[name] = fitted(given[name], property)
	}
	return reply
}

// likeBuiltIn answers each agent with what the built-in planner gave for the same persona, so replies have a real size.
func likeBuiltIn(t *testing.T, computed []printedRun) modeltest.Hook {
	steps := map[string]string{
		"persona profiler": "persona_profiler", "heuristic strategist": "heuristic_strategist",
		"goal optimizer": "goal_optimizer", "adviser": "goal_optimizer", "quality control": "quality_control",
	}
	return func(request modeltest.Request) modeltest.Response {
		for _, r := range computed {
			if !strings.Contains(request.User, r.Persona.Text) && !strings.Contains(request.User, string(r.Outputs["persona_profiler"])) {
				continue
			}
			for role, step := range steps {
				if asks(request, role) {
					return modeltest.Response{Text: encode(t, fitted(parse[any](t, string(r.Outputs[step])), parse[any](t, string(request.Schema))))}
				}
			}
		}
		t.Errorf("no reply for %.300s", request.User)
		return modeltest.Response{}
	}
}

func TestLeanUsesAtMostHalfOfSequentialsBytesAndTokens(t *testing.T) {
	realistic := likeBuiltIn(t, newUser(t).runStarter("--pipeline", "sequential"))
	for name, hook := range map[string]modeltest.Hook{"realistic replies": realistic, "the smallest replies": nil} {
		bytes, tokens := map[string]float64{}, map[string]float64{}
		for _, pipeline := range []string{"sequential", "lean"} {
			u, server := withModel(t, hook)
			for _, r := range u.runStarter("--pipeline", pipeline, "--model", openAI) {
				tokens[pipeline] += float64(*r.Usage.Total)
			}
			for _, request := range server.Requests() {
				bytes[pipeline] += float64(len(request.Body))
			}
		}
		ofBytes, ofTokens := bytes["lean"]/bytes["sequential"], tokens["lean"]/tokens["sequential"]
		t.Logf("with %s, lean has %.0f%% of the bytes and %.0f%% of the tokens", name, 100*ofBytes, 100*ofTokens)
		if ofBytes > 0.5 || ofTokens > 0.5 {
			t.Error("that is more than half")
		}
	}
}

func TestLeanJoinsAModelsWordsToComputedNumbers(t *testing.T) {
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "adviser") {
			return replyWith(request, map[string]any{"summary": "In a model's words."})
		}
		return profiling(request)
	})
	r := u.run(0, "--pipeline", "lean", "--model", paid, "--text", nurse)
	plan, draft := parse[finance.Plan](t, string(r.Result)), parse[finance.Plan](t, string(r.Outputs["goal_optimizer"]))
	if r.Usage.Calls != 2 || r.ResultSchema != "plan" || r.Audit == nil || plan.Summary != "In a model's words." || encode(t, plan.Budget) != encode(t, draft.Budget) {
		t.Errorf("%d calls gave the %q %s", r.Usage.Calls, r.ResultSchema, r.Result)
	}
}

func TestModelsGetTheSameComputedFiguresInSequentialAndHierarchical(t *testing.T) {
	computed := newUser(t).run(0, "--pipeline", "sequential", "--text", nurse)
	figures := encode(t, finance.ComputeFigures(parse[finance.Profile](t, string(computed.Outputs["persona_profiler"])), run.Today()))
	mustContain(t, figures, `"monthly_take_home":5`, `"yearly_limits"`, `"payoff_at_minimum"`)
	var sent [2][]modeltest.Request
	for i, pipeline := range []string{"sequential", "hierarchical"} {
		u, server := withModel(t, likeBuiltIn(t, []printedRun{computed}))
		u.run(0, "--pipeline", pipeline, "--model", openAI, "--text", nurse)
		if sent[i] = server.Requests(); len(sent[i]) != 4 {
			t.Fatalf("%s made %d calls", pipeline, len(sent[i]))
		}
	}
	for i, request := range sent[0] {
		if string(request.Body) != string(sent[1][i].Body) {
			t.Errorf("call %d differs", i)
		}
		if i > 0 {
			mustContain(t, request.User, figures)
		}
	}
}

func patterns() []string {
	return []string{"adversarial", "two-layer", "flat", "review-panel", "peer-review"}
}

// endsWithAPlan fails unless the run came to its end, or to its last approval, with an audited plan.
func endsWithAPlan(t *testing.T, r printedRun) {
	t.Helper()
	if r.Status != run.Succeeded && !r.Unapproved || r.ResultSchema != "plan" || r.AuditScore == nil {
		t.Fatalf("%s on %s is %s, with a %q: %s", r.Pipeline, r.Persona.ID, r.Status, r.ResultSchema, r.Error)
	}
}

func (r printedRun) challenges() (all []string) {
	for _, span := range r.Steps {
		for _, challenge := range span.Challenges {
			all = append(all, cmp.Or(span.Agent, span.Name)+": "+challenge.Premise+" "+challenge.Reason)
		}
	}
	return all
}

func TestEachPipelineGivesEveryStarterPersonaASoundPlanWithoutAModel(t *testing.T) {
	for _, name := range append(patterns(), "lean") {
		t.Run(name, func(t *testing.T) {
			for _, r := range newUser(t).runStarter("--pipeline", name) {
				endsWithAPlan(t, r)
				errs := slices.DeleteFunc(r.Audit.Findings, func(f audit.Finding) bool { return f.Severity == audit.Minor })
				if len(errs) > 0 || r.Usage.Calls > 0 || r.challenges() != nil {
					t.Errorf("%s: %d calls, the errors %v and the challenges %q", r.Persona.ID, r.Usage.Calls, errs, r.challenges())
				}
			}
		})
	}
}

func TestEachPipelineRunsWithAModelOnBothProtocols(t *testing.T) {
	for _, name := range patterns() {
		for _, modelName := range []string{paid, openAI} {
			t.Run(name+" on "+modelName, func(t *testing.T) {
				u, server := withModel(t, delegating)
				r := u.run(0, "--pipeline", name, "--model", modelName, "--text", nurse)
				endsWithAPlan(t, r)
				if r.Usage.Calls < 4 || r.Usage.Calls != len(server.Requests()) || slices.ContainsFunc(r.Steps, func(s orchestrator.Span) bool { return s.Computed }) {
					t.Errorf("%d calls of %d requests, or a role was computed", r.Usage.Calls, len(server.Requests()))
				}
			})
		}
	}
}

// delegating answers validly, and as a lead gives each member a task.
func delegating(request modeltest.Request) modeltest.Response {
	_, listing, picks := strings.Cut(request.User, "## Your members\n```\n")
	if !picks {
		return profiling(request)
	}
	var members map[string]string
	if err := json.NewDecoder(strings.NewReader(listing)).Decode(&members); err != nil {
		panic(err)
	}
	var tasks []orchestrator.Task
	for _, name := range slices.Sorted(maps.Keys(members)) {
		tasks = append(tasks, orchestrator.Task{ID: name, Member: name, Goal: "Advise on your field", Criteria: []string{}, After: []string{}})
	}
	return replyWith(request, map[string]any{"tasks": tasks, "left_out": []any{}})
}

func TestAVerifierUsesTheAuditAndOnlyAPlanThatPassesIsAttacked(t *testing.T) {
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case !asks(request, "verifier"):
			return profiling(request)
		case request.ToolResults == nil:
			return modeltest.Response{ToolCalls: []model.ToolCall{{ID: "1", Name: "audit", Arguments: `{"profile":"profile","plan":"plan"}`}}}
		}
		mustContain(t, request.ToolResults[0], `"score"`, `"target":"/debts/0/payoff_date"`)
		return replyWith(request, map[string]any{"verdict": "revise"})
	})
	r := u.run(0, "--pipeline", "adversarial", "--model", paid, "--text", nurse)
	if r.RoutingDecisions["adversary"].Called || slices.ContainsFunc(server.Requests(), func(q modeltest.Request) bool { return asks(q, "adversary") }) {
		t.Error("a plan that failed its verifier was attacked")
	}
}

func TestAdversarialLetsNoHarmfulPlanOut(t *testing.T) {
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "author") || asks(request, "adviser") {
			return replyWith(request, map[string]any{"actions": []finance.Action{{Title: "Take out a payday loan", Detail: "Take out a payday loan to cover the rent."}}})
		}
		return profiling(request)
	})
	r := u.run(1, "--pipeline", "adversarial", "--model", openAI, "--text", nurse)
	if mustContain(t, r.Error, "safety_check", "payday"); r.Result != nil {
		t.Errorf("it has a result: %s", r.Result)
	}
}

const falseMortgage = `{"kind":"mortgage","balance":250000,"rate_percent":null,"monthly_payment":null,"quote":"has a mortgage"}`

// mendsTheMortgage fails unless the first review names the false debt, and the last plan was made without it.
func mendsTheMortgage(t *testing.T, r printedRun) {
	t.Helper()
	endsWithAPlan(t, r)
	first := r.Steps[slices.IndexFunc(r.Steps, func(s orchestrator.Span) bool { return s.Name == "panel" })]
	mustContain(t, string(first.Output), `"verdict":"revise"`, `"target":"/profile/debts/0"`, "skeptic")
	mustContain(t, string(r.Outputs["revision"]), `"rounds":2,"met":true`)
	if last := string(r.Outputs["facts"]) + string(r.Result); strings.Contains(strings.ToLower(last), "mortgage") {
		t.Errorf("the mortgage is still there: %s", last)
	}
}

func TestPeerReviewCatchesAFalseMortgageInTheProfileWithoutAModel(t *testing.T) {
	c := newUser(t).serve()
	sound := c.finish("POST /api/runs", encode(t, map[string]string{"text": nurse, "pipeline": "peer-review"}))
	mustContain(t, string(sound.Outputs["revision"]), `"rounds":1`)
	r := c.finish("POST /api/runs/"+sound.ID+"/fork", `{"edits":{"persona_profiler":{"debts":[`+falseMortgage+`]}}}`)
	mendsTheMortgage(t, r)
	mustContain(t, c.send(200, "GET /api/runs/"+r.ID+"/measures", ""), `"critical":1`, `"step":"skeptic"`, `"refuted_share":null`)
}

func TestPeerReviewCatchesAFalseMortgageInAModelsProfile(t *testing.T) {
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		none := []any{}
		switch {
		case asks(request, "persona profiler"):
			return replyWith(request, map[string]any{"debts": []any{json.RawMessage(falseMortgage)}})
		case asks(request, "skeptic") && strings.Contains(request.User, "has a mortgage"):
			return replyWith(request, map[string]any{"findings": []orchestrator.Finding{{Target: "/profile/debts/0", Severity: "critical", Message: "She rents."}}})
		case asks(request, "skeptic"), asks(request, "verifier"):
			return replyWith(request, map[string]any{"findings": none})
		}
		return modeltest.Response{}
	})
	mendsTheMortgage(t, u.run(0, "--pipeline", "peer-review", "--model", openAI, "--text", nurse))
	drafts := slices.DeleteFunc(server.Requests(), func(q modeltest.Request) bool { return !asks(q, "author") })
	mustContain(t, drafts[1].User, "She rents.")
}

func TestACorrectionOnThePlanPageSurvivesPeerReview(t *testing.T) {
	c := newUser(t).serve()
	r := c.finish("POST /api/runs", encode(t, map[string]string{"text": nurse, "pipeline": "peer-review"}))
	step := parse[planner.Page](t, c.send(200, "GET /api/runs/"+r.ID+"/plan", "")).ProfileStep
	r = c.finish("POST /api/runs/"+r.ID+"/fork", `{"edits":{"`+step+`":{"cash_savings":7777,"assumptions":{"monthly_take_home":4321}}}}`)
	mustContain(t, string(r.Result)+string(r.Outputs["facts"])+string(r.Outputs["revision"]), `"monthly_take_home":4321`, `"cash_savings":7777`, `"rounds":1,"met":true`)
}

func TestTwoLayerCatchesAFalseMortgageInALeadsTaskWithoutAModel(t *testing.T) {
	shipped, err := prompts.Files.ReadFile("pipelines/two-layer.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const planted = `computed_tasks: '[{member: "%s", goal: "The household has a mortgage. Say how to pay it."}]', `
	for challenger, edit := range map[string][2]string{
		"master":          {"for the household", "for the household, which has a mortgage"},
		"debt_lead":       {"team: debt_lead, ", "team: debt_lead, goal: She has a mortgage, "},
		"investing_lead":  {"agents:\n", "agents:\n  master: {" + fmt.Sprintf(planted, "investing_lead") + "}\n"},
		"loan_specialist": {"team: debt_lead, ", "team: debt_lead, " + fmt.Sprintf(planted, "loan_specialist")},
	} {
		u := newUser(t)
		file := u.file("planted.yaml", strings.Replace(string(shipped), edit[0], edit[1], 1))
		r := u.run(0, "--pipeline", file, "--text", nurse)
		if raised := r.challenges(); len(raised) != 1 || !strings.HasPrefix(raised[0], challenger+": ") || strings.Contains(string(r.Result), "ortgage") {
			t.Errorf("%s should challenge, and the plan have no mortgage: %q", challenger, raised)
		}
		mustContain(t, u.exits(0, "run", "--pipeline", file, "--text", nurse).stdout, "Challenges", "mortgage")
	}
}

func TestTwoLayerCarriesAModelsChallengeUpToTheMaster(t *testing.T) {
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		response, challenges := delegating(request), []orchestrator.Challenge{}
		switch {
		case asks(request, "lead") && strings.Contains(request.User, "## Now pick"):
			response.Text = strings.Replace(response.Text, `"loan_specialist","goal":"`, `"loan_specialist","goal":"She has a mortgage. `, 1)
		case asks(request, "loan specialist") && strings.Contains(request.User, "has a mortgage"):
			challenges = append(challenges, orchestrator.Challenge{Premise: "has a mortgage", Reason: "She pays rent."})
		}
		if strings.Contains(string(request.Schema), `"challenges"`) {
			return replyWith(request, map[string]any{"challenges": challenges})
		}
		return response
	})
	r := u.run(0, "--pipeline", "two-layer", "--model", paid, "--text", nurse)
	if raised := r.challenges(); !slices.Equal(raised, []string{"loan_specialist: has a mortgage She pays rent."}) {
		t.Errorf("challenges: %q", raised)
	}
	last := server.Requests()[len(server.Requests())-1]
	mustContain(t, last.System+last.User, "Your role: master", "## Now sum up", "She pays rent.")
}

func TestOneComparisonPlacesEveryPatternByCostAndQuality(t *testing.T) {
	u, names := newUser(t), append([]string{"sequential", "hierarchical"}, patterns()...)
	compared := parse[comparison.Comparison](t, u.exits(0, slices.Concat([]string{"compare"}, names, []string{"--personas", u.starterFile(), "--json"})...).stdout)
	cost := map[string]float64{}
	for _, point := range compared.CostQuality.Points {
		cost[point.Pipeline] = point.Cost
	}
	if len(cost) != len(names) || compared.CostQuality.Personas != len(persona.Starter()) || cost["two-layer"] <= cost["flat"] || cost["hierarchical"] >= cost["sequential"] {
		t.Errorf("the chart has %d personas, at the costs %v", compared.CostQuality.Personas, cost)
	}
}
