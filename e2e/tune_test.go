package e2e

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/library"
	"turnout/backend/model/modeltest"
	"turnout/backend/tune"
)

const checkedTriage = `name: triage
stack: false
result: checker ?? sorter
agents:
  sorter:
    instructions: Sort the ticket.
    reads: persona
    output: {type: object, required: [right, size], properties: {right: {type: boolean}, size: {type: number}}}
  checker:
    instructions: Check the sorting.
    reads: [persona, sorter]
    output: {type: object, required: [right], properties: {right: {type: boolean}}}
steps:
  - sorter
  # The dear step.
  - agent: checker
    skip_if: {when: sorter.size * 2 < 60, reason: It is small}
`

var ticketSize = regexp.MustCompile(`size (\d+)`)

// sorting is wrong about large tickets that ask for a refund, and the checker is always right.
func sorting(request modeltest.Request) modeltest.Response {
	if strings.Contains(request.System, "Check the sorting") {
		return modeltest.Response{Text: `{"right": true}`}
	}
	size, _ := strconv.Atoi(ticketSize.FindStringSubmatch(request.User)[1])
	isHard := size >= 50 && strings.Contains(request.User, "refund")
	return modeltest.Response{Text: encode(map[string]any{"right": !isHard, "size": size})}
}

// tickets writes a file of tickets, of which about a quarter are hard. The label hard says which.
func (u *user) tickets(first, count int) string {
	text := "text,hard\n"
	for i := first; i < first+count; i++ {
		size, wish := i*37%101, []string{"refund", "repair"}[i%2]
		text += fmt.Sprintf("Ticket %d of size %d wants a %s,%v\n", i, size, wish, size >= 50 && wish == "refund")
	}
	return u.file(fmt.Sprintf("tickets-%d.csv", first), text)
}

func (u *user) tuning(personas int, more ...string) []string {
	return append([]string{
		"tune", u.file("triage.yaml", checkedTriage), "--step", "checker", "--personas", u.tickets(0, personas),
		"--model", paid, "--measure", "right=result.right",
	}, more...)
}

func (u *user) tune(code int, args ...string) tune.Result {
	u.Helper()
	return parse[tune.Result](u.T, u.exits(code, append(args, "--json")...).stdout)
}

func TestTuneWritesAPipelineThatSkipsWhereThatIsSafe(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, sorting)
	out := filepath.Join(t.TempDir(), "tuned.yaml")
	r := u.tune(0, u.tuning(300, "--out", out)...)
	if r.Status != tune.Proved || r.Rule.Skipped < 0.65 || r.Rule.Loss > 0.05 || r.Learners+r.HeldOut != 300 {
		t.Fatalf("the result is %s", encode(r))
	}
	if sent := server.Delivered().Replies; sent != 2*300 || r.Billed.Calls != sent {
		t.Errorf("%d calls were sent, and %d billed", sent, r.Billed.Calls)
	}
	if r.Current.When != "sorter.size * 2 < 60" || r.Current.Loss != 0 || math.Abs(r.Current.Skipped-0.3) > 0.1 {
		t.Errorf("the pipeline's own rule is %s", encode(r.Current))
	}
	written, _ := os.ReadFile(out)
	mustContain(t, string(written), "name: triage-tuned", "# The dear step.", r.Rule.Reason[:20])

	skipped, wrong := 0, 0
	fresh := u.exits(0, "run", "--pipeline", out, "--personas", u.tickets(1000, 200), "--model", paid, "--json").stdout
	for _, one := range parseLines[printedRun](t, fresh) {
		skipped += len(one.Skipped)
		wrong += strings.Count(string(one.Result), "false")
	}
	if skipped < 130 || wrong > 10 {
		t.Errorf("of 200 new tickets, %s skipped %d and got %d wrong", r.Rule.When, skipped, wrong)
	}

	page := u.exits(0, "export", r.ID, "--format", "html").stdout
	mustContain(t, page, "A rule for skipping checker in triage", "Hindsight", "At random", "Your rule", "Learn then Test")
	mustContain(t, u.exits(0, "export", r.ID, "--format", "svg").stdout, "The found rule")

	other := newUser(t)
	other.exits(0, "import", other.file("tuning.json", u.exits(0, "export", r.ID).stdout))
	if again := other.tune(0, "tune", r.ID); again.Rule.When != r.Rule.When || len(again.Cautions) != 0 {
		t.Errorf("after an import, the rule is %s, with %q", again.Rule.When, again.Cautions)
	}
	mustContain(t, encode(u.tune(0, "tune", r.ID, "--margin", "0.1").Cautions), "search 2 on the same held-out personas")
	if again := u.tune(0, "tune", r.ID, "--margin", "0.1"); again.Experiment.Tuning.Later.Searches != 2 || again.Margin != 0.1 {
		t.Errorf("the same request again gave %s", encode(again.Experiment.Tuning))
	}
}

