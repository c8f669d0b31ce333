package e2e

import (
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func TestAfterARestoreCallsGoWhereSettingsShows(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.serve()
	restored, replaced := modeltest.New(t, profiling), modeltest.New(t, profiling)
	const newRun = `{"model":"lab/m","text":"` + nurse + `"}`
	c.send(200, "POST /api/connections", `{"name":"lab","kind":"openai","base_url":"`+restored.URL+`/v1"}`)
	backup := strings.TrimSpace(u.exits(0, "backup").stdout)
	c.send(200, "POST /api/connections",
		`{"name":"lab","kind":"openai","base_url":"`+replaced.URL+`/v1","key":"`+modeltest.Key+`"}`)
	c.finish("POST /api/runs", newRun)
	before := len(replaced.Requests())

	u.exits(0, "restore", backup)
	mustContain(t, c.send(200, "GET /api/connections", ""), restored.URL)
	if r := c.finish("POST /api/runs", newRun); r.Status != run.Succeeded || len(replaced.Requests()) != before ||
		len(restored.Requests()) != before {
		t.Fatalf("%s, with %d calls at the restored address", r.Status, len(restored.Requests()))
	}
	if restored.Requests()[0].Key != "" {
		t.Error("the key of the replaced address went to the restored one")
	}
}

func TestDoctorCallsAModelOnlyWhenAskedAndARunUsesTheFormThatItFound(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case request.Model == "missing":
			return modeltest.Response{Status: 404}
		case request.MaxTokens > 4096:
			return modeltest.Response{Status: 400, Text: "max_tokens is too large"}
		}
		return profiling(request)
	})
	u.exits(0, "doctor")
	if len(server.Requests()) > 0 {
		t.Error("doctor made a call")
	}
	mustContain(t, u.exits(0, "doctor", "--call", paid).stdout, "Served model", "Cost          $0.0", "output capped at 4,096")
	searched := len(server.Requests())
	if calls := u.run(0, "--model", paid, "--text", nurse).calls(); len(server.Requests()) != searched+len(calls) {
		t.Errorf("%d calls took %d requests", len(calls), len(server.Requests())-searched)
	}
	mustContain(t, u.exits(1, "doctor", "--call", "openai/missing").stderr, "HTTP 404", "spelling")
	mustContain(t, u.exits(2, "doctor", "--call", "builtin").stderr, "makes no calls")
}
