package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

var releasedProgram = flag.String("released", "", "keep work that this program leaves in testdata/releases")

// release is the work that a released program left behind, much of it unfinished.
type release struct {
	Database []byte
	Export   string
	Compared string            // the finished experiment's comparison
	Work     map[string]string // the id of each run or experiment, by what it shows
}

// Each release adds a fixture, and changes no earlier one:
//
//	go test ./e2e -run TestKeepTheWorkOfARelease -released PROGRAM
func TestKeepTheWorkOfARelease(t *testing.T) {
	t.Parallel()
	if *releasedProgram == "" {
		t.Skip("-released PROGRAM makes a new fixture")
	}
	f := &releaseUser{work: map[string]string{}}
	f.user, _ = withModel(t, f.answer)
	f.program = *releasedProgram
	f.finishedWork()
	f.stoppedRuns()
	f.waitingRuns()
	f.stoppedExperiments()

	f.exits(0, "backup", "fixture.db")
	words := strings.Fields(f.exits(0, "--version").stdout)
	saveFixture(t, filepath.Join("testdata", "releases", words[len(words)-1]+".json.gz"), release{
		Database: f.read(filepath.Join(f.home, "fixture.db")), Export: f.exits(0, "export").stdout, Work: f.work,
		Compared: f.exits(0, "resume", f.work["finished experiment"], "--json").stdout,
	})
}

// releaseUser runs a released program against a fake server that can be made to fail from a chosen call on.
type releaseUser struct {
	*user
	work map[string]string

	mu      sync.Mutex
	left    int // how many more calls are answered before the failure
	blocked bool
	failure *modeltest.Response
	replies int
}

var (
	refusal   = modeltest.Response{Status: http.StatusUnauthorized}
	silence   = modeltest.Response{Delay: time.Hour}
	gibberish = modeltest.Response{Text: "no JSON"}
)

const (
	renter     = "I'm 31 and earn $60,000 a year. Rent is $1,500 and food is about $600 a month. I owe $4,200 on a card at 22%."
	fireRenter = renter + " My goal is FIRE at 45."

	signedLean = `name: signed-lean
result: plan
steps:
  - persona_profiler
  - {agent: heuristic_strategist, model: builtin}
  - {agent: goal_optimizer, model: builtin}
  - {agent: adviser, reads: [persona, {label: plan, value: goal_optimizer}]}
  - {name: plan, tool: "with_advice(goal_optimizer, adviser)"}
  - {name: sign_off, approval: Right?}
  - {agent: quality_control, reads: plan}
`
)

// after makes the server answer this many more calls, and give the failure to all later ones.
func (f *releaseUser) after(calls int, failure *modeltest.Response) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.left, f.failure, f.blocked = calls, failure, false
}

func (f *releaseUser) isBlocked() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.blocked
}

func (f *releaseUser) answer(request modeltest.Request) modeltest.Response {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.failure != nil && f.left == 0 {
		f.blocked = true
		return *f.failure
	}
	f.left--
	f.replies++
	return scripted(request, f.replies)
}

// scripted gives replies that take a run through a repair, a tool call, a second round and a lead's send-back.
// The number goes into the plan, so that no two plans are the same.
func scripted(request modeltest.Request, number int) modeltest.Response {
	switch {
	case asks(request, "persona profiler"):
		return rentersProfile(request)
	case asks(request, "verifier") && len(request.ToolResults) == 0:
		call := model.ToolCall{ID: "call_1", Name: "figures", Arguments: `{"profile":"profile"}`}
		return modeltest.Response{ToolCalls: []model.ToolCall{call}}
	case asks(request, "verifier") && !strings.Contains(request.User, "Send the whole reply again"):
		return gibberish
	case asks(request, "verifier") && strings.Contains(request.User, "round 1"):
		return replyWith(request, map[string]any{"verdict": "revise"})
	case asks(request, "verifier") || asks(request, "adversary") || asks(request, "skeptic"):
		return replyWith(request, map[string]any{"findings": []any{}})
	case strings.Contains(request.User, "## Now pick"):
		picks := modeltest.Instance(request.Schema)
		return modeltest.Response{Text: strings.Replace(picks, `"after":["text"]`, `"after":[]`, 1)}
	case strings.Contains(request.User, "## Now check") && number%4 < 2:
		return replyWith(request, map[string]any{"verdict": "send_back", "comment": "Say more."})
	case asks(request, "goal optimizer") || asks(request, "heuristic strategist") || asks(request, "author"):
		return replyWith(request, map[string]any{"summary": fmt.Sprintf("Scripted plan %s.", strings.Repeat("I", number))})
	}
	return modeltest.Response{}
}

