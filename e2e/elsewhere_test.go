package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"turnout/backend/api"
	"turnout/backend/comparison"
	"turnout/backend/finance/freetext"
	"turnout/backend/model/modeltest"
	"turnout/backend/study"
)

// ownResults is what a researcher's script wrote. The last result lacks its tokens and its route.
var ownResults = strings.Join([]string{
	ownResult(nurse, "full", "Pay off the card, and then invest.", `,"tokens":1000,"routing_decisions":{"optimizer":true}`),
	ownResult(nurse, "short", "Pay off the card.", `,"tokens":600,"routing_decisions":{"optimizer":false}`),
	ownResult(saver, "full", "Fill the IRA, and then invest.", `,"tokens":2000,"routing_decisions":{"optimizer":true}`),
	ownResult(saver, "short", "Fill the IRA.", ""),
}, "")

func ownResult(persona, pipeline string, result any, more string) string {
	return `{"persona":` + encode(persona) + `,"pipeline":"` + pipeline + `","result":` + encode(result) + more + "}\n"
}

// importResults returns the id of the experiment that the results became.
func (u *user) importResults(results string, flags ...string) string {
	u.Helper()
	args := append([]string{"import", "--json", u.file("results.jsonl", results)}, flags...)
	return parse[api.Imported](u.T, u.exits(0, args...).stdout).Experiments[0]
}

func overAll(t *testing.T, c comparison.Comparison, measure string) comparison.Difference {
	t.Helper()
	at := slices.IndexFunc(c.Differences, func(d comparison.Difference) bool { return d.Measure == measure && d.Among == "all" })
	if at < 0 {
		t.Fatalf("the comparison has no difference in %s", measure)
	}
	return c.Differences[at]
}

func TestResultsMadeElsewhereAreComparedOnWhatTheyReport(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.importResults(ownResults)
	c := u.resumed(0, id)
	if tokens := overAll(t, c, "total_tokens"); encode(tokens.Mean) != "-400" || tokens.Personas != 1 || tokens.Unknown != 1 {
		t.Errorf("the difference in tokens is %s", encode(tokens))
	}
	for _, d := range c.Differences {
		if d.Mean != nil && d.Measure != "total_tokens" && d.Measure != "steps" {
			t.Errorf("%s was not reported, and differs by %v", d.Measure, *d.Mean)
		}
	}
	if k := c.Contrasts[0]; k.RoutedDifferently != 1 || k.RouteUnknown != 1 || c.Billed.CostUSD != nil || !c.Billed.Uncounted {
		t.Errorf("the contrast is %s, and the bill %s", encode(k), encode(c.Billed))
	}
	mustContain(t, c.Methods.Paragraph, "were made elsewhere")
	mustContain(t, u.exits(0, "resume", id).stdout, "made elsewhere")
	for _, format := range []string{"csv", "html"} {
		mustContain(t, u.exits(0, "export", id, "--format", format).stdout, "short")
	}
}

func TestTheDocsPythonWritesResultsThatAreRead(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	u, examples := newUser(t), readPage(t, "../docs/exports.md").examples("python")
	script := exec.Command("python3", "-c", examples[len(examples)-1])
	script.Dir = u.home
	if printed, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	c := u.resumed(0, u.importResults(string(u.read(filepath.Join(u.home, "results.jsonl")))))
	mustContain(t, c.Sentence, "short skipped a step for 1 of 2 personas", "43% fewer tokens")
}

func TestTheSameResultsAreImportedOnce(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.importResults(ownResults)
	again := u.exits(0, "import", u.file("copy.jsonl", strings.ReplaceAll(ownResults, "\n", "\r\n"))).stdout
	mustContain(t, again, "here already, as experiment "+id)
	overHTTP := parse[api.Imported](t, u.serve().send(http.StatusOK, "POST /api/import?file=results.jsonl", ownResults))
	if runs := len(u.stored()); runs != 4 || overHTTP.Added != 0 || overHTTP.Experiments[0] != id {
		t.Errorf("%d runs are stored, and the API said %s", runs, encode(overHTTP))
	}
	if other := u.resumed(0, u.importResults(ownResults, "--baseline", "short")); other.ID == id || other.Baseline != "short" {
		t.Errorf("with another baseline, %s has the baseline %s", other.ID, other.Baseline)
	}
	mustContain(t, u.exits(2, "import", "results.jsonl", "--baseline", "long").stderr,
		"it has full, short", "Nothing was imported")
}

