package orchestrator

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Prediction is what a dry run found.
type Prediction struct {
	Trace
	Calls []PredictedCall // in pipeline order
}

// NewCalls counts the calls that would be sent.
func (p Prediction) NewCalls() (count int) {
	for _, call := range p.Calls {
		if call.New {
			count++
		}
	}
	return count
}

// PredictedCall is a call that a run would send, or take from its journal.
type PredictedCall struct {
	Place, Step, Model string
	// Certain says that no guessed reply comes before the call.
	Certain bool
	// New says that the call would be sent. The fields below are set only for a new call.
	New bool
	// Identity is equal for two calls exactly if runs of one thread would share them.
	Identity               Fingerprint
	InputTokens, MaxTokens int
	OutputTokens           *int // nil if there is nothing to size the reply by
}

// Fingerprint identifies a set of new calls. The zero value stands for none.
//
// A guessed reply hides differences: two calls with different prompts get the same guess, so the requests that
// read their replies have equal keys, although a real model would make them differ. A call's identity is therefore
// its journal key together with the fingerprint of all the new calls that its request is made from.
type Fingerprint [sha256.Size]byte

func (f Fingerprint) none() bool { return f == Fingerprint{} }

func (f Fingerprint) with(other Fingerprint) Fingerprint {
	if f.none() || other.none() {
		return cmp.Or(f, other)
	}
	return sha256.Sum256(append(f[:], other[:]...))
}

// predictor follows the guessed replies through a dry run's spans.
type predictor struct {
	pipeline *pipeline.Pipeline
	caller   *dryCaller
	certain  map[string]bool        // the ids of the spans that come before any guess
	children map[string][]*Span     // by the id of their parent
	guesses  map[string]Fingerprint // by variable: the new calls that its latest value is made from
	assumed  map[string]bool        // the steps whose output is unknown, because no reply could be guessed
	calls    []PredictedCall
}

func predictCalls(p *pipeline.Pipeline, spans []Span, caller *dryCaller, certain map[string]bool) []PredictedCall {
	pr := &predictor{
		pipeline: p, caller: caller, certain: certain,
		children: map[string][]*Span{}, guesses: map[string]Fingerprint{}, assumed: map[string]bool{},
	}
	for i, span := range spans {
		pr.children[span.Parent] = append(pr.children[span.Parent], &spans[i])
	}
	pr.visitChildren("", Fingerprint{})
	return pr.calls
}

// visit predicts the calls in and below a span, and returns the fingerprint of the new calls that its output is made
// from. The argument instructions is the fingerprint of the new calls in which a lead gave the span its task.
func (p *predictor) visit(span *Span, instructions Fingerprint) Fingerprint {
	step := p.stepOf(span)
	inputs, assumedInputs := instructions, 0
	for _, name := range variablesRead(span, step) {
		inputs = inputs.with(p.guesses[name])
		if p.assumed[name] {
			assumedInputs++
		}
	}

	var output Fingerprint
	children := p.children[span.ID]
	switch {
	case span.Status == Skipped || span.Status == NotReached:
		p.visitChildren(span.ID, instructions)
	case len(children) > 0 && children[0].Kind == CallSpan:
		output = inputs
		for _, call := range children { // each request holds the replies before it
			output = p.visitCall(call, span, output, assumedInputs)
		}
	default:
		output = inputs.with(p.visitChildren(span.ID, instructions))
	}

	p.guesses[span.Name] = output
	p.assumed[span.Name] = span.Output == nil && !output.none()
	if step != nil && step.Agent != nil && step.Agent.Challenges {
		p.guesses[pipeline.ChallengesVariable] = p.guesses[pipeline.ChallengesVariable].with(output)
	}
	return output
}

// visitChildren returns the new calls that any output below a span is made from.
func (p *predictor) visitChildren(parent string, instructions Fingerprint) (all Fingerprint) {
	for _, child := range p.children[parent] {
		if child.Role == SummingUp { // the lead is shown every task, with its result and verdict
			instructions = instructions.with(all)
		}
		output := p.visit(child, instructions)
		if child.Role == Picking || child.Role == Checking {
			instructions = instructions.with(output)
		}
		all = all.with(output)
	}
	return all
}

// visitCall adds a call to the prediction, and returns the new calls that its reply is made from.
func (p *predictor) visitCall(span, agent *Span, inputs Fingerprint, assumedInputs int) Fingerprint {
	asked, wasAsked := p.caller.requests[span.ID]
	if !wasAsked {
		if span.Call == nil { // an outage that the run inherits, or the repair of a guess
			return inputs
		}
		asked = dryRequest{request: span.Call.Request, key: span.Call.Key, finished: true} // from old work
	}
	call := PredictedCall{Place: span.ID, Step: span.Name, Model: span.Model, Certain: p.certain[span.ID]}
	if call.Certain {
		inputs = Fingerprint{} // they may name the calls of a branch that runs beside this one
	}
	call.New = !asked.finished || !inputs.none()
	if call.New {
		call.Identity = inputs.with(sha256.Sum256([]byte(asked.key)))
		call.MaxTokens = asked.request.MaxTokens
		call.InputTokens, call.OutputTokens = p.tokensOf(asked.request, span.Call, agent)
		call.InputTokens += assumedInputs * p.caller.AssumedTokens
	}
	p.calls = append(p.calls, call)
	return call.Identity
}

// tokensOf sizes a new call by what a provider counted for the similar one, or else by its bytes.
func (p *predictor) tokensOf(request *model.Request, similar *model.Call, agent *Span) (input int, output *int) {
	if similar != nil && similar.Usage.Input != nil && similar.Usage.Total != nil {
		counted := *similar.Usage.Input
		scaled := counted * int64(request.Bytes()) / int64(similar.Request.Bytes())
		return int(scaled), new(int(*similar.Usage.Total - counted))
	}
	input = model.EstimateTokens(request.Bytes())
	switch {
	case similar != nil && similar.Reply != nil:
		return input, new(model.EstimateTokens(len(similar.Reply.Text)))
	case agent.Output != nil:
		return input, new(model.EstimateTokens(len(agent.Output)))
	case p.caller.AssumedTokens > 0:
		return input, new(p.caller.AssumedTokens)
	}
	return input, nil
}

// stepOf returns the step whose expressions a span evaluates, or nil. The spans of a lead, such as team.sum_up,
// evaluate those of their team.
func (p *predictor) stepOf(span *Span) *pipeline.Step {
	if span.Role == "" {
		return p.pipeline.Step(span.Name)
	}
	name, _, _ := strings.Cut(span.Name, ".")
	return p.pipeline.Step(name)
}

// variablesRead lists the variables that a span's request, or its computed output, is made from.
func variablesRead(span *Span, step *pipeline.Step) []string {
	var names []string
	for _, handoff := range span.Handoffs {
		names = append(names, handoff.From)
	}
	if step != nil && step.Agent != nil {
		for _, read := range step.Agent.Reads {
			names = append(names, read.Value.Variables()...)
		}
	}
	askedModel := span.Model != "" && !span.Computed
	if step != nil && step.Agent != nil && step.Agent.Computed != nil && !askedModel {
		names = append(names, step.Agent.Computed.Variables()...)
	}
	if step != nil && step.Agent == nil {
		for _, expression := range step.Expressions {
			names = append(names, expression.Variables()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