func TestTuneWithTooFewPersonasWritesNothingAndSaysHowManyItTakes(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, sorting)
	out := u.file("tuned.yaml", "what was there")
	said := u.exits(0, u.tuning(30, "--out", out)...)
	mustContain(t, strings.Join(strings.Fields(said.stdout), " "), "Nothing could be proved", "A proof would take about")
	mustContain(t, said.stderr, "was not written")
	if kept, _ := os.ReadFile(out); string(kept) != "what was there" {
		t.Errorf("the file holds %s", kept)
	}
}

func TestAlwaysSkippingHasItsPValueEvenIfItFails(t *testing.T) {
	t.Parallel()
	said := newUser(t).exits(0, "tune", "hierarchical", "--step", "heuristic_strategist", "--set", "starter").stdout
	// With no loss among 33 held-out personas, p is 0.95 to the power of 33.
	if !regexp.MustCompile(`Always skip .* 0\.184\n`).MatchString(said) {
		t.Error(said)
	}
}

func TestARunThatFailsWithoutTheStepCountsAsTheWorstLoss(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, sorting)
	// The sorter's mistakes now fail the run, so every run that has a score has the best.
	strict := checkedTriage + "  - {name: answer, tool: checker ?? sorter, must: answer.right}\n"
	args := u.tuning(300)
	args[1] = u.file("strict.yaml", strict)
	r := u.tune(1, args...)
	if r.Skipping.Loss < 0.15 || r.Rule == nil || r.Rule.When == "true" || r.Rule.Skipped > 0.85 {
		t.Errorf("always skipping loses %v, and the rule is %s", r.Skipping.Loss, encode(r.Rule))
	}
	mustContain(t, encode(r.Cautions), "worst case for skipping")
}

func TestTuneTakesAMeasureWhereLowerIsBetter(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, sorting)
	r := u.tune(0, u.tuning(300, "--measure", "errors=result.right ? 0 : 4", "--lower-is-better", "errors",
		"--range", "errors=0..4", "--quality", "errors", "--repeats", "2")...)
	if r.Margin != 0.2 || r.Calling.Quality != 0 || r.Skipping.Quality < 0.6 || r.Skipping.Loss != r.Skipping.Quality ||
		r.Rule.Skipped > 0.85 || r.Learners+r.HeldOut != 300 {
		t.Errorf("the result is %s", encode(r))
	}
}

func TestAKilledTuneResumesWithinItsBudgetAndWritesItsFile(t *testing.T) {
	t.Parallel()
	var sent atomic.Int64
	held := make(chan struct{})
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if sent.Add(1) == 41 {
			<-held
			return modeltest.Response{Status: http.StatusServiceUnavailable}
		}
		return sorting(request)
	})
	out := filepath.Join(t.TempDir(), "tuned.yaml")
	limited := strings.ReplaceAll(checkedTriage, "    instructions:", "    max_tokens: 100\n    instructions:")
	args := u.tuning(240, "--out", out, "--budget", "0.003", "--concurrency", "1")
	args[1] = u.file("limited.yaml", limited)
	command := u.start(u.command(args...))
	eventually(t, "the 41st call", func() bool { return sent.Load() == 41 })
	kill(command)
	close(held)

	paused := u.tune(1, "resume")
	_, err := os.Stat(out)
	if spent := billedAt(server, strings.TrimPrefix(paid, "openai/")); paused.Status != tune.Unfinished || err == nil ||
		spent > 0.003 || server.Delivered().Replies <= 40 || len(paused.Rules) > 0 {
		t.Fatalf("it spent %v on %d calls, and gave %s", spent, server.Delivered().Replies, encode(paused))
	}
	done := u.tune(0, "resume", paused.ID, "--budget", "5")
	if done.Status != tune.Proved || server.Delivered().Replies != 2*240 || len(done.Cautions) > 0 {
		t.Errorf("after %d calls, the result is %s", server.Delivered().Replies, encode(done))
	}
	u.exits(0, "validate", out)
}

