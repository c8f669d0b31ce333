// Package pipeline loads a pipeline file into a checked tree of steps. It finds every fault before anything runs.
// Each kind of step has one file here, which says how such a step is read and what it does; kinds.go lists them.
package pipeline

import (
	"iter"
	"slices"

	"turnout/backend/pipeline/expr"
)

// Pipeline is a checked tree of steps. Walking it does not change it, so concurrent runs may share one.
// Override and UseSchemas do change it, and must be called before it is shared.
type Pipeline struct {
	Name         string           `json:"name"`
	Description  string           `json:"description,omitempty"`
	Steps        []*Step          `json:"steps" nullable:"false"`
	Result       *expr.Expression `json:"-"`
	ResultSchema string           `json:"result_schema,omitempty" doc:"The result's built-in schema, if it has one"`
	MaxCalls     int              `json:"max_calls"`
	// SummarizeOver is the size in bytes above which a member's result is passed on as a summary; 0 for never.
	SummarizeOver int `json:"summarize_over"`
	// General is set if the pipeline is not about the domain, going by its stack key or by what it uses.
	General bool `json:"-"`
	// Warnings say what will run, but probably not as its author meant.
	Warnings Problems `json:"-"`
	// Toolbox holds the tools and schemas that the pipeline was checked against.
	Toolbox Toolbox `json:"-"`

	byName map[string]*Step
}

// Step is one node of the tree.
type Step struct {
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	Line     int      `json:"line"`
	Reason   Template `json:"reason" doc:"Why it is called, when no rule skips it"`
	Required bool     `json:"required,omitempty"`
	Optional bool     `json:"optional,omitempty" doc:"The run goes on if it fails"`
	Retries  int      `json:"retries,omitempty"`
	SkipIf   []Rule   `json:"skip_if,omitempty"`
	Must     []Rule   `json:"must,omitempty"`
	Schema   string   `json:"schema,omitempty" doc:"The output's built-in schema, if it has one"`
	Routes   bool     `json:"routes,omitempty" doc:"Only rules read its output, so it is a router"`

	// These fields publish a kind's settings in the API. A kind that publishes none keeps them in its behavior.
	Agent    *Agent           `json:"agent,omitempty" doc:"An agent step's agent, or a team's lead"`
	Tool     *expr.Expression `json:"tool,omitempty"`
	Review   *Review          `json:"review,omitempty"`
	Loop     *Loop            `json:"loop,omitempty"`
	Team     *Team            `json:"team,omitempty"`
	Approval *Approval        `json:"approval,omitempty"`

	Steps []*Step `json:"steps,omitempty" doc:"Its branches, body or members"`

	// Shape is what later expressions know of the step's output.
	Shape *expr.Shape `json:"-"`
	// OutputType is the type of a value that the step computes with no agent. It has no schema if none is known.
	OutputType Output `json:"-"`
	// Expressions are all that the step's work evaluates. Its reason, rules, checks and choice of model are not here.
	Expressions []*expr.Expression `json:"-"`

	kind     *Kind
	behavior behavior
	parent   *Step
	column   int
	index    int // among its parent's steps
}

// Rule is a condition, with the sentence that explains it to a person.
type Rule struct {
	When   *expr.Expression `json:"when"`
	Reason Template         `json:"reason"`
}

// Step finds a step by name, and returns nil if there is none.
func (p *Pipeline) Step(name string) *Step { return p.byName[name] }

// All visits every step, parents first.
func (p *Pipeline) All() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { visit(p.Steps, yield) }
}

// All visits the step, and every step inside it.
func (s *Step) All() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { visit([]*Step{s}, yield) }
}

func visit(steps []*Step, yield func(*Step) bool) bool {
	for _, step := range steps {
		if !yield(step) || !visit(step.Steps, yield) {
			return false
		}
	}
	return true
}

// Walk makes one attempt at the step, and returns its output.
func (s *Step) Walk(w Walker) (*expr.Datum, error) { return s.behavior.walk(w, s) }

// Flow says how the steps inside this one run.
func (s *Step) Flow() Flow { return s.kind.Flow }

// AsksPerson reports whether the step always waits for a person's answer.
func (s *Step) AsksPerson() bool { return s.kind.AsksPerson }

// noOutput is the Shape of a step that gives no output.
var noOutput = expr.ObjectOf(nil)

// HasOutput reports whether the step gives anything for later steps to read.
func (s *Step) HasOutput() bool { return s.Shape != noOutput }

// FirstRequired returns the first required step among this one and those inside it, or nil.
func (s *Step) FirstRequired() *Step {
	for step := range s.All() {
		if step.Required {
			return step
		}
	}
	return nil
}

// IsMember reports whether a team's lead gives the step its work.
func (s *Step) IsMember() bool { return s.parent != nil && s.parent.Flow() == AsMembers }

// InLoop reports whether the step is inside one that runs in rounds.
func (s *Step) InLoop() bool { return s.countAncestors(InRounds) > 0 }

// path lists the step's ancestors, outermost first, and then the step itself.
func (s *Step) path() []*Step {
	var steps []*Step
	for ; s != nil; s = s.parent {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

func (s *Step) countAncestors(flow Flow) int {
	count := 0
	for parent := s.parent; parent != nil; parent = parent.parent {
		if parent.Flow() == flow {
			count++
		}
	}
	return count
}