func TestJudgedResultsSurviveAnExportAndAnImport(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, nil)
	id := u.importResults(ownResults + `{"persona":"I am 70.","pipeline":"short","error":"timed out"}`)
	judged := u.resumed(0, id, "--judge", "clear=Which is clearer?", "--judge-model", openAI)
	if verdict := overAll(t, judged, "clear"); verdict.Personas != 2 || judged.JudgeBilled.Calls != len(server.Requests()) {
		t.Errorf("the judge gave %s in %d calls", encode(verdict), judged.JudgeBilled.Calls)
	}

	mustContain(t, u.resumed(0, id, "--measure", "length=len(result)", "--quality", "length").Contrasts[0].Headline,
		"short made an unknown difference in cost, ", "length")
	judged = u.resumed(0, id)

	colleague, export := newUser(t), u.exits(0, "export", id).stdout
	colleague.exits(0, "import", colleague.file("export.json", export))
	if theirs := colleague.resumed(0, id); encode(theirs) != encode(judged) {
		t.Errorf("the comparison was\n%s\nand is now\n%s", encode(judged), encode(theirs))
	}
	u.exits(0, "import", u.file("back.json", colleague.exits(0, "export", id).stdout))
	if ours, theirs := u.stored(), colleague.stored(); len(ours) != 5 || encode(ours) != encode(theirs) {
		t.Errorf("the runs are\n%s\nand\n%s", encode(ours), encode(theirs))
	}
}

func TestResultsMadeElsewhereArePutToAStudyBlind(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.importResults(strings.NewReplacer(`"full"`, `"my-full"`, `"short"`, `"my-short"`).Replace(ownResults))
	s := parse[study.Overview](t, u.exits(0, "study", "create", "--experiment", id, "--json").stdout)
	sent := u.serveStudy(s.ID).takePart("5f1a2b3c")
	mustContain(t, sent, "and then invest")
	if strings.Contains(sent, "my-") || strings.Contains(sent, "optimizer") {
		t.Errorf("a participant was told the pipeline: %s", sent)
	}
}

func TestATypedPlanMadeElsewhereScoresAsItDoesHere(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	here := u.run(0, "--pipeline", "sequential", "--text", renter)
	profile := `,"profile":` + encode(here.Outputs["persona_profiler"])
	short := parse[map[string]json.RawMessage](t, string(here.Result))
	short["budget"] = json.RawMessage(`[{"category":"Fun","kind":"wants","monthly_amount":9000}]`)
	c := u.resumed(0, u.importResults(ownResult(renter, "same", here.Result, profile)+
		ownResult(renter, "spendthrift", short, profile)))
	if score := overAll(t, c, "audit_score"); *score.BaselineMean != *here.AuditScore || *score.Mean >= 0 {
		t.Errorf("here the plan scored %v, and imported: %s", *here.AuditScore, encode(score))
	}
	if outcome := overAll(t, c, "outcome_dollars"); *outcome.BaselineMean != 0 || *outcome.Mean >= 0 {
		t.Errorf("the outcome is %s", encode(outcome))
	}
}

func TestARunMadeElsewhereIsNeitherForkedNorRetried(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.importResults(ownResults + `{"persona":"I am 70.","pipeline":"short","error":"timed out"}`)
	mustContain(t, u.exits(2, "resume", id, "--retry-failed").stderr, "made elsewhere")
	mustContain(t, u.serve().send(http.StatusConflict, "POST /api/runs/"+u.stored()[0].ID+"/fork", `{}`), "made elsewhere")
}

