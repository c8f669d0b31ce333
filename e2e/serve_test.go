package e2e

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/experiment"
	"turnout/backend/finance/toolbox"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// client talks to a user's `turnout serve`.
type client struct {
	*testing.T
	origin, token string
	pid           int // the server's process
}

func (u *user) serve() client {
	u.Helper()
	command := u.command("serve")
	line := u.firstLine(command)
	address, err := url.Parse(line)
	if err != nil || address.Host == "" {
		u.Fatalf("the first line is %q", line)
	}
	return client{T: u.T, origin: "http://" + address.Host, token: address.Query().Get("token"), pid: command.Process.Pid}
}

// send makes a request such as "GET /api/runs", and fails the test unless it gets the given status.
// Headers are names and values in turn.
func (c client) send(status int, request, body string, headers ...string) string {
	c.Helper()
	actual, reply := c.try(request, body, headers...)
	if actual != status {
		c.Fatalf("%s: status %d, not %d: %.1000s", request, actual, status, reply)
	}
	return reply
}

// try makes a request, and returns the reply's status and body.
func (c client) try(request, body string, headers ...string) (int, string) {
	c.Helper()
	method, path, _ := strings.Cut(request, " ")
	sent, err := http.NewRequestWithContext(c.Context(), method, c.origin+path, strings.NewReader(body))
	if err != nil {
		c.Fatal(err)
	}
	sent.Header.Set("Authorization", "Bearer "+c.token)
	for i := 0; i < len(headers); i += 2 {
		sent.Header.Set(headers[i], headers[i+1])
	}
	sent.Host = sent.Header.Get("Host")
	response, err := http.DefaultClient.Do(sent)
	if err != nil {
		c.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// finish starts a run with a request, and returns it once it has stopped.
func (c client) finish(request, body string) printedRun {
	c.Helper()
	r := parse[printedRun](c.T, c.send(200, request, body))
	eventually(c.T, "the run ends", func() bool {
		r = parse[printedRun](c.T, c.send(200, "GET /api/runs/"+r.ID, ""))
		return r.Status != run.Running
	})
	return r
}

func TestAPIAnswersOnlyTheResearcher(t *testing.T) {
	t.Parallel()
	c := newUser(t).serve()
	c.send(401, "GET /api/runs", "", "Authorization", "")
	c.send(401, "GET /api/runs?token=wrong", "", "Authorization", "Bearer wrong")
	c.send(403, "GET /api/runs", "", "Host", "rebound.example")
	c.send(403, "POST /api/runs", `{"text":"x"}`, "Origin", "http://other.example")
	c.send(403, "GET /api/runs", "", "Sec-Fetch-Site", "same-site")
	c.send(200, "GET /api/runs?token="+c.token, "", "Authorization", "", "Origin", c.origin)
}

func TestAPIRows(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	first, second := u.run(0, "--text", nurse).ID, u.run(0, "--text", saver).ID
	c := u.serve()
	for _, row := range []struct {
		request, body   string
		status          int
		present, absent string
	}{
		{"GET /openapi.json", "", 200, "/api/experiments", "$schema"},
		{"GET /api/pipelines", "", 200, "model-routed", `"error":`},
		{"GET /api/runs?search=Nurs+credit", "", 200, first, second},
		{"GET /api/runs?search=" + second, "", 200, second, first},
		{"GET /api/runs?search=" + url.QueryEscape(`$4,200 "*'`), "", 200, first, second},
		{"GET /api/runs?search=%22", "", 200, "[]", first},
		{"GET /api/runs?route=skipped", "", 200, second, first},
		{"GET /api/runs?route=full&status=succeeded&pipeline=hierarchical", "", 200, first, second},
		{"GET /api/runs?limit=1", "", 200, second, first},
		{"GET /api/runs?before=" + second, "", 200, first, second},
		{"GET /api/export?ids=" + first, "", 200, "turnout.export/1", second},
		{"GET /api/export?route=skipped&format=jsonl", "", 200, second, first},
		{"GET /api/runs/absent", "", 404, "absent", first},
		{"POST /api/runs", `{"text":""}`, 400, "empty", first},
		{"POST /api/runs/" + first + "/resume", "", 409, "nothing to resume", second},
		{
			"POST /api/connections",
			`{"name":"lab","kind":"openai","base_url":"http://127.0.0.1:9/v1","key":"secret-1234567"}`, 200,
			"lab", "secret-1234567",
		},
		{"POST /api/connections", `{"name":"lab","colour":1,"key":"secret-1234567"}`, 422, "colour", "secret-1234567"},
		{"GET /api/connections", "", 200, "lab", "secret-1234567"},
	} {
		got := c.send(row.status, row.request, row.body)
		if !strings.Contains(got, row.present) || strings.Contains(got, row.absent) {
			t.Errorf("%s should have %q and not %q: %.600s", row.request, row.present, row.absent, got)
		}
	}
}

func TestSequentialBesideARunCallsOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, profiling)
	c := u.serve()
	skipping := c.finish("POST /api/runs", `{"model":"`+paid+`","text":"`+saver+`"}`)
	beside := c.finish("POST /api/runs/"+skipping.ID+"/fork", `{"pipeline":"sequential"}`)
	// The runs share the profiler's call. They share the review too, since the fake server gives the same plan twice.
	if skipping.Usage.Calls != 3 || beside.Usage.Calls != 4 || len(server.Requests()) != 5 ||
		beside.Parent != skipping.ID {
		t.Errorf("%d and %d calls from %d requests", skipping.Usage.Calls, beside.Usage.Calls, len(server.Requests()))
	}
	c.send(204, "DELETE /api/runs/"+skipping.ID, "")
	if kept := u.stored(); len(kept) != 1 || len(kept[0].calls()) != 4 {
		t.Error("deleting one run took calls from the other")
	}
}

