package orchestrator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// Why a call is made. See Span.Purpose.
const (
	forAnswer   = "answer"
	forRepair   = "repair"
	forToolTurn = "tool_turn"
	forFallback = "fallback"
)

// converse calls one model until it gives a valid answer. In between, it runs the tools that the model asks for,
// and asks for repairs.
func (w *walker) converse(q *query, request model.Request, purpose string, sc *scope) (queryResult, error) {
	repairs, toolTurns := 0, 0
	for {
		call, err := w.call(q, request, purpose, sc)
		if w.guessesAfter(err) {
			return w.guess(q, request, sc)
		}
		if err != nil {
			return queryResult{}, err
		}

		var response []model.Message
		if len(call.Reply.ToolCalls) > 0 {
			toolTurns++
			if toolTurns > q.agent.ToolTurns {
				return queryResult{}, fault.New(fault.Failed,
					"%s still asked for tools after %d turns; raise tool_turns, or try another model",
					request.Model, q.agent.ToolTurns)
			}
			purpose = forToolTurn
			response = q.useTools(call.Reply.ToolCalls)
			if toolTurns == q.agent.ToolTurns {
				response = append(response, userMessage(lastToolTurnNote))
			}
		} else {
			result, flaw := q.parse(call.Reply.Text, w.in.Persona, w.in.Date)
			if flaw == nil && q.wasRepaired {
				flaw = errors.New(flawRefusedBefore)
			}
			if flaw == nil {
				return result, nil
			}
			repairs++
			if repairs > q.agent.Repairs {
				return queryResult{}, fault.New(fault.Failed, "the reply of %s %w (repairs tried: %d)",
					request.Model, flaw, q.agent.Repairs)
			}
			unseenSchema := request.Schema
			if repairs > 1 || call.FieldsDescribed && call.Form.Schema != model.SchemaShown {
				unseenSchema = nil
			}
			purpose = forRepair
			response = []model.Message{repairMessage(flaw, unseenSchema)}
		}
		request.Messages = slices.Concat(request.Messages, []model.Message{modelMessage(call.Reply)}, response)
	}
}

// repairMessage asks for a reply again. Some servers ignore a request's schema, so the message spells it out if
// the model may not have seen it.
func repairMessage(flaw error, unseenSchema json.RawMessage) model.Message {
	message := userMessage(fmt.Sprintf(repairInstruction, flaw))
	if unseenSchema != nil {
		message.Parts = append(message.Parts, repairSchemaIntro, string(unseenSchema))
	}
	return message
}

func userMessage(text string) model.Message {
	return model.Message{Role: model.FromUser, Parts: []string{text}}
}

// modelMessage turns a reply into a message of the next request.
func modelMessage(reply *model.Reply) model.Message {
	message := model.Message{Role: model.FromModel, Parts: []string{}, ToolCalls: reply.ToolCalls, Native: reply.Native}
	if reply.Text != "" {
		message.Parts = []string{reply.Text}
	}
	return message
}

// call makes one call. The id of its span is also its place in the journal.
func (w *walker) call(q *query, request model.Request, purpose string, sc *scope) (*model.Call, error) {
	if err := w.checkLimits(request); err != nil {
		return nil, err
	}
	q.calls++
	span := w.trace.add(q.span, Span{
		ID: q.placeOf(q.calls), Kind: CallSpan, Name: q.span.Name,
		Status: Running, Model: request.Model, Purpose: purpose, Start: sc.clock,
	})
	var err error
	if why, wasOutage := w.outages[outage{span.ID, request.Model}]; wasOutage {
		span.Outage = true
		err = fault.New(fault.Stopped, "%w", &model.Failure{Class: model.Unreachable, Message: why})
	} else {
		span.Call, err = w.reuseOrSend(q, span, request)
	}
	if span.Call != nil {
		sc.clock += span.Call.Seconds
	}
	w.trace.end(span, sc, err)
	if err != nil {
		return nil, err
	}
	return span.Call, nil
}

func (w *walker) reuseOrSend(q *query, span *spanNode, request model.Request) (*model.Call, error) {
	old := w.findOldCall(q, q.calls, request)
	q.wasRepaired = old != nil && old.repaired
	if old != nil {
		return new(old.Call), old.Err()
	}
	ctx := model.WithWatcher(w.ctx, func(progress model.Progress) {
		w.trace.update(span, func(s *Span) { s.Progress = &progress })
	})
	return w.in.Caller.Call(ctx, q.placeOf(q.calls), request, q.agent.Timeout)
}

func (q *query) placeOf(call int) string { return callPlace(q.span.ID, q.attempt, call) }

// callPlace is part of a call's key in the journal, so its format must never change.
func callPlace(span string, attempt, call int) string {
	return fmt.Sprintf("%s#%d.%d", span, attempt, call)
}

// checkLimits counts a call. It fails if the request is too large for its model, or the run has made too many calls.
func (w *walker) checkLimits(request model.Request) error {
	if w.in.ContextTokens != nil {
		limit, tokens := w.in.ContextTokens(request.Model), model.EstimateTokens(request.Bytes())
		if limit > 0 && tokens > limit {
			return fault.New(fault.Failed, "the prompt has about %d tokens, and %s can read %d, so it was not sent; "+
				"let the agent read less, or choose a model with a larger context", tokens, request.Model, limit)
		}
	}
	if w.calls.Add(1) > int64(w.pipeline.MaxCalls) {
		return fatal("the run needs more than %d calls; raise the pipeline's max_calls if that is meant", w.pipeline.MaxCalls)
	}
	return nil
}
