package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// delivery is the work of getting one call answered: its attempts, its forms and its waits.
type delivery struct {
	*Caller
	stopper
	call     *Call
	endpoint *Endpoint
	model    *servedModel
	timeout  time.Duration // of an attempt; 0 for the endpoint's

	asked    Request // with a cap that the user may have raised
	first    Form    // what the provider knows that the request needs
	form     Form
	search   *formSearch // nil until the server refuses a form
	failures failureCounts
	// failingSince is when the call first got a sign of an outage, if it waits out outages.
	failingSince time.Time
	progress     Progress
}

// deliver attempts a call until it succeeds or fails for good, and records it. Any error pauses the work.
func (d *delivery) deliver() error {
	defer d.leave()
	if chooser, chooses := d.endpoint.Model.(FormChooser); chooses {
		d.first = chooser.FirstForm(d.ctx, &d.asked)
	}
	d.form = d.knownForm()
	for {
		ended, err := d.try()
		if ended {
			return err
		}
		if err != nil {
			return errors.Join(err, d.recordUnused())
		}
	}
}

func (d *delivery) knownForm() Form {
	return d.first.plus(d.model.formFor(&d.asked)).fittedTo(&d.asked)
}

// leave gives up what the call holds of its model.
func (d *delivery) leave() {
	if d.search != nil {
		d.model.searching <- struct{}{}
	}
	if !d.failingSince.IsZero() {
		d.model.countFailing(-1)
	}
}

// try makes one attempt. If that ends the call, it records the call. Otherwise it waits until the next may be made.
func (d *delivery) try() (ended bool, err error) {
	call := d.call
	sent, added := d.form.apply(d.asked)
	reserved, err := d.admit(&sent)
	if err != nil {
		return false, err
	}
	d.attempt(sent, added)
	if call.Reply == nil && d.ctx.Err() != nil {
		d.endpoint.release()
		call.Failure = &Failure{Class: Cancelled, Message: "the call was cancelled"}
		return false, errors.Join(d.err(), reserved.settle(d.ctx, call))
	}
	wait, again := d.failures.nextRetry(call, d.endpoint.consecutivePauses())
	d.endpoint.adapt(call, wait)
	d.endpoint.release()

	if call.Reply != nil && again || reserved.cutShort(call) {
		if err := errors.Join(d.recordUnused(), reserved.settle(d.ctx, call)); err != nil {
			return true, err
		}
		failure := call.Failure
		*call = Call{Key: call.Key, Request: call.Request, Usage: NoUsage()}
		return false, d.waitToRetry(failure, wait)
	}
	if call.Reply != nil {
		return true, d.finish(reserved)
	}
	if err := reserved.settle(d.ctx, call); err != nil {
		return false, err
	}
	return d.afterFailure(wait, again)
}

// afterFailure deals with an attempt that got no reply. wait and again are what the rules for retries advise.
func (d *delivery) afterFailure(wait time.Duration, again bool) (ended bool, err error) {
	failure := d.call.Failure
	pause := pausesWork(failure)
	if failure.mayBeAboutForm() {
		changed, err := d.changeForm()
		if err != nil {
			return false, err
		}
		if changed {
			wait, again = 0, true
		}
	}
	if d.WaitsOutOutages && failure.mayBeOutage() {
		if d.failingSince.IsZero() {
			d.failingSince = time.Now()
			d.model.countFailing(1)
		}
		if !again {
			again, pause = d.model.afterRetries(failure, d.failingSince)
			wait = max(outageWait, boundedWait(failure.WaitSeconds))
		}
	}
	switch {
	case again:
		return false, d.waitToRetry(failure, wait)
	case pause:
		return false, fmt.Errorf("%s: %w", d.asked.Model, withRemedy(failure, d.endpoint))
	}
	return true, d.finish(nil)
}

func (d *delivery) waitToRetry(failure *Failure, wait time.Duration) error {
	d.progress.Attempt, d.progress.LastError = d.progress.Attempt+1, failure.Message
	d.progress.SentAt, d.progress.TimeLimit = nil, 0
	report(d.ctx, d.progress)
	return d.sleep(wait)
}

// changeForm chooses the form to try after a refusal, and reports whether there is one. Only one call to a model
// searches at a time, and the others then use what it found.
func (d *delivery) changeForm() (changed bool, err error) {
	if d.search == nil {
		if err := await(d.stopper, d.model.searching); err != nil {
			return false, err
		}
		if known := d.knownForm(); known != d.form {
			d.model.searching <- struct{}{}
			d.form = known
			return true, nil
		}
		d.search = &formSearch{request: &d.asked, mayGuess: !d.model.hasAnswered(&d.asked)}
	}
	next, found := d.search.next(d.form, d.call.Failure)
	if found {
		d.form = next
	} else {
		d.call.Failure = d.search.refusal
	}
	return found, nil
}

