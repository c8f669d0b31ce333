package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// This file does what is the same for every kind of step: its span, its decision, its checks and its retries.

// maxSpans limits a run that max_calls cannot, such as one with nested loops of computed steps.
const maxSpans = 50_000

// maxOutputBytes limits the total size of a run's outputs, and also the size of all that one agent reads.
const maxOutputBytes = 32 << 20

// addPending adds a span that is not reached yet for each of some steps, so that a trace shows what is still to come.
func (w *walker) addPending(steps []*pipeline.Step, at place) {
	for _, step := range steps {
		w.addPendingInside(step, w.spanOf(step, at), at)
	}
}

func (w *walker) addPendingInside(step *pipeline.Step, span *spanNode, at place) {
	switch step.Flow() {
	case pipeline.AsMembers: // nobody knows yet which members will get a task
	case pipeline.InRounds:
		w.addPendingRound(step, at.under(span, ""), 1)
	default:
		w.addPending(step.Steps, at.under(span, ""))
	}
}

// spanOf returns a step's span at a place. It adds the span if the trace does not have it yet.
func (w *walker) spanOf(step *pipeline.Step, at place) *spanNode {
	span := Span{ID: step.Name + at.suffix, Kind: step.Kind, Name: step.Name, Status: NotReached, Schema: step.Schema}
	if step.Kind == pipeline.AgentStep {
		if step.Agent.Name != step.Name {
			span.Agent = step.Agent.Name
		}
		if step.Routes {
			span.Role = Routing
		}
	}
	if step.Reviews() {
		span.Role = Reviewing
	}
	return w.trace.add(at.parent, span)
}

// step decides whether to call a step, and then performs it or skips it.
func (w *walker) step(step *pipeline.Step, at place, sc *scope) error {
	if err := w.ctx.Err(); err != nil {
		return fault.New(fault.Stopped, "stopped before %s: %w", step.Name, context.Cause(w.ctx))
	}
	span := w.spanOf(step, at)
	decision, err := w.decide(step, sc)
	if err != nil {
		w.trace.begin(span, sc)
		return w.endStep(step, span, sc, err)
	}
	decision = w.preferOldDecision(step, at, decision, sc)
	if !decision.Called {
		w.skip(span, decision, sc)
		sc.forget(step)
		return nil
	}
	return w.perform(step, span, decision, at, sc)
}

// skip marks a span as skipped, and every span inside it.
func (w *walker) skip(span *spanNode, decision *Decision, sc *scope) {
	w.trace.update(span, func(s *Span) { s.Status, s.Decision, s.Start = Skipped, decision, sc.clock })
	span.visitDescendants(func(inner *spanNode) {
		inside := &Decision{Reason: "Part of " + span.Name + ", which was skipped"}
		w.trace.update(inner, func(s *Span) { s.Status, s.Decision, s.Start = Skipped, inside, sc.clock })
	})
}

// attempt is one try at a step.
type attempt struct {
	*pipeline.Step
	span        *spanNode
	at          place
	number      int
	lastOutput  *expr.Datum // what the step gave in the previous round or attempt, or before it was sent back
	failedCheck string      // the reason of the check that an earlier attempt failed
}

// inner returns the place of the steps inside. A retry gives them new ids, so that their calls are made again.
func (a attempt) inner() place {
	at := a.at.under(a.span, "")
	if a.number > 1 {
		at.suffix += fmt.Sprintf("~%s.%d", a.Name, a.number)
	}
	return at
}

// perform attempts a step until it succeeds, or has no attempts left.
func (w *walker) perform(step *pipeline.Step, span *spanNode, decision *Decision, at place, sc *scope) error {
	w.trace.update(span, func(s *Span) { s.Status, s.Decision, s.Start = Running, decision, sc.clock })
	if comment, ok := at.commentsFor[step.Name]; ok {
		at.comments = append(slices.Clip(at.comments), comment)
	}
	attempts := 1 + step.Retries
	if step.Kind == pipeline.AgentStep {
		attempts += w.in.Retried
	}
	a := attempt{Step: step, span: span, at: at, lastOutput: sc.get(step.Name)}
	if old := w.findOldStep(a, attempts, sc); old != nil {
		err := w.restoreStep(a, old, sc)
		return w.endStep(step, span, sc, err)
	}
	err := w.retry(span, attempts, func(number int) error {
		a.number = number
		output, err := w.try(a, sc)
		if err != nil {
			return err
		}
		if w.outputBytes.Add(int64(len(output.JSON()))) > maxOutputBytes {
			return fatal("the run's outputs are over the limit of %d MB; let its steps give less", maxOutputBytes>>20)
		}
		span.Output = output.JSON() // the observer sees this with the span's next update
		sc.set(step.Name, output)
		err = w.check(step, span, sc)
		if failed, ok := errors.AsType[failedCheckError](err); ok {
			a.lastOutput, a.failedCheck = output, failed.Reason
		}
		return err
	})
	return w.endStep(step, span, sc, err)
}

// retry calls try up to a number of times. It records on the span why each attempt before the last one failed.
func (w *walker) retry(span *spanNode, attempts int, try func(number int) error) error {
	for number := 1; ; number++ {
		if w.trace.size() > maxSpans {
			return fatal("the run took more than %d steps; lower the max of its loops, or its retries", maxSpans)
		}
		err := try(number)
		if !pipeline.Recoverable(err) || number >= attempts {
			return err
		}
		w.trace.update(span, func(s *Span) {
			s.Failures = append(slices.Clip(s.Failures), err.Error())
			s.Output, s.Checks, s.Challenges = nil, nil, nil
		})
	}
}

// try hands one attempt to the step's kind.
func (w *walker) try(a attempt, sc *scope) (*expr.Datum, error) {
	if a.number > 1 {
		w.addPendingInside(a.Step, a.span, a.inner())
	}
	output, err := a.Walk(kindWalker{w, a, sc})
	if err == nil && a.Flow() == pipeline.AsNeeded {
		w.skipUnneeded(a, sc)
	}
	return output, err
}

// skipUnneeded gives a decision to each step that its parent chose not to run.
func (w *walker) skipUnneeded(a attempt, sc *scope) {
	for _, step := range a.Steps {
		if span := w.spanOf(step, a.inner()); span.Status == NotReached {
			w.skip(span, &Decision{Reason: a.Name + " did not need it"}, sc)
			sc.forget(step)
		}
	}
}

// endStep ends a step's span, and returns the error that the enclosing step has to deal with, if any.
// A step that did not succeed leaves no output for later ones.
func (w *walker) endStep(step *pipeline.Step, span *spanNode, sc *scope, err error) error {
	if _, isSentBack := errors.AsType[sentBackError](err); isSentBack || err == nil {
		w.trace.end(span, sc, nil)
		return err
	}
	w.trace.end(span, sc, err)
	sc.set(step.Name, nil)
	if (step.Optional || w.assumesSuccess()) && pipeline.Recoverable(err) {
		return nil
	}
	return &StepError{Step: step.Name, Cause: err}
}

// StepError says in which step an error happened. If the step is inside others, each of them wraps it in another.
type StepError struct {
	Step  string
	Cause error
}

func (e *StepError) Error() string { return e.Step + ": " + e.Cause.Error() }
func (e *StepError) Unwrap() error { return e.Cause }

// InnermostStep returns the last StepError in err's chain, or nil if there is none.
func InnermostStep(err error) *StepError {
	outer, found := errors.AsType[*StepError](err)
	if !found {
		return nil
	}
	if inner := InnermostStep(outer.Cause); inner != nil {
		return inner
	}
	return outer
}
