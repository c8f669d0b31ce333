package e2e

import (
	"math"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

// comparing returns the arguments that compare the two usual pipelines on OpenAI's cheap model.
func (u *user) comparing(personas int, more ...string) []string {
	return append([]string{"sequential", "hierarchical", "--model", openAI, "--personas", u.personas(personas)}, more...)
}

// stopped runs a comparison that does not finish, and returns its id with what it said.
func (u *user) stopped(args ...string) (id, said string) {
	u.Helper()
	said = u.exits(1, append([]string{"compare"}, args...)...).stderr
	return regexp.MustCompile(`turnout resume (\w+)`).FindStringSubmatch(said)[1], said
}

func (c client) spent(id string) float64 {
	c.Helper()
	return *parse[run.Spending](c.T, c.send(http.StatusOK, "GET /api/runs/"+id+"/budget", "")).SpentUSD
}

// billedAt returns what a server has billed, at the list price of one of OpenAI's models.
func billedAt(server *modeltest.Server, id string) float64 {
	delivered := server.Delivered()
	price := model.ListPrices(run.Today()).Models["openai/"+id]
	return (float64(delivered.InputTokens)*price.Input + float64(delivered.OutputTokens)*price.Output) / 1e6
}

func servedAs(id string) modeltest.Hook {
	return func(request modeltest.Request) modeltest.Response {
		response := profiling(request)
		response.Served = id
		return response
	}
}

func TestADearerModelThanWasAskedForStaysWithinEachBudget(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, servedAs("gpt-6-astra"))
	id, _ := u.stopped(u.comparing(200, "--budget", "1", "--concurrency", "256")...)
	api := u.serve()
	for _, limit := range []float64{1, 5} {
		u.exits(1, "resume", id, "--budget", strconv.FormatFloat(limit, 'f', -1, 64))
		billed, spent := billedAt(server, "gpt-6-astra"), api.spent(id)
		if billed > limit || billed < limit-0.3 || spent < billed-1e-9 || spent > billed+1e-9 {
			t.Errorf("with a budget of %g, the server billed %g, and the ledger has %g", limit, billed, spent)
		}
	}
}

func TestRepliesThatAreAllCutOffPauseUntilTheCapIsRaised(t *testing.T) {
	t.Parallel()
	var cut, profiles atomic.Int64
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if asks(request, "persona profiler") {
			profiles.Add(1)
		}
		if asks(request, "goal optimizer") && request.MaxTokens <= model.DefaultMaxTokens {
			cut.Add(1)
			return modeltest.Response{Text: `{"summ`, Finish: model.Truncated}
		}
		return profiling(request)
	})
	id, said := u.stopped(u.comparing(60, "--concurrency", "1")...)
	mustContain(t, said, "5 times in a row", "--max-tokens 64000")
	if e := parse[experiment.Experiment](t, u.serve().send(200, "GET /api/experiments/"+id, "")); !e.CutOff ||
		e.Status != run.Paused || cut.Load() > 10 {
		t.Fatalf("%+v after %d paid failures", e, cut.Load())
	}
	mustContain(t, u.exits(2, "resume", id, "--max-tokens", "100").stderr, "give more than 32000")
	c := parse[comparison.Comparison](t, u.exits(0, "resume", id, "--max-tokens", "64000", "--json").stdout)
	if c.Experiment.Progress.Succeeded != 120 || c.Experiment.CutOff || profiles.Load() != 60 {
		t.Errorf("%+v, with %d profiles paid for", c.Experiment, profiles.Load())
	}

	failed := u.exits(1, "run", "--model", openAI, "--text", nurse).stderr
	u.exits(0, regexp.MustCompile(`(resume) (\w+) (--max-tokens) (\d+)`).FindStringSubmatch(failed)[1:]...)
}

func TestScatteredFailuresDoNotPauseThoughTheyEndFirst(t *testing.T) {
	t.Parallel()
	everyThird := regexp.MustCompile(`My goal is FIRE`)
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if everyThird.MatchString(request.User) {
			return modeltest.Response{Finish: model.Blocked}
		}
		return profiling(request)
	})
	runs := parseLines[printedRun](t,
		u.exits(1, "run", "--json", "--model", openAI, "--personas", u.personas(60), "--concurrency", "60").stdout)
	for i, r := range runs {
		if want := map[bool]run.Status{true: run.Failed, false: run.Succeeded}[i%3 == 0]; r.Status != want {
			t.Errorf("run %d is %s", i, r.Status)
		}
	}
}

func TestAnOutageLongerThanTheRetriesFailsNoRun(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if requests.Add(1) <= 64*7 { // more than the six attempts of every call
			return modeltest.Response{Status: http.StatusServiceUnavailable}
		}
		return profiling(request)
	})
	if c := u.compare(0, u.comparing(70, "--concurrency", "64")...); c.Experiment.Progress.Succeeded != 140 {
		t.Errorf("%+v", c.Experiment.Progress)
	}
}

func TestSpentCreditPausesWhateverItsStatus(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{Status: http.StatusBadRequest, Text: "Your credit balance is too low."}
	})
	_, said := u.stopped(u.comparing(40)...)
	mustContain(t, said, "paused after 0 of 80 runs", "Add credit")
	if sent := len(server.Requests()); sent > experiment.DefaultConcurrency {
		t.Errorf("%d requests", sent)
	}
}

