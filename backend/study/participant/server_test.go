package participant_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/study"
	"turnout/backend/study/participant"
)

func (b *browser) mustNotHaveBeenSentSecretsOf(s *study.Study) {
	b.Helper()
	for _, secret := range []string{
		"conservative", "adventurous", "gemini", "flash", "zephyr", "coach", "own-", "audit",
		"pipeline", s.ID, s.Experiment,
	} {
		if strings.Contains(strings.ToLower(b.received.String()), secret) {
			b.Errorf("a participant was sent %q", secret)
		}
	}
}

func TestNothingSentTellsThePipelineOrTheModel(t *testing.T) {
	m, s := newStudy(t, `{}`)
	check(m.store.DeleteExperiment(t.Context(), s.Experiment))
	b := m.visit("alice").finish().mustSee("Thank you")
	b.mustNotHaveBeenSentSecretsOf(s)
	if sent := b.received.String(); !strings.Contains(sent, "Invest now.") || s.Inventory.Withheld != 32 {
		t.Errorf("%d sentences were withheld from %s", s.Inventory.Withheld, sent)
	}
}

func TestEachEndingHasItsCodeAndNoneIsSentEarlier(t *testing.T) {
	m, s := newStudy(t, `{}`)
	codes := s.Design.Prolific
	code := m.visit("no").do("POST /session/refuse", nil).do("POST /session/refuse", nil).page.Code
	if code != codes.NoConsent {
		t.Errorf("a refusal gets %q", code)
	}
	for failures, want := range []string{codes.Done, codes.Done, codes.FailedChecks} {
		b, left := m.visit(fmt.Sprint("fails", failures)).consent(), failures
		for b.page.Kind != "end" {
			if sent := b.received.String(); strings.Contains(sent, codes.Done) || strings.Contains(sent, codes.FailedChecks) {
				t.Fatal("a code was sent before the end")
			}
			reply := b.answerBody()
			check := slices.IndexFunc(b.page.Fields, func(f study.Field) bool { return len(f.Options) == 4 })
			if check >= 0 && left > 0 {
				reply["values"].([]string)[check] = "4"
				left--
			}
			b.do("POST /session/answer", reply)
		}
		if b.page.Code != want {
			t.Errorf("%d failures get %q, not %q", failures, b.page.Code, want)
		}
	}
	if p := m.progress(s.ID); p.Refused != 1 || p.Done != 2 || p.FailedChecks != 1 || p.Analysed != 1 {
		t.Errorf("%+v", p)
	}
}

func TestNothingIsStoredBeforeConsent(t *testing.T) {
	m, s := newStudy(t, `{}`)
	m.visit("onlylooking").do("POST /session/answer", map[string]any{"values": []string{}}).mustSee("Before you begin")
	m.visit("refusing").do("POST /session/refuse", nil)
	if m.folderContains("onlylooking") || m.folderContains("refusing") ||
		must(m.store.Study(t.Context(), s.ID)).FrozenAt != nil {
		t.Error("someone who never consented left a trace")
	}
	m.visit("agreeing").finish()
	if !m.folderContains("agreeing") || m.folderContains("127.0.0.1") {
		t.Error("the folder lacks a Prolific id, or holds an IP address")
	}
}

func TestAStudyWorksBehindAnHTTPSProxyAndKeepsNoAddressFromIt(t *testing.T) {
	m, _ := newStudy(t, `{}`)
	const forwarded, inside = "203.0.113.77", "/study" // an address for documentation, which is only put in a header
	listener := must(url.Parse(m.url))
	proxy := httptest.NewTLSServer(http.StripPrefix(inside,
		&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(listener)
			r.Out.Host = "study.example.org"
			r.Out.Header.Set("X-Forwarded-For", forwarded)
		}}))
	defer proxy.Close()
	m.url, m.client = proxy.URL+inside, proxy.Client()
	m.visit("alice").finish().mustSee("Thank you")
	if m.folderContains(forwarded) {
		t.Error("her address is stored")
	}
}

