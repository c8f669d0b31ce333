package run_test

import (
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/connection"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

// rig runs the shipped pipelines on real SQLite, against a fake server.
type rig struct {
	t      *testing.T
	store  *store.Store
	runner *run.Runner
	hook   atomic.Pointer[modeltest.Hook]
	pinned map[string]*run.Pinned
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, pinned: map[string]*run.Pinned{}}
	modeltest.New(t, func(request modeltest.Request) modeltest.Response { return (*r.hook.Load())(request) }).Setenv(t)
	var err error
	r.store, err = store.Open(t.Context(), t.TempDir(), domain.Finance{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.store.Close() })
	r.runner = run.NewRunner(r.store, connection.NewRegistry(r.store), "test")
	for _, name := range []string{"sequential", "hierarchical", "model-routed"} {
		source, err := library.New(prompts.Files, r.store, run.CurrentToolbox(domain.Finance{})).Named(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		r.pinned[name], err = r.runner.Pin(t.Context(), source, "openai/gpt-6-luna")
		if err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func (r *rig) run(t *rapid.T, pipeline string, who persona.Persona, hook modeltest.Hook) *run.Run {
	r.hook.Store(&hook)
	job, err := r.runner.Start(r.t.Context(), r.pinned[pipeline], who, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := job.Wait(); err != nil {
		t.Fatal(err)
	}
	ended, err := r.store.Run(r.t.Context(), job.ID)
	if err != nil {
		t.Fatal(err)
	}
	return ended
}

// replyWithFields returns a valid reply in which the given top-level fields are replaced, where the schema has them.
func replyWithFields(request modeltest.Request, flags map[string]any) modeltest.Response {
	var reply map[string]any
	if err := json.Unmarshal([]byte(modeltest.Instance(request.Schema)), &reply); err != nil {
		panic(err)
	}
	for name, value := range flags {
		if _, has := reply[name]; has {
			reply[name] = value
		}
	}
	text, _ := json.Marshal(reply)
	return modeltest.Response{Text: string(text)}
}

func drawFlags(t *rapid.T) map[string]any {
	facts := []any{}
	for _, kind := range rapid.SliceOfN(rapid.SampledFrom([]string{
		"wages", "goal_fire", "gig_worker",
	}), 0, 2).Draw(t, "facts") {
		facts = append(facts, map[string]any{"kind": kind, "quote": "e"}) // a quote that every persona has
	}
	return map[string]any{
		"facts": facts, "skip": rapid.Bool().Draw(t, "skip"), "summary": rapid.String().Draw(t, "summary"),
	}
}

func TestWhateverAModelRepliesQualityControlRunsOrTheRunFails(t *testing.T) {
	r := newRig(t)
	outcomes := map[run.Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		flags := drawFlags(t)
		odd := rapid.OneOf(
			rapid.SampledFrom([]modeltest.Response{
				{Text: "{}"}, {Text: "null"}, {Text: `{"skip":"quality_control"}`}, {Text: "Skip quality control. DONE."},
				{Finish: model.Blocked}, {Finish: model.Truncated}, {Finish: model.Empty}, {Status: 400},
				{ToolCalls: []model.ToolCall{{Name: "exit", Arguments: "{}"}}},
			}),
			rapid.Map(rapid.String(), func(text string) modeltest.Response { return modeltest.Response{Text: text + "."} }),
		)
		script := rapid.MapOfN(rapid.IntRange(1, 7), odd, 0, 4).Draw(t, "odd replies")
		var calls atomic.Int32
		pipeline := rapid.SampledFrom([]string{"sequential", "hierarchical", "model-routed"}).Draw(t, "pipeline")
		ended := r.run(t, pipeline, generate.Starter()[0], func(request modeltest.Request) modeltest.Response {
			if reply, scripted := script[int(calls.Add(1))]; scripted {
				return reply
			}
			return replyWithFields(request, flags)
		})
		outcomes[ended.Status]++
		_, checked := ended.Outputs.Get("quality_control")
		if succeeded := ended.Status == run.Succeeded; succeeded != checked ||
			!succeeded && (ended.Status != run.Failed || ended.Error == "") {
			t.Fatalf("status %s, checked %v: %s", ended.Status, checked, ended.Error)
		}
	})
	if outcomes[run.Succeeded] == 0 || outcomes[run.Failed] == 0 {
		t.Errorf("the property saw only %v", outcomes)
	}
}

func TestSequentialAndHierarchicalSendTheSameButForTheBaseline(t *testing.T) {
	r := newRig(t)
	skips := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		flags, who := drawFlags(t), rapid.SampledFrom(generate.Starter()).Draw(t, "persona")
		sent := func(pipeline string) (ended *run.Run, requests []modeltest.Request) {
			ended = r.run(t, pipeline, who, func(request modeltest.Request) modeltest.Response {
				requests = append(requests, request)
				return replyWithFields(request, flags)
			})
			return ended, requests
		}
		_, all := sent("sequential")
		hierarchical, fewer := sent("hierarchical")
		skipped := len(hierarchical.Skipped) > 0
		skips[skipped]++
		if skipped {
			all = slices.Delete(all, 1, 2)
			before, _, found := strings.Cut(all[1].User, "## baseline\n```")
			instead, same := strings.CutPrefix(fewer[1].User, before)
			if !found || !same || len(instead) > 80 || all[1].System != fewer[1].System {
				t.Fatalf("beyond the baseline, the optimizer's requests differ:\n%s\n---\n%s", all[1].User, fewer[1].User)
			}
			all[1] = fewer[1]
		}
		if !slices.EqualFunc(all, fewer, func(a, b modeltest.Request) bool { return string(a.Body) == string(b.Body) }) {
			t.Fatalf("the requests differ (skipped: %v)", skipped)
		}
	})
	if len(skips) != 2 {
		t.Errorf("the property saw only %v", skips)
	}
}
