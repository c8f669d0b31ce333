package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"turnout/backend/api"
	"turnout/backend/comparison"
	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/library"
	"turnout/backend/measure"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/report"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/backend/study"
	"turnout/backend/study/participant"
)

// wordCounts is a second domain, which shares no code with finance. Its pipelines count the words of a text.
type wordCounts struct{}

type wordCount struct {
	Words int `json:"words"`
}

type countAudit struct {
	Score float64 `json:"score"`
	OffBy int     `json:"off_by"`
}

func (wordCounts) DataYear(string) int { return 0 }

func (wordCounts) Schemas() map[string]pipeline.Schema { return nil }

func (wordCounts) Toolbox(map[string]string, run.Setting) (pipeline.Toolbox, error) {
	schema := json.RawMessage(`{"type": "object", "required": ["words"], "properties": {"words": {"type": "integer"}}}`)
	counter := func(name string, split func(string) []string) expr.Tool {
		return expr.Tool{
			Name: name, Parameters: []expr.Parameter{{Name: "text", Schema: json.RawMessage(`{"type": "string"}`)}},
			Result: schema,
			Call:   func(arguments []any) (any, error) { return wordCount{len(split(arguments[0].(string)))}, nil },
		}
	}
	atEachSpace := func(text string) []string { return strings.Split(text, " ") }
	return pipeline.Toolbox{
		Domain:  "counting",
		Tools:   expr.Tools{counter("count_words", strings.Fields), counter("count_spaces", atEachSpace)},
		Schemas: map[string]pipeline.Schema{"count": {JSON: schema}},
	}, nil
}

func (wordCounts) Labels() persona.FixedLabels {
	parse := func(written string) (any, error) { return strconv.ParseFloat(written, 64) }
	return persona.FixedLabels{{Name: "words", Kind: persona.Number, Parse: parse}}
}

// StarterPersonas gives four texts of two words. Counting spaces is wrong by 1 and by 3 for the last two.
func (wordCounts) StarterPersonas() (personas []persona.Persona, note string) {
	for i, text := range []string{"red fox", "blue jay", "grey  owl", "tan    elk"} {
		personas = append(personas,
			persona.Persona{ID: fmt.Sprint("t", i), Text: text, Labels: persona.Labels{"words": 2.0}})
	}
	return personas, "Four animals."
}

func (wordCounts) Document(r *run.Run, _ run.Setting) (*report.Document, error) {
	document := &report.Document{}
	document.AddList("Words counted", strconv.Itoa(decode[wordCount](r.Result).Words))
	return document, nil
}

func (wordCounts) Audit(r *run.Run, _ run.Setting) (*run.Audit, error) {
	if r.ResultSchema != "count" {
		return nil, nil
	}
	offBy := decode[wordCount](r.Result).Words - int(r.Persona.Labels["words"].(float64))
	return run.NewAudit(countAudit{Score: float64(10 - offBy), OffBy: offBy})
}

func (wordCounts) AuditFormat() run.AuditFormat {
	return run.AuditFormat{
		Version: 1, Label: "Accuracy", Schemas: []string{"count"},
		Type: reflect.TypeFor[countAudit](), RunColumns: []string{"off_by"},
		FullMethod:  func(int) string { return "Code compared each count with its label." },
		ShortMethod: func(string) string { return "Each count was held against its label." },
		Summarize: func(a *run.Audit) run.AuditSummary {
			return run.AuditSummary{Caveat: "by its label", RunCells: []any{decode[countAudit](a.JSON).OffBy}}
		},
	}
}

func (wordCounts) Measures() []run.AuditMeasure {
	return []run.AuditMeasure{
		{
			Name: measure.AuditScore, Label: "Accuracy", Kind: measure.Quality, Unit: "points", High: 10,
			After: measure.Steps,
		},
		{Name: "off_by", Label: "Words too many", Kind: measure.Process, Unit: "count", After: measure.AuditScore},
	}
}

func (wordCounts) ReadAudit(r *run.Run) run.AuditReading {
	offBy := float64(decode[countAudit](r.Audit.JSON).OffBy)
	return run.AuditReading{Author: -1, Values: map[string]*float64{measure.AuditScore: r.Audit.Score, "off_by": &offBy}}
}

func decode[T any](text []byte) (value T) {
	if err := json.Unmarshal(text, &value); err != nil {
		panic(err)
	}
	return value
}

// countingApp is the whole backend, wired to wordCounts.
type countingApp struct {
	*testing.T
	parts   api.Parts
	handler http.Handler
}

