package e2e

import (
	"fmt"
	"html"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/study"
)

// These tests give the program experiments whose simplest summary would mislead. Their personas are "Case 0.",
// "Case 1." and so on, and their pipelines have one agent, whose instructions are the pipeline's name.

func (u *user) cases(count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "{\"id\": \"p%d\", \"text\": \"Case %d.%s\"}\n", i, i, strings.Repeat(" Thanks.", i%7))
	}
	return u.file("cases.jsonl", lines.String())
}

func (u *user) answerer(name string, settings ...string) string {
	return u.file(name+".yaml", fmt.Sprintf("name: %s\nstack: false\nresult: answer\nagents:\n"+
		"  answer: {instructions: You are %[1]s., reads: {label: case, value: persona}, repairs: 0, %s output: "+
		"{type: object, required: [score, text], properties: {score: {type: number}, text: {type: string}}}}\n"+
		"steps: [answer]\n", name, strings.Join(settings, " ")))
}

var caseNumber = regexp.MustCompile(`Case (\d+)\.`)

func caseOf(request modeltest.Request) int {
	number, _ := strconv.Atoi(caseNumber.FindStringSubmatch(request.User)[1])
	return number
}

func isLean(request modeltest.Request) bool { return strings.Contains(request.System, "You are lean.") }

func answer(score, words int) modeltest.Response {
	return modeltest.Response{Text: encode(map[string]any{"score": score, "text": strings.Repeat("Save. ", words)})}
}

// fullAgainstLean compares two pipelines by the score that their results state.
func (u *user) fullAgainstLean(code, personas int, more ...string) comparison.Comparison {
	u.Helper()
	return u.compare(code, append([]string{
		u.answerer("full"), u.answerer("lean"), "--personas", u.cases(personas), "--model", openAI,
		"--measure", "score=result.score", "--range", "score=0..100",
	}, more...)...)
}