func TestFreeTextMadeElsewhereIsReadAndScoredAtTheMeasuringsCost(t *testing.T) {
	t.Parallel()
	const thrifty, lavish = "Spend $2,100 a month on rent and food.", "Spend $9,000 a month on rent and food."
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		text, amount := thrifty, 2100.0
		if strings.Contains(request.User, lavish) {
			text, amount = lavish, 9000
		}
		read := freetext.Line{Quote: text, Category: "Rent and food", Kind: "needs", Amount: amount, Per: "month"}
		return replyWith(request, map[string]any{"summary": text, "budget": []freetext.Line{read}})
	})
	id := u.importResults(ownResult(renter, "thrifty", thrifty, `,"tokens":50`) + ownResult(renter, "lavish", lavish, `,"tokens":70`))
	c := u.resumed(0, id, "--read-plans", "--judge-model", openAI)
	score, outcome := overAll(t, c, "audit_score"), overAll(t, c, "outcome_dollars")
	if score.Personas != 1 || outcome.Personas != 1 || *outcome.Mean >= 0 || c.Quality != "audit_score" {
		t.Errorf("the quality is %q, the score %s, and the outcome %s", c.Quality, encode(score), encode(outcome))
	}
	mustContain(t, c.Methods.Paragraph, "2 of 2 results that came as free text")
	mustContain(t, u.exits(0, "resume", id+"-2").stdout, "read it, for its scores", "worse off", "Audit: ")
	mustContain(t, u.exits(0, "rescore", id).stderr, "had scored 2 runs already")
	if tokens := overAll(t, c, "total_tokens"); *tokens.Mean != 20 || c.JudgeBilled.Calls != 2 || len(server.Requests()) != 2 {
		t.Errorf("the tokens differ by %v, and %d calls were billed to the measuring", *tokens.Mean, c.JudgeBilled.Calls)
	}

	colleague := newUser(t)
	colleague.exits(0, "import", colleague.file("export.json", u.exits(0, "export", id).stdout))
	if theirs := colleague.resumed(0, id); encode(theirs.Differences) != encode(c.Differences) {
		t.Errorf("after an export, the differences are %s", encode(theirs.Differences))
	}
}

func TestResultsOfTwoModelsLeadWithTheirFailuresAndDollars(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.resumed(0, u.importResults(
		ownResult(nurse, "small", "Save.", `,"model":"a","tokens":1000,"cost_usd":0.01`)+
			ownResult(nurse, "large", "Invest.", `,"model":"b","tokens":900,"cost_usd":0.8`)+
			ownResult(saver, "small", "Save.", `,"model":"a","tokens":1000,"cost_usd":0.01`)+
			ownResult(saver, "large", nil, `,"model":"b","error":"timed out"`)))
	if k := c.Contrasts[0]; k.Effort != "cost_usd" || !strings.HasPrefix(k.Sentence, "large failed 1 of 2 runs") {
		t.Errorf("the effort is %s, in: %s", k.Effort, k.Sentence)
	}
	if cost := c.Difference("large", "cost_usd", comparison.WithFailures); cost.Unknown != 1 {
		t.Errorf("a failure of unknown cost was counted: %s", encode(cost))
	}
}