func TestCorrectionsMakeANewRunAndAddUp(t *testing.T) {
	t.Parallel()
	c := newUser(t).serve()
	takeHome := func(id string) float64 {
		return *parse[toolbox.Page](t, c.send(200, "GET /api/runs/"+id+"/plan", "")).Plan.MonthlyTakeHome
	}
	first := c.finish("POST /api/runs", `{"text":"`+nurse+`"}`)
	taxed := c.finish("POST /api/runs/"+first.ID+"/fork",
		`{"edits":{"persona_profiler":{"assumptions":{"state_tax_percent":12}}}}`)
	fire := c.finish("POST /api/runs/"+taxed.ID+"/fork", `{"edits":{"persona_profiler":{"fire_goal":true}}}`)
	if takeHome(taxed.ID) >= takeHome(first.ID) || takeHome(fire.ID) != takeHome(taxed.ID) || len(fire.Skipped) != 1 {
		t.Errorf("take-home pay %v, %v, %v; skipped %v",
			takeHome(first.ID), takeHome(taxed.ID), takeHome(fire.ID), fire.Skipped)
	}
	absurd := c.send(400, "POST /api/runs/"+first.ID+"/fork",
		`{"edits":{"persona_profiler":{"assumptions":{"state_tax_percent":400}}}}`)
	mustContain(t, absurd, "state_tax_percent is 400, but can be at most 20")
	// The plan page shows the error without the step's name, so the API gives the two apart as well.
	problem := parse[huma.ErrorModel](t, absurd)
	if len(problem.Errors) != 1 || problem.Errors[0].Location != "steps.persona_profiler" ||
		problem.Detail != "persona_profiler: "+problem.Errors[0].Message {
		t.Errorf("the refusal is %s", absurd)
	}
}

func TestAnExperimentSaysWhetherSettingsCanMendItsStop(t *testing.T) {
	t.Parallel()
	const noQuota = `{"error": {"message": "See your Settings", "code": "insufficient_quota"}}`
	for name, c := range map[string]struct {
		refusal modeltest.Response
		want    bool
	}{
		"a bad key":     {modeltest.Response{Status: http.StatusUnauthorized, Text: "Incorrect API key"}, true},
		"a spent quota": {modeltest.Response{Status: http.StatusTooManyRequests, Body: noQuota}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var mended atomic.Bool
			u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
				if mended.Load() {
					return profiling(request)
				}
				return c.refusal
			})
			api := u.serve()
			latest := func() experiment.Experiment {
				return parse[[]experiment.Experiment](t, api.send(200, "GET /api/experiments", ""))[0]
			}
			u.exits(1, "run", "--model", openAI, "--personas", u.personas(2))
			if e := latest(); e.Status != run.Paused || e.FixInSettings != c.want {
				t.Errorf("it is %s, and fix_in_settings is %v: %s", e.Status, e.FixInSettings, e.Error)
			}
			mended.Store(true)
			u.exits(0, "resume")
			if e := latest(); e.Status != run.Succeeded || e.FixInSettings {
				t.Errorf("after a resume it is %s, and fix_in_settings is %v", e.Status, e.FixInSettings)
			}
		})
	}
}

func TestRunShowsItsStepsWhileItRunsAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "goal optimizer") {
			return modeltest.Response{Delay: time.Hour}
		}
		return profiling(request)
	})
	c := u.serve()
	path := "/api/runs/" +
		parse[printedRun](t, c.send(200, "POST /api/runs", `{"model":"`+paid+`","text":"`+nurse+`"}`)).ID
	eventually(t, "two steps show as done", func() bool {
		return len(parse[printedRun](t, c.send(200, "GET "+path, "")).Outputs) == 2
	})
	c.send(409, "DELETE "+path, "")
	c.send(204, "POST "+path+"/cancel", "")
	if r := parse[printedRun](t, c.send(200, "GET "+path, "")); r.Status != run.Cancelled || r.Usage.Calls != 2 {
		t.Errorf("%+v", r.Summary)
	}
}

func TestDeletedRunsLeaveNoTrace(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, profiling)
	u.run(0, "--model", paid, "--text", nurse+" I keep a quokka.")
	u.exits(0, "run", "--model", paid, "--personas",
		u.file("two.jsonl", `{"text":"`+nurse+` I keep a quokka too."}`+"\n"+`{"text":"`+saver+`"}`))
	c := u.serve()
	for _, r := range parse[[]run.Summary](t, c.send(200, "GET /api/runs?search=quokka", "")) {
		c.send(204, "DELETE /api/runs/"+r.ID, "")
	}
	if strings.Contains(u.dataBytes(), "quokka") {
		t.Error("the data folder still holds a deleted persona")
	}
	u.exits(0, "resume")
	if kept := u.stored(); len(kept) != 1 || kept[0].Persona.Text != saver {
		t.Errorf("%d runs are left", len(kept))
	}
}
