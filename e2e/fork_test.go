package e2e

import (
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// varying gives a different reply to each different request, as a real model would.
func varying(request modeltest.Request) modeltest.Response {
	own := fmt.Sprint("Reply ", crc32.ChecksumIEEE([]byte(request.Model+request.System+request.User)))
	switch {
	case request.Schema == nil:
		return modeltest.Response{Text: own}
	case asks(request, "goal optimizer"), asks(request, "heuristic strategist"):
		return replyWith(request, map[string]any{"summary": own})
	}
	return profiling(request)
}

// previewFork returns a fork's preview, and a short description of its calls.
func (c client) previewFork(id, change string) (run.Preview, string) {
	c.Helper()
	preview := parse[run.Preview](c.T, c.send(200, "POST /api/runs/"+id+"/fork/preview", change))
	var calls []string
	for _, call := range preview.Calls {
		calls = append(calls, call.Step+map[bool]string{true: " new", false: " kept"}[call.New]+
			map[bool]string{false: "?"}[call.Certain])
	}
	return preview, strings.Join(calls, ", ")
}

func TestPreviewNamesTheCallsThatTheForkThenMakes(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]struct {
		text, model, change, calls, changed string
		sent                                int
	}{
		"no change": {
			nurse, paid, `{}`,
			"persona_profiler kept, heuristic_strategist kept, goal_optimizer kept, quality_control kept", "", 0,
		},
		"forced call": {saver, paid, `{"forced":{"heuristic_strategist":true}}`,
			"persona_profiler kept, heuristic_strategist new, goal_optimizer new?, quality_control new?",
			"route heuristic_strategist skipped", 3},
		"forced skip": {nurse, paid, `{"forced":{"heuristic_strategist":false}}`,
			"persona_profiler kept, goal_optimizer new, quality_control new?", "route heuristic_strategist called", 2},
		"edit": {nurse, paid, `{"edits":{"persona_profiler":{"fire_goal":true}}}`,
			"persona_profiler kept, goal_optimizer new, quality_control new?",
			`output persona_profiler {"fire_goal":false}`, 2},
		"prompt": {saver, paid, `{"overrides":{"quality_control":{"prompt":"Be strict."}}}`,
			"persona_profiler kept, goal_optimizer kept, quality_control new", "prompt quality_control #", 1},
		"step's model": {saver, paid, `{"overrides":{"goal_optimizer":{"model":"` + openAI + `"}}}`,
			"persona_profiler kept, goal_optimizer new, quality_control new?", "model goal_optimizer " + paid, 2},
		"run's model": {saver, "builtin", `{"model":"` + paid + `"}`,
			"persona_profiler new, goal_optimizer new?, quality_control new?", "model  builtin", 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, server := withModel(t, varying)
			c := u.serve()
			parent := c.finish("POST /api/runs", `{"model":"`+row.model+`","text":"`+row.text+`"}`)
			before := len(server.Requests())
			preview, calls := c.previewFork(parent.ID, row.change)
			if calls != row.calls || len(server.Requests()) != before || len(u.stored()) != 1 {
				t.Fatalf("predicted: %s; %d requests were sent for it", calls, len(server.Requests())-before)
			}
			fork := c.finish("POST /api/runs/"+parent.ID+"/fork", row.change)
			if sent := len(server.Requests()) - before; sent != row.sent || fork.Status != run.Succeeded ||
				!reflect.DeepEqual(fork.Fork.Changes, preview.Changes) {
				t.Errorf("%d calls were sent: %+v", sent, fork.Summary)
			}
			changed, paidFor := "", 0.0
			for _, change := range fork.Fork.Changes {
				changed += change.Kind + " " + change.Of + " " + change.From
			}
			for _, call := range fork.calls()[fork.Usage.Calls-row.sent:] {
				paidFor += *call.Usage.CostUSD
			}
			if !strings.HasPrefix(changed, row.changed) || (changed == "") != (row.changed == "") {
				t.Errorf("recorded as changed: %.200s", changed)
			}
			// A reply that the parent lacks is estimated from the built-in planner's output, which is far longer than
			// the fake server's.
			if row.model == paid && name != "forced call" && math.Abs(*preview.CostUSD-paidFor) > paidFor/4 {
				t.Errorf("estimated $%v, paid $%v", *preview.CostUSD, paidFor)
			}
		})
	}
}

const essay = `name: essay
stack: false
agents:
  writer: {instructions: Write., reads: [persona]}
  titler: {instructions: Give a title., reads: [persona]}
  critic: {instructions: Criticise., reads: [writer]}
  indexer: {instructions: Index., reads: [length]}
  printer: {instructions: Print., reads: [titler]}
steps:
  - parallel: [writer, titler]
  - {name: length, tool: writer + "."}
  - {agent: critic, skip_if: "true"}
  - indexer
  - printer
`

