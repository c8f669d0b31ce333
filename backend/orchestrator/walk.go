// Package orchestrator runs a pipeline, which is called walking it. Code decides which steps run, and the trace
// records why. A walk depends only on its input and on the replies to its calls, so a run is resumed by walking it
// again with the replies that are already stored.
package orchestrator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Caller makes a run's calls. If it has already made the same request at the same place, it returns that call.
type Caller interface {
	// Call returns a call that failed for good together with a fault.Failed error. If the run must pause, it returns
	// only a fault.Stopped error. A timeout of 0 means the connection's own.
	Call(ctx context.Context, place string, request model.Request, timeout time.Duration) (*model.Call, error)
}

// Input is all that a walk depends on, besides its pipeline.
type Input struct {
	Persona string
	Model   string // builtin or connection/id, for each agent that names no model
	Date    string // YYYY-MM-DD
	// Retried is how often a person has asked to retry the run. Each agent gets that many more attempts.
	Retried int
	// Edits are a person's changes, by step. Each replaces top-level fields of the output, or the whole of a text.
	Edits map[string]json.RawMessage
	// Forced overrules skip_if, by step: true calls the step, and false skips it.
	Forced map[string]bool
	// Answers are what people have answered, by the id of the span that asked.
	Answers map[string]ApprovalAnswer
	// Earlier is the trace of the walk that this one resumes. It says which calls got no reply, since the journal
	// does not. Without it, a resumed run could go back to a model whose fallback it has already paid.
	Earlier []Span
	// OldWork is what other versions of the program have finished. The first that has a piece of work supplies it.
	OldWork []*OldWork
	// ContextTokens returns the size of a model's context, or 0 if that is unknown. It may be nil.
	ContextTokens func(model string) int
	Caller        Caller
	// Observe gets a copy of a span whenever it changes. It is never called concurrently, and may be nil.
	Observe func(Span)

	indexer *indexer // set only by IndexOldWork
	dryRun  *DryRun  // set only by DryRun.Walk
}

// walker holds the state that all branches of one walk share.
type walker struct {
	ctx      context.Context
	pipeline *pipeline.Pipeline
	in       Input
	trace    *recorder
	outages  map[outage]string // the errors of the earlier walk's calls that got no reply

	calls, outputBytes atomic.Int64
}

// Walk runs a pipeline until it ends, waits for a person, or is stopped.
func Walk(ctx context.Context, p *pipeline.Pipeline, in Input) Trace {
	w := &walker{ctx: ctx, pipeline: p, in: in, trace: newRecorder(in.Observe), outages: outagesOf(in.Earlier)}
	top := place{parent: &w.trace.root}
	w.addPending(p.Steps, top)
	sc := newScope(in)
	err := in.Check(p)
	if err == nil {
		err = w.inOrder(p.Steps, top, sc)
	}
	var trace Trace
	if p.Result != nil && (err == nil || errors.Is(err, errWaiting)) {
		result, resultErr := p.Result.Datum(sc.values)
		if err == nil && resultErr != nil {
			err = fault.New(fault.Failed, "result: %w", resultErr)
		}
		if result != nil {
			trace.Result, trace.ResultSchema = result.JSON(), p.ResultSchema
		}
	}
	trace.Status, trace.Spans, trace.Seconds = statusOf(err), w.trace.spans(), sc.clock
	if trace.Status == Waiting {
		trace.WaitsAtEnd = waitsAtEnd(p, trace.Spans)
	} else {
		trace.Err = err
	}
	return trace
}

// Check returns an error if the edits or the forced steps do not fit a pipeline. Walk checks this too.
func (in Input) Check(p *pipeline.Pipeline) error {
	for _, name := range slices.Sorted(maps.Keys(in.Forced)) {
		step := p.Step(name)
		if step == nil {
			return fault.New(fault.Invalid, "there is no step %q to force", name)
		}
		if required := step.FirstRequired(); required != nil && !in.Forced[name] {
			return fault.New(fault.Invalid, "%s cannot be skipped, because %s is required", name, required.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Edits)) {
		if step := p.Step(name); step == nil || step.Agent == nil && step.Tool == nil {
			return fault.New(fault.Invalid, "there is no agent, team or tool step %q to edit", name)
		}
	}
	return nil
}

// Models lists the models, other than builtin, that a run with the given model may call.
// It fails if an agent could end up on builtin without the expressions to answer there.
func Models(p *pipeline.Pipeline, runModel string) ([]string, error) {
	var models []string
	for step := range p.All() {
		a := step.Agent
		if a == nil {
			continue
		}
		var names []string
		for _, choice := range a.Models {
			names = append(names, model.Resolve(choice.Use, runModel))
		}
		if len(a.Models) == 0 || a.Models[len(a.Models)-1].When != nil {
			names = append(names, model.Resolve("", runModel))
		}
		for _, name := range append(names, a.Fallbacks...) {
			switch {
			case name == model.Builtin && a.Computed == nil:
				return nil, needsModel(a, "computed")
			case name == model.Builtin && step.Team != nil && a.ComputedTasks == nil:
				return nil, needsModel(a, "computed_tasks")
			case name != model.Builtin && a.Prompt.IsEmptied:
				return nil, fault.New(fault.Invalid,
					"the agent %s cannot be sent to a model with no instructions; write them in %s",
					a.Name, cmp.Or(a.Prompt.RoleFile, "its step"))
			case name != model.Builtin && !slices.Contains(models, name):
				models = append(models, name)
			}
		}
	}
	return models, nil
}

func needsModel(a *pipeline.Agent, key string) error {
	return fault.New(fault.Invalid,
		"the agent %s needs a model, since it has no %q expression for code to answer with; "+
			"choose one, such as ollama/<id> or gemini/<id>", a.Name, key)
}
