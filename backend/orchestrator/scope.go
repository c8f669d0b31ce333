package orchestrator

import (
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// place is where in a walk a step stands.
type place struct {
	parent *record
	// suffix follows a step's name in its id. It holds the rounds, tasks and
	// further passes around the step, and nothing that another pipeline would spell otherwise.
	suffix   string
	round    int               // of the innermost loop; 0 outside any
	comments []string          // from people who sent the work back
	sentBack map[string]string // more of those, for the step that each went to
	later    []*pipeline.Step  // that follow it in the innermost sequence
	task     *delivery         // for a member
}

func (at place) under(parent *record, suffix string) place {
	at.parent, at.suffix = parent, at.suffix+suffix
	return at
}

// scope is what expressions can read on one branch, and that branch's clock.
// Values are never changed in place, so a fork copies only the maps.
type scope struct {
	values map[string]any
	ready  map[string]float64 // when each output was finished
	clock  float64
}

func newScope(in Input) *scope {
	sc := &scope{
		values: map[string]any{
			pipeline.PersonaVariable: in.Persona, pipeline.TodayVariable: in.Date, pipeline.ChallengesVariable: []any{},
		},
		ready: map[string]float64{},
	}
	expr.ShareResults(sc.values)
	return sc
}

func (sc *scope) fork() *scope {
	return &scope{maps.Clone(sc.values), maps.Clone(sc.ready), sc.clock}
}

// output is a step's. The zero output is none.
type output struct{ *expr.Datum }

func decoded(encoded json.RawMessage) (output, error) {
	datum, err := expr.Decode(encoded)
	return output{datum}, err
}

// outputOf takes one of the engine's own structs.
func outputOf(value any) (output, error) {
	encoded, err := codec.Marshal(value)
	return output{expr.Trust(encoded)}, err
}

func (sc *scope) get(name string) output {
	datum, _ := sc.values[name].(*expr.Datum)
	return output{datum}
}

func (sc *scope) set(name string, out output) { sc.values[name], sc.ready[name] = out.Datum, sc.clock }

// forget leaves nothing of a step's earlier round.
func (sc *scope) forget(step *pipeline.Step) {
	for inner := range step.All() {
		sc.set(inner.Name, output{})
	}
	sc.replaceChallenges(namesIn(step), nil)
}

// join takes over what a branch did in one step.
func (sc *scope) join(branch *scope, step *pipeline.Step) {
	names := namesIn(step)
	for _, name := range names {
		sc.values[name], sc.ready[name] = branch.values[name], branch.ready[name]
	}
	sc.replaceChallenges(names, branch.challengesBy(names))
	sc.clock = max(sc.clock, branch.clock)
}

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

// replaceChallenges drops what the steps raised before, since a step that runs again speaks anew.
func (sc *scope) replaceChallenges(steps []string, raised []any) {
	others := slices.DeleteFunc(slices.Clone(sc.challenges()), func(c any) bool { return raisedBy(steps, c) })
	sc.values[pipeline.ChallengesVariable] = append(others, raised...)
}

// takeChallenges puts an agent's latest challenges in place of its earlier ones.
func (sc *scope) takeChallenges(step *pipeline.Step, challenges []Challenge) {
	if step.Agent.Challenges {
		sc.replaceChallenges([]string{step.Name}, nil)
		sc.raise(step.Name, challenges)
	}
}

func (sc *scope) raise(step string, challenges []Challenge) {
	all := slices.Clip(sc.challenges())
	for _, c := range challenges {
		all = append(all, map[string]any{"step": step, "premise": c.Premise, "reason": c.Reason})
	}
	sc.values[pipeline.ChallengesVariable] = all
}
