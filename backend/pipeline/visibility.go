package pipeline

import (
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// The variables that the engine sets.
const (
	PersonaVariable    = "persona"
	TodayVariable      = "today"
	RoundVariable      = "round"
	ChallengesVariable = "challenges"
	TaskVariable       = "task"
	MembersVariable    = "members"
	ResultsVariable    = "results"
)

var (
	challengesShape = expr.ListOf(expr.ObjectOf(map[string]*expr.Shape{
		"step": expr.Text, "premise": expr.Text, "reason": expr.Text,
	}))
	taskShape = expr.ObjectOf(map[string]*expr.Shape{
		"id": expr.Text, "member": expr.Text, "goal": expr.Text, "criteria": expr.ListOf(expr.Text),
		"inputs": {Kind: expr.ObjectKind, Item: expr.Any}, "comment": expr.Text, "status": expr.Text,
		"result": expr.Any, "challenges": challengesShape,
	})
	engineVariables = map[string]*expr.Shape{
		PersonaVariable:    expr.Text,
		TodayVariable:      expr.Text,
		RoundVariable:      expr.Number,
		ChallengesVariable: challengesShape,
		TaskVariable:       taskShape,
		ResultsVariable:    expr.ListOf(taskShape),
		MembersVariable:    expr.ListOf(expr.ObjectOf(map[string]*expr.Shape{"name": expr.Text, "description": expr.Text})),
	}
)

// VariableShape returns the shape of a variable that the engine sets.
func VariableShape(name string) *expr.Shape { return engineVariables[name] }

// moment says at what point in a step an expression is evaluated.
type moment int

const (
	beforeStep   moment = iota
	whileLeading        // a team's lead picks the tasks, or checks a result
	whileSummingUp
	afterRound
	afterStep
)

// viewpoint is where and when an expression is evaluated, which decides what it can read.
type viewpoint struct {
	step    *Step // nil for the pipeline's result, which comes after all steps
	moment  moment
	mayLack []string // names that read as unknown if no step has them
}

func (s *Step) at(m moment) viewpoint { return viewpoint{step: s, moment: m} }

// CanReadBefore reports whether the step can read another's output before it runs, as its skip_if does.
func (s *Step) CanReadBefore(other *Step) bool { return s.at(beforeStep).whyNotStep(other) == "" }

// CanReadAfter reports whether the step can read another's output after it has run, as its must does.
func (s *Step) CanReadAfter(other *Step) bool { return s.at(afterStep).whyNotStep(other) == "" }

// resolver looks up the names in an expression. For a name that cannot be read, it returns the end of a message
// that begins with `reads "name"`.
func (l *loader) resolver(v viewpoint) expr.Resolver {
	return func(name string) (*expr.Shape, string) {
		if shape, ok := engineVariables[name]; ok {
			if why := v.whyNotVariable(name); why != "" {
				return nil, why
			}
			return shape, ""
		}
		if step := l.Pipeline.byName[name]; step != nil {
			why := v.whyNotStep(step)
			if why == "" {
				return l.shapeOf(step), ""
			}
			if tool, isTool := l.Pipeline.Toolbox.Tools.Find(name); isTool && step == v.step && step.Kind == ToolStep {
				why = " as a step; to call the tool, write " + tool.Signature()
			}
			return nil, why
		}
		if slices.Contains(v.mayLack, name) {
			l.lackedBy[name] = v.step
			return expr.Any, ""
		}
		if l.isAgent(name) {
			return nil, ", which is an agent but no step of this pipeline; add the step, or list it under the reader's may_lack"
		}
		steps := slices.Sorted(maps.Keys(l.Pipeline.byName))
		return nil, fault.Hint(name, slices.Concat([]string{PersonaVariable}, steps, v.mayLack))
	}
}

// whyNotVariable says why one of the engine's variables cannot be read from here. It is empty if it can.
func (v viewpoint) whyNotVariable(name string) string {
	inLoop := v.moment == afterRound || v.step != nil && v.step.InLoop()
	asLead := v.moment == whileLeading || v.moment == whileSummingUp
	switch {
	case name == RoundVariable && !inLoop:
		return ", which exists only inside a loop"
	case name == MembersVariable && !asLead:
		return ", which only a lead's computed expressions have"
	case name == ResultsVariable && v.moment != whileSummingUp:
		return ", which only a lead's computed has"
	}
	return ""
}

// whyNotStep says why a step's output cannot be read from here. It is empty if it can.
func (v viewpoint) whyNotStep(target *Step) string {
	if target.IsMember() {
		isOwnCheck := target == v.step && v.moment == afterStep
		isItsLead := target.parent == v.step && v.moment == whileSummingUp
		if isOwnCheck || isItsLead {
			return ""
		}
		return ", which is a member of a team; only its lead gets its results"
	}
	if v.step == nil {
		return ""
	}
	here, there := v.step.path(), target.path()
	shared := 0
	for shared < len(here) && shared < len(there) && here[shared] == there[shared] {
		shared++
	}
	// If a loop encloses both steps, the target may have an output from the round before.
	inSameLoop := slices.ContainsFunc(here[:shared], func(s *Step) bool { return s.Flow() == InRounds && s != v.step })
	switch {
	case shared == len(here): // the target is this step, or is inside it
		if inSameLoop || v.moment == afterStep || v.moment == afterRound && target != v.step {
			return ""
		}
		return ", which has not run yet at that point"
	case shared == len(there):
		return ", which encloses it and so has no output yet"
	case shared > 0 && here[shared-1].Flow() == AtOnce:
		return ", which runs beside it; branches cannot see each other"
	case there[shared].index > here[shared].index && !inSameLoop:
		return ", which comes later"
	}
	return ""
}
