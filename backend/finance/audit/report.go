package audit

// The severities, on the scale of a pipeline's reviews. A critical or major
// finding is an error; a minor one is a warning.
const (
	Critical = "critical"
	Major    = "major"
	Minor    = "minor"
)

// Report is what an audit found.
type Report struct {
	Score     *float64    `json:"score" minimum:"0" maximum:"100" doc:"100 where nothing was found or left out"`
	Coverage  float64     `json:"coverage" minimum:"0" maximum:"1" doc:"The share of the checks that bear on this household which could be made"`
	Findings  []Finding   `json:"findings" nullable:"false" doc:"The most severe first"`
	Unchecked []Unchecked `json:"unchecked" nullable:"false"`
}

// Finding is one fault in a plan.
type Finding struct {
	Check    string `json:"check"`
	Severity string `json:"severity" enum:"critical,major,minor"`
	Target   string `json:"target" doc:"A JSON Pointer into the plan; empty for the whole plan"`
	Message  string `json:"message"`
	Stated   string `json:"stated,omitempty" doc:"What the plan says; absent where it says nothing"`
	Right    string `json:"right,omitempty" doc:"The right value, or the bound that was passed"`
}

// Unchecked is a check that the facts did not allow.
type Unchecked struct {
	Check  string `json:"check"`
	Target string `json:"target" doc:"A JSON Pointer into the plan"`
	Reason string `json:"reason"`
}
