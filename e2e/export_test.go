package e2e

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/xuri/excelize/v2"

	"turnout/backend/export"
	"turnout/backend/model/modeltest"
	"turnout/backend/report/number"
)

// asValue decodes JSON, and removes the field that marks a record as imported.
func asValue(t *testing.T, text string) any {
	t.Helper()
	return parse[any](t, strings.NewReplacer(`"imported":true,`, "", `,"imported":true`, "").Replace(text))
}

// busyUser returns a user with every kind of record: a judged experiment that was retried, an experiment that its
// budget paused, a run with a fork that shares its calls, and a computed run.
// It also returns the first experiment's id.
func busyUser(t *testing.T) (*user, *modeltest.Server, string) {
	t.Helper()
	var mended atomic.Bool
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case asks(request, "judge"):
			return replyWith(request, map[string]any{"better": "first"})
		case asks(request, "quality control") && strings.Contains(request.User, "Household 2.") && !mended.Load():
			return modeltest.Response{Text: "not JSON"}
		}
		return planning(request)
	})
	file := u.households(4, 2)
	id := u.compare(1, "sequential", "hierarchical", "--personas", file, "--model", paid, "--repeats", "2",
		"--judge", "depth=Prefer the more thorough plan.", "--measure", "used=heuristic_strategist != nil").ID
	mended.Store(true)
	u.exits(0, "resume", id, "--retry-failed")
	u.exits(1, "compare", "sequential", "hierarchical", "--personas", file, "--model", paid, "--budget", "0.000001",
		"--concurrency", "1")
	u.serve().finish("POST /api/runs/"+u.run(0, "--text", saver, "--model", paid).ID+"/fork", `{"pipeline":"sequential"}`)
	u.run(0, "--text", nurse)
	return u, server, id
}

func TestAnotherInstallationGetsEverythingOnce(t *testing.T) {
	t.Parallel()
	u, server, id := busyUser(t)
	original, sent := u.exits(0, "export").stdout, len(server.Requests())
	mustContain(t, original, `"paid_by":`, `"judge_calls":`, `"measures":{`, `"personas_not_run":`, "PROMPT-JUDGE.md")
	comparison := u.serve().send(200, "GET /api/experiments/"+id+"/comparison", "")
	sorted, _ := json.MarshalIndent(parse[any](t, original), "", "\t")

	for name, text := range map[string]string{
		"a.json": original, "a.jsonl": u.exits(0, "export", "--format", "jsonl").stdout,
		"sorted.json": "\ufeff" + string(sorted),
	} {
		other := newUser(t, server.Env()...)
		file := other.file(name, text)
		runs := len(parse[export.File](t, original).Runs)
		mustContain(t, other.exits(0, "import", file).stdout, fmt.Sprintf("Imported %d runs", runs), "2 experiments")
		mustContain(t, other.exits(0, "import", file).stdout, "Imported 0 runs", fmt.Sprint(runs, " already here"))
		if again := other.exits(0, "export").stdout; !reflect.DeepEqual(asValue(t, again), asValue(t, original)) {
			t.Errorf("%s: exporting again gives another file", name)
		}
		if again := other.serve().send(200, "GET /api/experiments/"+id+"/comparison", ""); !reflect.DeepEqual(asValue(t,
			again), asValue(t, comparison)) {
			t.Errorf("%s: the comparison differs:\n%.1500s\n%.1500s", name, again, comparison)
		}
		mustContain(t, other.exits(0, "resume").stderr, "Nothing is interrupted")
		mustContain(t, other.exits(2, "resume", parse[export.File](t, original).Experiments[1].ID).stderr, "imported")
	}
	mustContain(t, u.exits(0, "import", u.file("own.json", original)).stdout, "Imported 0 runs")
	if u.exits(0, "export").stdout != original || len(server.Requests()) != sent {
		t.Error("importing changed the installation that the file came from, or called a model")
	}
	mustFitTheSchema(t, original)
}

const schemaFile = "../docs/export.schema.json"

func mustFitTheSchema(t *testing.T, exported string) {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(parse[any](t, exported)); err != nil {
		t.Errorf("%.3000v", err)
	}
	if schema.Validate(parse[any](t, strings.Replace(exported, `"repeat":1`, `"repeat":"1"`, 1))) == nil {
		t.Error("the schema takes a run of the wrong shape")
	}
}

func TestPublishedSchemaIsThatOfTheTypes(t *testing.T) {
	t.Parallel()
	published, _ := os.ReadFile(schemaFile)
	if newUser(t).exits(0, "export", "--schema").stdout != string(published) {
		t.Error("docs/export.schema.json is stale; run: go run . export --schema > docs/export.schema.json")
	}
}