func newCountingApp(t *testing.T) countingApp {
	database, err := store.Open(t.Context(), t.TempDir(), wordCounts{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { database.Close() })
	counting := func(name, tool string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil,
			"name: %s\nresult: counter\nsteps: [{agent: counter, output: count, computed: %s(persona)}]", name, tool)}
	}
	shipped := fstest.MapFS{
		"pipelines/careful.yaml": counting("careful", "count_words"),
		"pipelines/hasty.yaml":   counting("hasty", "count_spaces"),
	}
	connections := connection.NewRegistry(database)
	runs := run.NewRunner(database, connections, "test")
	studies := study.NewRunner(database, runs, connections)
	parts := api.Parts{
		Version: "test", Domain: wordCounts{}, Store: database, Connections: connections, Runs: runs, Studies: studies,
		Library:     library.New(shipped, database, run.CurrentToolbox(wordCounts{})),
		Experiments: experiment.NewRunner(database, runs), Lab: participant.NewLab(studies, database, fstest.MapFS{}),
	}
	return countingApp{t, parts, api.Handler(parts, api.Shell{Pages: fstest.MapFS{}})}
}

func (a countingApp) send(status int, request, body string) []byte {
	a.Helper()
	method, path, _ := strings.Cut(request, " ")
	response := httptest.NewRecorder()
	a.handler.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	if response.Code != status {
		a.Fatalf("%s gave %d: %s", request, response.Code, response.Body)
	}
	return response.Body.Bytes()
}

// compare runs both pipelines on the starter set, and returns the experiment's id once it has ended.
func (a countingApp) compare() string {
	started := a.send(http.StatusOK, "POST /api/experiments",
		`{"pipelines": ["careful", "hasty"], "set": "starter", "model": "builtin"}`)
	id := decode[experiment.Experiment](started).ID
	if job, err := a.parts.Runs.Jobs.Find(id); err == nil { // otherwise it has ended already
		if err := job.Wait(); err != nil {
			a.Fatal(err)
		}
	}
	return id
}

func TestASecondDomainIsRunComparedAndReportedInItsOwnTerms(t *testing.T) {
	app := newCountingApp(t)
	id := app.compare()

	compared := decode[comparison.Comparison](app.send(http.StatusOK, "GET /api/experiments/"+id+"/comparison", ""))
	means := map[string]float64{}
	for _, d := range compared.Differences {
		if d.Among == comparison.All && d.Mean != nil {
			means[d.Measure] = *d.Mean
		}
	}
	if means[measure.AuditScore] != -1 || means["off_by"] != 1 {
		t.Errorf("the mean differences are %v", means)
	}

	last := decode[[]run.Summary](app.send(http.StatusOK, "GET /api/runs?pipeline=hasty&search=elk", ""))[0].ID
	for path, wanted := range map[string][]string{
		"/api/runs/" + last:      {`"audit":{"score":7,"off_by":3}`, `"audit_score":7`},
		"/api/export?format=csv": {"audit_score,off_by,error", "known_words"},
		"/api/export?format=html&ids=" + last: {
			"Words counted", "by its label", "Each count was held against its label.",
		},
		"/api/export?format=html&ids=" + id:      {"Accuracy", "Code compared each count with its label."},
		"/api/experiments/" + id + "/comparison": {"Accuracy", "Words too many"},
		"/openapi.json":                          {`"off_by"`},
	} {
		got := string(app.send(http.StatusOK, "GET "+path, ""))
		for _, text := range wanted {
			if !strings.Contains(got, text) {
				t.Errorf("%s lacks %q", path, text)
			}
		}
		if word := financeWords.FindString(got); word != "" && path != "/openapi.json" {
			t.Errorf("%s speaks of finance: %q", path, word)
		}
	}
	app.send(http.StatusNotFound, "GET /api/runs/"+last+"/plan", "")
}

var financeWords = regexp.MustCompile(
	`(?i).{0,60}\b(financ\w*|households?|plans?|planner|profiles?|tax|debts?)\b.{0,60}`)

func TestAnImportedAuditMustHaveTheDomainsShape(t *testing.T) {
	from, to := newCountingApp(t), newCountingApp(t)
	from.compare()
	file := string(from.send(http.StatusOK, "GET /api/export", ""))

	refusal := to.send(http.StatusBadRequest, "POST /api/import", strings.Replace(file, `"off_by":3`, `"off_by":"3"`, 1))
	if !strings.Contains(string(refusal), "has an audit that is not written as Turnout writes it") {
		t.Errorf("the import said %s", refusal)
	}
	to.send(http.StatusOK, "POST /api/import", file)
	again := string(to.send(http.StatusOK, "GET /api/export", ""))
	if !strings.Contains(again, `"audit":{"score":7,"off_by":3}`) {
		t.Error("the audit was not kept")
	}
}
