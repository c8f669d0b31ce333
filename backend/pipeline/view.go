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
	challengeShape = expr.ObjectOf(map[string]*expr.Shape{"step": expr.Text, "premise": expr.Text, "reason": expr.Text})
	taskShape      = expr.ObjectOf(map[string]*expr.Shape{
		"id": expr.Text, "member": expr.Text, "goal": expr.Text, "criteria": expr.ListOf(expr.Text), "inputs": {Kind: expr.ObjectKind, Item: expr.Any},
		"comment": expr.Text, "status": expr.Text, "result": expr.Any, "challenges": expr.ListOf(challengeShape),
	})
	ownVariables = map[string]*expr.Shape{
		PersonaVariable: expr.Text, TodayVariable: expr.Text, RoundVariable: expr.Number, ChallengesVariable: expr.ListOf(challengeShape),
		TaskVariable: taskShape, ResultsVariable: expr.ListOf(taskShape),
		MembersVariable: expr.ListOf(expr.ObjectOf(map[string]*expr.Shape{"name": expr.Text, "description": expr.Text})),
	}
)

// moment is when, in a step's life, an expression is evaluated.
type moment int

const (
	beforeStep moment = iota
	leading           // a lead picks or checks
	summingUp
	afterRound
	afterStep
)

// view is where an expression stands, which decides what it can read.
type view struct {
	from    *Step // nil after the last step
	moment  moment
	mayLack []string
}

func (l *loader) resolver(v view) expr.Resolver {
	return func(name string) (*expr.Shape, string) {
		if s, ok := ownVariables[name]; ok {
			if why := v.whyNoVariable(name); why != "" {
				return nil, why
			}
			return s, ""
		}
		if step := l.pipeline.byName[name]; step != nil {
			if why := v.whyNoStep(step); why != "" {
				if tool, isTool := l.toolbox.Tools.Find(name); isTool && step == v.from && step.Kind == ToolStep {
					why = " as a step; to call the tool, write " + tool.Signature()
				}
				return nil, why
			}
			return l.outputOf(step), ""
		}
		if slices.Contains(v.mayLack, name) {
			return expr.Any, ""
		}
		if l.isAgent(name) {
			return nil, ", which is an agent but no step of this pipeline; add the step, or list it under the reader's may_lack"
		}
		return nil, fault.Hint(name,
			slices.Concat([]string{PersonaVariable}, slices.Sorted(maps.Keys(l.pipeline.byName)), v.mayLack))
	}
}

func (v view) whyNoVariable(name string) string {
	asLead := v.moment == leading || v.moment == summingUp
	switch {
	case name == RoundVariable && v.moment != afterRound && (v.from == nil || v.from.inside(LoopStep) == 0):
		return ", which exists only inside a loop"
	case name == MembersVariable && !asLead:
		return ", which only a lead's computed expressions have"
	case name == ResultsVariable && v.moment != summingUp:
		return ", which only a lead's computed has"
	}
	return ""
}

func (v view) whyNoStep(target *Step) string {
	if target.IsMember() {
		if target == v.from && v.moment == afterStep || target.parent == v.from && v.moment == summingUp {
			return ""
		}
		return ", which is a member of a team; only its lead gets its results"
	}
	if v.from == nil {
		return ""
	}
	here, there := v.from.lineage(), target.lineage()
	shared := 0
	for shared < len(here) && shared < len(there) && here[shared] == there[shared] {
		shared++
	}
	lastRound := slices.ContainsFunc(here[:shared], func(s *Step) bool { return s.Kind == LoopStep && s != v.from })
	switch {
	case shared == len(here): // itself, or a step inside it
		if lastRound || v.moment == afterStep || v.moment == afterRound && target != v.from {
			return ""
		}
		return ", which has not run yet at that point"
	case shared == len(there):
		return ", which encloses it and so has no output yet"
	case shared > 0 && here[shared-1].Kind == ParallelStep:
		return ", which runs beside it; branches cannot see each other"
	case there[shared].index > here[shared].index && !lastRound:
		return ", which comes later"
	}
	return ""
}
