// Package orchestrator walks a pipeline: code decides which step runs, and the
// trace keeps the reason. A walk depends only on its input and on its calls'
// replies, so to resume a run is to walk it again. It knows nothing of money.
package orchestrator

import (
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

// Caller makes a run's calls, and replays the finished ones by place and request.
type Caller interface {
	// Call gives a final failure as the call with a fault.Failed error, and a
	// stop as a fault.Stopped error alone. A timeout of 0 is the default.
	Call(ctx context.Context, place string, request model.Request, timeout time.Duration) (*model.Call, error)
}

// Input is all that a walk depends on, beside its pipeline.
type Input struct {
	Persona string
	Model   string // builtin or connection/id, for each agent that names none
	Date    string // YYYY-MM-DD
	// Retried is how often a person asked to retry: each agent gets that many more attempts.
	Retried int
	// Edits replace top-level fields of a step's output, or the whole of a text.
	Edits map[string]json.RawMessage
	// Forced overrules a step's skip_if: true calls it.
	Forced map[string]bool
	// Answers are people's, by the id of the span that asked.
	Answers map[string]Answer
	// Earlier is the trace of the walk that this one resumes. An outage is in no
	// journal, so without it a resume could undo a fallback and pay twice.
	Earlier []Span
	// Precedents hold finished work that the journal's keys do not find. The first that has a piece gives it.
	Precedents []*Precedent
	// ContextTokens gives the most that a model can read; 0 for unknown. It may be nil.
	ContextTokens func(model string) int
	Caller        Caller
	// Observe gets a copy of a span whenever it changes, never concurrently. It may be nil.
	Observe func(Span)

	learner *learner // set only by Learn
	dryRun  *DryRun  // set only by DryRun.Walk
}

type walker struct {
	ctx      context.Context
	pipeline *pipeline.Pipeline
	in       Input
	trace    *recorder
	outages  map[outage]string // why calls of an earlier walk got no reply

	calls, outputBytes atomic.Int64
}

// Walk runs a pipeline until it ends, waits for a person, or is stopped.
func Walk(ctx context.Context, p *pipeline.Pipeline, in Input) Trace {
	w := &walker{ctx: ctx, pipeline: p, in: in, trace: newRecorder(in.Observe), outages: outagesOf(in.Earlier)}
	top := place{parent: &w.trace.root}
	w.announce(p.Steps, top)
	sc := newScope(in)
	err := in.Check(p)
	if err == nil {
		err = w.sequence(p.Steps, top, sc)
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

// Check says whether the edits and the forced steps fit a pipeline. Walk checks it too.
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

// Models lists the models, other than builtin, that a walk may call when the
// run's model is the given one. It fails if an agent would be left with none.
func Models(p *pipeline.Pipeline, runModel string) ([]string, error) {
	var models []string
	for step := range p.All() {
		a := step.Agent
		if a == nil {
			continue
		}
		var names []string
		for _, choice := range a.Models {
			names = append(names, choice.Use)
		}
		if len(a.Models) == 0 || a.Models[len(a.Models)-1].When != nil {
			names = append(names, runModel)
		}
		for _, name := range append(names, a.Fallbacks...) {
			switch {
			case name == model.Builtin && a.Computed == nil:
				return nil, needsModel(a, "computed")
			case name == model.Builtin && step.Team != nil && a.ComputedTasks == nil:
				return nil, needsModel(a, "computed_tasks")
			case name != model.Builtin && !slices.Contains(models, name):
				models = append(models, name)
			}
		}
	}
	return models, nil
}

func needsModel(a *pipeline.Agent, key string) error {
	return fault.New(fault.Invalid,
		"the agent %s needs a model, since it has no %q expression for the built-in planner; "+
			"choose one, such as ollama/<id> or gemini/<id>", a.Name, key)
}