func TestAProlificIDAloneOpensNothing(t *testing.T) {
	m, _ := newStudy(t, `{}`)
	alice := m.visit("alice").consent().answer().answer()
	for _, query := range []string{"?PROLIFIC_PID=alice", "?PROLIFIC_PID=ALICE&SESSION_ID=guess"} {
		other := m.visit("")
		other.query = query
		other.do("GET /session", nil).consent().mustSee("You have already begun this study")
		other.do("POST /session/withdraw", nil)
	}
	alice.do("GET /session", nil).mustSee("Household 1 of 6")
	m.visit("alice").consent().mustSee("Household 1 of 6") // her whole link, on another device
	m.visit("%7B%7B%25PROLIFIC_PID%25%7D%7D").mustSee("This link is not complete").
		consent().mustSee("This link is not complete")
}

func TestARestartContinuesAndADoubleClickCountsOnce(t *testing.T) {
	m, s := newStudy(t, `{}`)
	b := m.visit("alice")
	terms := map[string]any{"terms": b.page.Terms}
	reply := b.consent().do("POST /session/consent", terms).answer().answer().answerBody()
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { (&browser{installation: m, secret: b.secret}).do("POST /session/answer", reply) })
	}
	clicks.Wait()
	before := b.do("GET /session", nil).mustSee("Household 2 of 6").page
	m.stop()
	m.start()
	m.serve(s.ID)
	if after := b.do("GET /session", nil).page; fmt.Sprint(after) != fmt.Sprint(before) {
		t.Errorf("after a restart she sees %v", after)
	}
	b.answerUntil()
	if all := must(m.studies.ParticipantSummaries(t.Context(), s.ID)); len(all) != 1 || all[0].Items != 6 {
		t.Errorf("%+v", all)
	}
}

func TestAStudyWithoutReplacementsStopsAtItsQuota(t *testing.T) {
	m, _ := newStudy(t, `{"quota": 2, "prolific": {"replacements": false}}`)
	m.visit("a").finish()
	slow := m.visit("b").consent().answer().answer()
	m.visit("c").mustSee("This study is full")
	m.studies.Now = func() time.Time { return time.Now().Add(time.Hour) }
	if next := m.visit("c").consent().answer().answer(); fmt.Sprint(next.page) != fmt.Sprint(slow.page) {
		t.Error("a dropout's items did not go to the next")
	}
	slow.answerUntil().mustSee("Thank you")
}

func TestAChangeAfterTheFirstParticipantIsANewVersion(t *testing.T) {
	m, s := newStudy(t, `{}`)
	reader := m.visit("alice")
	s = must(m.studies.Revise(t.Context(), s.ID, must(s.Design.With([]byte(`{"consent": "Other terms."}`)))))
	reader.consent().mustSee("Before you begin").consent().mustSee("What you will do")

	next := must(m.studies.Revise(t.Context(), s.ID, must(s.Design.With([]byte(`{"primary": "trust"}`)))))
	if next.ID == s.ID || next.Version != 2 ||
		!strings.Contains(m.export(s.ID, "preregistration"), "## Primary outcome\n\n“Which plan") {
		t.Errorf("the frozen study changed: %+v", next)
	}
	m.serve(next.ID)
	m.visit("alice").mustSee("What you will do")
}

func TestBadRequestsAreRefused(t *testing.T) {
	m, _ := newStudy(t, `{}`)
	b := m.visit("alice").consent().answer().answer()
	wrong := b.answerBody()
	wrong["values"].([]string)[0] = "8"
	for _, c := range []struct {
		request string
		body    any
		status  int
	}{
		{"POST /session/answer", wrong, 400},
		{"POST /session/answer", map[string]any{"number": 2, "values": make([]string, len(b.page.Fields))}, 400},
		{"POST /session/answer", "text", 400},
		{"POST /session/answer", strings.Repeat("x", 300<<10), 413},
		{"GET /assets/", nil, 404},
		{"POST /lab/leave", nil, 404},
		{"GET /assets/page.js", nil, 200},
	} {
		if status, reply := b.try(c.request, c.body); status != c.status {
			t.Errorf("%s: %d %s", c.request, status, reply)
		}
	}
	status := 0
	for tries := 0; status != http.StatusTooManyRequests && tries < 5000; tries++ {
		status, _ = b.try("GET /session", nil)
	}
	if status != http.StatusTooManyRequests {
		t.Error("one session was never slowed")
	}
	m.visit("neighbour").finish().mustSee("Thank you") // from the same address
}

