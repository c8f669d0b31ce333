package importer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
)

const (
	maxDecisions   = 500
	decisionShapes = `true if the step was called and false if it was skipped, or {"called": false, "reason": "…"}`
)

// reportedStep returns the span of a step that ran elsewhere. Its decision may be nil.
func reportedStep(name string, decision *orchestrator.Decision) orchestrator.Span {
	step := orchestrator.Span{
		ID: name, Name: name, Kind: pipeline.AgentStep, Status: orchestrator.Succeeded, Decision: decision, Reported: true,
	}
	if decision != nil && !decision.Called {
		step.Status = orchestrator.Skipped
	}
	return step
}

// readDecisions reads the routing decisions: an object with a key for each step, or a list of objects that name theirs.
func readDecisions(r *result, given map[string]field) error {
	whole, found := given["routing_decisions"]
	if !found {
		return nil
	}
	decisions, err := decisionsIn(whole)
	if err != nil {
		return err
	}
	if len(decisions) > maxDecisions {
		return fmt.Errorf("%q has %d steps, and the limit is %d", whole.key, len(decisions), maxDecisions)
	}
	for _, f := range decisions {
		quoted, _ := codec.Marshal(f.name) // a string always encodes
		step, err := field{key: "a step's name", value: quoted}.word()
		if err != nil {
			return err
		}
		if step == "" || slices.ContainsFunc(r.Steps, func(other orchestrator.Span) bool { return other.Name == step }) {
			return fmt.Errorf("%q has a step with no name, or names %q twice; give each step once", whole.key, step)
		}
		decision, err := r.readDecision(f)
		if err != nil {
			return err
		}
		r.Steps = append(r.Steps, reportedStep(step, decision))
	}
	return nil
}

func namesStep(f field) bool { return f.name == "step" || f.name == "agent" || f.name == "name" }

// decisionsIn returns a field for each step, whose name is the step's as the file spells it.
func decisionsIn(whole field) (decisions []field, err error) {
	if whole.kind() == '{' {
		for _, f := range members(whole.value) {
			if f.kind() != 'n' {
				decisions = append(decisions, field{whole.key + "." + f.key, f.key, f.value})
			}
		}
		return decisions, nil
	}
	items, err := codec.Decode[[]json.RawMessage](whole.value)
	if err != nil {
		return nil, whole.wrong(`an object with a key for each step, such as {"optimizer": false}`)
	}
	for _, item := range items {
		keys := members(item)
		at := slices.IndexFunc(keys, namesStep)
		if at < 0 {
			return nil, field{key: "an item of " + whole.key, value: item}.wrong(`{"step": "optimizer", "called": false}`)
		}
		decisions = append(decisions, field{whole.key + "." + keys[at].text(), keys[at].text(), item})
	}
	return decisions, nil
}

func (r *result) readDecision(f field) (*orchestrator.Decision, error) {
	if f.kind() != '{' {
		called, ok := calledIn(f)
		// With a key such as skip_optimizer, true would mean the opposite.
		if _, isYesOrNo := f.yesOrNo(); isYesOrNo && strings.Contains(persona.Fold(f.name), "skip") {
			return nil, fmt.Errorf("%.100q may mean called or skipped; name the step alone, and give %s", f.key, decisionShapes)
		}
		if !ok {
			return nil, f.wrong(decisionShapes)
		}
		return &orchestrator.Decision{Called: called}, nil
	}
	decision, answers := &orchestrator.Decision{}, map[bool]bool{}
	for _, inner := range f.fields() {
		switch {
		case inner.name == "reason":
			decision.Reason = inner.text()
		case inner.name == "called" || inner.name == "skipped":
			yes, ok := inner.yesOrNo()
			if !ok {
				return nil, inner.wrong("true or false")
			}
			decision.Called = yes == (inner.name == "called")
			answers[decision.Called] = true
		case !namesStep(inner):
			r.ignored = append(r.ignored, inner.key)
		}
	}
	if len(answers) != 1 {
		return nil, f.wrong(decisionShapes)
	}
	return decision, nil
}

func calledIn(f field) (called, ok bool) {
	switch strings.ToLower(f.text()) {
	case "called", "call", "ran":
		return true, true
	case "skipped", "skip":
		return false, true
	}
	return f.yesOrNo()
}
