package participant_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/finance/domain"
	"turnout/backend/library"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/backend/study"
	"turnout/backend/study/participant"
	"turnout/prompts"
)

const paidModel = "gemini/gemini-3.5-flash-lite"

var pages = fstest.MapFS{"index.html": {Data: []byte("participants")}, "assets/page.js": {Data: []byte("script")}}

// installation is a data folder with Turnout's parts running on it, behind an HTTP server.
type installation struct {
	testing.TB
	home    string
	store   *store.Store
	runs    *run.Runner
	studies *study.Runner
	handler atomic.Pointer[http.Handler]
	url     string
	client  *http.Client
}

func newInstallation(t testing.TB) *installation {
	m := &installation{TB: t, home: t.TempDir()}
	m.start()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*m.handler.Load()).ServeHTTP(w, r)
	}))
	m.url, m.client = server.URL, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 500}}
	t.Cleanup(func() {
		server.Close()
		m.stop()
	})
	return m
}

func (m *installation) start() {
	m.store = must(store.Open(m.Context(), m.home, domain.Finance{}))
	connections := connection.NewRegistry(m.store)
	m.runs = run.NewRunner(m.store, connections, "test")
	m.studies = study.NewRunner(m.store, m.runs, connections)
}

func (m *installation) stop() {
	m.runs.Jobs.Interrupt()
	check(m.store.Close())
}

func (m *installation) serve(id string) {
	m.handler.Store(new(participant.Handler(m.studies, id, pages)))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// adviseByPipeline is a fake model. Its plans differ by pipeline, quote the request, and name the model and a
// pipeline, which blinding must remove.
func adviseByPipeline(request modeltest.Request) modeltest.Response {
	manner := map[bool]string{true: "Invest", false: "Save"}[strings.Contains(request.System, "bold")]
	return modeltest.Response{
		Text: fmt.Sprintf("%s now. Thank %s. Thank adventurous-way. You said: %q", manner, request.Model, request.User),
	}
}

// create runs two pipelines that write free text, and serves a study of them with the given changes to its design.
func (m *installation) create(kind study.Kind, model, changes string) *study.Study {
	spec := experiment.Spec{Repeats: 1, Concurrency: 4, Personas: func(yield func(persona.Persona, error) bool) {
		for i := range 8 {
			yield(persona.New(fmt.Sprintf("I am %d and I rent.", 30+i)))
		}
	}}
	for _, arm := range [][2]string{{"conservative-way", "Be careful."}, {"adventurous-way", "Be bold."}} {
		text := fmt.Sprintf("name: %s\nstack: finance\nresult: coach\nagents:\n  coach: {instructions: %s, reads: "+
			"[persona], max_tokens: 1000}\nsteps:\n  - agent: coach\n", arm[0], arm[1])
		source := must(library.New(prompts.Files, m.store, run.CurrentToolbox(domain.Finance{})).Source(m.Context(),
			"test.yaml", text))
		spec.Arms = append(spec.Arms, must(m.runs.Pin(m.Context(), source, model)))
	}
	job := must(experiment.NewRunner(m.store, m.runs).Start(m.Context(), spec, nil))
	check(job.Wait())
	s := must(m.studies.Create(m.Context(), study.Spec{Experiment: job.ID, Kind: kind}))
	s.Design.Exclusions.MedianSeconds = 0 // these participants answer at once
	s = must(m.studies.Revise(m.Context(), s.ID, must(s.Design.With([]byte(changes)))))
	m.serve(s.ID)
	return s
}

func newStudy(t testing.TB, changes string) (*installation, *study.Study) {
	modeltest.New(t, adviseByPipeline).Setenv(t)
	m := newInstallation(t)
	return m, m.create(study.ExperimentPersonas, paidModel, changes)
}

func (m *installation) export(id, format string) string {
	var file bytes.Buffer
	check(must(m.studies.Export(m.Context(), id, format)).Write(&file))
	return file.String()
}

func (m *installation) progress(id string) study.Progress {
	return must(m.studies.Results(m.Context(), id)).Progress
}

// folderContains reports whether any file in the data folder contains the text.
func (m *installation) folderContains(text string) (found bool) {
	check(filepath.WalkDir(m.home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found = found || bytes.Contains(must(os.ReadFile(path)), []byte(text))
		}
		return err
	}))
	return found
}

// browser is one participant's browser. It keeps every byte that it receives.
type browser struct {
	*installation
	secret, query string
	page          study.Page
	received      bytes.Buffer
	words         string // what she writes wherever she may
}

func (m *installation) visit(prolificID string) *browser {
	b := &browser{installation: m, secret: rand.Text(), words: "I am 40 and earn 50k."}
	if prolificID != "" {
		b.query = "?PROLIFIC_PID=" + prolificID + "&STUDY_ID=s1&SESSION_ID=of" + prolificID
	}
	return b.do("GET /session", nil)
}

func (b *browser) try(request string, body any) (status int, reply []byte) {
	method, path, _ := strings.Cut(request, " ")
	sent := must(http.NewRequest(method, b.url+path+b.query, bytes.NewReader(must(json.Marshal(body)))))
	sent.Header.Set("X-Session", b.secret)
	response, err := b.client.Do(sent)
	check(err)
	defer response.Body.Close()
	reply = must(io.ReadAll(response.Body))
	check(response.Header.Write(&b.received))
	b.received.Write(reply)
	return response.StatusCode, reply
}

func (b *browser) do(request string, body any) *browser {
	status, reply := b.try(request, body)
	b.page = (study.Page{})
	if status != http.StatusOK || json.Unmarshal(reply, &b.page) != nil {
		panic(fmt.Sprintf("%s: %d %s", request, status, reply))
	}
	return b
}

func (b *browser) consent() *browser {
	return b.do("POST /session/consent", map[string]any{"terms": b.page.Terms})
}

// answerBody returns an answer that picks the second option of each field, which passes the default checks.
func (b *browser) answerBody() map[string]any {
	values := make([]string, len(b.page.Fields))
	for i, f := range b.page.Fields {
		values[i] = map[bool]string{true: b.words, false: "2"}[f.Options == nil]
	}
	return map[string]any{"number": b.page.Number, "values": values}
}

func (b *browser) answer() *browser { return b.do("POST /session/answer", b.answerBody()) }

// answerUntil answers pages, and waits for plans, until it comes to the end or to a page of one of the kinds.
func (b *browser) answerUntil(kinds ...string) *browser {
	for b.page.Kind != "end" && !slices.Contains(kinds, b.page.Kind) {
		if b.page.Kind == "waiting" {
			b.waitForPlans()
		} else {
			b.answer()
		}
	}
	return b
}

func (b *browser) waitForPlans() *browser {
	for pause := time.Millisecond; b.do("GET /session", nil).page.Kind == "waiting"; pause = min(2*pause, time.Second) {
		time.Sleep(pause)
	}
	return b
}

func (b *browser) finish() *browser { return b.consent().answerUntil() }

func (b *browser) mustSee(heading string) *browser {
	b.Helper()
	if b.page.Heading != heading {
		b.Fatalf("the page is %q, not %q: %s", b.page.Heading, heading, b.page.Text)
	}
	return b
}
