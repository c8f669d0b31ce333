package e2e

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
)

const (
	carefulAdvice = "You take home $5,000 a month. Spend $4,000 on living. Pay $1,000 a month on the credit card. Keep the flat."
	hastyAdvice   = "You take home $5,000 a month. Spend $7,000 on living. Keep the flat. Cards charge no interest."
)

// advisers returns the arguments that compare two pipelines which answer in free text.
func (u *user) advisers(personas string, more ...string) []string {
	var args []string
	for _, name := range []string{"careful", "hasty"} {
		text := "stack: false\nresult: writer\n" +
			"steps: [{agent: writer, reads: persona, instructions: Be " + name + ".}]\n"
		args = append(args, u.file(name+".yaml", text))
	}
	return slices.Concat(args, []string{"--personas", personas, "--model", paid}, more)
}

// advising answers for the advisers, and for the checklist's writer and judge.
func advising(request modeltest.Request) modeltest.Response {
	switch {
	case strings.Contains(request.System, "Be careful."):
		return modeltest.Response{Text: carefulAdvice}
	case strings.Contains(request.System, "Be hasty."):
		return modeltest.Response{Text: hastyAdvice}
	case asks(request, "checklist writer"):
		return modeltest.Response{Text: `{"questions":["Says how to clear the card","Says whether to move"],
			"constraints":[],"harms":[]}`}
	case asks(request, "marker"): // it gives both the same marks, so only the check of its quotes tells them apart
		return modeltest.Response{Text: `{"marks":[{"item":1,"quote":"Pay $1,000 a month on the credit card","mark":"met"},
			{"item":2,"quote":"Keep the flat","mark":"met"}],
			"faults":[{"quote":"Cards charge no interest","why":"Hers charges 22%.","kind":"false_claim"}]}`}
	}
	return modeltest.Response{}
}

func requestsFor(server *modeltest.Server, role string) []modeltest.Request {
	return slices.DeleteFunc(server.Requests(), func(request modeltest.Request) bool { return !asks(request, role) })
}

func (u *user) resumed(code int, id string, args ...string) comparison.Comparison {
	u.Helper()
	return parse[comparison.Comparison](u.T, u.exits(code, append([]string{"resume", id, "--json"}, args...)...).stdout)
}

func mustHaveMarks(t *testing.T, c comparison.Comparison, personas int) {
	t.Helper()
	d := c.Difference("hasty", "checklist", comparison.All)
	if d.Personas != personas || *d.BaselineMean != 100 || *d.PipelineMean != 25 {
		t.Errorf("the checklist differs by %s", encode(d))
	}
}

func TestAChecklistIsWrittenOnceFromThePersonaAndMarkedBlind(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, advising)
	args := u.advisers(u.households(3, 0), "--checklist", "--repeats", "2")
	estimate := parse[experiment.Estimate](t, u.exits(0, append([]string{"compare", "--dry-run", "--json"}, args...)...).stdout)
	if len(server.Requests()) > 0 || *estimate.Judges.CostUSD <= 0 {
		t.Fatalf("the dry run sent %d calls, and gives %s", len(server.Requests()), encode(estimate.Judges))
	}

	c := u.compare(0, args...)
	mustHaveMarks(t, c, 3)
	mustMatchTheProvider(t, c, server)
	written, marked := requestsFor(server, "checklist writer"), requestsFor(server, "marker")
	if len(written) != 3 || len(marked) != 6 || c.JudgeBilled.Calls != 9 || estimate.Judges.Calls < 9 ||
		c.Quality != "checklist" {
		t.Errorf("%d were written and %d marked, of %v estimated", len(written), len(marked), estimate.Judges.Calls)
	}
	for _, request := range slices.Concat(written, marked) {
		body := string(request.Body)
		sawAPlan := asks(request, "checklist writer") && strings.Contains(body, "Keep the flat")
		if sawAPlan || strings.Contains(body, "hasty") || strings.Contains(body, "careful") {
			t.Errorf("a judge was shown %s", request.User)
		}
	}
	mustContain(t, c.Methods.Paragraph, "marked 12 of 12 results")
	mustContain(t, u.exits(0, "export", c.ID, "--table", "marks").stdout, "false_claim,Hers charges 22%.",
		"Says how to clear the card,met")

	other := newUser(t)
	other.exits(0, "import", other.file("moved.json", u.exits(0, "export", c.ID, "--format", "json").stdout))
	mustHaveMarks(t, other.resumed(0, c.ID), 3)
	quality := parse[experiment.RunQuality](t, other.serve().send(200, "GET /api/runs/"+c.ID+"-2/quality", ""))
	if marking := quality.Values[0].Grounds.Checklist; !marking.Items[0].NotFound || marking.Halvings != 1 {
		t.Errorf("after an import, the marks are %s", encode(marking))
	}
}

