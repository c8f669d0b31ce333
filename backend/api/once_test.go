package api_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"turnout/backend/run"
)

const aRun = `{"text": "two words", "labels": {"words": 2}, "pipeline": "careful", "model": "builtin"}`

func (a countingApp) sendWithKey(ctx context.Context, key, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "/api/runs", strings.NewReader(body))
	request.Header.Set("Idempotency-Key", key)
	response := httptest.NewRecorder()
	a.handler.ServeHTTP(response, request)
	return response
}

// endedRuns waits for every run, and counts them.
func (a countingApp) endedRuns() int {
	runs := decode[[]run.Summary](a.send(http.StatusOK, "GET /api/runs", ""))
	for _, each := range runs {
		if job, err := a.parts.Runs.Jobs.Find(each.ID); err == nil { // otherwise it has ended already
			if err := job.Wait(); err != nil {
				a.Fatal(err)
			}
		}
	}
	return len(runs)
}

func TestRequestsWithOneKeyCreateOneThing(t *testing.T) {
	app := newCountingApp(t)
	var answers [8]string
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = app.sendWithKey(t.Context(), "one", aRun).Body.String() })
	}
	sending.Wait()
	late := app.sendWithKey(t.Context(), "one", aRun).Body.String()
	for _, answer := range answers {
		if answer != late {
			t.Errorf("one answer is %s, and another %s", answer, late)
		}
	}
	if made := app.endedRuns(); made != 1 {
		t.Errorf("%d runs were made", made)
	}
}

func TestAnotherKeyOrBodyOrNoKeyIsANewRequest(t *testing.T) {
	app := newCountingApp(t)
	app.sendWithKey(t.Context(), "one", aRun)
	app.sendWithKey(t.Context(), "two", aRun)
	app.sendWithKey(t.Context(), "one", strings.Replace(aRun, "two", "other", 1))
	app.send(http.StatusOK, "POST /api/runs", aRun)
	app.send(http.StatusOK, "POST /api/runs", aRun)
	if made := app.endedRuns(); made != 5 {
		t.Errorf("%d runs were made, not 5", made)
	}
}

func TestARefusedRequestIsTriedAgain(t *testing.T) {
	app := newCountingApp(t)
	ofMine := strings.Replace(aRun, "careful", "mine", 1)
	if refused := app.sendWithKey(t.Context(), "one", ofMine); refused.Code == http.StatusOK {
		t.Fatal("a pipeline that does not exist was run")
	}
	app.send(http.StatusOK, "POST /api/pipelines",
		`{"name": "mine", "text": "name: mine\nsteps: [{agent: counter, output: count, computed: count_words(persona)}]"}`)
	if again := app.sendWithKey(t.Context(), "one", ofMine); again.Code != http.StatusOK || app.endedRuns() != 1 {
		t.Errorf("the second try gave %s", again.Body)
	}
}

func TestAClientThatLeftGetsItsAnswerAtTheSecondTry(t *testing.T) {
	app := newCountingApp(t)
	gone, leave := context.WithCancel(t.Context())
	leave()
	first := app.sendWithKey(gone, "one", aRun)
	second := app.sendWithKey(t.Context(), "one", aRun)
	if first.Body.String() != second.Body.String() || app.endedRuns() != 1 {
		t.Errorf("the first try gave %s, and the second %s", first.Body, second.Body)
	}
}
