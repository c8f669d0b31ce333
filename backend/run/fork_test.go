package run_test

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/library"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	_ "turnout/backend/seeded"
	"turnout/prompts"
)

func (r *rig) pin(text string) *run.Pinned {
	r.t.Helper()
	source := r.pinned["sequential"].Source
	pinned, err := r.runner.Pin(r.t.Context(), pipeline.Source{File: "own.yaml", Text: text, Library: source.Library},
		"openai/gpt-6-luna")
	if err != nil {
		r.t.Fatal(err)
	}
	return pinned
}

func (r *rig) wait(job *run.Job, err error) *run.Run {
	r.t.Helper()
	if err == nil {
		err = job.Wait()
	}
	if err != nil {
		r.t.Fatal(err)
	}
	ended, err := r.store.Run(r.t.Context(), job.ID)
	if err != nil {
		r.t.Fatal(err)
	}
	return ended
}

// add stores a run as it is given, without walking it.
func (r *rig) add(pinned *run.Pinned, change func(*run.Run)) string {
	r.t.Helper()
	id := run.NewID()
	added := pinned.NewRun(run.Summary{ID: id, Persona: generate.Starter()[0], Repeat: 1}, id)
	added.Status = run.Succeeded
	change(added)
	if err := r.store.AddRun(r.t.Context(), added, pinned.Pin, nil); err != nil {
		r.t.Fatal(err)
	}
	return id
}

func TestOutputThatFailedItsCheckIsNoOutput(t *testing.T) {
	r := newRig(t)
	ended := r.wait(r.runner.Start(t.Context(),
		r.pin(`steps: [{name: sum, tool: 1 + 1, must: sum == 3, optional: true}]`), generate.Starter()[0], nil))
	if _, listed := ended.Outputs.Get("sum"); listed || string(ended.Steps[0].Output) != "2" {
		t.Errorf("outputs: %s; the span holds %s", ended.Outputs, ended.Steps[0].Output)
	}
}

func TestForkInheritsNoApproval(t *testing.T) {
	r := newRig(t)
	id := r.add(r.pin(`steps: [{name: sum, tool: 1 + 1}, approval: Send it?]`), func(approved *run.Run) {
		approved.Answers = map[string]orchestrator.ApprovalAnswer{"approval": {Decision: orchestrator.Approve}}
	})
	if preview, err := r.runner.PreviewFork(t.Context(), id, run.Change{}); err != nil || !preview.Waits {
		t.Errorf("preview: %+v, %v", preview, err)
	}
	if fork := r.wait(r.runner.Fork(t.Context(), id, run.Change{})); fork.Status != run.Waiting {
		t.Errorf("the fork is %s", fork.Status)
	}
}

func TestOutageIsStoredBeforeTheFallbacksReplyIsRead(t *testing.T) {
	r := newRig(t)
	var stored atomic.Bool
	r.hook.Store(new(modeltest.Hook(func(request modeltest.Request) modeltest.Response {
		if request.Protocol == "openai" {
			return modeltest.Response{
				Status: 429, Body: `{"error":{"code":"insufficient_quota","type":"insufficient_quota","message":"No credit"}}`,
			}
		}
		if request.System == "Second." { // read what a crash at this moment would leave
			ids, _ := r.store.RunIDs(t.Context(), run.Filter{})
			left, err := r.store.Run(t.Context(), ids[0])
			stored.Store(err == nil &&
				slices.ContainsFunc(left.Steps, func(span orchestrator.Span) bool { return span.Outage }))
		}
		return modeltest.Response{}
	})))
	ended := r.wait(r.runner.Start(t.Context(), r.pin(`stack: false
steps:
  - {agent: opener, instructions: First., fallback: gemini/gemini-3.5-flash-lite}
  - {agent: closer, instructions: Second., model: gemini/gemini-3.5-flash-lite}
`), generate.Starter()[0], nil))
	if ended.Status != run.Succeeded || !stored.Load() {
		t.Errorf("status %s, outage stored: %v. %s", ended.Status, stored.Load(), ended.Error)
	}
}