// takePartAtOnce takes participants through a study all at once, and returns how long each answer took.
func takePartAtOnce(m *installation, size int, think func(participant int) time.Duration) []time.Duration {
	var everyone sync.WaitGroup
	took := make([][]time.Duration, size)
	for i := range size {
		everyone.Go(func() {
			for b := m.visit(fmt.Sprint("rater", i)).consent(); b.page.Kind != "end"; {
				time.Sleep(think(i))
				sent := time.Now()
				b.answer()
				took[i] = append(took[i], time.Since(sent))
			}
		})
	}
	everyone.Wait()
	return slices.Sorted(slices.Values(slices.Concat(took...)))
}

func TestFiveHundredAtOnceLoseNothingAndStayBalanced(t *testing.T) {
	people := 500
	if testing.Short() {
		people = 60
	}
	m, s := newStudy(t, fmt.Sprintf(`{"quota": %d}`, people))
	takePartAtOnce(m, people, func(int) time.Duration { return 0 })
	m.visit("late").consent().mustSee("This study is full")

	rows := must(csv.NewReader(strings.NewReader(m.export(s.ID, "csv"))).ReadAll())
	question, first, sides := slices.Index(rows[0], "question"), slices.Index(rows[0], "pipeline_a"), map[string]int{}
	for _, row := range rows {
		if row[question] == "preference" {
			sides[row[first]]++
		}
	}
	want, half := 1+people*(2+2+6*6), people*6/2 // a row for each background question, check and question on an item
	if len(rows) != want || sides["conservative-way"] != half || sides["adventurous-way"] != half {
		t.Errorf("%d rows, not %d; shown first: %v", len(rows), want, sides)
	}
}

func BenchmarkFiveHundredParticipants(b *testing.B) {
	for name, think := range map[string]func(int) time.Duration{
		"no pause":        func(int) time.Duration { return 0 },
		"a second a page": func(i int) time.Duration { return time.Duration(500+2*i) * time.Millisecond },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m, _ := newStudy(b, `{"quota": 500}`)
				took := takePartAtOnce(m, 500, think)
				b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
			}
		})
	}
}

func TestALabSessionHidesTheResearcherUntilThePIN(t *testing.T) {
	m, s := newStudy(t, `{"prolific": {"required": true}}`)
	open := func() *participant.Lab {
		lab := participant.NewLab(m.studies, m.store, pages)
		m.handler.Store(new(lab.Gate(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTeapot)
		}))))
		return lab
	}
	check(open().Start(t.Context(), s.ID, "2468"))
	b := m.visit("").consent().answer().answer().do("POST /lab/next", nil)
	m.stop()
	m.start()
	open()
	m.visit("").mustSee("Household 1 of 6").answerUntil().do("POST /lab/next", nil)
	m.visit("").mustSee("Before you begin").finish()

	status := func(request, pin string) int {
		status, _ := b.try(request, map[string]string{"pin": pin})
		return status
	}
	for range 5 {
		status("POST /lab/leave", "1111")
	}
	if status("POST /lab/leave", "2468") != 400 || status("GET /api/runs", "") != 404 {
		t.Error("the session ended after five wrong PINs")
	}
	open()
	if status("POST /lab/leave", "2468") != 200 || status("GET /api/runs", "") != http.StatusTeapot ||
		m.progress(s.ID).Done != 2 {
		t.Error("the PIN did not end a session of two participants")
	}
}
