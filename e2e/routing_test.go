package e2e

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/model/modeltest"
)

func TestHierarchicalSkipsTheStrategistForItsThreeReasons(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, text, reason string
		called             bool
	}{
		{"standard", nurse, "Standard persona with sufficient applicable heuristics", true},
		{
			"a job and nothing else", "I have a job. What should I do with my money?",
			"Standard persona with sufficient applicable heuristics", true,
		},
		{
			"firefighter", "I'm a firefighter, 35, on a 78k salary.",
			"Standard persona with sufficient applicable heuristics", true,
		},
		{
			"once freelance", "I used to freelance but now I'm salaried at 74k.",
			"Standard persona with sufficient applicable heuristics", true,
		},
		{"FIRE", saver, "FIRE goal — standard heuristics do not apply", false},
		{
			"gig", "29F, freelance designer, about 68k a year before tax.",
			"Freelance or gig worker — standard heuristics do not apply", false,
		},
		{
			"both", "Freelance developer, 30, 120k a year, aiming for FIRE at 45.",
			"FIRE goal — standard heuristics do not apply", false,
		},
		{
			"few", "19, full time student, no job and no income, no debt.",
			"Fewer than 3 applicable heuristics — baseline would not be meaningful", false,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := newUser(t).run(0, "--text", c.text)
			decision := r.RoutingDecisions["heuristic_strategist"]
			if decision.Called != c.called || decision.Reason != c.reason || len(decision.Rules) != 3 {
				t.Errorf("decision: %+v", decision)
			}
			if _, has := r.Outputs["heuristic_strategist"]; has != c.called {
				t.Errorf("the strategist has an output: %v", has)
			}
			if r.Status != "succeeded" || r.Outputs["goal_optimizer"] == nil || r.Outputs["quality_control"] == nil {
				t.Errorf("status %s: %s", r.Status, r.Error)
			}
			if r.Usage.Calls != 0 || *r.Usage.Input != 0 || len(r.calls()) != 0 {
				t.Errorf("the built-in planner claims usage: %+v", r.Usage)
			}
		})
	}
}

func TestDecisionsArePrintedInPipelineOrder(t *testing.T) {
	t.Parallel()
	printed := newUser(t).exits(0, "run", "--json", "--pipeline", "sequential", "--text", saver).stdout
	var order []string
	decisions := printed[:strings.Index(printed, `"outputs"`)]
	for _, match := range regexp.MustCompile(`"(\w+)":\{"called":true`).FindAllStringSubmatch(decisions, -1) {
		order = append(order, match[1])
	}
	want := []string{"persona_profiler", "heuristic_strategist", "goal_optimizer", "quality_control"}
	if !slices.Equal(order, want) {
		t.Errorf("order: %v", order)
	}
}

func TestBuiltInBudgetAddsUpAndInventsNoDollars(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for text, hasIncome := range map[string]bool{nurse: true, "I have a steady job, and want to save more.": false} {
		r := u.run(0, "--text", text)
		for _, step := range []string{"heuristic_strategist", "goal_optimizer"} {
			plan := parse[finance.Plan](t, string(r.Outputs[step]))
			var shares, dollars float64
			for _, line := range plan.Budget {
				shares += line.Share
				if (line.MonthlyAmount != nil) != hasIncome {
					t.Fatalf("%s: %+v", step, line)
				}
				if hasIncome {
					dollars += *line.MonthlyAmount
				}
			}
			if math.Abs(shares-1) > 0.001 || hasIncome && math.Abs(dollars-*plan.MonthlyTakeHome) > 0.5 {
				t.Errorf("%s for %q: shares add to %v, dollars to %v", step, text, shares, dollars)
			}
		}
	}
}

func TestReadablePlanShowsItsRoutingAndThatNoModelRan(t *testing.T) {
	t.Parallel()
	mustContain(t, newUser(t).exits(0, "run", "--text", saver).stdout,
		"heuristic_strategist", "skipped", "FIRE goal — standard heuristics do not apply", "computed, no model",
		"Each month", "not professional")
}

func TestEachProviderRunsThePipelineAndEachCallIsKept(t *testing.T) {
	t.Parallel()
	for _, name := range []string{paid, openAI, "ollama/small"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, server := withModel(t, profiling)
			u.run(0, "--model", name, "--text", nurse)
			r, delivered := u.stored()[0], server.Delivered()
			if r.Usage.Calls != 4 || *r.Usage.Input != delivered.InputTokens || *r.Usage.Output != delivered.OutputTokens {
				t.Errorf("usage %+v, but the server delivered %+v", r.Usage, delivered)
			}
			if free := name == "ollama/small"; r.Usage.CostUSD == nil || (*r.Usage.CostUSD == 0) != free {
				t.Errorf("cost: %v", r.Usage.CostUSD)
			}
			if income := parse[finance.Profile](t, string(r.Outputs["persona_profiler"])).AnnualGrossIncome; *income != 83200 {
				t.Errorf("$40 an hour became %v a year", *income)
			}
			for i, call := range r.calls() {
				sent := server.Requests()[i]
				if call.Request.System != sent.System || strings.Join(call.Request.Messages[0].Parts, "") != sent.User {
					t.Errorf("call %d: the stored request is not the one that was sent", i)
				}
				if call.Reply.Text == "" || call.Reply.Served == "" || call.Seconds <= 0 {
					t.Errorf("call %d lacks its reply, version or time: %+v", i, call)
				}
			}
		})
	}
}

func TestModelRoutedCountsItsRouterAndGivesItsReason(t *testing.T) {
	t.Parallel()
	for skip, calls := range map[bool]int{true: 4, false: 5} {
		u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
			if asks(request, "orchestrator") {
				return replyWith(request, map[string]any{"skip": skip, "reason": "Because of {{persona}} her pay"})
			}
			return profiling(request)
		})
		r := u.run(0, "--pipeline", "model-routed", "--model", openAI, "--text", nurse)
		if d := r.RoutingDecisions["heuristic_strategist"]; d.Called == skip ||
			d.Reason != "Because of {{persona}} her pay" || r.Usage.Calls != calls {
			t.Errorf("skip %v: %+v after %d calls", skip, d, r.Usage.Calls)
		}
	}
}
