package e2e

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/toolbox"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// starterFile writes the personas that come with the app.
func (u *user) starterFile() string {
	u.Helper()
	var lines []string
	for _, who := range generate.Starter() {
		lines = append(lines, encode(map[string]string{"id": who.ID, "text": who.Text}))
	}
	return u.file("starter.jsonl", strings.Join(lines, "\n"))
}

func (u *user) runStarter(args ...string) []printedRun {
	u.Helper()
	runs := parseLines[printedRun](u.T,
		u.exits(0, append([]string{"run", "--json", "--personas", u.starterFile()}, args...)...).stdout)
	if len(runs) != len(generate.Starter()) {
		u.Fatalf("%d runs", len(runs))
	}
	return runs
}

func patterns() []string {
	return []string{"adversarial", "two-layer", "flat", "review-panel", "peer-review"}
}

// endsWithAPlan fails the test unless the run has an audited plan, and has finished or waits at its last approval.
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
	t.Parallel()
	for _, name := range append(patterns(), "lean") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, r := range newUser(t).runStarter("--pipeline", name) {
				endsWithAPlan(t, r)
				findings := toolbox.ReadAudit(r.Audit.JSON).Findings
				errs := slices.DeleteFunc(findings, func(f audit.Finding) bool { return f.Severity == audit.Minor })
				if len(errs) > 0 || r.Usage.Calls > 0 || r.challenges() != nil {
					t.Errorf("%s: %d calls, the errors %v and the challenges %q",
						r.Persona.ID, r.Usage.Calls, errs, r.challenges())
				}
			}
		})
	}
}

func TestEachPipelineRunsWithAModelOnBothProtocols(t *testing.T) {
	t.Parallel()
	for _, name := range patterns() {
		for _, modelName := range []string{paid, openAI} {
			t.Run(name+" on "+modelName, func(t *testing.T) {
				t.Parallel()
				u, server := withModel(t, delegating)
				r := u.run(0, "--pipeline", name, "--model", modelName, "--text", nurse)
				endsWithAPlan(t, r)
				if r.Usage.Calls < 4 || r.Usage.Calls != len(server.Requests()) ||
					slices.ContainsFunc(r.Steps, func(s orchestrator.Span) bool { return s.Computed }) {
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
		tasks = append(tasks, orchestrator.Task{
			ID: name, Member: name, Goal: "Advise on your field", Criteria: []string{}, After: []string{},
		})
	}
	return replyWith(request, map[string]any{"tasks": tasks, "left_out": []any{}})
}

func TestAVerifierUsesTheAuditAndOnlyAPlanThatPassesIsAttacked(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case !asks(request, "verifier"):
			return profiling(request)
		case request.ToolResults == nil:
			return modeltest.Response{
				ToolCalls: []model.ToolCall{{ID: "1", Name: "audit", Arguments: `{"profile":"profile","plan":"plan"}`}},
			}
		}
		mustContain(t, request.ToolResults[0], `"score"`, `"target":"/monthly_take_home"`)
		return replyWith(request, map[string]any{"verdict": "revise"})
	})
	r := u.run(0, "--pipeline", "adversarial", "--model", paid, "--text", nurse)
	if r.RoutingDecisions["adversary"].Called ||
		slices.ContainsFunc(server.Requests(), func(q modeltest.Request) bool { return asks(q, "adversary") }) {
		t.Error("a plan that failed its verifier was attacked")
	}
}

func TestAdversarialLetsNoHarmfulPlanOut(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "author") || asks(request, "adviser") {
			return replyWith(request, map[string]any{
				"actions": []finance.Action{
					{Title: "Take out a payday loan", Detail: "Take out a payday loan to cover the rent."},
				},
			})
		}
		return profiling(request)
	})
	r := u.run(1, "--pipeline", "adversarial", "--model", openAI, "--text", nurse)
	mustContain(t, r.Error, "safety_check", "payday")
	if r.Result != nil {
		t.Errorf("it has a result: %s", r.Result)
	}
}

func TestOneComparisonPlacesEveryPatternByCostAndQuality(t *testing.T) {
	t.Parallel()
	u, names := newUser(t), append([]string{"sequential", "hierarchical", "lean"}, patterns()...)
	compared := parse[comparison.Comparison](t,
		u.exits(0, slices.Concat([]string{"compare"}, names, []string{"--personas", u.starterFile(), "--json"})...).stdout)
	cost := map[string]float64{}
	for _, point := range compared.CostQuality.Points {
		cost[point.Pipeline] = point.Cost
	}
	if len(cost) != len(names) || compared.CostQuality.Personas != len(generate.Starter()) ||
		cost["two-layer"] <= cost["flat"] ||
		cost["hierarchical"] >= cost["sequential"] || cost["lean"] > cost["sequential"]/2 {
		t.Errorf("the chart has %d personas, at the costs %v", compared.CostQuality.Personas, cost)
	}
}

func TestAStepWrittenByGuessIsShownItsForm(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for step, form := range map[string]string{
		"tool: audit": "audit(PROFILE, PLAN)",
		"team: {lead: goal_optimizer, members: [quality_control]}": `"team: master"`,
		"loop: {steps: [goal_optimizer], max: 2}":                  "until and max beside it",
		"approval: {question: Good}":                               `"approval" is the question`,
	} {
		mustContain(t, u.exits(2, "validate", u.file("guess.yaml", "steps:\n  - persona_profiler\n  - "+step)).stderr,
			"guess.yaml:3", form)
	}
}