func TestPreviewIsCertainOnlyBeforeANewReplyAndSaysWhatItCannotSee(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, varying)
	id := u.run(0, "--pipeline", u.file("essay.yaml", essay), "--model", paid, "--text", "Rivers").ID
	c := u.serve()
	if _, calls := c.previewFork(id, `{"overrides":{"writer":{"prompt":"Rhyme."}}}`); calls != "writer new, titler "+
		"kept, indexer new?, printer kept?" {
		t.Error(calls)
	}
	preview, calls := c.previewFork(id, `{"forced":{"critic":true}}`)
	if calls != "writer kept, titler kept, critic new" || preview.CostUSD != nil ||
		strings.Join(preview.Unreached, " ") != "indexer printer" {
		t.Errorf("%s: %+v", calls, preview)
	}
	if preview, _ := c.previewFork(id, `{"overrides":{"printer":{"model":"openai/unheard-of"}}}`); preview.CostUSD != nil {
		t.Errorf("a model with no price costs %v", *preview.CostUSD)
	}
}

func TestForkPinsItsPromptAndHandsItDown(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, varying)
	c := u.serve()
	parent := c.finish("POST /api/runs", `{"model":"`+paid+`","text":"`+saver+`"}`)
	strict := c.finish("POST /api/runs/"+parent.ID+"/fork", `{"overrides":{"quality_control":{"prompt":"Be strict."}}}`)
	c.finish("POST /api/runs/"+strict.ID+"/fork", `{"overrides":{"quality_control":{"model":"`+openAI+`"}}}`)
	if last := server.Requests()[4]; !strings.HasPrefix(last.System, "Be strict.") || last.Protocol != "openai" {
		t.Errorf("%s was told %.80q", last.Model, last.System)
	}
	mustContain(t, c.send(200, "GET /api/pins/"+strict.Pin+"/pipeline", ""), "Be strict.")
	if _, calls := c.previewFork(parent.ID, `{}`); strings.Contains(calls, "new") {
		t.Errorf("the fork changed its parent: %s", calls)
	}
	for change, cause := range map[string]string{
		`{"forced":{"quality_control":false}}`:                               "required",
		`{"edits":{"persona_profiler":{"age":"old"}}}`:                       "age must be a whole number",
		`{"edits":{"persona_profiler":{"age":-4}},"model":"` + openAI + `"}`: "age is -4, but must be at least 0",
		`{"overrides":{"nobody":{"prompt":"Hello."}}}`:                       "nobody",
		`{"overrides":{"goal_optimizer":{"prompt":" "}}}`:                    "blank",
		`{"overrides":{"goal_optimizer":{"model":"x"}}}`:                     "openai/",
	} {
		mustContain(t, c.send(400, "POST /api/runs/"+parent.ID+"/fork", change), cause)
	}
	idle, _ := c.previewFork(parent.ID,
		`{"edits":{"persona_profiler":{"age":40},"heuristic_strategist":{"summary":"None."}}}`)
	if got := strings.Join(idle.Idle, " "); got != "heuristic_strategist" || len(u.stored()) != 3 {
		t.Errorf("idle edits: %s; %d runs are stored", got, len(u.stored()))
	}
}

func TestExportedForkKeepsItsChangesAndIsNotForkedElsewhere(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, varying)
	c := u.serve()
	fork := c.finish("POST /api/runs/"+u.run(0, "--model", paid, "--text", saver).ID+"/fork",
		`{"overrides":{"quality_control":{"prompt":"Be strict."}}}`)
	colleague := newUser(t)
	colleague.exits(0, "import", colleague.file("fork.json", u.exits(0, "export", fork.ID).stdout))
	if got := colleague.stored()[0]; !reflect.DeepEqual(got.Fork, fork.Fork) || got.Pin != fork.Pin ||
		len(got.calls()) != 3 {
		t.Errorf("imported: %+v, %+v", got.Summary, got.Fork)
	}
	mustContain(t, colleague.serve().send(409, "POST /api/runs/"+fork.ID+"/fork", `{}`), "imported")
}

