package orchestrator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// converse goes on with one model, through tool turns and repairs, until it has a valid answer.
func (w *walker) converse(j *job, request model.Request, purpose string, sc *scope) (answer, error) {
	repairs, turns := 0, 0
	for {
		call, err := w.call(j, request, purpose, sc)
		if w.guessesAfter(err) {
			return w.guess(j, request, sc)
		}
		if err != nil {
			return answer{}, err
		}
		reply := call.Reply
		next := []model.Message{
			{Role: model.FromModel, Parts: []string{}, ToolCalls: reply.ToolCalls, Native: reply.Native},
		}
		if reply.Text != "" {
			next[0].Parts = []string{reply.Text}
		}
		if len(reply.ToolCalls) > 0 {
			if turns++; turns > j.agent.ToolTurns {
				return answer{}, fault.New(fault.Failed,
					"%s still asked for tools after %d turns; raise tool_turns, or try another model",
					request.Model, j.agent.ToolTurns)
			}
			purpose, next = "tool_turn", append(next, j.useTools(reply.ToolCalls)...)
			if turns == j.agent.ToolTurns {
				next = append(next, say("That was your last use of tools. Answer now."))
			}
		} else {
			got, flaw := j.parse(reply.Text, w.in.Persona, w.in.Date)
			if flaw == nil && j.refused {
				flaw = errors.New("was refused before Turnout was upgraded")
			}
			if flaw == nil {
				return got, nil
			}
			if repairs++; repairs > j.agent.Repairs {
				return answer{}, fault.New(fault.Failed, "the reply of %s %w (repairs tried: %d)",
					request.Model, flaw, j.agent.Repairs)
			}
			unseen := request.Schema
			if repairs > 1 || call.FieldsDescribed {
				unseen = nil
			}
			purpose, next = "repair", append(next, repairRequest(flaw, unseen))
		}
		request.Messages = slices.Concat(request.Messages, next)
	}
}

// repairRequest spells out a schema that the model may never have seen, since some servers ignore one.
func repairRequest(flaw error, schema json.RawMessage) model.Message {
	message := say(fmt.Sprintf("Your reply %v\nSend the whole reply again, as JSON that fits the schema, "+
		"and nothing else.", flaw))
	if schema != nil {
		message.Parts = append(message.Parts, " Do not repeat the schema itself. It is:\n", string(schema))
	}
	return message
}

func say(text string) model.Message {
	return model.Message{Role: model.FromUser, Parts: []string{text}}
}

// call makes one call, under a span whose id is the call's place in the journal.
func (w *walker) call(j *job, request model.Request, purpose string, sc *scope) (*model.Call, error) {
	if err := w.admit(request); err != nil {
		return nil, err
	}
	j.calls++
	r := w.trace.add(j.span, Span{
		ID: j.placeOf(j.calls), Kind: CallSpan, Name: j.span.Name,
		Status: Running, Model: request.Model, Purpose: purpose, Start: sc.clock,
	})
	var err error
	if why, out := w.outages[outage{r.ID, request.Model}]; out {
		r.Outage, err = true, fault.New(fault.Stopped, "%w", &model.Failure{Class: model.Unreachable, Message: why})
	} else {
		r.Call, err = w.recallOrSend(j, request)
	}
	if r.Call != nil {
		sc.clock += r.Call.Seconds
	}
	w.trace.end(r, sc, err)
	if err != nil {
		return nil, err
	}
	return r.Call, nil
}

func (w *walker) recallOrSend(j *job, request model.Request) (*model.Call, error) {
	earlier := w.recallCall(j, j.calls, request)
	j.refused = earlier != nil && earlier.repaired
	if earlier != nil {
		return new(earlier.Call), earlier.Err()
	}
	return w.in.Caller.Call(w.ctx, j.placeOf(j.calls), request, j.agent.Timeout)
}

func (j *job) placeOf(call int) string { return callPlace(j.span.ID, j.attempt, call) }

// callPlace is part of a call's key in the journal, so its form never changes.
func callPlace(span string, attempt, call int) string {
	return fmt.Sprintf("%s#%d.%d", span, attempt, call)
}

func (w *walker) admit(request model.Request) error {
	if w.in.ContextTokens != nil {
		most, tokens := w.in.ContextTokens(request.Model), model.EstimateTokens(request.Bytes())
		if most > 0 && tokens > most {
			return fault.New(fault.Failed, "the prompt has about %d tokens, and %s can read %d, so it was not sent; "+
				"let the agent read less, or choose a model with a larger context", tokens, request.Model, most)
		}
	}
	if w.calls.Add(1) > int64(w.pipeline.MaxCalls) {
		return final{
			fault.New(fault.Failed, "the run needs more than %d calls; raise the pipeline's max_calls if that is meant",
				w.pipeline.MaxCalls),
		}
	}
	return nil
}