// admit waits for a slot on the endpoint, and then reserves the attempt's worst cost, which may lower the request's
// cap. The order matters: after a crash, reservations count as spent, so calls that are only queued must not hold one.
func (d *delivery) admit(sent *Request) (*reservation, error) {
	if err := d.endpoint.acquire(d.stopper); err != nil {
		return nil, err
	}
	if d.Budget == nil || d.endpoint.Local {
		return nil, nil
	}
	reserved, err := d.Budget.reserve(d.stopper, d.Prices, sent)
	if err != nil {
		d.endpoint.release()
		return nil, err
	}
	sent.MaxTokens = reserved.maxTokens
	return reserved, nil
}

// attempt sends a request once, and writes the outcome into the call. added is what its form put in the system prompt.
func (d *delivery) attempt(sent Request, added string) {
	call, start := d.call, time.Now()
	if call.Failure != nil {
		call.Retries = append(call.Retries, *call.Failure)
	}
	timeout := cmp.Or(d.timeout, d.endpoint.timeoutFor(&sent))
	d.progress.SentAt, d.progress.TimeLimit = new(start.UTC()), timeout.Seconds()
	report(d.ctx, d.progress)
	ctx, cancel := context.WithTimeout(d.ctx, timeout)
	defer cancel()

	reply, err := d.endpoint.Model.Generate(ctx, sent)
	call.SentAt, call.Seconds = start.UTC(), time.Since(start).Seconds()
	call.Reply, call.Failure, call.Form, call.Flex = reply, nil, d.form, sent.Tier == Flex
	if sent.MaxTokens != call.Request.MaxTokens {
		call.Form.MaxTokens = sent.MaxTokens
	}
	failure, isFailure := errors.AsType[*Failure](err)
	switch {
	case isFailure && failure.isGatewayTimeout() && call.Seconds >= shortestGatewayWait.Seconds():
		call.Failure = &Failure{Class: TimedOut, Message: failure.Message}
	case isFailure:
		call.Failure = failure
	case err != nil && ctx.Err() != nil:
		call.Failure = &Failure{Class: TimedOut, Message: fmt.Sprintf(
			"no reply came within %s; for a slow model, raise the connection's time limit or the agent's timeout", timeout)}
	case err != nil:
		call.Failure = &Failure{Class: Temporary, Message: err.Error()}
	}
	if call.Flex && reply == nil {
		call.Failure = call.Failure.onFlex()
	}
	if reply != nil {
		reply.AddedToSystem = added + reply.AddedToSystem
		d.takeReply(reply)
	}
}

// takeReply prices a reply, and keeps what it shows of its server.
func (d *delivery) takeReply(reply *Reply) {
	call := d.call
	call.Warnings, call.CutSuspected = slices.Concat(d.form.warnings(), reply.Warnings), reply.CutSuspected
	call.Form.Responses = call.Form.Responses && !reply.LackedResponses
	call.Usage = Usage{Calls: 1, Tokens: reply.Tokens, CostUSD: new(0.0)}
	if !d.endpoint.Local {
		call.Usage.CostUSD = d.Prices.replyCost(d.asked.Model, reply)
		call.FlexSavedUSD = d.Prices.flexSaving(d.asked.Model, reply)
		call.Warnings = append(call.Warnings, tierWarnings(d.Tier, d.asked.Model, reply)...)
	}

	serversCap := d.form.without(d.first).MaxTokens
	if failure := call.Failure; failure != nil && failure.Class == Truncated && call.SentCap() == serversCap {
		failure.AtLimit = true
		failure.Message = fmt.Sprintf("the reply was cut off at %d tokens, the most that the server accepted for this prompt; "+
			"let the agent read or think less, or use a server with higher limits", call.SentCap())
	}

	d.model.noteReply(&d.asked, call.SentAt)
	if d.search != nil && d.form != d.knownForm() {
		d.model.learn(d.ctx, &d.asked, d.form.without(d.first))
	}
	schemaUnseen := len(d.asked.Schema) > 0 && reply.AddedToSystem == "" && len(d.asked.Messages) == 1
	if schemaUnseen && call.Failure == nil && len(reply.ToolCalls) == 0 && d.model.ignoresSchemas(&d.asked, reply) {
		d.model.learn(d.ctx, &d.asked, Form{Schema: SchemaShown})
	}
}

// finish records the call, and then settles its reservation. In that order, a crash between the two loses no paid
// reply, and can only overstate what was spent.
func (d *delivery) finish(reserved *reservation) error {
	call := d.call
	if reply := call.Reply; reply != nil {
		call.Request.System += reply.AddedToSystem
		call.FieldsDescribed, call.AddedBytes = reply.AddedToSystem != "", len(reply.AddedToSystem)
	}
	return errors.Join(d.record(call), reserved.settle(d.ctx, call))
}

// recordUnused records the attempts so far, if they may have cost anything, so that the bill shows them. They get a
// key that no request has, since the call must still be made.
func (d *delivery) recordUnused() error {
	if d.call.Reply == nil && d.call.UnknownAttempts() == 0 {
		return nil
	}
	unused := *d.call
	unused.Key, unused.Unused = callKey(d.call.Key, time.Now().String(), &Request{}), true
	return d.record(&unused)
}

func (d *delivery) record(call *Call) error {
	if err := d.Journal.Record(context.WithoutCancel(d.ctx), call); err != nil {
		return fmt.Errorf("the call to %s could not be saved: %w", d.asked.Model, err)
	}
	return nil
}
