package model_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestRunsSurviveAServerThatFailsAFifthOfItsRequests(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		const runs = 250
		faults := []modeltest.Response{{Status: 429}, {Status: 500}, {Status: 504}, {Cut: true}, {Body: `{"choi`}}
		var mu sync.Mutex
		random, billed := rand.New(rand.NewPCG(1, 2)), model.NoUsage()
		server := modeltest.New(t, func(modeltest.Request) modeltest.Response {
			mu.Lock()
			defer mu.Unlock()
			if i := random.IntN(5 * len(faults)); i < len(faults) {
				return faults[i]
			}
			return modeltest.Response{}
		})
		caller := callerOn(connect(t, protocol, server.URL), model.Limits{Concurrency: 16})
		caller.Retry.FirstWait = 2 * time.Millisecond

		codes := together(runs, func(run int) error {
			for step := range 4 {
				call, err := caller.Call(t.Context(), fmt.Sprint(run, step), ask(strconv.Itoa(run)), 0)
				if err != nil {
					return err
				}
				mu.Lock()
				billed = billed.Plus(call.Usage)
				mu.Unlock()
			}
			return nil
		})
		counted := modeltest.Delivered{Replies: billed.Calls, InputTokens: *billed.Input, OutputTokens: *billed.Output}
		if codes[""] < runs*99/100 || counted != server.Delivered() {
			t.Errorf("%v; billed %+v, delivered %+v", codes, counted, server.Delivered())
		}
	})
}

func TestConnectionsAreReusedWith256CallsInFlight(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		const calls = 256
		var (
			arrived sync.WaitGroup
			mu      sync.Mutex
		)
		clients, fake := map[string]bool{}, &modeltest.Handler{Forget: true}
		caller := callerOn(connect(t, protocol, serving(t, func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			clients[r.RemoteAddr] = true
			mu.Unlock()
			if r.URL.Path != "/api/tags" && r.URL.Path != "/api/show" {
				arrived.Done()
				arrived.Wait()
			}
			fake.ServeHTTP(w, r)
		})), model.Limits{Concurrency: calls})
		for range 3 {
			arrived.Add(calls)
			if codes, _ := burst(t, caller, calls); codes[""] != calls {
				t.Fatal(codes)
			}
		}
		if len(clients) > calls*5/4 {
			t.Errorf("%d connections served three rounds of %d calls", len(clients), calls)
		}
	})
}

// BenchmarkCall includes a server that only discards the request and repeats one reply.
func BenchmarkCall(b *testing.B) {
	text, _ := json.Marshal(strings.Repeat(`{"share":0.3,"why":"Rent comes first."}`, 25))
	bodies := map[string]string{
		"openai": `{"choices":[{"message":{"content":` + string(text) +
			`},"finish_reason":"stop"}],"usage":{"prompt_tokens":3000,"completion_tokens":250}}`,
		"gemini": `{"candidates":[{"content":{"parts":[{"text":` + string(text) +
			`}]},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":3000,"candidatesTokenCount":250}}`,
	}
	request := ask(strings.Repeat(`{"age":31,"debts":[]}`+"\n", 100))
	request.System = strings.Repeat("Plan for the household, and invent nothing.\n", 140)
	request.Schema = json.RawMessage(`{"type":"object","description":"` + strings.Repeat("A plan. ", 400) + `"}`)
	for protocol := range bodies {
		b.Run(protocol, func(b *testing.B) {
			caller := callerOn(connect(b, protocol, serving(b, func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				_, _ = io.WriteString(w, bodies[protocol])
			})), model.Limits{})
			b.ReportAllocs()
			for b.Loop() {
				caller.Journal = &modeltest.Journal{}
				if _, err := caller.Call(b.Context(), "step", request, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