func TestWhatAPreviewCallsCertainComesTrue(t *testing.T) {
	r := newRig(t)
	var sent atomic.Int32
	r.hook.Store(new(modeltest.Hook(func(request modeltest.Request) modeltest.Response {
		return replyWithFields(request, map[string]any{"summary": fmt.Sprint("Reply ", sent.Add(1))})
	})))
	runs := map[string][]*run.Run{}
	for _, name := range []string{"model-routed", "two-layer", "review-panel", "adversarial"} {
		source, err := library.New(prompts.Files, r.store, run.CurrentToolbox(domain.Finance{})).Named(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		r.pinned[name] = r.pin(source.Text)
		runs[name] = []*run.Run{r.wait(r.runner.Start(t.Context(), r.pinned[name], generate.Starter()[0], nil))}
	}
	seen := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(runs))).Draw(t, "pipeline")
		parent := runs[name][rapid.IntRange(0, 1000).Draw(t, "parent")%len(runs[name])]
		step := rapid.SampledFrom(slices.Collect(r.pinned[name].Pipeline.All())).Draw(t, "step")
		change := run.Change{
			Forced: map[string]bool{step.Name: step.FirstRequired() != nil || rapid.Bool().Draw(t, "call")},
		}
		if step.Agent != nil {
			change.Overrides = map[string]pipeline.Override{
				step.Name: {Prompt: rapid.SampledFrom([]string{"", "Be brief.", "Be kind."}).Draw(t, "prompt")},
			}
		}
		preview, err := r.runner.PreviewFork(r.t.Context(), parent.ID, change)
		if err != nil {
			t.Fatal(err)
		}
		began, before := time.Now(), sent.Load()
		fork := r.wait(r.runner.Fork(r.t.Context(), parent.ID, change))
		runs[name] = append(runs[name], fork)
		for _, call := range preview.Calls {
			if !call.Certain {
				continue
			}
			seen[call.New]++
			i := slices.IndexFunc(fork.Steps, func(span orchestrator.Span) bool { return span.ID == call.Place })
			if i < 0 || fork.Steps[i].Call.SentAt.After(began) != call.New {
				t.Fatalf("%+v did not come true", call)
			}
		}
		if slices.ContainsFunc(preview.Calls,
			func(call run.PreviewCall) bool { return call.New }) != (sent.Load() > before) {
			t.Fatalf("%d calls were sent after the preview %+v", sent.Load()-before, preview)
		}
	})
	if len(seen) != 2 {
		t.Errorf("the property saw only %v", seen)
	}
}

func TestPreviewSaysThatForcingCannotOverruleALead(t *testing.T) {
	r := newRig(t)
	parent := r.wait(r.runner.Start(t.Context(), r.pin(`agents:
  lead: {model: builtin, computed: '"Done"', computed_tasks: "[]"}
  poet: {description: Rhymes, instructions: Rhyme.}
steps: [{team: lead, members: [poet]}]`), generate.Starter()[0], nil))
	preview, err := r.runner.PreviewFork(t.Context(), parent.ID, run.Change{Forced: map[string]bool{"poet": true}})
	if err != nil || !slices.Equal(preview.Idle, []string{"poet"}) {
		t.Errorf("%+v, %v", preview, err)
	}
}

func TestPreviewExpectsNoRepairWhereTheParentsReplyWasInvalid(t *testing.T) {
	r := newRig(t)
	r.hook.Store(new(modeltest.Hook(func(modeltest.Request) modeltest.Response { return modeltest.Response{Text: "No."} })))
	parent := r.wait(r.runner.Start(t.Context(), r.pinned["sequential"], generate.Starter()[0], nil))
	preview, err := r.runner.PreviewFork(t.Context(), parent.ID, run.Change{Model: "gemini/gemini-3.5-flash-lite"})
	if err != nil || parent.Status != run.Failed {
		t.Fatalf("the parent is %s: %v", parent.Status, err)
	}
	var steps []string
	for _, call := range preview.Calls {
		steps = append(steps, call.Step)
	}
	if !slices.Equal(steps, []string{"persona_profiler", "heuristic_strategist", "goal_optimizer", "quality_control"}) {
		t.Errorf("the preview lists the calls of %v", steps)
	}
}
