package connection

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// Trial is what one tiny real call showed of a model.
type Trial struct {
	Model   string `json:"model"`
	Failure string `json:"failure,omitempty" doc:"Why the call failed, and what to do; absent if the model answered"`

	Served        string      `json:"served_model,omitempty" doc:"The model version that answered"`
	Seconds       float64     `json:"seconds" doc:"The last attempt's time"`
	Usage         model.Usage `json:"usage"`
	Thinks        *bool       `json:"thinks" doc:"Whether it thought before it answered; null if the server counted no tokens"`
	FollowsSchema bool        `json:"follows_schema"`
	Form          model.Form  `json:"form" doc:"How the request had to be changed for its server"`
	Warnings      []string    `json:"warnings,omitempty"`
}

const (
	// The prompt does not name the schema's field, so only a model that was given the schema can.
	trialPrompt = "What is the capital of France?"
	trialField  = `"one_word"`
	trialSchema = `{"type":"object","properties":{` + trialField + `:{"type":"string"}},"required":[` + trialField +
		`],"additionalProperties":false}`
	// trialPatience is how long a trial goes on making attempts, as under a rate limit.
	trialPatience = 20 * time.Second
)

// Try makes one tiny real call to a model, which may cost money. The call has the usual cap on output, so that the
// form that runs will need is found and remembered. If the call fails, that is in the result, and is not an error.
func (r *Registry) Try(ctx context.Context, name string) (Trial, error) {
	if name == model.Builtin {
		return Trial{}, fault.New(fault.Invalid, "%s makes no calls; name a model as <connection>/<id>", name)
	}
	if err := r.Check(ctx, name); err != nil {
		return Trial{}, err
	}
	prices, err := r.Prices(ctx, time.Now().Format(time.DateOnly))
	if err != nil {
		return Trial{}, err
	}
	r.Refresh(ctx)
	connection, _ := model.SplitName(name)
	open, err := r.open(ctx, connection)
	if err != nil {
		return Trial{Model: name, Failure: err.Error(), Usage: model.NoUsage()}, nil
	}

	gate, cancel := context.WithTimeout(ctx, trialPatience)
	defer cancel()
	var lastError string
	ctx = model.WithWatcher(ctx, func(progress model.Progress) { lastError = progress.LastError })
	journal := &trialJournal{call: &model.Call{Usage: model.NoUsage()}}
	caller := model.Caller{Journal: journal, Endpoints: r, Prices: prices, Gate: gate, Retry: model.Retry{Attempts: 1}}
	_, err = caller.Call(ctx, "trial", model.Request{
		Model: name, System: "Answer briefly.", Schema: json.RawMessage(trialSchema),
		Messages: []model.Message{{Role: model.FromUser, Parts: []string{trialPrompt}}},
	}, 0)

	trial := trialOf(name, journal.call)
	if failure, isFailure := errors.AsType[*model.Failure](err); isFailure {
		trial.Failure = failure.Message + open.remedy(failure)
	} else if err != nil && lastError != "" {
		trial.Failure = lastError + ". Try again later"
	} else if err != nil {
		trial.Failure = "the call was not sent, as the connection is busy or is waiting out a rate limit. Try again later"
	}
	return trial, ctx.Err()
}

func trialOf(name string, call *model.Call) Trial {
	trial := Trial{Model: name, Seconds: call.Seconds, Usage: call.Usage, Form: call.Form, Warnings: call.Warnings}
	reply := call.Reply
	if reply == nil {
		if call.UnknownAttempts() > 0 {
			trial.Usage = model.Usage{}
		}
		return trial
	}
	trial.Served, trial.FollowsSchema = reply.Served, strings.Contains(reply.Text, trialField)
	if tokens := call.Usage.Tokens; tokens.Output != nil {
		// Some servers count thinking as output. A token is at least a byte, so output beyond the text was thinking.
		trial.Thinks = new(tokens.Thinking != nil && *tokens.Thinking > 0 || *tokens.Output > int64(len(reply.Text)))
	}
	return trial
}

// remedy says what to do about a trial's failure, as a further sentence. It is empty if the failure says so itself.
func (e *openEndpoint) remedy(failure *model.Failure) string {
	switch class := failure.Class; {
	case failure.NeverResets:
		return ". Turn on billing, or choose another model"
	case class == model.BadKey:
		return fmt.Sprintf(". Put a working API key in %s or in Settings", e.KeyVariable)
	case class == model.OutOfQuota:
		return ". Add credit, or wait for the quota to reset"
	case class == model.Unreachable:
		return ". Check the address, the network and that the server is running"
	case class == model.UnknownModel && isAzure(e.saved.Name, e.address):
		return ". On Azure, a model's id is the name that you gave its deployment"
	case class == model.UnknownModel:
		return ". Check the spelling of the model's id, and that your account may use it"
	case class == model.RateLimit, class == model.Temporary:
		return ". Try again later"
	case class == model.Rejected:
		return ". Check that this is a chat model, or try another"
	}
	return ""
}

// trialJournal keeps a trial's call, and never offers it for reuse.
type trialJournal struct{ call *model.Call }

func (*trialJournal) Find(string) (*model.Call, bool) { return nil, false }

func (j *trialJournal) Record(_ context.Context, call *model.Call) error {
	j.call = call
	return nil
}
