package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func (u *user) extend(id string, args ...string) comparison.Comparison {
	u.Helper()
	return parse[comparison.Comparison](u.T, u.exits(0, append([]string{"extend", id, "--json"}, args...)...).stdout)
}

// figuresOf gives the means of a comparison that do not depend on the clock.
func figuresOf(c comparison.Comparison) string {
	var figures []any
	for _, d := range c.Differences {
		if !strings.Contains(d.Measure, "seconds") {
			figures = append(figures, []any{d.Pipeline, d.Measure, d.Among, d.Personas, d.BaselineMean, d.PipelineMean})
		}
	}
	return encode(figures)
}

func TestAGrownExperimentHasTheFiguresAndTheBillOfOneThatWasPlannedWhole(t *testing.T) {
	t.Parallel()
	options := []string{"--model", openAI, "--judge", "clear=Which is clearer?", "--measure", "words=len(result.summary)"}
	planner, _ := withModel(t, planning)
	whole := planner.compare(0, append(options,
		"sequential", "hierarchical", "always-skip", "--personas", planner.households(7, 2), "--repeats", "2")...)

	u, server := withModel(t, planning)
	id := u.compare(0, append(options, "sequential", "hierarchical", "--personas", u.households(3, 2))...).ID
	u.extend(id, "--personas", u.households(5, 2))
	before := server.Delivered().Replies
	last := []string{"--personas", u.households(7, 2), "--add", "always-skip", "--repeats", "2"}
	grown := u.extend(id, last...)
	mustMatchTheProvider(t, grown, server)
	if figuresOf(grown) != figuresOf(whole) || grown.Billed.Calls != whole.Billed.Calls ||
		grown.JudgeBilled.Calls != whole.JudgeBilled.Calls || grown.Experiment.Name != whole.Experiment.Name {
		t.Errorf("grown, %d calls gave\n%s\nwhole, %d gave\n%s",
			grown.Billed.Calls, figuresOf(grown), whole.Billed.Calls, figuresOf(whole))
	}
	mustContain(t, grown.Methods.Paragraph, "It began with 3 personas, 2 pipelines and 1 repeat",
		"after the results of 10 runs had been seen, it was extended by 2 personas, 1 repeat and the pipeline always-skip",
		"2 earlier looks", "tests of always-skip are exploratory")
	if !hasCaution(grown, "extended") || hasCaution(grown, "other_prompts") || hasCaution(whole, "extended") {
		t.Errorf("its cautions are %v", grown.Cautions)
	}

	sent := server.Delivered().Replies
	again := u.extend(id, last...)
	if sent == before || server.Delivered().Replies != sent || len(again.Experiment.Growth) != 2 {
		t.Errorf("the same command again made %d calls, and %v", server.Delivered().Replies-sent, again.Experiment.Growth)
	}

	other := newUser(t)
	other.exits(0, "import", other.file("grown.json", u.exits(0, "export", id).stdout))
	imported := parse[comparison.Comparison](t, other.exits(0, "resume", id, "--json").stdout)
	if figuresOf(imported) != figuresOf(whole) || imported.Methods.Paragraph != grown.Methods.Paragraph {
		t.Errorf("imported, it gives %s", figuresOf(imported))
	}
	mustContain(t, other.exits(2, "extend", id, "--repeats", "3").stderr, "imported")
}

func TestTheDryRunOfAnExtensionCountsOnlyNewCallsAndChangesNothing(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, planning)
	id := u.compare(0, "sequential", "always-skip", "--model", openAI, "--personas", u.households(3, 0)).ID
	sent := len(server.Requests())
	for _, c := range []struct {
		args        []string
		runs, calls int
	}{
		{[]string{"--personas", "households.jsonl", "--add", "sequential", "--repeats", "1"}, 0, 0},
		{[]string{"--add", "hierarchical"}, 3, 0}, // each of its calls is one of the others'
		{[]string{"--add", "single-agent"}, 3, 3},
		{[]string{"--repeats", "3"}, 12, 2 * 3 * 6},
		{[]string{"--personas", u.file("one.txt", saver), "--add", "single-agent"}, 6, 3 + 7},
	} {
		printed := u.exits(0, append([]string{"extend", id, "--dry-run", "--json"}, c.args...)...).stdout
		if e := parse[experiment.Estimate](t, printed); e.Runs != c.runs || int(e.Calls) != c.calls {
			t.Errorf("%v would make %d runs and %v calls", c.args, e.Runs, e.Calls)
		}
	}
	if len(server.Requests()) != sent || len(u.stored()) != 6 {
		t.Error("a dry run did something")
	}
}

