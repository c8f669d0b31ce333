package orchestrator

import (
	"maps"
	"slices"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// place says where in a walk a step runs. One step runs at several places if it is in a loop, or is retried.
type place struct {
	parent *spanNode
	// suffix follows the step's name in its span's id. It names the rounds, tasks and repeats around the step, but
	// not the sequences or parallel steps. So two pipelines that arrange a step differently can share its calls.
	suffix      string
	round       int               // of the innermost loop; 0 outside any
	comments    []string          // from people who sent the work back to this step, or to one around it
	commentsFor map[string]string // comments that are added to those when the named step is reached
	later       []*pipeline.Step  // the steps that follow in the innermost list
	task        *teamInput        // set for a team's member
}

// under returns the place inside a span.
func (at place) under(parent *spanNode, suffix string) place {
	at.parent = parent
	at.suffix += suffix
	return at
}

// scope holds what expressions can read on one branch of a walk, and that branch's clock.
type scope struct {
	values map[string]any
	ready  map[string]float64 // the clock's time when each output was finished
	clock  float64            // the sum of the recorded durations of the calls that this branch has waited for
}

func newScope(in Input) *scope {
	sc := &scope{
		values: map[string]any{
			pipeline.PersonaVariable: in.Persona, pipeline.TodayVariable: in.Date, pipeline.ChallengesVariable: []any{},
		},
		ready: map[string]float64{},
	}
	expr.CacheToolResults(sc.values)
	return sc
}

// branch returns a scope that can change on its own. It copies only the maps, since no value is changed in place.
func (sc *scope) branch() *scope {
	return &scope{maps.Clone(sc.values), maps.Clone(sc.ready), sc.clock}
}

// join takes over the outputs and the challenges of a step that ran on a branch.
func (sc *scope) join(branch *scope, step *pipeline.Step) {
	names := namesIn(step)
	for _, name := range names {
		sc.values[name] = branch.values[name]
		sc.ready[name] = branch.ready[name]
	}
	sc.replaceChallenges(names, branch.challengesBy(names))
	sc.clock = max(sc.clock, branch.clock)
}

// get returns a step's output, or nil if it has none.
func (sc *scope) get(name string) *expr.Datum {
	output, _ := sc.values[name].(*expr.Datum)
	return output
}

func (sc *scope) set(name string, output *expr.Datum) {
	sc.values[name] = output
	sc.ready[name] = sc.clock
}

// forget removes the outputs and the challenges that a step, and the steps inside it, left in an earlier round.
func (sc *scope) forget(step *pipeline.Step) {
	for inner := range step.All() {
		sc.set(inner.Name, nil)
	}
	sc.replaceChallenges(namesIn(step), nil)
}

// namesIn lists the names of a step and of all the steps inside it.
func namesIn(step *pipeline.Step) []string {
	var names []string
	for inner := range step.All() {
		names = append(names, inner.Name)
	}
	return names
}

func (sc *scope) challenges() []any { return sc.values[pipeline.ChallengesVariable].([]any) }

func raisedBy(steps []string, challenge any) bool {
	return slices.Contains(steps, challenge.(map[string]any)["step"].(string))
}

func (sc *scope) challengesBy(steps []string) []any {
	return slices.DeleteFunc(slices.Clone(sc.challenges()), func(c any) bool { return !raisedBy(steps, c) })
}

// replaceChallenges replaces the challenges of some steps. Only those from a step's latest run count.
func (sc *scope) replaceChallenges(steps []string, raised []any) {
	others := slices.DeleteFunc(slices.Clone(sc.challenges()), func(c any) bool { return raisedBy(steps, c) })
	sc.values[pipeline.ChallengesVariable] = append(others, raised...)
}

// setChallenges replaces the challenges of an agent step with its latest ones.
func (sc *scope) setChallenges(step *pipeline.Step, challenges []Challenge) {
	if step.Agent.Challenges {
		sc.replaceChallenges([]string{step.Name}, nil)
		sc.addChallenges(step.Name, challenges)
	}
}

func (sc *scope) addChallenges(step string, challenges []Challenge) {
	all := slices.Clip(sc.challenges())
	for _, c := range challenges {
		all = append(all, map[string]any{"step": step, "premise": c.Premise, "reason": c.Reason})
	}
	sc.values[pipeline.ChallengesVariable] = all
}