// mustSayEverywhere looks for some words in the sentence, the terminal, the HTML report and LaTeX's captions.
func (u *user) mustSayEverywhere(c comparison.Comparison, words ...string) {
	u.Helper()
	terminal, _ := u.try("resume", c.ID)
	latex := u.exits(0, "export", c.ID, "--format", "tex").stdout
	captions := strings.Join(regexp.MustCompile(`(?m)^\\caption.*`).FindAllString(latex, -1), "")
	for _, text := range []string{
		c.Sentence, strings.Join(strings.Fields(terminal.stdout), " "), strings.ReplaceAll(captions, `\`, ""),
		html.UnescapeString(u.exits(0, "export", c.ID, "--format", "html").stdout),
	} {
		mustContain(u.T, text, words...)
	}
}

func mustStartWith(t *testing.T, text, start string) {
	t.Helper()
	if !strings.HasPrefix(text, start) {
		t.Errorf("%q does not start with %q", text, start)
	}
}

// flaky has lean fail two cases in five, at great length, until it is mended. Otherwise lean is the shorter.
// It fails in two ways by turns, so that no shuffled order makes a streak that pauses the experiment.
func flaky(mended *atomic.Bool) modeltest.Hook {
	var failures atomic.Int32
	return func(request modeltest.Request) modeltest.Response {
		switch n := caseOf(request); {
		case !isLean(request):
			return answer(80+n%10, 200)
		case n%5 < 2 && !mended.Load():
			ending := []model.Class{"", model.Blocked}[failures.Add(1)%2]
			return modeltest.Response{Text: strings.Repeat("No. ", 1500), Finish: ending}
		default:
			return answer(80+n%10, 100)
		}
	}
}

func TestFailuresLeadAndTheirCostIsCounted(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, flaky(new(atomic.Bool)))
	c := u.fullAgainstLean(1, 100, "--concurrency", "1")
	k := c.Contrasts[0]
	all, finished := c.Difference("lean", "total_tokens", comparison.WithFailures), c.Difference("lean", "total_tokens", "all")
	if spent := 100 * (*all.PipelineMean + *all.BaselineMean); math.Round(spent) != float64(*c.Billed.Total) ||
		*all.Mean <= 0 || *finished.Mean >= 0 || finished.Personas != 60 {
		t.Errorf("%d tokens were billed, and the differences are %s", *c.Billed.Total, encode([]any{all, finished}))
	}
	more := fmt.Sprintf("lean used %.0f%% more tokens", 100**all.Relative.Change)
	mustStartWith(t, c.Sentence, "lean failed 40 of 100 runs (40%), and full 0 of 100. "+
		"With what failed attempts cost, over 100 personas, "+more)
	mustStartWith(t, k.Headline, "lean failed 40% of its runs; in all, "+more)
	if worst := k.NoWorse.WorstCase; k.NoWorse.Shown || *worst.PairsP >= 0.05 || worst.Runs != 40 || worst.Personas != 100 {
		t.Errorf("the test of no worse is %s", encode(k.NoWorse))
	}
	mustContain(t, k.NoWorse.Sentence, "does not hold with the worst score, 0, for the 40 runs of lean")
	mustContain(t, c.Methods.Paragraph, "lean 60 measured, 40 failed", "with the worst score")
	u.mustSayEverywhere(c, "40 of 100")

	reversed := u.compare(1, u.answerer("lean"), u.answerer("full"), "--personas", u.cases(10), "--model", openAI,
		"--concurrency", "1")
	mustStartWith(t, reversed.Sentence, "lean failed 4 of 10 runs (40%), and full 0 of 10.")
}

func TestRetriesAreReportedBesideFirstAttempts(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, _ := withModel(t, flaky(&mended))
	c := u.fullAgainstLean(1, 20, "--concurrency", "1")
	before := c.Difference("lean", "total_tokens", comparison.All)
	mended.Store(true)
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--retry-failed", "--json").stdout)
	first, after := c.Difference("lean", "total_tokens", comparison.FirstAttempt), c.Difference("lean", "total_tokens", "all")
	if *first.Mean != *before.Mean || math.Round(20*(*after.PipelineMean+*after.BaselineMean)) != float64(*c.Billed.Total) {
		t.Errorf("the differences are %s", encode([]any{before, first, after}))
	}
	mustStartWith(t, c.Sentence, "At the first attempt, lean failed 8 of 20 runs (40%), and full 0 of 20.")
	mustContain(t, c.Sentence,
		fmt.Sprintf("Without those runs, over 12 personas, it used %.0f%% fewer", -100**before.Relative.Change))
	mustStartWith(t, c.Contrasts[0].Headline, "lean failed 40% of its runs before retries")
	mustContain(t, c.Methods.Paragraph, "lean failed 8 of 20 runs, of which 8 were retried")
	u.mustSayEverywhere(c, "8 of 20", "retried")
}

func TestAFailedRunStaysFailedUntilItsRetryEnds(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	var retry atomic.Pointer[modeltest.Hook]
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response { return (*retry.Load())(request) })
	retry.Store(new(flaky(&mended)))
	before := u.fullAgainstLean(1, 20, "--concurrency", "1", "--margin", "30")
	mustBeAsBefore := func(when string, c comparison.Comparison) {
		t.Helper()
		runs, test := c.Pipelines[1].Runs, c.Contrasts[0].NoWorse
		spent := func(c comparison.Comparison) string {
			return encode([]any{c.Difference("lean", "total_tokens", comparison.WithFailures), c.Pipelines[1].FailedUsage.Total})
		}
		if runs.Failed != 8 || runs.InRetry != 8 || runs.Retried != 0 || runs.Unfinished != 0 || test.Shown ||
			encode(test) != encode(before.Contrasts[0].NoWorse) || spent(c) != spent(before) {
			t.Fatalf("%s, the runs are %+v, the test %s, and the cost %s against %s",
				when, runs, encode(test), spent(c), spent(before))
		}
		mustStartWith(t, c.Contrasts[0].Headline, "lean failed 40% of its runs; ")
		mustContain(t, c.Sentence, "The retry of 8 failed runs has not ended")
		mustContain(t, c.Methods.Paragraph, "lean 12 measured, 8 failed and 0 unfinished", "has not ended")
	}

	retry.Store(new(modeltest.Hook(func(modeltest.Request) modeltest.Response { return modeltest.Response{Status: 401} })))
	mustBeAsBefore("after a wrong key", u.resumed(1, before.ID, "--retry-failed"))
	mustContain(t, u.exits(0, "export", before.ID, "--format", "tex").stdout, "The retry of 8 failed runs has not ended")
	other := newUser(t)
	other.exits(0, "import", other.file("paused.json", u.exits(0, "export", before.ID, "--format", "json").stdout))
	path := "GET /api/experiments/" + before.ID + "/comparison"
	mustBeAsBefore("after an import", parse[comparison.Comparison](t, other.serve().send(200, path, "")))

	var held atomic.Bool
	release := make(chan struct{})
	defer close(release)
	retry.Store(new(modeltest.Hook(func(modeltest.Request) modeltest.Response {
		held.Store(true)
		<-release
		return modeltest.Response{Status: 401}
	})))
	command, window := u.watch("resume", before.ID), u.serve()
	eventually(t, "a retry is stored as running", func() bool {
		return held.Load() && strings.Contains(window.send(200, "GET /api/runs?experiment="+before.ID, ""), `"status":"running"`)
	})
	mustBeAsBefore("while it runs", parse[comparison.Comparison](t, window.send(200, path, "")))
	command.signal(os.Kill)
	command.mustExit(-1)
	mustBeAsBefore("after a kill", parse[comparison.Comparison](t, window.send(200, path, "")))

	mended.Store(true)
	retry.Store(new(flaky(&mended)))
	mustContain(t, u.resumed(0, before.ID).Sentence, "After retries, none is left failed.")
}

func TestAFailedRunStaysFailedWhileItsRetryWaitsHalfway(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, _ := withModel(t, flaky(&mended))
	lean := u.file("asking.yaml", `name: lean
stack: false
agents:
  answer: {instructions: You are lean., reads: {label: case, value: persona}, repairs: 0, output: {type: object}}
steps: [answer, {name: ask, approval: Go on}, {name: again, agent: answer}]
`)
	c := u.compare(1, u.answerer("full"), lean, "--personas", u.cases(3), "--model", openAI)
	mended.Store(true)
	u.try("resume", c.ID, "--retry-failed")
	window := u.serve()
	for range 2 { // the first reading must not store anything that makes the runs pass for measured
		c = parse[comparison.Comparison](t, window.send(200, "GET /api/experiments/"+c.ID+"/comparison", ""))
		if runs := c.Pipelines[1].Runs; runs.Failed != 2 || runs.InRetry != 2 || runs.Waiting != 1 || runs.Measured() != 0 {
			t.Errorf("the runs are %+v", runs)
		}
	}
}

// The retry mends the optional first step, so the second is asked anew, and its first call drops out of the run.
func TestCallsThatARetryReplacedAreCounted(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if !mended.Load() && strings.Contains(request.System, "Fragile") {
			return modeltest.Response{Text: strings.Repeat("No. ", 500)}
		}
		return answer(caseOf(request), 10)
	})
	lean := u.file("lean.yaml", `name: lean
stack: false
agents:
  notes: {instructions: Fragile notes., reads: {label: case, value: persona}, repairs: 0, output: {type: object}}
  answer:
    instructions: Fragile answer.
    reads: [{label: case, value: persona}, {label: notes, value: notes}]
    repairs: 0
    output: {type: object}
steps: [{agent: notes, optional: true}, answer]
`)
	c := u.compare(1, u.answerer("full"), lean, "--personas", u.cases(3), "--model", openAI)
	mended.Store(true)
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--retry-failed", "--json").stdout)
	sum := func(among string) float64 {
		d := c.Difference("lean", "total_tokens", among)
		return math.Round(3 * (*d.PipelineMean + *d.BaselineMean))
	}
	if billed := float64(*c.Billed.Total); sum(comparison.WithFailures) != billed || sum(comparison.All) >= billed {
		t.Errorf("%v tokens were billed, and %v counted", billed, sum(comparison.WithFailures))
	}
}

func TestDollarsLeadWhereModelsDiffer(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if isLean(request) {
			return answer(caseOf(request), 90)
		}
		return answer(caseOf(request), 100)
	})
	const cheap, dear = "openai/gpt-5-nano", "openai/gpt-4o"
	full := u.answerer("full")
	for _, lean := range [][]string{{"@" + dear}, {"", "model: " + dear + ","}} { // for the pipeline, and for its agent
		c := u.compare(0, full, u.answerer("lean", lean[1:]...)+lean[0], "--personas", u.cases(8), "--model", cheap)
		k := c.Contrasts[0]
		if c.Effort != "cost_usd" || k.Effort != "cost_usd" || !regexp.MustCompile(`^\S+ cost [\d,]+% more$`).MatchString(k.Headline) {
			t.Errorf("the effort is %s, and the headline %q", c.Effort, k.Headline)
		}
		mustContain(t, c.Sentence, "% more (", "a run against $", "% fewer tokens)")
		mustContain(t, c.Methods.Paragraph, "compared in dollars")
	}
	c := u.compare(0, full, u.answerer("lean")+"@openai/home-made", "--personas", u.cases(3), "--model", cheap)
	u.mustSayEverywhere(c, "a count of tokens does not say which pipeline costs less")
}

func TestAMeasureWithOneValueGivesWayToTheNext(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if isLean(request) {
			return answer(100, 1+caseOf(request)%2)
		}
		return answer(100, 50)
	})
	c := u.fullAgainstLean(0, 60, "--measure", "tied=len(persona)", "--measure", "length=len(result.text)")
	k := c.Contrasts[0]
	u.mustSayEverywhere(c, "score on score was 100 in every run, so it could not tell the results apart")
	mustContain(t, c.Sentence, "its score on length was 291 lower")
	mustContain(t, k.Headline, "with a lower score on length", "could not tell the results apart")
	mustContain(t, c.Methods.Paragraph, "could not tell")
	if said := k.Headline + c.Sentence + k.NoWorse.Sentence; regexp.MustCompile(`(?i)no worse|the same score`).MatchString(said) {
		t.Errorf("it says %q", said)
	}
}

func TestCopiesOfATextAreOnePersona(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response { return answer(90+caseOf(request), 5) })
	rows := "id,text\nother,Case 1.\n"
	for i := range 60 {
		rows += fmt.Sprintf("copy%d,Case 0.\n", i)
	}
	c := u.fullAgainstLean(0, 0, "--personas", u.file("copies.csv", rows))
	k := c.Contrasts[0]
	if c.Copies != 59 || k.Personas != 2 || k.Same != 2 || k.NoWorse.Shown || k.NoWorse.Personas != 2 ||
		c.Pipelines[1].Groups[0].Personas != 2 || c.CostQuality.Personas != 2 || c.Pipelines[1].Runs.Succeeded != 61 ||
		slices.ContainsFunc(c.Differences, func(d comparison.Difference) bool { return d.Personas > 2 }) {
		t.Errorf("with %d copies, the contrast is %s", c.Copies, encode(k))
	}
	u.mustSayEverywhere(c, "The 61 personas have 2 different texts")
	mustContain(t, c.Methods.Paragraph, "2 different texts")
}

func TestAJudgeWithNoVerdictIsUnknownThoughEqualResultsTie(t *testing.T) {
	t.Parallel()
	var judgeable atomic.Int64
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch n := caseOf(request); {
		case asks(request, "judge") && int64(n) >= judgeable.Load():
			return modeltest.Response{Status: 400}
		case asks(request, "judge"):
			return modeltest.Response{}
		case isLean(request) && n < 3:
			return answer(50, 1)
		}
		return answer(50, 2)
	})
	c := u.fullAgainstLean(1, 70, "--judge", "depth=Be fair.", "--quality", "depth")
	k, d := c.Contrasts[0], c.Difference("lean", "depth", comparison.All)
	if d.Mean != nil || d.Unknown != 70 || k.Same != 0 || k.NoWorse.Shown || c.Pipelines[0].Groups[0].Measures["depth"].N != 0 {
		t.Errorf("the judge's measure is %s in %s", encode(d), encode(k))
	}
	mustContain(t, k.Headline, "its score on depth is unknown")
	mustContain(t, c.Methods.Paragraph, "it judged 0 of 70 results of lean (67 equal")
	u.mustSayEverywhere(c, "The judge depth gave no verdict on 3 of the 3 results")

	judgeable.Store(1)
	c = parse[comparison.Comparison](t, u.exits(1, "resume", c.ID, "--retry-failed", "--json").stdout)
	mustContain(t, c.Methods.Paragraph, "it judged 1 of 70 results", "2 left without a verdict")
	if test := c.Contrasts[0].NoWorse; test.WorstCase.Runs != 2 {
		t.Errorf("the test of no worse is %s", encode(test))
	}
}

func TestAnotherModelAndWarningsAreSaidEverywhere(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := answer(caseOf(request), 5)
		response.Served = request.Model + "-2026-11-03"
		if isLean(request) && caseOf(request) < 2 {
			response.Served = "gpt-5-nano"
		}
		if isLean(request) && caseOf(request) == 3 {
			response.Body = `{"model": "gpt-6-luna", "usage": {"prompt_tokens": 40, "completion_tokens": 9, "total_tokens": 49},
				"choices": [{"finish_reason": "weary", "message": {"content": "{\"score\": 3, \"text\": \"\"}"}}]}`
		}
		return response
	})
	c := u.fullAgainstLean(0, 5)
	said := []string{
		"lean asked for openai/gpt-6-luna, but gpt-5-nano answered 2 of its 5 calls",
		"Calls carried warnings in 1 of 5 runs of lean", "unknown reason for the reply's end",
	}
	u.mustSayEverywhere(c, said...)
	mustContain(t, c.Methods.Paragraph, said...)
	mustContain(t, c.Contrasts[0].Headline, "another model answered")
	if strings.Contains(c.Sentence, "full asked for") {
		t.Errorf("a dated version is called another model: %s", c.Sentence)
	}
	mustContain(t, encode(c.Cautions), "served by different models or versions")
}

func TestAnotherModelAndWarningsOfAJudgeAreSaidEverywhere(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := advising(request)
		if asks(request, "checklist writer") {
			response.Served = "gpt-5-nano"
		}
		if strings.Contains(request.System+request.User, "Be fair.") {
			response.Body = `{"choices": [{"finish_reason": "weary",
				"message": {"content": "{\"reason\": \"Alike.\", \"better\": \"tie\"}"}}]}`
		}
		return response
	})
	c := u.compare(0, u.advisers(u.personas(2), "--checklist", "--judge", "depth=Be fair.", "--judge-model", openAI)...)
	said := []string{
		"The measure checklist asked for " + openAI + ", but gpt-5-nano answered for 4 results.",
		"The calls of the measure depth carried a warning for 2 results",
	}
	u.mustSayEverywhere(c, said...)
	mustContain(t, c.Methods.Paragraph, said...)
	mustContain(t, c.Contrasts[0].Headline, "another model answered")
	if after := u.resumed(0, c.ID, "--remove-measure", "checklist"); strings.Contains(after.Sentence, "gpt-5-nano") {
		t.Errorf("a measure that was removed is still doubted: %s", after.Sentence)
	}
}

func TestTiesInOneMeasureDoNotHideALossInAnother(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if isLean(request) {
			return answer(90+caseOf(request), 1)
		}
		return answer(90+caseOf(request), 5)
	})
	k := u.fullAgainstLean(0, 4, "--measure", "length=len(result.text)").Contrasts[0]
	mustContain(t, k.Headline, "with the same score on score but a lower score on length")
	mustContain(t, k.Sentence, "Another measure differed: under lean, its score on length was 24 lower for each.")
}

func TestAFailureThatGotNoReplyIsNotCalledFree(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := answer(80, 5)
		response.Cut = isLean(request) && caseOf(request) == 0
		return response
	})
	c := u.fullAgainstLean(1, 4)
	u.mustSayEverywhere(c, "What 1 failed run cost is unknown")
	mustStartWith(t, c.Contrasts[0].Headline, "lean failed 25% of its runs; without the unknown cost of 1 failed run, lean")
}

func TestARunSaysThatAnotherModelAnswered(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{Body: `{"model": "gpt-5-nano",
			"choices": [{"finish_reason": "weary", "message": {"content": "{\"score\": 3, \"text\": \"\"}"}}]}`}
	})
	terminal := u.exits(0, "run", "--pipeline", u.answerer("full"), "--text", "Case 1.", "--model", openAI).stdout
	latex := u.exits(0, "export", "--format", "tex").stdout
	for _, shown := range []string{
		strings.Join(strings.Fields(terminal), " "), u.exits(0, "export", "--format", "html").stdout,
		regexp.MustCompile(`(?m)^\\caption.*`).FindString(latex),
	} {
		mustContain(t, shown, "openai/gpt-6-luna was asked for, but gpt-5-nano answered.", "so it may be incomplete")
	}
}

func TestTwoPersonasStayOnTheScaleAndGetOneSampleSize(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if n := caseOf(request); isLean(request) {
			return answer(25+55*n, 300-100*n)
		}
		return answer(50, 500)
	})
	c := u.fullAgainstLean(0, 2)
	k, score, tokens := c.Contrasts[0], c.Difference("lean", "score", "all"), c.Difference("lean", "total_tokens", "all")
	if ci := c.CostQuality.Points[1].QualityCI; *score.CILow != -100 || *score.CIHigh != 100 || ci.Low != 0 || ci.High != 100 {
		t.Errorf("the score differs by %s, and the chart has %v", encode(score), ci)
	}
	if len(k.Needed) != 1 || k.Needed[0].Personas < *k.NoWorse.Fewest {
		t.Fatalf("the sample sizes are %v", k.Needed)
	}
	mustContain(t, k.NoWorse.Sentence, fmt.Sprintf("That takes about %d personas", k.Needed[0].Personas))
	mustContain(t, strings.ReplaceAll(c.Sentence, ",", ""), "(100 lower to 100 higher)",
		fmt.Sprintf("95%% interval %.0f fewer to %.0f more tokens", -*tokens.CILow, *tokens.CIHigh))
}

func TestPersonasRoutedWronglyByTheirKnownFactsAreCounted(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	rows := fmt.Sprintf("id,text,fire_goal,age\nright,%q,yes,27\nmissed,%q,yes,31\nimagined,%q,no,31\nunlabelled,%q,,\n",
		saver, nurse, saver+" Thanks.", nurse+" Thanks.")
	young := u.file("young.yaml", `result: goal_optimizer
steps:
  - agent: persona_profiler
  - {agent: heuristic_strategist, skip_if: {when: "persona_profiler.age < 30 && len(persona) > 1", reason: Young}}
  - agent: goal_optimizer`)
	c := u.compare(0, "sequential", "hierarchical", young, "always-skip", "--personas", u.file("known.csv", rows))
	var got []string
	for _, r := range c.Routing {
		got = append(got, fmt.Sprint(r.Pipeline, ": ", r.Personas, r.WronglySkipped, r.WronglyCalled, " ", r.Examples[0].Persona))
	}
	if want := []string{"hierarchical: 3 1 1 missed", "young: 3 1 0 imagined"}; !slices.Equal(got, want) {
		t.Errorf("the routing is %q", got)
	}
	mustContain(t, c.Sentence, "By their known facts, hierarchical routed 2 of 3 personas wrongly")
	mustContain(t, u.exits(0, "resume", c.ID).stdout, "Wrongly skipped", "missed, imagined")
}

func TestMeasuresAreComparedWithPeopleAndWithEachOther(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if n := caseOf(request); isLean(request) {
			return answer(50+[]int{0, 10, 30, -10}[n], 2)
		}
		return answer(50, 3)
	})
	c := u.fullAgainstLean(0, 4, "--measure", "length=len(result.text)", "--measure", "cost=len(result.text)",
		"--lower-is-better", "cost", "--measure", "tied=1")
	if found := c.Contrasts[0].Disagreements; found.Opposed != 4 || found.Largest[0].Persona != "p2" || len(c.People) != 0 {
		t.Errorf("the disagreements are %s", encode(found))
	}
	s := parse[study.Overview](t, u.exits(0, "study", "create", "--experiment", c.ID, "--json").stdout)
	u.exits(0, "study", "edit", s.ID, `{"items": 4, "checks": [], "exclusions": {"failed_checks": 0, "median_seconds": 0}}`)
	server := u.serveStudy(s.ID)
	for _, id := range []string{"5f1a2b3c", "6e2b3c4d", "7d3c4d5e"} {
		server.takePart(id)
	}
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--json").stdout)
	results := parse[study.Results](t, u.serve().send(200, "GET /api/studies/"+s.ID+"/results", "")).Outcomes[0].Contrasts[0]
	people := c.People[0]
	score, length, cost, tied := people.Measures[0], people.Measures[1], people.Measures[2], people.Measures[3]
	if people.Picks != 12 || length.Agreed != results.Losses || cost.Agreed != results.Wins || cost.CI == nil ||
		score.Ties != 3 || tied.Ties != 12 || tied.Share != nil {
		t.Errorf("the study found %s, and the comparison %s", encode(results), encode(people))
	}
	mustContain(t, u.exits(0, "resume", c.ID).stdout, "what people picked", "12 picks by 3 participants", "disagree most")
	mustContain(t, c.Methods.Paragraph, "12 picks by 3 participants")
}
