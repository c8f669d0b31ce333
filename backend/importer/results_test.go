package importer_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/importer"
	"turnout/backend/library"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

// line returns a result with the keys that every result needs, and some more.
func line(persona, pipeline, more string) string {
	return fmt.Sprintf(`{"persona": %q, "pipeline": %q, "result": "Save more."%s}`+"\n", persona, pipeline, more)
}

func importResults(ctx context.Context, s *store.Store, text string, choices importer.Choices) (importer.Summary, error) {
	return importer.Open("results.jsonl", strings.NewReader(text)).ImportResults(ctx, s, installation(ctx, s), choices)
}

func installation(ctx context.Context, s *store.Store) importer.Installation {
	documents := must(library.New(prompts.Files, s, run.CurrentToolbox(s.Domain())).Documents(ctx))
	return importer.Installation{Version: "test", Documents: documents}
}

// runsFrom imports a file, and returns its runs in the order of their ids.
func runsFrom(t *testing.T, s *store.Store, text string) (runs []*run.Run) {
	t.Helper()
	summary, err := importResults(t.Context(), s, text, importer.Choices{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	ids := must(s.RunIDs(t.Context(), run.Filter{Experiment: summary.Experiments[0]}))
	slices.Sort(ids)
	for _, id := range ids {
		runs = append(runs, must(s.Run(t.Context(), id)))
	}
	return runs
}

func jsonOf(value any) string { return string(must(codec.Marshal(value))) }

func TestWhatAResultDoesNotReportIsUnknown(t *testing.T) {
	r := runsFrom(t, newStore(t), line("Ann", "mine", `, "tokens": null`))[0]
	const unknown = `{"calls":null,"input_tokens":null,"output_tokens":null,"thinking_tokens":null,"cached_tokens":null,` +
		`"total_tokens":null,"cost_usd":null}`
	if jsonOf(r.Usage) != unknown || r.Seconds != nil || r.AuditScore != nil || !r.RouteUnknown() {
		t.Errorf("the run is %s", jsonOf(r.Summary))
	}
}

func TestUsageIsReadAsScriptsWriteIt(t *testing.T) {
	s := newStore(t)
	for more, want := range map[string]string{ // calls, input, output, thinking, total and cost
		`"tokens": 2140`:                      `[null,null,null,null,2140,null]`,
		`"tokens": 0, "calls": 0`:             `[0,null,null,null,0,null]`,
		`"totalTokens": "2140", "cost": 0.25`: `[null,null,null,null,2140,0.25]`,
		`"tokens": {"input": 900.0}`:          `[null,900,null,null,null,null]`,
		`"usage": {"prompt_tokens": 900, "completion_tokens": 100, "reasoning_tokens": 60}`:         `[null,900,100,null,1000,null]`,
		`"usage": {"promptTokenCount": 900, "candidatesTokenCount": 100, "thoughtsTokenCount": 60}`: `[null,900,100,60,1060,null]`,
	} {
		u := runsFrom(t, s, line("Ann", "mine", ", "+more))[0].Usage
		if got := jsonOf([]any{u.KnownCalls(), u.Input, u.Output, u.Thinking, u.Total, u.CostUSD}); got != want {
			t.Errorf("%s gives %s, not %s", more, got, want)
		}
	}
}

func TestEachShapeOfRoutingDecisionsGivesTheSameRoute(t *testing.T) {
	s := newStore(t)
	for _, decisions := range []string{
		`{"profiler": true, "optimizer": false}`,
		`{"profiler": "called", "optimizer": "skipped", "critic": null}`,
		`{"profiler": {"called": true}, "optimizer": {"called": false, "reason": "no goal"}}`,
		`[{"step": "profiler", "skipped": false}, {"agent": "optimizer", "skipped": true}]`,
	} {
		r := runsFrom(t, s, line("Ann", "mine", `, "routing_decisions": `+decisions))[0]
		if !slices.Equal(r.Skipped, []string{"optimizer"}) || len(r.RoutingDecisions) != 2 {
			t.Errorf("%s gives %s", decisions, jsonOf(r.RoutingDecisions))
		}
	}
}

const typedPlan = `{"summary": "Save a fifth.", "monthly_take_home": 4000, "budget": [
	{"category": "Rent and food", "kind": "needs", "monthly_amount": 3200},
	{"category": "Savings", "kind": "emergency_fund", "monthly_amount": 800}]}`

func TestATypedPlanIsAuditedAndAnyOtherResultIsKept(t *testing.T) {
	s, compact := newStore(t), strings.Join(strings.Fields(typedPlan), " ")
	for result, typed := range map[string]bool{
		compact:                                 true,
		jsonOf("```json\n" + compact + "\n```"): true,
		`"Pay off the card first."`:             false,
		`{"advice": ["Pay off the card."]}`:     false,
	} {
		r := runsFrom(t, s, `{"persona": "I am 31 and earn $60,000 a year.", "pipeline": "mine", "plan": `+result+`}`)[0]
		if (r.AuditScore != nil) != typed || (r.AuditVersion != 0) != typed || r.Result == nil {
			t.Errorf("%s has the score %s, and the result %s", result, jsonOf(r.AuditScore), r.Result)
		}
	}
}

func TestResultsArePairedByPersonaAndRepeatInAnyOrder(t *testing.T) {
	s := newStore(t)
	file := line("Bo", "lean", `, "repeat": 7, "tokens": 1`) + line("Ann", "full", `, "repeat": 0, "tokens": 2`) +
		line("Bo", "full", `, "repeat": 7, "tokens": 3`) +
		`{"persona": "Ann", "pipeline": "lean", "repeat": 0, "error": "timed out", "tokens": 4}`
	summary := must(importResults(t.Context(), s, file, importer.Choices{Baseline: "full"}))
	e := must(s.Experiment(t.Context(), summary.Experiments[0]))
	if e.Arms[0].Name != "full" || e.Personas != 2 || e.Repeats != 2 || e.Elsewhere.Absent != 4 || e.Progress.Failed != 1 {
		t.Fatalf("the experiment is %s", jsonOf(e))
	}
	for id, tokens := range map[string]int64{e.RunID(0, 1, 1): 1, e.RunID(1, 0, 0): 2, e.RunID(0, 1, 0): 3, e.RunID(1, 0, 1): 4} {
		if r := must(s.Run(t.Context(), id)); *r.Usage.Total != tokens {
			t.Errorf("%s holds the result with %d tokens, not %d", id, *r.Usage.Total, tokens)
		}
	}
}

func TestOnePipelineOnTwoModelsIsTwoArms(t *testing.T) {
	s := newStore(t)
	for second, want := range map[string][]string{"Ann": {"mine@small", "mine@large"}, "Bo": {"mine", "mine"}} {
		runs := runsFrom(t, s, line("Ann", "mine", `, "model": "small"`)+line(second, "mine", `, "model": "large"`))
		if got := []string{runs[0].Arm, runs[1].Arm}; !slices.Equal(got, want) {
			t.Errorf("with %s second, the arms are %q", second, got)
		}
	}
}

func TestKeysThatWereNotReadAreNamed(t *testing.T) {
	summary := must(importResults(t.Context(), newStore(t), line("Ann", "mine", `, "tokns": 5`), importer.Choices{}))
	if !strings.Contains(summary.String(), "Keys that were not read: tokns.") {
		t.Error(summary.String())
	}
}

// badLines gives a part of the message for each line that is refused.
var badLines = map[string]string{
	`{"persona": "Bo", "result": "x"}`: `no "pipeline"`,
	`{"persona": "Bo", "pipeline": "mine", "result": "x", "tokens": 10, "input_tokens": 30}`: "add up to 30",
	`{"pipeline": "mine", "result": "x"}`:                                                    `no "persona"`,
	`{"persona": "Bo", "pipeline": "mine", "result": " "}`:                                   `no "result"`,
	`{"persona": "Bo", "pipeline": "mine", "result": "x", "plan": "y"}`:                      "mean the same",
	`{"persona": "Bo", "pipeline": "mine", "result": "x`:                                     "cut short",
	`{'persona': 'Bo'}`: "json.dumps",
	`{"persona": {"id": "a", "text": "Bo"}, "pipeline": "b", "result": "x"}`:                               "another text on line 1",
	`{"persona": {"id": "a", "text": "Ann"}, "pipeline": "a", "result": "x"}`:                              "line 1 has a result of a",
	`{"persona": "Bo", "pipeline": "a", "result": {"monthly_take_hom": 1, "budget": [{"kind": "needs"}]}}`: "monthly_take_hom",
	`"Bo"`:                                                               "is no result",
	line("Bo", "a", `, "tokens": NaN`):                                   "write null",
	line("Bo", "a", `, "tokens": -1`):                                    "or null if it is unknown",
	line("Bo", "a", `, "tokens": "2,140"`):                               "plain number",
	line("Bo", "a", `, "tokens": 2.5`):                                   "whole number",
	line("Bo", "a", `, "date": "01/02/2026"`):                            "2026-03-31",
	line("Bo", "a", `, "tokens": 5, "usage": {"total_tokens": 6}`):       "and differ",
	line("Bo", "a", `, "routing_decisions": {"skip_optimizer": true}`):   "may mean called or skipped",
	line("Bo", "a", `, "routing_decisions": {"optimizer": "perhaps"}`):   "true if the step was called",
	line("Bo", "a", `, "routing_decisions": ["profiler", "strategist"]`): `"called": false`,
}

func TestABadLineIsNamedAndNothingIsStored(t *testing.T) {
	const good = `{"persona": {"id": "a", "text": "Ann"}, "pipeline": "a", "result": "x"}` + "\n\n"
	s := newStore(t)
	for bad, want := range badLines {
		_, err := importResults(t.Context(), s, good+bad, importer.Choices{})
		if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), "results.jsonl:3: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", bad, err)
		}
	}
	if ids := must(s.RunIDs(t.Context(), run.Filter{})); len(ids) > 0 {
		t.Errorf("%d runs were stored", len(ids))
	}
}

