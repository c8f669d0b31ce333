package orchestrator

import (
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// This file has the ways to run a list of steps: in order, at once, and in rounds.

func (k kindWalker) InOrder(steps ...*pipeline.Step) error {
	return k.walker.inOrder(steps, k.attempt.inner(), k.scope)
}

func (w *walker) inOrder(steps []*pipeline.Step, at place, sc *scope) error {
	for i := range steps {
		at.later = steps[i+1:]
		if err := w.stepWithSendBacks(steps[:i+1], at, sc); err != nil {
			return err
		}
	}
	return nil
}

// stepWithSendBacks runs the last of some steps. Each time that it is an approval and a person sends the work back,
// the steps from the one that she sent it to are run again, and she is asked again.
func (w *walker) stepWithSendBacks(steps []*pipeline.Step, at place, sc *scope) error {
	last := len(steps) - 1
	var comments []string
	err := w.step(steps[last], at, sc)
	for {
		back, isSentBack := errors.AsType[sentBackError](err)
		if !isSentBack {
			return err
		}
		comments = append(comments, back.comment)
		again := at.under(at.parent, fmt.Sprintf("~%s.%d", steps[last].Name, len(comments)+1))
		again.commentsFor = map[string]string{}
		maps.Copy(again.commentsFor, at.commentsFor)
		again.commentsFor[back.to] = strings.TrimSpace(at.commentsFor[back.to] + "\n\n" + strings.Join(comments, "\n\n"))

		first := slices.IndexFunc(steps, func(s *pipeline.Step) bool { return s.Name == back.to })
		w.addPending(steps[first:], again)
		w.trace.moveBeforePending(at.parent, len(steps)-first)
		if err := w.inOrder(steps[first:last], again, sc); err != nil {
			return err
		}
		err = w.step(steps[last], again, sc)
	}
}

func (k kindWalker) AtOnce(steps ...*pipeline.Step) error {
	branches := make([]*scope, len(steps))
	err := concurrently(len(steps), func(i int) error {
		branches[i] = k.scope.branch()
		return k.walker.step(steps[i], k.attempt.inner(), branches[i])
	})
	for i, step := range steps {
		k.scope.join(branches[i], step)
	}
	return err
}

// concurrently runs n branches, each in a goroutine, and waits for all. It returns the error with the highest
// priority. Among equals it returns that of the first branch in the list, so that timing never decides.
func concurrently(n int, branch func(i int) error) error {
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			defer func() { // the caller cannot recover a panic in another goroutine
				if cause := recover(); cause != nil {
					errs[i] = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			errs[i] = branch(i)
		})
	}
	group.Wait()
	var highest error
	for _, err := range errs {
		if priority(err) > priority(highest) {
			highest = err
		}
	}
	return highest
}

func (k kindWalker) Round(number int, until *expr.Expression) (bool, error) {
	w, sc := k.walker, k.scope
	outerRound := sc.values[pipeline.RoundVariable]
	defer func() { sc.values[pipeline.RoundVariable] = outerRound }()
	sc.values[pipeline.RoundVariable] = float64(number)

	at := w.addPendingRound(k.attempt.Step, k.attempt.inner(), number)
	w.trace.begin(at.parent, sc)
	met := false
	err := w.inOrder(k.attempt.Steps, at, sc)
	if err == nil && until != nil {
		met, err = w.checkUntil(until, at.parent, sc)
	}
	w.trace.end(at.parent, sc, err)
	return met, err
}

// addPendingRound adds the spans of a round and of its steps, and returns the place of those steps.
func (w *walker) addPendingRound(loop *pipeline.Step, inLoop place, number int) place {
	suffix := fmt.Sprintf("@%d", number)
	round := w.trace.add(inLoop.parent, Span{
		ID: loop.Name + inLoop.suffix + suffix, Kind: RoundSpan, Name: fmt.Sprintf("Round %d", number), Status: NotReached,
	})
	at := inLoop.under(round, suffix)
	at.round = number
	w.addPending(loop.Steps, at)
	return at
}

// checkUntil reports whether a loop may end, and records that on the round's span.
func (w *walker) checkUntil(until *expr.Expression, round *spanNode, sc *scope) (bool, error) {
	rule, err := evaluate(until, "The loop may end", sc)
	if err != nil {
		return false, fmt.Errorf("until: %w", err)
	}
	checks := w.preferOldChecks(round, []Rule{rule})
	w.trace.update(round, func(s *Span) { s.Checks = checks })
	return checks[0].holds(), nil
}
