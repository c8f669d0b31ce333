package e2e

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/study"
)

// newStudy makes a study of a small experiment, and returns its id.
func (u *user) newStudy() string {
	u.Helper()
	type named struct{ ID string }
	compared := parse[named](u.T,
		u.exits(0, "compare", "sequential", "hierarchical", "--personas", u.personas(6), "--json").stdout)
	return parse[named](u.T, u.exits(0, "study", "create", "--experiment", compared.ID, "--json").stdout).ID
}

// fillDatabase returns a backup that has every kind of record. One run in it was interrupted with two calls to go.
func fillDatabase(t *testing.T) []byte {
	var stalled atomic.Bool
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case strings.Contains(request.User, "gibberish"):
			return modeltest.Response{Text: "no JSON"}
		case asks(request, "checklist writer") || asks(request, "marker"):
			return advising(request)
		case stalled.Load() && asks(request, "goal optimizer"):
			return modeltest.Response{Delay: time.Hour}
		}
		return profiling(request)
	})
	c := u.serve()
	c.send(200, "POST /api/connections", `{"name":"lab","kind":"openai","base_url":"http://127.0.0.1:9/v1","local":true}`)
	c.send(204, "PUT /api/prices?model=lab/small", `{"input":1,"output":2}`)
	u.exits(0, "personas", "import", u.personas(2), "--set", "pilot")
	c.send(200, "POST /api/agents/goal_optimizer/mistakes", `{"text":"It forgot the car loan."}`)
	u.exits(0, "pipelines", "import",
		u.file("signed.yaml", "name: signed\nsteps:\n  - persona_profiler\n  - {name: sign_off, approval: Right?}\n"))

	c.finish("POST /api/runs/"+u.run(0, "--model", paid, "--budget", "5", "--text", nurse).ID+"/fork",
		`{"edits":{"persona_profiler":{"fire_goal":true}}}`)
	u.run(1, "--model", openAI, "--text", "gibberish")
	u.run(0, "--pipeline", "signed", "--text", nurse)
	u.exits(0, "answer", u.run(0, "--pipeline", "signed", "--text", saver).ID, "approve")
	u.run(0, "--pipeline", "two-layer", "--text", nurse)
	u.exits(0, "run", "--personas", u.personas(2))
	u.exits(0, "compare", "sequential", "hierarchical", "--model", paid, "--set", "pilot", "--measure",
		"actions=len(result.actions)", "--judge", "clear=Which is clearer?", "--checklist")
	elsewhere := newUser(t)
	elsewhere.run(0, "--text", saver)
	u.exits(0, "import", u.file("elsewhere.json", elsewhere.exits(0, "export").stdout))
	u.importResults(ownResults)

	c.send(204, "POST /api/studies/"+u.newStudy()+"/lab", `{"pin":"2468"}`)
	c.participate()
	c.send(200, "POST /session/withdraw", "{}")
	c.send(200, "POST /lab/next", "{}")
	c.participate()
	u.exits(0, "study", "unlock")

	stalled.Store(true)
	sent := len(server.Requests())
	crashing := u.start(u.command("run", "--model", paid, "--text", nurse))
	eventually(t, "the third call is sent", func() bool { return len(server.Requests()) == sent+3 })
	kill(crashing)

	path := filepath.Join(u.home, "fixture.db")
	u.exits(0, "backup", path)
	// Only a crash in the middle of a withdrawal leaves this row.
	query[int](t, path, `INSERT INTO erasures DEFAULT VALUES RETURNING id`)
	return u.read(path)
}

// participate answers every page of a lab session, with the second option of each question.
func (c client) participate() {
	c.Helper()
	page := parse[study.Page](c.T, c.send(200, "GET /session", ""))
	page = parse[study.Page](c.T, c.send(200, "POST /session/consent", fmt.Sprintf(`{"terms":%q}`, page.Terms)))
	for page.Kind != "end" {
		values := encode(slices.Repeat([]string{"2"}, len(page.Fields)))
		page = parse[study.Page](c.T,
			c.send(200, "POST /session/answer", fmt.Sprintf(`{"number":%d,"values":%s}`, page.Number, values)))
	}
}

func query[T any](t *testing.T, path, statement string) (column []T) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	rows, err := db.Query(statement)
	for err == nil && rows.Next() {
		column = append(column, *new(T))
		err = rows.Scan(&column[len(column)-1])
	}
	if err != nil || rows.Err() != nil {
		t.Fatal(statement, err)
	}
	return column
}