func TestWhatImportedResultsDoNotReportIsCalledUnknown(t *testing.T) {
	t.Parallel()
	tokens := func(short bool) string { return map[bool]string{false: `,"tokens":1000`, true: `,"tokens":700`}[short] }
	for name, row := range map[string]struct {
		more                       func(persona int, short bool) string
		headline, sentence, absent string
	}{
		"nothing": {
			func(int, bool) string { return "" },
			"short made an unknown difference in cost, with a lower",
			"the cost of short against full is unknown, and its", "more or fewer",
		},
		"only routes": {
			func(_ int, short bool) string { return fmt.Sprintf(`,"routing_decisions":{"a":%t}`, !short) },
			"short made an unknown difference in cost, with a lower",
			"For those the difference in cost is unknown", "more or fewer",
		},
		"some tokens": {
			func(n int, short bool) string { return map[bool]string{true: tokens(short)}[n < 2] },
			"short used 30% fewer tokens (known for 2 of 5 personas)", "unknown for 3 personas", "unknown cost",
		},
		"dollars, and the tokens of one pipeline": {
			func(_ int, short bool) string {
				return map[bool]string{false: `,"cost_usd":2,"tokens":9`, true: `,"cost_usd":1`}[short]
			},
			"short cost 50% less", "short cost 50% less", "More than one model",
		},
		"failures without tokens": {
			func(n int, short bool) string {
				return map[bool]string{true: `,"error":"timed out"`, false: tokens(short)}[short && n < 2]
			},
			"without the unknown cost of 2 failed runs, short used 30%", "What 2 failed runs cost is unknown", "in all,",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, results := newUser(t), ""
			for n := range 5 {
				persona := fmt.Sprintf("Case %d.", n)
				results += ownResult(persona, "full", "Save, then invest.", row.more(n, false)) +
					ownResult(persona, "short", "Save.", row.more(n, true))
			}
			id := u.importResults(results)
			mustContain(t, u.resumed(0, id).Sentence, "--read-plans")
			c := u.resumed(0, id, "--measure", "length=len(result)")
			mustContain(t, c.Contrasts[0].Headline, row.headline)
			mustContain(t, c.Sentence, row.sentence)
			if all := c.Contrasts[0].Headline + c.Sentence + c.Methods.Paragraph; strings.Contains(all, row.absent) {
				t.Errorf("%q is in: %s", row.absent, all)
			}
		})
	}
}

func TestResultsThatNameNoModelLeadWithTheirDollars(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var results string
	for _, persona := range []string{nurse, saver} {
		results += ownResult(persona, "small", "Save.", `,"tokens":1000,"cost_usd":0.01`) +
			ownResult(persona, "large", "Invest.", `,"tokens":900,"cost_usd":0.8`)
	}
	mustContain(t, u.resumed(0, u.importResults(results)).Sentence, "large cost 7,900% more")
}

func TestPlansThatWereScoredOnDifferentFactsAreFlaggedInEveryTable(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	here := u.run(0, "--pipeline", "sequential", "--text", renter)
	profile := `,"profile":` + encode(here.Outputs["persona_profiler"])
	withProfile := ownResult(renter, "full", here.Result, profile)
	id := u.importResults(withProfile + ownResult(renter, "short", here.Result, ""))
	_, caption, _ := strings.Cut(u.exits(0, "export", id, "--format", "tex").stdout, `\caption`)
	mustContain(t, caption, "only one of full and short has a profile")
	c := u.resumed(0, u.importResults(withProfile+ownResult(renter, "short", here.Result, profile)))
	if hasCaution(c, "other_facts") {
		t.Errorf("with a profile on both sides, the cautions are %v", c.Cautions)
	}
}

func TestResultsThatAFileLacksCountAtTheWorstScore(t *testing.T) {
	t.Parallel()
	u, results := newUser(t), ""
	for n := range 80 {
		persona, result := fmt.Sprintf("Case %d.", n), map[string]int{"ok": n % 2}
		results += ownResult(persona, "full", result, `,"tokens":1000`)
		if n >= 15 {
			results += ownResult(persona, "short", result, `,"tokens":700`)
		}
	}
	measuring := []string{"--measure", "ok=result.ok", "--range", "ok=0..1"}
	c := u.resumed(0, u.importResults(results), measuring...)
	k := c.Contrasts[0]
	if test := k.NoWorse; test.Shown || test.WorstCase == nil || test.WorstCase.Runs != 15 || test.WorstCase.Personas != 80 ||
		k.Leading().Label != "finished under both" {
		t.Errorf("the contrast is %s", encode(k))
	}
	const gap = "short lacks 15 of the 80 results that full has"
	mustStartWith(t, k.Headline, gap)
	mustStartWith(t, c.Sentence, "In the file, "+gap)
	mustContain(t, u.exits(0, "export", c.ID, "--format", "tex").stdout, "some personas or repeats (short: 15 of 80)")

	// Where it is the baseline that has no result, there is nothing to lose.
	other := newUser(t)
	k = other.resumed(0, other.importResults(results, "--baseline", "short"), measuring...).Contrasts[0]
	mustStartWith(t, k.Headline, gap)
	if !k.NoWorse.Shown || k.NoWorse.WorstCase != nil {
		t.Errorf("the test is %s", encode(k.NoWorse))
	}
}