func TestAPersonaMayBringHerChecklist(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, advising)
	broken := u.file("broken.csv", "id,text,checklist\nann,I owe money.,\"[\"\"open\"\n")
	mustContain(t, u.exits(2, append([]string{"compare"}, u.advisers(broken, "--checklist")...)...).stderr, "persona ann", "JSON")
	if len(server.Requests()) > 0 {
		t.Error("calls were made before the checklist was refused")
	}

	file := u.file("own.csv", "id,text,Checklist\nann,I owe money.,Names a payment; Mentions the zebra\nbo,I rent.,\n")
	mustHaveMarks(t, u.compare(0, u.advisers(file, "--checklist")...), 2)
	if written := requestsFor(server, "checklist writer"); len(written) != 1 || !strings.Contains(written[0].User, "I rent.") {
		t.Errorf("%d checklists were written", len(written))
	}
	for _, request := range server.Requests() {
		forHerJudge := asks(request, "marker") && strings.Contains(request.User, "I owe money.")
		if strings.Contains(request.User, "zebra") != forHerJudge {
			t.Errorf("a model was sent %s", request.User)
		}
	}
}

func TestAResultThatTheJudgeFailedToMarkIsUnknownUntilARetry(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "marker") && strings.Contains(request.User, "$7,000") && !mended.Load() {
			return modeltest.Response{Text: `{"marks":[],"faults":[]}`}
		}
		return advising(request)
	})
	c := u.compare(0, u.advisers(u.households(2, 0))...)
	mustContain(t, unwrapped(u.exits(0, "resume", c.ID, "--checklist", "--dry-run").stdout), "up to 6 calls", "No call was made")
	u.exits(2, "resume", c.ID+"-1", "--checklist", "--dry-run")
	if len(server.Requests()) != 4 || len(u.resumed(0, c.ID).Experiment.Measures) > 0 {
		t.Fatal("the dry run changed something")
	}

	c = u.resumed(1, c.ID, "--checklist")
	if d := c.Difference("hasty", "checklist", comparison.All); d.Mean != nil || d.Unknown != 2 {
		t.Errorf("the checklist differs by %s", encode(d))
	}
	mustContain(t, encode(c), "Some results have no checklist score", "marked 2 of 4 results")
	mended.Store(true)
	c = u.resumed(0, c.ID, "--retry-failed")
	mustHaveMarks(t, c, 2)
	mustMatchTheProvider(t, c, server)
	if written := requestsFor(server, "checklist writer"); len(written) != 2 {
		t.Errorf("%d checklists were written for 2 personas", len(written))
	}
}

func TestAMeasureCanBeEditedOrRemovedAndTheComparisonSaysSo(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, advising)
	c := u.compare(0, u.advisers(u.households(2, 0), "--measure", "size=1", "--checklist", "--quality", "checklist")...)
	sent := len(server.Requests())
	mustContain(t, u.exits(2, "resume", c.ID, "--measure", "size=2").stderr, "--remove-measure")
	mustContain(t, u.exits(2, "resume", c.ID, "--remove-measure", "siz").stderr, `did you mean "size"`)
	u.exits(2, "resume", c.ID, "--remove-measure", "size", "--measure", "size=nothing(")
	c = u.resumed(0, c.ID)
	if d := c.Difference("hasty", "size", comparison.All); *d.PipelineMean != 1 {
		t.Errorf("after an edit that was refused, the measure is %s", encode(d))
	}

	c = u.resumed(0, c.ID, "--remove-measure", "size", "--measure", "size=len(result)")
	if d := c.Difference("hasty", "size", comparison.All); *d.PipelineMean != float64(len(hastyAdvice)) {
		t.Errorf("the edited measure is %s", encode(d))
	}
	c = u.resumed(0, c.ID, "--remove-measure", "checklist")
	mustContain(t, c.Methods.Paragraph, "size was edited (it was “1”)", "checklist was removed (its model was gemini/")
	mustMatchTheProvider(t, c, server)
	if marks := u.table("marks"); c.Quality != "size" || len(marks) > 0 {
		t.Errorf("the comparison is about %q, and %d marks are left", c.Quality, len(marks))
	}

	mustHaveMarks(t, u.resumed(0, c.ID, "--checklist"), 2)
	if more := len(server.Requests()) - sent; more > 0 {
		t.Errorf("%d calls were paid for again", more)
	}
}
