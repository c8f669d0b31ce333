package orchestrator

import (
	"encoding/json"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Status is the state of a span, or of a whole walk.
type Status string

// Skipped, failed and not reached are three states.
const (
	NotReached Status = "not_reached"
	Running    Status = "running"
	Succeeded  Status = "succeeded"
	Skipped    Status = "skipped"
	Failed     Status = "failed"
	Waiting    Status = "waiting" // for a person
	Stopped    Status = "stopped" // paused or cancelled; it can be resumed
)

// Span is the record of one step, or of one call inside it.
type Span struct {
	ID       string          `json:"id" doc:"Its place in the pipeline; the same on every walk"`
	Parent   string          `json:"parent,omitempty"`
	Kind     string          `json:"kind" enum:"agent,tool,parallel,loop,round,team,task,approval,call"`
	Name     string          `json:"name"`
	Status   Status          `json:"status" enum:"not_reached,running,succeeded,skipped,failed,waiting,stopped"`
	Decision *Decision       `json:"decision,omitempty"`
	Model    string          `json:"model,omitempty"`
	Computed bool            `json:"computed,omitempty" doc:"Code gave the output; no model was called"`
	Edited   bool            `json:"edited,omitempty" doc:"A person changed the output"`
	Schema   string          `json:"schema,omitempty" doc:"The output's built-in schema, if it has one"`
	Output   json.RawMessage `json:"output,omitempty"`
	Error    string          `json:"error,omitempty"`
	Start    float64         `json:"start" doc:"Seconds along the longest path of recorded call times"`
	Seconds  float64         `json:"seconds"`
	Purpose  string          `json:"purpose,omitempty" enum:"answer,repair,tool_turn,fallback" doc:"Why a call was made"`
	Call     *model.Call     `json:"call,omitempty"`

	EstimatedTokens int `json:"estimated_tokens,omitempty" doc:"For a computed agent: a rough size of the prompt and reply that a model would have needed"`
}

// Decision says whether a step was called, and why.
type Decision struct {
	Called bool   `json:"called"`
	Reason string `json:"reason"`
	Forced bool   `json:"forced,omitempty" doc:"A person overruled the rules"`
	Rules  []Rule `json:"rules,omitempty"`
}

// Rule is one skip_if rule as it was evaluated.
type Rule struct {
	When   string `json:"when"`
	Reason string `json:"reason"`
	Held   *bool  `json:"held" doc:"Null where a fact that it needs is unknown; such a rule does not hold"`
	pipeline.Reading
}

// Trace is what a walk leaves.
type Trace struct {
	Status  Status // Succeeded, Failed, Waiting or Stopped
	Err     error  // why it failed or stopped
	Spans   []Span // parents first, in pipeline order
	Seconds float64

	Result       json.RawMessage // the pipeline's result; nil if it has none
	ResultSchema string          // the result's built-in schema, if it has one
}