func TestPrintedRunsImportAndGainTheirPinsLater(t *testing.T) {
	t.Parallel()
	u, other := newUser(t), newUser(t)
	other.stdin = u.exits(0, "run", "--json", "--text", nurse).stdout +
		u.exits(0, "run", "--json", "--personas", u.households(3, 1)).stdout
	mustContain(t, other.exits(0, "import", "-").stdout, "Imported 4 runs")
	partial := parse[export.File](t, other.exits(0, "export").stdout)
	if len(partial.Pins)+len(partial.Experiments) > 0 || len(partial.Runs) != 4 {
		t.Fatalf("it exports %d pins and %d experiments that it was never given",
			len(partial.Pins), len(partial.Experiments))
	}
	c := other.serve()
	c.send(200, "GET /api/runs/"+partial.Runs[0].ID+"/plan", "")
	c.send(204, "DELETE /api/runs/"+partial.Runs[3].ID, "")

	whole := u.exits(0, "export").stdout
	mustContain(t, c.send(200, "POST /api/import", whole), "Imported 1 run,", "3 already here")
	got, want := parse[export.File](t, other.exits(0, "export").stdout), parse[export.File](t, whole)
	if !reflect.DeepEqual(got.Pins, want.Pins) || got.Experiments[0].Progress.Succeeded != 3 {
		t.Errorf("the pins or the batch did not arrive: %+v", got.Experiments)
	}
}

func TestImportedRunIsNeverResumedButFollowsItsSource(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, planning)
	other := newUser(t, server.Env()...)
	id := u.run(1, "--text", nurse, "--model", paid, "--budget", "0.000001", "--concurrency", "1").ID
	paused := u.file("paused.json", u.exits(0, "export").stdout)
	other.exits(0, "import", paused)
	mustContain(t, other.exits(2, "resume", id, "--budget", "5").stderr, "never resumed")
	if len(server.Requests()) > 0 {
		t.Error("an imported run made a call")
	}
	u.exits(0, "resume", id, "--budget", "5")
	mustContain(t, other.exits(0, "import", u.file("done.json", u.exits(0, "export").stdout)).stdout,
		"1 brought up to date")
	mustContain(t, other.exits(0, "import", paused).stdout, "1 here at another stage")
	if r := other.stored()[0]; r.Status != "succeeded" || len(r.calls()) != 4 {
		t.Errorf("the run is %s, with %d calls", r.Status, len(r.calls()))
	}
}

func TestBadFileNamesItsFaultAndLeavesNothing(t *testing.T) {
	t.Parallel()
	u, other := newUser(t), newUser(t)
	first := u.run(0, "--text", "I am 40, and earn 50k.")
	other.exits(0, "import", u.file("first.json", u.exits(0, "export").stdout))
	before := other.exits(0, "export").stdout
	id := u.compare(0, "sequential", "hierarchical", "--personas", u.households(60, 1)).ID // so many runs take several commits
	good := u.exits(0, "export", id, first.ID).stdout
	last := func(old, replacement string) string {
		at := strings.LastIndex(good, old)
		return good[:at] + replacement + good[at+len(old):]
	}
	for text, message := range map[string]string{
		"":                                 "no Turnout export",
		"id,text\n1,hello":                 "no Turnout export",
		`{"text": "a persona"}`:            "turnout personas import",
		good[:len(good)-500]:               "bad.json:122: the file ends too early",
		last(`"steps":[`, `"steps":[}`):    "bad.json:122: the JSON is broken",
		last(`"repeat":1`, `"repeat":"1"`): "bad.json:122: the value at /repeat",
		last("turnout.export/1", "turnout.export/2"):       "update Turnout",
		last(`"usage":{"calls":0`, `"usage":{"calls":9`):   "its steps do not give",
		last(`"id":"`+first.ID, `"id":"../`+first.ID):      "letters, digits and dashes",
		last("Your role", "Their role"):                    "changed after the export",
		last(`"arm":"sequential"`, `"arm":"hierarchical"`): "does not have the persona, pipeline or repeat",
		last(`"personas":60`, `"personas":61`):             "lacks 1 of experiment",
		last(`"text":"I am 40,`, `"text":"I am 41,`):       "differs from the run of that id",
		last("Always called last", "Called for no reason"): "differs from the run of that id",
	} {
		mustContain(t, other.exits(2, "import", other.file("bad.json", text)).stderr, message, "No run was added")
		if other.exits(0, "export").stdout != before {
			t.Fatalf("the file whose fault is %q left something behind", message)
		}
	}
	mustContain(t, other.exits(2, "import", other.home).stderr, "cannot be read")
	mustContain(t, other.exits(0, "import", other.file("good.json", good)).stdout, "Imported 120 runs", "1 already here")
}

const hostile = `=HYPERLINK("http://x.example") <script>alert(1)</script> {{7*7}} ` + nurse

func records(t *testing.T, rows [][]string, err error) (named []map[string]string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, cell := range row {
			record[rows[0][i]] = cell
		}
		named = append(named, record)
	}
	return named
}

