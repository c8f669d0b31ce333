package run

import (
	"context"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

const bytesPerToken = 4

// Preview says what a fork would call. It is certain up to each branch's first
// new call; past that, it assumes that the new replies route as the old ones did.
type Preview struct {
	Calls   []PreviewCall `json:"calls" nullable:"false" doc:"In pipeline order"`
	CostUSD *float64      `json:"cost_usd" doc:"An estimate for the new calls, the likely ones included; null if any of them has none"`
	Beyond  []string      `json:"beyond" nullable:"false" doc:"Steps that turn on a reply which nothing could stand in for. Their calls are not listed"`
	Changes []Difference  `json:"changes" nullable:"false"`
	Idle    []string      `json:"idle,omitempty" doc:"The steps whose changes would do nothing, since they stay skipped"`
	Error   string        `json:"error,omitempty" doc:"Why the fork would fail before any new call"`
	Waits   bool          `json:"waits,omitempty" doc:"It comes to a person's approval, and calls after that are not listed"`
}

// PreviewCall is a call that a fork would make, or take from the journal.
type PreviewCall struct {
	Place   string   `json:"place" doc:"The id that its span would have"`
	Step    string   `json:"step"`
	Model   string   `json:"model"`
	New     bool     `json:"new" doc:"It would be sent, and paid for"`
	Certain bool     `json:"certain" doc:"No new reply comes before it; otherwise it is only likely"`
	CostUSD *float64 `json:"cost_usd" doc:"For a new call, an estimate; null where the price or the reply's size is unknown"`
}

// PreviewFork walks a fork without sending or storing anything.
func (r *Runner) PreviewFork(ctx context.Context, id string, change Change) (*Preview, error) {
	fork, err := r.planFork(ctx, id, change)
	if err != nil {
		return nil, err
	}
	preview := &Preview{Calls: []PreviewCall{}, Beyond: []string{}, Changes: fork.Run.Fork.Changes}
	trace, missed := fork.foresee(ctx, halt)
	certain := map[string]bool{}
	for _, span := range trace.Spans {
		certain[span.ID] = true
	}
	if len(missed) > 0 {
		fork.fallBackOnCode()
		trace, missed = fork.foresee(ctx, fork.standIn)
	} else if trace.Err != nil {
		preview.Error = trace.Err.Error()
	}
	preview.Waits, preview.Idle = trace.Status == orchestrator.Waiting, idleChanges(change, trace.Spans)

	spent := model.NoUsage()
	for _, call := range fork.callsIn(trace.Spans, missed, certain) {
		preview.Calls = append(preview.Calls, call)
		spent = spent.Plus(model.Usage{CostUSD: call.CostUSD})
	}
	preview.CostUSD = spent.CostUSD
	if preview.Error == "" && trace.Err != nil {
		preview.Beyond = fork.unreached(trace.Spans)
	}
	return preview, ctx.Err()
}

// callsIn takes a call as new if the journal lacks it, or if it reads a step
// that has a new reply, which the stand-in only hides.
func (f *plannedFork) callsIn(
	spans []orchestrator.Span, missed map[string]*model.Request, certain map[string]bool,
) (calls []PreviewCall) {
	byID, changed, unanswered := map[string]orchestrator.Span{}, map[string]bool{}, map[string]bool{}
	readsChanged := func(span orchestrator.Span) bool {
		return slices.ContainsFunc(f.inputsOf(span), func(step string) bool { return changed[step] })
	}
	change := func(span orchestrator.Span) {
		for ; span.ID != ""; span = byID[span.Parent] {
			changed[span.Name] = true
		}
	}
	for _, span := range spans {
		byID[span.ID] = span
		if span.Kind != orchestrator.CallSpan {
			if span.Output != nil && (span.Computed || span.Model == "") && readsChanged(span) {
				change(span)
			}
			continue
		}
		agent, request := byID[span.Parent], missed[span.ID]
		if unanswered[agent.ID] || request == nil && span.Call == nil {
			continue // the way to a stand-in, or an outage of the parent's
		}
		unanswered[agent.ID] = span.Call == nil
		call := PreviewCall{
			Place: span.ID, Step: span.Name, Model: span.Model, Certain: certain[span.ID], CostUSD: new(0.0),
		}
		if call.New = request != nil || !call.Certain && readsChanged(agent); call.New {
			if request == nil {
				request = span.Call.Request
			}
			call.CostUSD = f.estimate(request, span.Call, agent)
			change(agent)
		}
		calls = append(calls, call)
	}
	return calls
}

// inputsOf names the steps that a span reads. A team's agents also read what the team has done so far.
func (f *plannedFork) inputsOf(span orchestrator.Span) (steps []string) {
	for _, handoff := range span.Handoffs {
		steps = append(steps, handoff.From)
	}
	name, _, _ := strings.Cut(span.Name, ".") // as in team.sum_up
	switch step := f.Pinned.Pipeline.Step(name); {
	case step == nil:
	case step.Tool != nil:
		steps = append(steps, step.Tool.Variables()...)
	case step.Agent != nil:
		for _, read := range step.Agent.Reads {
			steps = append(steps, read.Value.Variables()...)
		}
		if span.Computed && step.Agent.Computed != nil {
			steps = append(steps, step.Agent.Computed.Variables()...)
		}
	}
	return steps
}

// estimate sizes a call by the one that stood in for it, or else by its text and its computed output.
func (f *plannedFork) estimate(request *model.Request, like *model.Call, agent orchestrator.Span) *float64 {
	size := func(r *model.Request) int64 { return int64(r.PromptBytes() + len(r.Schema)) }
	input, output := size(request)/bytesPerToken, int64(len(agent.Output)/bytesPerToken)
	if like != nil && like.Usage.Input != nil && like.Usage.Total != nil {
		input, output = *like.Usage.Input*size(request)/size(like.Request), *like.Usage.Total-*like.Usage.Input
	}
	cost := f.Pinned.Prices.Estimate(request.Model, input, output)
	if like == nil && agent.Output == nil && cost != nil && *cost > 0 {
		return nil
	}
	return cost
}

func (f *plannedFork) unreached(spans []orchestrator.Span) []string {
	steps := []string{}
	for _, span := range spans {
		step := f.Pinned.Pipeline.Step(span.Name)
		if step == nil || step.Agent == nil || span.Kind == orchestrator.CallSpan || slices.Contains(steps, step.Name) {
			continue
		}
		if span.Status == orchestrator.NotReached || step.Team != nil && span.Status == orchestrator.Stopped {
			steps = append(steps, step.Name)
		}
	}
	return steps
}