// rentersProfile returns a profile with itemised costs, in today's schema or in 0.1.0's, whichever is asked for.
func rentersProfile(request modeltest.Request) modeltest.Response {
	var schema struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(request.Schema, &schema); err != nil {
		panic(err)
	}
	if schema.Properties["facts"] != nil {
		facts := []fact{{"earn $60,000 a year", "wages", 60000, "year"}, {"Rent is $1,500", "rent", 1500, "month"}}
		if strings.Contains(request.User, "FIRE") {
			facts = append(facts, fact{Quote: "My goal is FIRE", Kind: "goal_fire"})
		}
		return listing(facts...)
	}
	fields := map[string]any{}
	for name := range schema.Properties {
		fields[name] = nil
	}
	delete(fields, "quotes")
	stated := `{"age":31,"employee":true,"gig_worker":false,"retired":false,"housing":"rents","goals":[],
		"incomes":[{"earner":"self","kind":"wages","amount":60000,"per":"year","hours_per_week":null,"after_tax":false,
			"quote":"earn $60,000 a year"}],
		"expenses":[{"kind":"rent","amount":1500,"per":"month","quote":"Rent is $1,500"},
			{"kind":"food","amount":600,"per":"month","quote":"food is about $600 a month"}],
		"debts":[{"kind":"credit_card","balance":4200,"rate_percent":22,"monthly_payment":null,
			"quote":"I owe $4,200 on a card at 22%"}]}`
	if err := json.Unmarshal([]byte(stated), &fields); err != nil {
		panic(err)
	}
	fields["fire_goal"] = strings.Contains(request.User, "FIRE")
	return replyWith(request, fields)
}

// note records under a name the id of the newest run, or of its experiment.
func (f *releaseUser) note(name string) {
	const newest = `SELECT coalesce(experiment, id) FROM runs ORDER BY seq DESC LIMIT 1`
	f.work[name] = query[string](f.T, filepath.Join(f.dataFolder(), "turnout.db"), newest)[0]
}

func (f *releaseUser) runRenter(name string, code int, pipeline string) {
	f.run(code, "--pipeline", pipeline, "--model", openAI, "--text", renter)
	f.note(name)
}

// killAfter lets a command get this many replies, and kills it while it waits for the next.
func (f *releaseUser) killAfter(calls int, args ...string) {
	f.after(calls, &silence)
	command := f.start(f.command(args...))
	eventually(f.T, "the last call is sent", f.isBlocked)
	kill(command)
}

func (f *releaseUser) finishedWork() {
	f.runRenter("finished run", 0, "sequential")
	f.runRenter("finished lean", 0, "lean")
	f.runRenter("finished team", 0, "flat")
	f.runRenter("finished loop", 0, "adversarial")
	c := f.serve()
	c.finish("POST /api/runs/"+f.work["finished run"]+"/fork", `{"edits":{"persona_profiler":{"age":41}}}`)
	f.note("finished fork")
	f.exits(0, f.comparing("--judge", "clear=Which is clearer?")...)
	f.note("finished experiment")
}

func (f *releaseUser) stoppedRuns() {
	f.after(2, &refusal)
	f.runRenter("paused run", 1, "sequential")
	f.after(1, &refusal)
	f.runRenter("paused lean", 1, "lean")
	f.after(9, &refusal)
	f.runRenter("paused team", 1, "two-layer")
	f.after(3, &refusal)
	f.runRenter("paused after a tool turn", 1, "adversarial")
	f.after(8, &refusal)
	f.runRenter("paused before a repair in round 2", 1, "adversarial")
	f.after(2, &gibberish)
	f.runRenter("failed run", 1, "sequential")
	f.killAfter(3, "run", "--pipeline", "sequential", "--model", openAI, "--text", renter)
	f.note("killed run")
}

func (f *releaseUser) waitingRuns() {
	f.after(0, nil)
	f.file("signed-lean.yaml", signedLean)
	f.runRenter("waiting lean", 0, "signed-lean.yaml") // a pin keeps the name as it is given
	f.runRenter("waiting after a send-back", 0, "review-panel")
	f.exits(0, "answer", f.work["waiting after a send-back"], "send-back", "--comment", "Say what to do about the card")
}

// comparing returns the arguments of a comparison.
// Its pipelines share every call for renter, and only the first call for fireRenter.
// The ids of these personas are in the stored fixtures, so they must not change.
func (f *releaseUser) comparing(more ...string) []string {
	personas := fmt.Sprintf("{\"id\":\"renter\",\"text\":%q}\n{\"id\":\"leaver\",\"text\":%q}\n", renter, fireRenter)
	return append([]string{
		"compare", "sequential", "hierarchical", "lean", "--model", openAI, "--personas", f.file("two.jsonl", personas),
		"--concurrency", "1",
	}, more...)
}

func (f *releaseUser) stoppedExperiments() {
	const newest = `SELECT id FROM experiments ORDER BY rowid DESC LIMIT 1`
	note := func(name string) {
		f.work[name] = query[string](f.T, filepath.Join(f.dataFolder(), "turnout.db"), newest)[0]
	}
	f.after(0, nil)
	f.exits(1, f.comparing("--budget", "0.0068")...)
	note("experiment paused by its budget")
	f.after(8, &gibberish)
	f.try(f.comparing()...)
	note("experiment with failed runs")
	for _, calls := range []int{2, 3, 4, 8, 9, 10} {
		f.killAfter(calls, f.comparing()...)
		note(fmt.Sprintf("experiment killed after %d calls", calls))
	}
	f.after(6, &refusal)
	f.exits(1, "compare", "sequential", "lean", "--model", openAI, "--judge", "clear=Which is clearer?",
		"--personas", f.file("one.jsonl", fmt.Sprintf("{\"id\":\"renter\",\"text\":%q}\n", renter)))
	note("experiment paused in its judging")
}
