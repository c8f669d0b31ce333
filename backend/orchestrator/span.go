package orchestrator

import (
	"encoding/json"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// Status is the state of a span, or of a whole walk.
type Status string

// A step is Skipped by a decision. It stays NotReached if the walk ends before it.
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
	Kind     string          `json:"kind"`
	Name     string          `json:"name"`
	Status   Status          `json:"status" enum:"not_reached,running,succeeded,skipped,failed,waiting,stopped"`
	Decision *Decision       `json:"decision,omitempty"`
	Model    string          `json:"model,omitempty"`
	Computed bool            `json:"computed,omitempty" doc:"Code gave the output; no model was called"`
	Edited   bool            `json:"edited,omitempty" doc:"A person changed the output"`
	Schema   string          `json:"schema,omitempty" doc:"The output's built-in schema, if it has one"`
	Output   json.RawMessage `json:"output,omitempty"`
	Error    string          `json:"error,omitempty"`
	Start    float64         `json:"start" doc:"When it began, in seconds from the start of the run, counting only the recorded times of the calls that it waited for"`
	Seconds  float64         `json:"seconds"`
	Purpose  string          `json:"purpose,omitempty" enum:"answer,repair,tool_turn,fallback" doc:"Why a call was made"`
	Call     *model.Call     `json:"call,omitempty"`
	Progress *model.Progress `json:"progress,omitempty" doc:"How a call is getting on. Only a running call of a running run has it"`

	EstimatedTokens int `json:"estimated_tokens,omitempty" doc:"For a computed agent: a rough size of the prompt and reply that a model would have needed. Absent where the pipeline itself names builtin"`

	Reported bool `json:"reported,omitempty" doc:"Another program took this step, so its calls and its time are unknown"`

	Agent      string           `json:"agent,omitempty" doc:"The agent's name, if it differs from the span's"`
	Role       string           `json:"role,omitempty" enum:"route,pick,check,sum_up,review" doc:"The agent's role in the run; absent for ordinary work"`
	Note       string           `json:"note,omitempty" doc:"Why a loop ended, or why a task ended as it did"`
	Failures   []string         `json:"failures,omitempty" doc:"Why each earlier attempt failed"`
	Checks     []Rule           `json:"checks,omitempty" doc:"Its must checks, or a round's until, as they were evaluated"`
	ModelRules []Rule           `json:"model_rules,omitempty" doc:"The rules that chose its model. Each rule's reason is the name of the model that it selects"`
	Fallbacks  []Fallback       `json:"fallbacks,omitempty"`
	Outage     bool             `json:"outage,omitempty" doc:"The call got no reply, and a fallback took over"`
	Handoffs   []Handoff        `json:"handoffs,omitempty"`
	Challenges []Challenge      `json:"challenges,omitempty"`
	SelfCheck  string           `json:"self_check,omitempty" doc:"What a member found when it checked its own work"`
	Summary    string           `json:"summary,omitempty" doc:"The summary that is passed on in place of a member's result, if that result is large"`
	Task       *Task            `json:"task,omitempty"`
	Question   *ApprovalRequest `json:"question,omitempty"`
}

// A span's kind is one of these, or the kind of its step.
const (
	RoundSpan = "round"
	TaskSpan  = "task"
	CallSpan  = "call"
)

// SpanKinds lists every value of Span.Kind.
func SpanKinds() []string { return append(pipeline.KindNames(), RoundSpan, TaskSpan, CallSpan) }

// The roles of an agent's span. All of them except Reviewing count as coordination.
const (
	Routing   = "route"
	Picking   = "pick"
	Checking  = "check"
	SummingUp = "sum_up"
	Reviewing = "review"
)

// Fallback records that one model was asked because another had an outage.
type Fallback struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Reason string `json:"reason"`
}

// Handoff is something that an agent was given by another.
type Handoff struct {
	From    string  `json:"from"`
	Bytes   int     `json:"bytes"`
	Seconds float64 `json:"seconds" doc:"How long the output had been ready when its reader began"`
}

// Challenge is an agent's objection to something that it was told.
type Challenge struct {
	Premise string `json:"premise"`
	Reason  string `json:"reason"`
}

// Decision says whether a step was called, and why.
type Decision struct {
	Called bool   `json:"called"`
	Reason string `json:"reason"`
	Forced bool   `json:"forced,omitempty" doc:"A person overruled the rules"`
	Rules  []Rule `json:"rules,omitempty"`
}

// Rule is a condition as it was evaluated, such as a skip_if rule or a must check.
type Rule struct {
	When   string `json:"when"`
	Reason string `json:"reason"`
	Held   *bool  `json:"held" doc:"Null where a fact that it needs is unknown; such a rule does not hold"`
	expr.Reading
}

// Trace is the result of a walk.
type Trace struct {
	Status  Status // Succeeded, Failed, Waiting or Stopped
	Err     error  // why it failed or stopped
	Spans   []Span // parents first, in pipeline order
	Seconds float64

	Result       json.RawMessage // the pipeline's result; nil if it has none
	ResultSchema string          // the result's built-in schema, if it has one
	// WaitsAtEnd says that the walk waits only for an approval in its last step. Result is then complete.
	WaitsAtEnd bool
}