func (u *user) table(name string) []map[string]string {
	u.Helper()
	rows, err := csv.NewReader(strings.NewReader(u.exits(0, "export", "--format", "csv", "--table",
		name).stdout)).ReadAll()
	return records(u.T, rows, err)
}

func TestTablesLeaveUnknownEmptyAndFormulasText(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		response := planning(request)
		response.NoUsage = asks(request, "persona profiler")
		return response
	})
	u.run(0, "--text", hostile, "--model", paid)
	u.run(0, "--text", saver)
	book, err := excelize.OpenReader(strings.NewReader(u.exits(0, "export", "--format", "xlsx").stdout))
	if err != nil {
		t.Fatal(err)
	}
	cells, err := book.GetRows("runs")
	for text, rows := range map[string][]map[string]string{
		"'" + hostile: u.table("runs"), hostile: records(t, cells, err),
	} {
		if r := rows[0]; r["persona_text"] != text || r["total_tokens"] != "" || r["cost_usd"] != "" ||
			r["known_age"] != "" || r["calls"] != "4" || r["route"] != "full" {
			t.Errorf("the model's run reads %v", r)
		}
		if r := rows[1]; r["total_tokens"] != "0" || r["skipped_steps"] != "heuristic_strategist" ||
			r["imported"] != "FALSE" {
			t.Errorf("the computed run reads %v", r)
		}
	}
	cell, _ := excelize.CoordinatesToCellName(len(cells[0]), 2)
	if formula, err := book.GetCellFormula("runs", cell); formula != "" || err != nil {
		t.Errorf("the persona is the formula %q", formula)
	}
	steps, calls := u.table("steps"), u.table("calls")
	if len(steps) != 8 || len(calls) != 4 || steps[0]["total_tokens"] != "" ||
		steps[1]["total_tokens"] != calls[1]["total_tokens"] || steps[5]["called"] != "FALSE" {
		t.Errorf("the steps are %v, and the calls %v", steps, calls)
	}
}

func TestReportHoldsTheComparisonAndNothingThatActs(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, planning)
	c := u.compare(0, "sequential", "hierarchical", "always-skip", "--personas", u.households(6, 3), "--model", paid,
		"--name", `<img src=x> & 50%_\input{x}`)
	u.run(0, "--text", hostile)
	page := u.exits(0, "export", "--format", "html").stdout
	tokens := c.Difference("hierarchical", "total_tokens", "routed_differently")
	mean := number.In("tokens")(*tokens.Mean)
	mustContain(t, page, "skipped a step for 3 of 6 personas", ">"+mean+"</td>", ">"+mean+"</text>",
		fmt.Sprint("seed ", c.Experiment.Seed), "&lt;script&gt;", "made 1 run,")
	for _, acting := range []string{"<script", "<img", "<link", `href="http`, "NaN", "Inf ", "ZgotmplZ"} {
		if strings.Contains(page, acting) {
			t.Errorf("the report holds %s", acting)
		}
	}
	mustContain(t, u.exits(0, "export", c.ID, "--format", "tex").stdout, `50\%\_\textbackslash{}input\{x\}`,
		`hierarchical & skipped & 3 &`)

	served := u.serve()
	charts := parse[[]struct{ Name string }](t, served.send(200, "GET /api/experiments/"+c.ID+"/charts", ""))
	mustContain(t, fmt.Sprint(charts), "differences", "spread-2", "rules", "cost-quality",
		"thresholds-1", "agents", "models")
	for _, chart := range charts {
		picture := served.send(200, "GET /api/experiments/"+c.ID+"/charts/"+chart.Name, "")
		if picture != u.exits(0, "export", c.ID, "--chart", chart.Name).stdout ||
			!strings.HasPrefix(chart.Name, "spread") && !strings.Contains(page, picture) {
			t.Errorf("%s is not the same picture everywhere", chart.Name)
		}
		if err := xml.Unmarshal([]byte(picture), &struct{}{}); err != nil {
			t.Errorf("%s: %v", chart.Name, err)
		}
	}
	mustContain(t, served.send(404, "GET /api/export?chart=absent&ids="+c.ID, ""), "choose from differences")
}

func TestGeneratedFileBecomesASetAndComesBackTheSame(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.exits(0, "personas", "generate", "--count", "20", "--seed", "7", "--out", "pilot.xlsx")
	mustContain(t, u.exits(0, "personas", "import", "pilot.xlsx").stdout, `Added 20 of the file's 20 to the set "pilot"`)
	mustContain(t, u.exits(0, "personas", "import", "pilot.xlsx").stdout, "Added 0")
	mustContain(t, u.exits(0, "personas", "list").stdout, "starter", "Imported from pilot.xlsx")
	if u.exits(0, "personas", "export", "PILOT").stdout != u.exits(0, "personas", "generate", "--count", "20",
		"--seed", "7").stdout {
		t.Error("the set differs from the generator's personas")
	}
	u.exits(2, "personas", "generate", "--fire", "0.9", "--out", "never.csv")
	u.exits(2, "personas", "export", "absent")
}
