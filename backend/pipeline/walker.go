package pipeline

import (
	"errors"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// Walker is what a kind of step can ask of the orchestrator during one attempt at one step.
//
// The orchestrator does whatever is the same for all kinds: it applies skip_if, must, retries and optional, records
// the spans, and journals the calls. A kind's walk must depend only on what its Walker returns, because resuming a
// run, forking it and estimating its cost all walk the pipeline again.
type Walker interface {
	// Values returns the variables that expressions can read at this moment. The caller must not change them.
	Values() map[string]any
	// Failed reports whether a step directly inside this one has failed, as an optional step may.
	Failed(*Step) bool
	// Note records a sentence on the step's span, for people who read the trace.
	Note(sentence string)

	// InOrder runs some of the steps inside, one after another, until one fails. Each may be run once.
	InOrder(steps ...*Step) error
	// AtOnce runs some of the steps inside at the same time, and waits for all of them. Each may be run once.
	AtOnce(steps ...*Step) error
	// Round runs all the steps inside in order, as the round with this number, which counts from 1.
	// It reports whether until holds afterwards. Until may be nil.
	Round(number int, until *expr.Expression) (bool, error)

	// Finish completes a value that code has computed: it applies a person's edit, and the schema in Step.OutputType.
	Finish(value *expr.Datum) (*expr.Datum, error)
	// AskPerson returns a person's answer. Until she has given one, it returns an error that makes the run wait.
	// If backTo names an earlier step, she may send the work back to it. A rejection ends the run, unless the step
	// is optional.
	AskPerson(question, backTo string) (approved bool, comment string, err error)

	// AskAgent and LeadTeam perform an agent step and a team step. A kind that needs a model holds such steps.
	AskAgent() (*expr.Datum, error)
	LeadTeam() (*expr.Datum, error)
}

// fatalError is a failure that ends the run, even if its step is optional or has retries left.
type fatalError struct{ error }

func (f fatalError) Unwrap() error { return f.error }

// Fatal marks a failure as one that must end the run.
func Fatal(err error) error { return fatalError{err} }

// Recoverable reports whether err is a failure after which a run may retry or go on. A kind's walk must return any
// other error of its Walker unchanged: it means that the run is paused, waits for a person, or has passed a limit.
func Recoverable(err error) bool {
	_, isFatal := errors.AsType[fatalError](err)
	return fault.CodeOf(err) == fault.Failed && !isFatal
}

// latestOutput returns what a step gave when it last ran, or nil.
func latestOutput(w Walker, step *Step) *expr.Datum {
	output, _ := w.Values()[step.Name].(*expr.Datum)
	return output
}

// encodeOutput turns a Go value into a step's output.
func encodeOutput(value any) (*expr.Datum, error) {
	encoded, err := codec.Marshal(value)
	return expr.Trust(encoded), err
}