func TestTuneRefusesBeforeAnyCallWhatCannotBeProved(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, sorting)
	cascade := []string{"tune", "cascade", "--step", "dear_plan", "--set", "starter", "--model", openAI + "+" + dearModel}
	for want, args := range map[string][]string{
		"choose from checker, sorter":      u.tuning(5, "--step", "cheker"),
		"a label is never a feature":       u.tuning(5, "--feature", "hard=run.labels.hard"),
		"not known before the step":        u.tuning(5, "--feature", "late=checker.right"),
		"must give a number":               u.tuning(5, "--feature", "words=lower(persona)"),
		"give this feature another name":   u.tuning(5, "--feature", "sorter=1"),
		`--range "size=LOW..HIGH"`:         u.tuning(5, "--measure", "size=sorter.size", "--quality", "size"),
		"independent runs":                 u.tuning(5, "--independent"),
		"there is no folder":               u.tuning(5, "--out", filepath.Join(t.TempDir(), "absent", "tuned.yaml")),
		"this pipeline has none":           u.tuning(5)[:8],
		"give --personas FILE or --set":    {"tune", "hierarchical", "--step", "heuristic_strategist"},
		"quality_control is required":      {"tune", "hierarchical", "--step", "quality_control", "--set", "starter"},
		"the audit score is no fair judge": append(cascade, "--quality", "audit_score"),
	} {
		mustContain(t, u.exits(2, args...).stderr, want)
	}
	mustContain(t, u.exits(0, u.tuning(5, "--dry-run")...).stdout, "triage-always-skip", "takes 59 personas")
	if len(server.Requests())+len(u.stored()) > 0 {
		t.Error("work was begun")
	}
}

func TestARuleThatReadsTheAuditIsJudgedByAnotherMeasure(t *testing.T) {
	t.Parallel()
	r := newUser(t).tune(0, "tune", "cascade", "--step", "dear_plan", "--set", "starter")
	if r.Quality.Name != "outcome_score" || !strings.Contains(r.Current.When, "checks.findings") {
		t.Errorf("%s is judged by %s", encode(r.Current), r.Quality.Name)
	}
}

func TestAComparisonWithTheControlIsTunedWithNoFurtherRun(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	without := u.compare(0, "sequential", "hierarchical", "--set", "starter")
	mustContain(t, u.exits(2, "tune", without.ID).stderr, "no two pipelines")
	c := u.compare(0, "sequential", "hierarchical", "always-skip", "--set", "starter", "--margin", "20")

	api, route := u.serve(), "/api/experiments/"+c.ID+"/tuning"
	api.send(404, "GET "+route, "")
	r := parse[tune.Result](t, api.send(200, "PUT "+route, `{}`))
	if r.Step != "heuristic_strategist" || r.Rule.When != "true" || !strings.Contains(r.Current.When, "fire_goal || ") {
		t.Fatalf("the result is %s", encode(r))
	}
	mustContain(t, encode(r.Cautions), "for no persona")
	mustContain(t, api.send(200, "GET "+route+"/chart?theme=dark", ""), "<svg", "Hindsight")
	var saved []string
	for range 2 {
		saved = append(saved, parse[library.File](t, api.send(200, "POST "+route+"/pipeline", "")).Path)
	}
	if len(slices.Compact(saved)) != 1 || len(u.run(0, "--pipeline", "sequential-tuned", "--text", nurse).Skipped) != 1 {
		t.Errorf("it was saved as %q", saved)
	}
	mustContain(t, u.exits(0, "resume", c.ID, "--json").stdout, `"contrasts"`)
}

func TestATuningThatProvedNothingGrowsAndSaysSo(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, sorting)
	out := filepath.Join(t.TempDir(), "tuned.yaml")
	small := u.tune(0, u.tuning(30, "--out", out)...)
	grown := u.tune(0, "extend", small.ID, "--personas", u.tickets(0, 300))
	if small.Status != tune.Unproved || grown.Status != tune.Proved || server.Delivered().Replies != 2*300 {
		t.Fatalf("after %d calls: %s", server.Delivered().Replies, grown.Sentence)
	}
	mustContain(t, encode(grown.Cautions), "grew after its results were seen")
	mustContain(t, grown.Methods, "extended by 270 personas")
	u.exits(0, "validate", out)
}

func TestAJudgeCanProveARule(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if !asks(request, "judge") {
			return sorting(request)
		}
		better, wrongAt := "tie", strings.Index(request.User, "false")
		if wrongAt >= 0 {
			better = map[bool]string{true: "first", false: "second"}[strings.Index(request.User, "true") < wrongAt]
		}
		return replyWith(request, map[string]any{"better": better})
	})
	r := u.tune(0, u.tuning(300, "--judge", "better=Prefer the right one.", "--quality", "better")...)
	exact := u.tune(0, "tune", r.ID, "--quality", "right")
	if r.Rule == nil || r.Rule.Skipped < 0.65 || r.Calling.Quality != 0 || r.Skipping.Loss != exact.Skipping.Loss {
		t.Errorf("%s Always skipping: %s, where the measure gives %s", r.Sentence, encode(r.Skipping), encode(exact.Skipping))
	}
}