// stopsAtOnce cancels an import when it has committed its first runs.
type stopsAtOnce struct {
	*store.Store
	cancel func()
}

func (s stopsAtOnce) PrepareResults(runs []*run.Run) (func() error, error) {
	commit, err := s.Store.PrepareResults(runs)
	return func() error {
		defer s.cancel()
		return commit()
	}, err
}

func TestAnImportOfResultsThatIsStoppedLeavesNothing(t *testing.T) {
	var file strings.Builder
	for i := range 1100 {
		file.WriteString(line(fmt.Sprint("Person ", i), "mine", ""))
	}
	s := newStore(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := importer.Open("results.jsonl", strings.NewReader(file.String())).
		ImportResults(ctx, stopsAtOnce{s, cancel}, installation(ctx, s), importer.Choices{})
	if ids := must(s.RunIDs(t.Context(), run.Filter{})); fault.CodeOf(err) != fault.Stopped || len(ids) > 0 {
		t.Errorf("the import gave %v, and left %d runs", err, len(ids))
	}
	if again := must(importResults(t.Context(), s, file.String(), importer.Choices{})); again.Added != 1100 {
		t.Errorf("the next import added %d runs", again.Added)
	}
}

// A file of results is either refused as the user's mistake, or becomes runs that another Turnout can import.
func FuzzResults(f *testing.F) {
	for bad := range badLines {
		f.Add(bad)
	}
	f.Add(line("Ann", "a", `, "usage": {"input": 9}, "seconds": 2, "routing_decisions": {"b": false}, "labels": {"age": 31}`) +
		line("Bo", "b", `, "repeat": 2, "model": "m", "status": "failed", "date": "2026-03-31"`))
	f.Add(`[{"persona": "Ann", "pipeline": "a", "profile": {"age": 31}, "plan": ` + typedPlan + `}]`)
	from, to := newStore(f), newStore(f)
	f.Fuzz(func(t *testing.T, text string) {
		if !importer.Open("results.jsonl", strings.NewReader(text)).IsResults() {
			return
		}
		summary, err := importResults(t.Context(), from, text, importer.Choices{})
		if err != nil {
			if fault.CodeOf(err) != fault.Invalid {
				t.Fatal(err)
			}
			return
		}
		file := string(exported(t, from, "json"))
		again, err := importer.Open("export.json", strings.NewReader(file)).Import(t.Context(), to.Receive())
		if err != nil || again.Added != summary.Added {
			t.Errorf("of %d runs, %d came back from the export: %v", summary.Added, again.Added, err)
		}
		for _, s := range []*store.Store{from, to} {
			if err := s.DeleteExperiment(t.Context(), summary.Experiments[0]); err != nil {
				t.Fatal(err)
			}
		}
	})
}
