package e2e

import (
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/domain"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// likeBuiltIn answers each agent with the built-in planner's output for the same persona, so that replies have a
// realistic size.
func likeBuiltIn(t *testing.T, computed []printedRun) modeltest.Hook {
	steps := map[string]string{
		"persona profiler": "persona_profiler", "heuristic strategist": "heuristic_strategist",
		"goal optimizer": "goal_optimizer", "adviser": "goal_optimizer", "quality control": "quality_control",
	}
	var current printedRun // the runs go one at a time, and the strategist does not read the persona
	return func(request modeltest.Request) modeltest.Response {
		for _, r := range computed {
			if strings.Contains(request.User, r.Persona.Text) {
				current = r
			}
		}
		for role, step := range steps {
			if !asks(request, role) {
				continue
			}
			reply := parse[map[string]any](t, string(current.Outputs[step]))
			if role == "adviser" {
				reply = map[string]any{"summary": reply["summary"], "actions": reply["actions"]}
			}
			return modeltest.Response{Text: encode(reply)}
		}
		t.Errorf("no reply for %.300s", request.User)
		return modeltest.Response{}
	}
}

func TestLeanUsesAtMostHalfOfSequentialsBytesAndTokens(t *testing.T) {
	t.Parallel()
	realistic := likeBuiltIn(t, newUser(t).runStarter("--pipeline", "sequential"))
	bytes, tokens := map[string]float64{}, map[string]float64{}
	for _, pipeline := range []string{"sequential", "lean"} {
		u, server := withModel(t, realistic)
		for _, r := range u.runStarter("--pipeline", pipeline, "--model", openAI, "--concurrency", "1") {
			tokens[pipeline] += float64(*r.Usage.Total)
		}
		for _, request := range server.Requests() {
			bytes[pipeline] += float64(len(request.Body))
		}
	}
	ofBytes, ofTokens := bytes["lean"]/bytes["sequential"], tokens["lean"]/tokens["sequential"]
	t.Logf("lean has %.0f%% of the bytes and %.0f%% of the tokens", 100*ofBytes, 100*ofTokens)
	if ofBytes > 0.5 || ofTokens > 0.5 {
		t.Error("that is more than half")
	}
}

func TestLeanJoinsAModelsWordsToComputedNumbers(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "adviser") {
			return replyWith(request, map[string]any{"summary": "In a model's words."})
		}
		return profiling(request)
	})
	r := u.run(0, "--pipeline", "lean", "--model", paid, "--text", nurse)
	plan, draft := parse[finance.Plan](t, string(r.Result)), parse[finance.Plan](t, string(r.Outputs["goal_optimizer"]))
	if r.Usage.Calls != 2 || r.ResultSchema != "plan" || r.Audit == nil || plan.Summary != "In a model's words." ||
		encode(plan.Budget) != encode(draft.Budget) {
		t.Errorf("%d calls gave the %q %s", r.Usage.Calls, r.ResultSchema, r.Result)
	}
}

func TestModelsGetTheSameComputedFiguresInSequentialAndHierarchical(t *testing.T) {
	t.Parallel()
	computed := newUser(t).run(0, "--pipeline", "sequential", "--text", nurse)
	figures := encode(finance.ComputeFigures(parse[finance.Profile](t, string(computed.Outputs["persona_profiler"])),
		domain.Setting(run.SettingOn(domain.Finance{}, run.Today()))))
	mustContain(t, figures, `"monthly_take_home":5`, `"yearly_limits"`, `"payoff_at_minimum"`)
	var sent [2][]modeltest.Request
	for i, pipeline := range []string{"sequential", "hierarchical"} {
		u, server := withModel(t, likeBuiltIn(t, []printedRun{computed}))
		u.run(0, "--pipeline", pipeline, "--model", openAI, "--text", nurse)
		sent[i] = server.Requests()
		if len(sent[i]) != 4 {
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