func TestTheBillCountsAttemptsOfUnknownCostAlsoAcrossAPauseAndAnExport(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch n := requests.Add(1); {
		case n == 3:
			return modeltest.Response{Status: http.StatusUnauthorized}
		case n <= 2 || n%4 == 0:
			return modeltest.Response{Cut: true}
		}
		return profiling(request)
	})
	id, _ := u.stopped(u.comparing(3, "--concurrency", "1")...)
	c := parse[comparison.Comparison](t, u.exits(0, "resume", id, "--json").stdout)
	want := len(server.Requests()) - 1 - server.Delivered().Replies
	if c.UnknownAttempts != want || c.Billed.Calls != server.Delivered().Replies {
		t.Errorf("%d attempts of unknown cost, not %d; %+v", c.UnknownAttempts, want, c.Billed)
	}
	other := newUser(t, server.Env()...)
	other.exits(0, "import", u.file("export.json", u.exits(0, "export", id, "--format", "json").stdout))
	mustContain(t, other.exits(0, "resume", id).stdout, strconv.Itoa(want)+" attempts of unknown cost")
}

func TestAReplyThatBrokeOffIsBilledAsTheServerCountedIt(t *testing.T) {
	t.Parallel()
	const broken = `{"model":"gpt-6-astra","choices":[{"message":{"content":"{"},"finish_reason":"error"}],` +
		`"usage":{"prompt_tokens":2000,"completion_tokens":800}}`
	var requests atomic.Int64
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if requests.Add(1) <= 2 {
			return modeltest.Response{Body: broken}
		}
		return servedAs("gpt-6-astra")(request)
	})
	c := u.compare(0, u.comparing(1, "--budget", "5")...)
	want := billedAt(server, "gpt-6-astra") + 2**model.ListPrices(run.Today()).Estimate("openai/gpt-6-astra", 2000, 800)
	spent := u.serve().spent(c.Experiment.ID)
	if math.Abs(spent-want) > 1e-9 || math.Abs(*c.Billed.CostUSD-want) > 1e-9 || c.UnknownAttempts != 0 {
		t.Errorf("the server billed %g; the ledger has %g, and the bill %g", want, spent, *c.Billed.CostUSD)
	}
}

func TestAServedNameWithoutAPriceStopsUntilItsPriceIsEntered(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, servedAs("mystery"))
	id, said := u.stopped(u.comparing(10, "--budget", "0.5")...)
	mustContain(t, said, "Enter the price of openai/mystery")
	api := u.serve()
	if sent, spent := len(server.Requests()), api.spent(id); sent != 1 || spent > 0.001 {
		t.Errorf("%d requests took %g", sent, spent)
	}
	api.send(http.StatusNoContent, "PUT /api/prices?model=openai/mystery", `{"input":1,"output":1}`)
	u.exits(0, "resume", id)
	delivered := server.Delivered()
	if spent, billed := api.spent(id), float64(delivered.InputTokens+delivered.OutputTokens)/1e6; spent < billed-1e-9 ||
		spent > billed+1e-9 {
		t.Errorf("the ledger has %g of %g", spent, billed)
	}
}

func TestABudgetAnEighthAboveTheCostFinishes(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, profiling)
	args := []string{"sequential", "hierarchical", "--model", "openai/gpt-6-sol", "--personas", u.personas(36)}
	cost := *u.compare(0, args...).Billed.CostUSD
	u.compare(0, append(args, "--budget", strconv.FormatFloat(cost*0.65/0.58, 'f', 4, 64))...)
}

func TestTheLedgerCoversTheBillThroughFaultsKillsAndResumes(t *testing.T) {
	t.Parallel()
	for seed, served := range []string{"gpt-6-luna", "gpt-6-sol", "gpt-6-astra"} {
		t.Run(served, func(t *testing.T) {
			t.Parallel()
			var mu sync.Mutex
			random := rand.New(rand.NewPCG(uint64(seed), 15))
			draw := func(n int) int {
				mu.Lock()
				defer mu.Unlock()
				return random.IntN(n)
			}
			u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
				response := servedAs(served)(request)
				switch draw(12) {
				case 0:
					response.Status = http.StatusBadGateway
				case 1:
					response.NoUsage = true
				case 2:
					response.Text = "not JSON"
				case 3:
					response.Delay = 50 * time.Millisecond
				}
				return response
			})
			id, _ := u.stopped(u.comparing(200, "--budget", "0.004", "--concurrency", "32")...)
			api := u.serve()
			for range 4 {
				limit := api.spent(id) + 20
				killAt := len(server.Requests()) + 1 + draw(40)
				command := u.start(u.command("resume", id, "--budget", strconv.FormatFloat(limit, 'f', -1, 64)))
				eventually(t, "more calls are sent", func() bool { return len(server.Requests()) >= killAt })
				kill(command)
				if spent, billed := api.spent(id), billedAt(server, served); spent < billed-1e-9 || billed > limit {
					t.Fatalf("the server billed %g, and the ledger has %g of %g", billed, spent, limit)
				}
			}
		})
	}
}