func TestForksNeverEnterAnExperimentsNumbers(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	broken.Store(true)
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "heuristic strategist") && broken.Load() {
			return modeltest.Response{Status: http.StatusUnauthorized}
		}
		return varying(request)
	})
	u.exits(1, "compare", "sequential", "hierarchical", "--model", paid, "--personas",
		u.file("one.jsonl", `{"text":"`+nurse+`"}`))
	paused := u.stored()[0]
	broken.Store(false)
	c := u.serve()
	numbers := func() string {
		return c.send(200, "GET /api/experiments/"+paused.Experiment+"/comparison", "") +
			c.send(200, "GET /api/routes?experiment="+paused.Experiment, "")
	}
	before := numbers()
	fork := c.finish("POST /api/runs/"+paused.ID+"/fork", `{}`)
	if fork.Status != run.Succeeded || fork.Experiment != "" || numbers() != before {
		t.Fatalf("after the fork %+v:\n%s\nbefore it:\n%s", fork.Summary, numbers(), before)
	}

	// The experiment makes its own calls, though the fork has made the very same.
	sent := len(server.Requests())
	u.exits(0, "resume", paused.Experiment)
	compared := parse[struct{ Billed struct{ Calls int } }](t,
		c.send(200, "GET /api/experiments/"+paused.Experiment+"/comparison", ""))
	sent = len(server.Requests()) - sent
	if sent != 3 || compared.Billed.Calls != 4 {
		t.Errorf("the experiment sent %d more calls, and was billed for %d", sent, compared.Billed.Calls)
	}
	again, ownAgain := c.finish("POST /api/runs/"+fork.ID+"/fork",
		`{}`), c.finish("POST /api/runs/"+paused.ID+"/fork", `{}`)
	if again.calls()[3].Key != fork.calls()[3].Key || ownAgain.calls()[3].Key != u.stored()[0].calls()[3].Key {
		t.Error("a fork took replies that its parent never had")
	}
}

func TestForkOfARunningThreadIsRefused(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if request.System == "Take your time." {
			return modeltest.Response{Delay: time.Hour}
		}
		return varying(request)
	})
	c := u.serve()
	parent := c.finish("POST /api/runs", `{"model":"`+paid+`","text":"`+saver+`"}`)
	slow := parse[printedRun](t,
		c.send(200, "POST /api/runs/"+parent.ID+"/fork", `{"overrides":{"quality_control":{"prompt":"Take your time."}}}`))
	eventually(t, "the fork calls", func() bool { return len(server.Requests()) == 4 })
	elsewhere := u.serve()
	mustContain(t, elsewhere.send(409, "POST /api/runs/"+parent.ID+"/fork", `{}`), slow.ID, "still running")
	mustContain(t, c.send(409, "POST /api/runs/"+slow.ID+"/fork/preview", `{}`), "still running")
	c.send(204, "POST /api/runs/"+slow.ID+"/cancel", "")
	elsewhere.finish("POST /api/runs/"+parent.ID+"/fork", `{}`)
}

func TestForkFallsBackWhereItsParentDidUnlessTheRequestChanged(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if request.Protocol == "openai" && !mended.Load() {
			return modeltest.Response{
				Status: 429, Body: `{"error":{"code":"insufficient_quota","type":"insufficient_quota","message":"No credit"}}`,
			}
		}
		return varying(request)
	})
	file := u.file("essay.yaml", strings.Replace(essay, "Write.,", "Write., model: "+openAI+", fallback: "+paid+",", 1))
	id := u.run(0, "--pipeline", file, "--model", paid, "--text", "Rivers").ID
	mended.Store(true)
	c, before := u.serve(), len(server.Requests())
	c.finish("POST /api/runs/"+id+"/fork", `{"overrides":{"printer":{"prompt":"Print it large."}}}`)
	if sent := len(server.Requests()) - before; sent != 1 {
		t.Errorf("%d calls were sent for a change to the last step", sent)
	}
	rhymed := c.finish("POST /api/runs/"+id+"/fork", `{"overrides":{"writer":{"prompt":"Rhyme."}}}`)
	if rhymed.calls()[0].Request.Model != openAI {
		t.Error("a new request passed over its first model")
	}
}

func TestRoutesCountTheRunsThatAClickLists(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.exits(0, "compare", "sequential", "hierarchical", "--personas", u.personas(9))
	u.run(0, "--text", saver)
	c := u.serve()
	scope := "experiment=" + u.stored()[0].Experiment
	routes := parse[[]run.Route](t, c.send(200, "GET /api/routes?limit=1&"+scope, ""))
	if got := fmt.Sprint(routes); got != "[{sequential [] succeeded 9} {hierarchical [] succeeded 6} {hierarchical "+
		"[heuristic_strategist] succeeded 3}]" {
		t.Error(got)
	}
	for query, count := range map[string]int{
		scope + "&skipped=heuristic_strategist": 3, "skipped=heuristic_strategist": 4, "skipped=heuristic": 0,
	} {
		if listed := parse[[]run.Summary](t, c.send(200, "GET /api/runs?"+query, "")); len(listed) != count {
			t.Errorf("%s lists %d runs", query, len(listed))
		}
	}
}
