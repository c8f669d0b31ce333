package pipeline

import (
	"slices"

	"turnout/backend/pipeline/expr"
)

// kinds is the table of step kinds. A new kind takes one file, like loop.go, and one row here.
var kinds = []*Kind{
	&agentKind,
	&toolKind,
	&parallelKind,
	&loopKind,
	&teamKind,
	&approvalKind,
	&sequenceKind,
}

// Kind describes a kind of step. Code that must handle every kind reads these properties, and not the kind's name.
type Kind struct {
	// Name is the key that starts such a step in a file, and the kind of its span in a trace.
	Name string
	// Keys are those that the step may have besides StepKeys. One of them is Name.
	Keys []Key
	// Flow says how the steps inside it run.
	Flow Flow
	// AsksPerson says that the step always waits for a person's answer.
	AsksPerson bool

	// namedByValue says that a step with no name is named after the value of its key, as in "agent: writer".
	namedByValue bool
	// ifNested is the problem to report when the step's other keys were indented under this one. It may be empty.
	ifNested string
	// read is the loader's first pass over a step. It reads the keys that hold no expression, including any steps
	// inside, and sets the step's Shape. If the shape depends on an expression, it leaves that to compile.
	read func(*loader, *parsedStep) behavior
}

// behavior is what one step does. Its value holds any settings that the kind has read for that step.
type behavior interface {
	// compile is the loader's second pass, when all steps are known. It compiles the kind's expressions.
	compile(*loader, *parsedStep)
	// walk makes one attempt at the step, and returns its output. Concurrent runs share the behavior.
	walk(Walker, *Step) (*expr.Datum, error)
}

// Flow says how a step runs the steps inside it. That decides which of them can read each other, which can be
// required, and whether an approval among them can send work back.
type Flow int

const (
	// NoSteps is the flow of a step that holds no others, and does some work itself.
	NoSteps Flow = iota
	// InOrder steps all run, one after another, and each can read those before it.
	InOrder
	// InRounds steps run in order in each of several rounds, and can also read the round before.
	InRounds
	// AtOnce steps all run at the same time, and cannot read each other.
	AtOnce
	// AsMembers steps run when a lead gives them a task, and only the lead can read them.
	AsMembers
	// AsNeeded steps run one at a time, and each can read those before it. The kind may leave some out, or go on
	// after one has failed, so none can be required.
	AsNeeded
)

// Sequential reports whether every step runs, each after the one before it.
func (f Flow) Sequential() bool { return f == InOrder || f == InRounds }

// Kinds lists the kinds of step. Callers must not change them.
func Kinds() []*Kind { return kinds }

// KindNames lists the names of the kinds of step.
func KindNames() []string { return namesOfKinds(kinds) }

// IsLeaf reports whether a name, such as a span's kind, is that of a kind of step that holds no other steps.
func IsLeaf(kind string) bool {
	return slices.ContainsFunc(kinds, func(k *Kind) bool { return k.Name == kind && k.Flow == NoSteps })
}

func namesOfKinds(kinds []*Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	return names
}
