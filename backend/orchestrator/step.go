package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// maxSpans bounds a run that max_calls cannot, such as nested loops of computed steps.
const maxSpans = 50_000

// maxOutputBytes bounds the outputs of a run together, and all that one agent reads.
const maxOutputBytes = 32 << 20

// announce adds a span for each step that is known to be on the way. A team's members are not.
func (w *walker) announce(steps []*pipeline.Step, at place) {
	for _, step := range steps {
		w.announceInside(step, w.spanOf(step, at), at)
	}
}

func (w *walker) announceInside(step *pipeline.Step, r *record, at place) {
	switch step.Kind {
	case pipeline.ParallelStep, pipeline.SequenceStep:
		w.announce(step.Steps, at.under(r, ""))
	case pipeline.LoopStep:
		w.announceRound(step, r, at, 1)
	}
}

func (w *walker) spanOf(step *pipeline.Step, at place) *record {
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

// step decides on a step, and performs it unless it is skipped.
func (w *walker) step(step *pipeline.Step, at place, sc *scope) error {
	if err := w.ctx.Err(); err != nil {
		return fault.New(fault.Stopped, "stopped before %s: %w", step.Name, context.Cause(w.ctx))
	}
	r := w.spanOf(step, at)
	decision, err := w.decide(step, sc)
	if err != nil {
		w.trace.begin(r, sc)
		return w.settle(step, r, sc, err)
	}
	decision = w.recallDecision(step, at, decision, sc)
	if !decision.Called {
		w.skip(r, decision, sc)
		sc.forget(step)
		return nil
	}
	return w.perform(step, r, decision, at, sc)
}

func (w *walker) skip(r *record, decision *Decision, sc *scope) {
	w.trace.update(r, func(s *Span) { s.Status, s.Decision, s.Start = Skipped, decision, sc.clock })
	r.visit(func(inner *record) {
		inside := &Decision{Reason: "Part of " + r.Name + ", which was skipped"}
		w.trace.update(inner, func(s *Span) { s.Status, s.Decision, s.Start = Skipped, inside, sc.clock })
	})
}

// attempt is one try at a step.
type attempt struct {
	*pipeline.Step
	span   *record
	at     place
	number int
	last   output // the step's output from the round, pass or attempt before
	unmet  string // the check that the attempt before did not pass
}

// inner is the place of the steps inside. A further attempt gives them new ids, and so new calls.
func (a attempt) inner() place {
	at := a.at.under(a.span, "")
	if a.number > 1 {
		at.suffix += fmt.Sprintf("~%s.%d", a.Name, a.number)
	}
	return at
}

func (w *walker) perform(step *pipeline.Step, r *record, decision *Decision, at place, sc *scope) error {
	w.trace.update(r, func(s *Span) { s.Status, s.Decision, s.Start = Running, decision, sc.clock })
	if comment, ok := at.sentBack[step.Name]; ok {
		at.comments = append(slices.Clip(at.comments), comment)
	}
	attempts := 1 + step.Retries
	if step.Kind == pipeline.AgentStep {
		attempts += w.in.Retried
	}
	a := attempt{Step: step, span: r, at: at, last: sc.get(step.Name)}
	if earlier := w.recallStep(a, attempts, sc); earlier != nil {
		return w.settle(step, r, sc, w.restoreStep(a, earlier, sc))
	}
	err := w.retry(r, attempts, func(number int) error {
		a.number = number
		out, err := w.try(a, sc)
		if err != nil {
			return err
		}
		if w.outputBytes.Add(int64(len(out.JSON()))) > maxOutputBytes {
			return final{
				fault.New(fault.Failed, "the run's outputs are over the limit of %d MB; let its steps give less",
					maxOutputBytes>>20),
			}
		}
		r.Output = out.JSON() // the observer sees it with the span's next change
		sc.set(step.Name, out)
		err = w.check(step, r, sc)
		if failed, ok := errors.AsType[unmet](err); ok {
			a.last, a.unmet = out, failed.Reason
		}
		return err
	})
	return w.settle(step, r, sc, err)
}

// retry keeps on the span why each attempt but the last failed.
func (w *walker) retry(r *record, attempts int, try func(number int) error) error {
	for number := 1; ; number++ {
		if w.trace.size() > maxSpans {
			return final{
				fault.New(fault.Failed, "the run took more than %d steps; lower the max of its loops, or its retries",
					maxSpans),
			}
		}
		err := try(number)
		if !recoverable(err) || number >= attempts {
			return err
		}
		w.trace.update(r, func(s *Span) {
			s.Failures, s.Output, s.Checks, s.Challenges = append(slices.Clip(s.Failures), err.Error()), nil, nil, nil
		})
	}
}

func (w *walker) try(a attempt, sc *scope) (output, error) {
	if a.number > 1 {
		w.announceInside(a.Step, a.span, a.inner())
	}
	switch a.Kind {
	case pipeline.AgentStep:
		return w.agent(a, sc)
	case pipeline.ToolStep:
		return w.tool(a, sc)
	case pipeline.ParallelStep:
		return w.parallel(a, sc)
	case pipeline.LoopStep:
		return w.loop(a, sc)
	case pipeline.TeamStep:
		return w.team(a, sc)
	case pipeline.ApprovalStep:
		return w.approval(a, sc)
	}
	return output{}, w.sequence(a.Steps, a.inner(), sc)
}

// settle ends a step's span. A step that did not succeed leaves no output for later ones.
func (w *walker) settle(step *pipeline.Step, r *record, sc *scope, err error) error {
	if _, back := errors.AsType[sentBack](err); back || err == nil {
		w.trace.end(r, sc, nil)
		return err
	}
	w.trace.end(r, sc, err)
	sc.set(step.Name, output{})
	if (step.Optional || w.assumesSuccess()) && recoverable(err) {
		return nil
	}
	return fmt.Errorf("%s: %w", step.Name, err)
}
