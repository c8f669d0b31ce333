package run

import (
	"context"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// Preview says which calls a fork would make. It is certain up to the first new call of each branch. After that, it
// assumes that the new replies lead to the same route as the parent's did.
type Preview struct {
	Calls     []PreviewCall    `json:"calls" nullable:"false" doc:"In pipeline order"`
	CostUSD   *float64         `json:"cost_usd" doc:"The estimated cost of the new calls, both certain and likely; null if the cost of any of them is unknown"`
	Unreached []string         `json:"beyond" nullable:"false" doc:"The steps that depend on a reply which could not be guessed. Their calls are not listed"`
	Changes   []RecordedChange `json:"changes" nullable:"false"`
	Idle      []string         `json:"idle,omitempty" doc:"The steps whose changes would do nothing, since they stay skipped"`
	Error     string           `json:"error,omitempty" doc:"Why the fork would fail before any new call"`
	Waits     bool             `json:"waits,omitempty" doc:"The fork would stop for a person's approval. Calls after that are not listed"`
}

// PreviewCall is a call that a fork would make, or take from the journal.
type PreviewCall struct {
	Place   string   `json:"place" doc:"The id that its span would have"`
	Step    string   `json:"step"`
	Model   string   `json:"model"`
	New     bool     `json:"new" doc:"It would be sent, and paid for"`
	Certain bool     `json:"certain" doc:"The call depends on no new reply, so it is certain. Otherwise it is only likely"`
	CostUSD *float64 `json:"cost_usd" doc:"For a new call, an estimate; null where the price or the reply's size is unknown"`
}

// PreviewFork says which calls a fork would make. It sends and stores nothing.
func (r *Runner) PreviewFork(ctx context.Context, id string, change Change) (*Preview, error) {
	fork, err := r.planFork(ctx, id, change)
	if err != nil {
		return nil, err
	}
	prediction := fork.predict(ctx)
	preview := &Preview{
		Calls: []PreviewCall{}, Unreached: []string{}, Changes: fork.Fork.Changes,
		Idle: idleChanges(change, prediction.Spans), Waits: prediction.Status == orchestrator.Waiting,
	}

	total := model.NoUsage()
	for _, call := range prediction.Calls {
		cost := costOf(call, fork.Pinned.Prices)
		total = total.Plus(model.Usage{CostUSD: cost})
		preview.Calls = append(preview.Calls, PreviewCall{
			Place: call.Place, Step: call.Step, Model: call.Model, New: call.New, Certain: call.Certain, CostUSD: cost,
		})
	}
	preview.CostUSD = total.CostUSD

	switch {
	case prediction.Err == nil:
	case prediction.NewCalls() == 0:
		preview.Error = prediction.Err.Error()
	default:
		preview.Unreached = unreachedAgents(fork.Pinned.Pipeline, prediction.Spans)
	}
	return preview, ctx.Err()
}

// predict walks the fork without sending anything, and guesses that each new reply is like the parent's.
func (f *plannedFork) predict(ctx context.Context) orchestrator.Prediction {
	in := f.input()
	in.OldWork = f.oldWork
	dryRun := orchestrator.DryRun{Thread: f.Thread, Journal: f.journal, Similar: f.parent.similarCall}
	return dryRun.Walk(ctx, f.Pinned.Pipeline, in)
}

// similarCall returns the run's call at a place if that call asked for tools. Otherwise it returns the last answer
// of the agent at that place, because a reply that needed repair once is not expected to need it again.
func (r *Run) similarCall(place string) (similar *model.Call) {
	agent := place[:strings.LastIndex(place, "#")]
	for _, span := range r.Steps {
		if span.Parent != agent || span.Call == nil || span.Call.Failure != nil {
			continue
		}
		asksForTools := len(span.Call.Reply.ToolCalls) > 0
		if asksForTools && span.ID == place {
			return span.Call
		}
		if !asksForTools {
			similar = span.Call
		}
	}
	return similar
}

// costOf estimates what a call adds to the bill. It returns nil if that is unknown.
func costOf(call orchestrator.PredictedCall, prices model.Prices) *float64 {
	if !call.New {
		return new(0.0)
	}
	if call.OutputTokens != nil {
		return prices.Estimate(call.Model, int64(call.InputTokens), int64(*call.OutputTokens))
	}
	// The reply's size is unknown, so the cost is known only if the model is free.
	if most := prices.Estimate(call.Model, int64(call.InputTokens), int64(call.MaxTokens)); most != nil && *most == 0 {
		return most
	}
	return nil
}

// unreachedAgents names the steps with an agent whose calls the dry run could not all list.
func unreachedAgents(p *pipeline.Pipeline, spans []orchestrator.Span) []string {
	names := []string{}
	for _, span := range spans {
		step := p.Step(span.Name)
		if step == nil || step.Agent == nil || span.Kind == orchestrator.CallSpan || slices.Contains(names, step.Name) {
			continue
		}
		stoppedHalfway := span.Status == orchestrator.Stopped && len(step.Steps) > 0
		if span.Status == orchestrator.NotReached || stoppedHalfway {
			names = append(names, step.Name)
		}
	}
	return names
}

// idleChanges names the steps whose changes would have no effect, because the steps end up skipped.
func idleChanges(change Change, spans []orchestrator.Span) (idle []string) {
	walked := Run{WalkOutput: WalkOutput{Steps: spans}}
	walked.Derive()
	for _, step := range walked.Skipped {
		ranEarlier := slices.ContainsFunc(spans, func(span orchestrator.Span) bool {
			return span.Name == step && span.Output != nil
		})
		_, overridden := change.Overrides[step]
		changed := overridden || change.Forced[step] || change.Edits[step] != nil
		if changed && !ranEarlier {
			idle = append(idle, step)
		}
	}
	return idle
}