func TestAnExtensionThatIsKilledGoesOnByTheSameCommandAndKeepsItsBudget(t *testing.T) {
	t.Parallel()
	var answers, held atomic.Int64
	answers.Store(1000)
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if answers.Add(-1) < 0 {
			held.Add(1)
			return modeltest.Response{Delay: time.Hour}
		}
		return planning(request)
	})
	id := u.compare(0, "sequential", "hierarchical", "--model", openAI, "--personas", u.households(2, 1)).ID
	args := []string{"--personas", u.households(8, 1), "--add", "always-skip", "--concurrency", "2"}
	answers.Store(9)
	command := u.start(u.command(append([]string{"extend", id, "--budget", "1"}, args...)...))
	eventually(t, "both workers wait", func() bool { return held.Load() == 2 })
	mustContain(t, u.exits(2, append([]string{"extend", id}, args...)...).stderr, "is running")
	kill(command)
	answers.Store(1000)

	other := newUser(t)
	other.exits(0, "import", other.file("half.json", u.exits(0, "export", id).stdout))
	c := u.extend(id, args...)
	mustMatchTheProvider(t, c, server)
	if e := c.Experiment; e.Progress.Succeeded != 24 || len(e.Growth) != 1 || c.Billed.Calls != 8*6 || *e.BudgetUSD != 1 {
		t.Errorf("it made %d calls, and is %s", c.Billed.Calls, encode(e))
	}
	said := u.exits(1, "extend", id, "--repeats", "2", "--budget", "0").stderr
	mustContain(t, said, "budget", "turnout resume "+id)
	mustMatchTheProvider(t, c, server)
}

func TestAnExtensionThatCannotBeMadeLeavesTheExperimentAsItWas(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	first := u.compare(0, "sequential", "hierarchical", "--repeats", "2", "--measure", "rich=run.labels.pay > 5",
		"--personas", u.file("first.csv", "id,text,pay\na,I am 30.,4\nb,I am 40.,6\n"))
	for want, args := range map[string][]string{
		`a persona "a" already`:        {"--personas", u.file("1.csv", "id,text,pay\nc,I am 50.,4\na,I am 60.,6\n")},
		"none of the new personas has": {"--personas", u.file("2.csv", "id,text\nc,I am 50.\n")},
		"which is a number":            {"--personas", u.file("3.csv", "id,text,pay\nc,I am 50.,low\n")},
		"give the number in all":       {"--repeats", "1"},
		"say what to add":              {},
		"nothing":                      {"--add", "lean", "--add", "nothing"},
		"nowhere":                      {"--add", "lean@nowhere/big"},
		"absent":                       {"--add", "lean", "--set", "absent"},
	} {
		mustContain(t, u.exits(2, append([]string{"extend", first.ID}, args...)...).stderr, want)
	}
	after := parse[comparison.Comparison](t, u.exits(0, "resume", first.ID, "--json").stdout)
	if after.Experiment.Size() != first.Experiment.Size() || after.Experiment.Growth != nil {
		t.Errorf("it became %s", encode(after.Experiment))
	}
}

func TestABatchGrowsIntoAComparisonThatDoesNotJudgeACascadeByTheAudit(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	printed := u.exits(0, "run", "--json", "--pipeline", "always-skip", "--personas", u.households(2, 0)).stdout
	id := parseLines[printedRun](t, printed)[0].Experiment
	more := parseLines[printedRun](t, u.exits(0, "extend", id, "--json", "--personas", u.households(3, 0)).stdout)
	if len(more) != 1 || more[0].Persona.ID != "p2" {
		t.Errorf("it printed %d runs", len(more))
	}
	c := u.extend(id, "--add", "cascade")
	if d := c.Difference("cascade", c.Quality, comparison.All); c.Quality != "outcome_score" || d.Personas != 3 {
		t.Errorf("it is judged by %s, over %d personas", c.Quality, d.Personas)
	}
}

func TestExtendingOverHTTPWarnsOfPromptsThatChangedMeanwhile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.compare(0, "sequential", "hierarchical", "--personas", u.households(2, 0)).ID
	api, address := u.serve(), "/api/experiments/"+id
	api.send(http.StatusOK, "PUT /api/library/file?path=PROMPT-GOAL-OPTIMIZER.md", `{"text": "Be brief.", "base": 0}`)
	const body = `{"pipelines":["always-skip"],"personas":[{"text":"I am 50."}]}`
	for range 2 {
		api.send(http.StatusOK, "POST "+address+"/extend", body)
		eventually(t, "it has ended", func() bool {
			return parse[experiment.Experiment](t, api.send(http.StatusOK, "GET "+address, "")).Status == run.Succeeded
		})
	}
	c := parse[comparison.Comparison](t, api.send(http.StatusOK, "GET "+address+"/comparison", ""))
	if c.Experiment.Progress.Succeeded != 9 || len(c.Experiment.Growth) != 1 || !hasCaution(c, "other_prompts") {
		t.Errorf("it is %s, with %v", encode(c.Experiment), c.Cautions)
	}
}

func TestAPipelineThatIsAddedAfterARetryGetsThatRetryToo(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, server := withModel(t, refusingUntil(&mended, "persona profiler"))
	id := u.compare(1, "sequential", "hierarchical", "--personas", u.households(2, 0), "--model", paid).ID
	mended.Store(true)
	u.exits(0, "resume", id, "--retry-failed")
	before := len(server.Requests())
	added := u.extend(id, "--add", "always-skip").Pipelines[2]
	if sent := len(server.Requests()) - before; added.Runs.Failed != 0 || added.Runs.Retried != 2 || sent > 2*2 {
		t.Errorf("after %d new requests, its runs are %s", sent, encode(added.Runs))
	}
}
