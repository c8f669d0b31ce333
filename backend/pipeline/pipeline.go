// Package pipeline owns the file format: it parses a pipeline, finds every
// fault in it before anything runs, and compiles its expressions.
package pipeline

import (
	"iter"
	"slices"

	"turnout/backend/pipeline/expr"
)

// Pipeline is a checked tree of steps. It never changes, so runs may share it.
type Pipeline struct {
	Name         string           `json:"name"`
	Description  string           `json:"description,omitempty"`
	Steps        []*Step          `json:"steps" nullable:"false"`
	Result       *expr.Expression `json:"-"`
	ResultSchema string           `json:"result_schema,omitempty" doc:"The result's built-in schema, if it has one"`
	MaxCalls     int              `json:"max_calls"`
	// SummarizeOver is the size in bytes past which a member's result travels as a summary; 0 for never.
	SummarizeOver int `json:"summarize_over"`
	// Toolbox holds the tools and schemas that the pipeline was checked against.
	Toolbox Toolbox `json:"-"`

	byName map[string]*Step
}

// The kinds of step. Each is also the key that starts such a step.
const (
	AgentStep    = "agent"
	ToolStep     = "tool"
	ParallelStep = "parallel"
	LoopStep     = "loop"
	TeamStep     = "team"
	ApprovalStep = "approval"
	SequenceStep = "sequence"
)

// Step is one node of the tree.
type Step struct {
	Name     string   `json:"name"`
	Kind     string   `json:"kind" enum:"agent,tool,parallel,loop,team,approval,sequence"`
	Line     int      `json:"line"`
	Reason   Template `json:"reason" doc:"Why it is called, when no rule skips it"`
	Required bool     `json:"required,omitempty"`
	Optional bool     `json:"optional,omitempty" doc:"The run goes on if it fails"`
	Retries  int      `json:"retries,omitempty"`
	SkipIf   []Rule   `json:"skip_if,omitempty"`
	Must     []Rule   `json:"must,omitempty"`
	Schema   string   `json:"schema,omitempty" doc:"The output's built-in schema, if it has one"`
	Routes   bool     `json:"routes,omitempty" doc:"Only rules read its output, so it is a router"`

	Agent    *Agent           `json:"agent,omitempty" doc:"An agent step's agent, or a team's lead"`
	Tool     *expr.Expression `json:"tool,omitempty"`
	Gives    Output           `json:"-"` // a tool step's type; it has no schema where none is known
	Review   *Review          `json:"review,omitempty"`
	Loop     *Loop            `json:"loop,omitempty"`
	Team     *Team            `json:"team,omitempty"`
	Approval *Approval        `json:"approval,omitempty"`
	Steps    []*Step          `json:"steps,omitempty" doc:"Its branches, body or members"`

	parent *Step
	index  int // among its parent's steps
}

// Rule is a condition, with the sentence to give for it.
type Rule struct {
	When   *expr.Expression `json:"when"`
	Reason Template         `json:"reason"`
}

// Step finds a step by name, and gives nil if there is none.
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

// FirstRequired gives the step, or one inside it, that is required; nil if none is.
func (s *Step) FirstRequired() *Step {
	for step := range s.All() {
		if step.Required {
			return step
		}
	}
	return nil
}

// IsMember reports whether a team's lead gives the step its work.
func (s *Step) IsMember() bool { return s.parent != nil && s.parent.Kind == TeamStep }

// lineage is the step's ancestors, outermost first, and then the step.
func (s *Step) lineage() []*Step {
	var steps []*Step
	for ; s != nil; s = s.parent {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// inside counts the step's ancestors of one kind.
func (s *Step) inside(kind string) (n int) {
	for parent := s.parent; parent != nil; parent = parent.parent {
		if parent.Kind == kind {
			n++
		}
	}
	return n
}
