package run_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

func (r *rig) pin(text string) *run.Pinned {
	r.t.Helper()
	source := r.pinned["sequential"].Source
	pinned, err := r.runner.Pin(r.t.Context(), pipeline.Source{File: "own.yaml", Text: text, Library: source.Library}, "openai/gpt-6-luna")
	if err != nil {
		r.t.Fatal(err)
	}
	return pinned
}

func (r *rig) ended(job *run.Job, err error) *run.Run {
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
	added := pinned.NewRun(run.Summary{ID: id, Persona: persona.Starter()[0], Repeat: 1}, id)
	added.Status = run.Succeeded
	change(added)
	if err := r.store.AddRun(r.t.Context(), added, pinned.Pin, nil); err != nil {
		r.t.Fatal(err)
	}
	return id
}

func TestOutputThatFailedItsCheckIsNoOutput(t *testing.T) {
	r := newRig(t)
	ended := r.ended(r.runner.Start(t.Context(), r.pin(`steps: [{name: sum, tool: 1 + 1, must: sum == 3, optional: true}]`), persona.Starter()[0], nil))
	if _, listed := ended.Outputs.Get("sum"); listed || string(ended.Steps[0].Output) != "2" {
		t.Errorf("outputs: %s; the span holds %s", ended.Outputs, ended.Steps[0].Output)
	}
}

func TestForkInheritsNoApproval(t *testing.T) {
	r := newRig(t)
	id := r.add(r.pin(`steps: [{name: sum, tool: 1 + 1}, approval: Send it?]`), func(approved *run.Run) {
		approved.Answers = map[string]orchestrator.Answer{"approval": {Decision: orchestrator.Approve}}
	})
	if preview, err := r.runner.PreviewFork(t.Context(), id, run.Change{}); err != nil || !preview.Waits {
		t.Errorf("preview: %+v, %v", preview, err)
	}
	if fork := r.ended(r.runner.Fork(t.Context(), id, run.Change{})); fork.Status != run.Waiting {
		t.Errorf("the fork is %s", fork.Status)
	}
}

func TestImportedRunIsNotForked(t *testing.T) {
	r := newRig(t)
	id := r.add(r.pinned["sequential"], func(imported *run.Run) { imported.Imported = true })
	if _, err := r.runner.Fork(t.Context(), id, run.Change{}); fault.CodeOf(err) != fault.Conflict || !strings.Contains(err.Error(), "imported") {
		t.Errorf("got %v", err)
	}
}

func TestOutageIsStoredBeforeTheFallbacksReplyIsRead(t *testing.T) {
	r := newRig(t)
	var stored atomic.Bool
	r.hook.Store(new(modeltest.Hook(func(request modeltest.Request) modeltest.Response {
		if request.Protocol == "openai" {
			return modeltest.Response{Status: 429, Body: `{"error":{"code":"insufficient_quota","type":"insufficient_quota","message":"No credit"}}`}
		}
		if request.System == "Second." { // what a crash now would leave
			ids, _ := r.store.RunIDs(t.Context(), run.Filter{})
			left, err := r.store.Run(t.Context(), ids[0])
			stored.Store(err == nil && slices.ContainsFunc(left.Steps, func(span orchestrator.Span) bool { return span.Outage }))
		}
		return modeltest.Response{}
	})))
	ended := r.ended(r.runner.Start(t.Context(), r.pin(`stack: false
steps:
  - {agent: opener, instructions: First., fallback: gemini/gemini-3.5-flash-lite}
  - {agent: closer, instructions: Second., model: gemini/gemini-3.5-flash-lite}
`), persona.Starter()[0], nil))
	if ended.Status != run.Succeeded || !stored.Load() {
		t.Errorf("status %s, outage stored: %v. %s", ended.Status, stored.Load(), ended.Error)
	}
}
