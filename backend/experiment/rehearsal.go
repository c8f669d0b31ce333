package experiment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/run"
)

const (
	bytesPerToken = 4
	// assumedReply is the tokens of an agent that the built-in planner cannot stand in for.
	assumedReply = 300
)

// rehearsal walks a pipeline with the built-in planner in every role, to see which calls a model would get.
type rehearsal struct {
	pinned  *run.Pinned
	standIn *pipeline.Pipeline
}

type expectedCall struct {
	key                uint64 // equal for calls that would be shared
	model              string
	input, output, cap int
}

// newRehearsal makes an agent with no computed expression fail, and lets the
// walk go on. Its output is then unknown, so no rule that reads it skips anything.
func newRehearsal(pinned *run.Pinned) (*rehearsal, error) {
	standIn, loadErr := run.Load(pinned.Source, pinned.Setting())
	nothing, nothingErr := expr.Compile("nil", nil, nil)
	everyMember, membersErr := expr.Compile(`map(members, ({member: .name, goal: .description}))`,
		map[string]json.RawMessage{pipeline.MembersVariable: json.RawMessage(`{}`)}, nil)
	if err := errors.Join(loadErr, nothingErr, membersErr); err != nil {
		return nil, err
	}
	for step := range standIn.All() {
		step.Optional, step.Retries = true, 0
		if step.Agent == nil {
			continue
		}
		agent := *step.Agent
		agent.Computed, agent.ComputedTasks = cmp.Or(agent.Computed, nothing), cmp.Or(agent.ComputedTasks, everyMember)
		agent.Models, agent.Fallbacks = slices.Clone(agent.Models), nil
		for i := range agent.Models {
			agent.Models[i].Use = model.Builtin
		}
		step.Agent = &agent
	}
	return &rehearsal{pinned, standIn}, nil
}

func (r *rehearsal) walk(ctx context.Context, text string) (calls []expectedCall, resultBytes int) {
	trace := orchestrator.Walk(ctx, r.standIn,
		orchestrator.Input{Persona: text, Model: model.Builtin, Date: r.pinned.Date})
	steps := map[string]*pipeline.Step{} // by span id
	keys := map[string]uint64{}          // by step: what its output depends on
	for _, span := range trace.Spans {
		step := cmp.Or(r.pinned.Pipeline.Step(span.Name), steps[span.Parent])
		if steps[span.ID] = step; span.Kind != pipeline.AgentStep || span.Status == orchestrator.Skipped ||
			step == nil || step.Agent == nil {
			continue
		}
		agent, system := step.Agent, step.Agent.System(r.pinned.Date)
		call := expectedCall{
			model: r.modelOf(agent, span), output: len(span.Output) / bytesPerToken,
			cap: cmp.Or(agent.MaxTokens, model.DefaultMaxTokens),
		}
		call.input = span.EstimatedTokens - call.output
		if call.input <= 0 {
			size := len(system) + len(agent.Output.Sent()) + len(text)
			for _, handoff := range span.Handoffs {
				size += handoff.Bytes
			}
			call.input, call.output = size/bytesPerToken, assumedReply
		}
		key := fnv.New64a()
		fmt.Fprintln(key, span.ID, call, system)
		for _, read := range agent.Reads {
			for _, name := range read.Value.Variables() {
				fmt.Fprintln(key, keys[name])
			}
		}
		call.key = key.Sum64()
		if keys[step.Name] = call.key; call.model != model.Builtin {
			calls = append(calls, call)
		}
	}
	return calls, cmp.Or(len(trace.Result), assumedReply*bytesPerToken)
}

// modelOf is the model that the real pipeline would have chosen: each choice has a rule on the span, up to
// the one that held.
func (r *rehearsal) modelOf(agent *pipeline.Agent, span orchestrator.Span) string {
	for i, choice := range agent.Models {
		if choice.When == nil || i < len(span.ModelRules) && *cmp.Or(span.ModelRules[i].Held, new(false)) {
			return choice.Use
		}
	}
	return r.pinned.Model
}
