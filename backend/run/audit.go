package run

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"

	"turnout/backend/codec"
	"turnout/backend/orchestrator"
)

// Audit is a domain's check of a run's result. It is a JSON object that the domain owns, and it is stored and
// exported as it is. Only two of its fields, "score" and "version", mean anything outside the domain.
type Audit struct {
	Score   *float64 // nil if nothing could be checked
	Version int      // 0 if the JSON has none, which stands for 1
	JSON    json.RawMessage
}

// AuditFormat describes a domain's audits to the code that publishes, imports and tabulates them.
type AuditFormat struct {
	// Version rises whenever the same result may get another score.
	Version int
	// Label names the score in tables and lists, as in "Audit score".
	Label string
	// ShortMethod says in one sentence how results were scored, given the years of data that the runs pinned.
	ShortMethod func(dataYears string) string
	// Schemas names the built-in schemas of the results that get an audit.
	Schemas []string
	// Reader reads any other result into one of those schemas. It is nil if the domain has no way to.
	Reader *Reader
	// Tools names the tools whose results come from the audit. A pipeline that calls one can fit itself to its score.
	Tools []string
	// FullMethod describes the audit for a paper's methods, given the year of the domain's data.
	FullMethod func(dataYear int) string
	// Type is the struct that an audit's JSON encodes. The OpenAPI document describes it.
	Type reflect.Type
	// RunColumns names the columns that an audit adds to an export's table of runs.
	RunColumns []string
	// FindingColumns names the columns of an export's table of findings.
	FindingColumns []string
	// Summarize reads one audit.
	Summarize func(*Audit) AuditSummary
}

// AuditSummary is an audit as tables and lists show it.
type AuditSummary struct {
	Caveat   string  // a few words that stand beside the score, and say what it rests on
	RunCells []any   // one for each of RunColumns
	Findings [][]any // for each finding, a cell for each of FindingColumns
}

// NewAudit encodes a domain's own struct as an Audit.
func NewAudit(value any) (*Audit, error) {
	text, err := codec.Marshal(value)
	if err != nil {
		return nil, err
	}
	audit := &Audit{}
	return audit, audit.UnmarshalJSON(text)
}

// MarshalJSON returns the domain's JSON.
func (a Audit) MarshalJSON() ([]byte, error) { return a.JSON, nil }

// UnmarshalJSON keeps the domain's JSON, and reads the score and the version from it.
func (a *Audit) UnmarshalJSON(text []byte) error {
	var common struct {
		Score   *float64 `json:"score"`
		Version int      `json:"version"`
	}
	if err := codec.Unmarshal(text, &common); err != nil {
		return err
	}
	*a = Audit{Score: common.Score, Version: common.Version, JSON: bytes.Clone(text)}
	return nil
}

// audit returns the audit of a run that has just been walked. If the walk changed nothing that an audit reads, as
// when a person only approved the result, the earlier audit stays, even though another version may have made it.
func (r *Runner) audit(before, after *Run, setting Setting) (*Audit, error) {
	unchanged := before.Audit != nil && bytes.Equal(before.Result, after.Result) &&
		maps.Equal(before.outputsBySchema(), after.outputsBySchema())
	if unchanged {
		return before.Audit, nil
	}
	return r.Domain().Audit(after, setting)
}

// EarlierScore is an audit score that a rescore has replaced.
type EarlierScore struct {
	Version int      `json:"version" doc:"The version of the audit that gave it"`
	Score   *float64 `json:"score"`
}

// Rescore gives a run today's audit, and reports whether that changed it. The run keeps the score that it had.
func (r *Run) Rescore(domain Domain, setting Setting) (changed bool, err error) {
	if r.Audit == nil {
		return false, nil
	}
	audit, err := domain.Audit(r, setting)
	if err != nil || audit != nil && sameJSON(audit.JSON, r.Audit.JSON) {
		return false, err
	}
	r.EarlierScores = append(r.EarlierScores, EarlierScore{r.AuditVersion, r.AuditScore})
	r.Audit, r.AuditScore, r.Setting = audit, nil, &setting
	r.Derive()
	return true, nil
}

// sameJSON ignores how characters are escaped, which storing a value may change.
func sameJSON(a, b json.RawMessage) bool {
	escapedA, errA := codec.MarshalEscaped(a)
	escapedB, errB := codec.MarshalEscaped(b)
	return errA == nil && errB == nil && bytes.Equal(escapedA, escapedB)
}

// outputsBySchema returns the run's last output of each built-in schema.
func (r *Run) outputsBySchema() map[string]string {
	outputs := map[string]string{}
	for _, span := range r.Steps {
		if span.Schema != "" && span.Status == orchestrator.Succeeded {
			outputs[span.Schema] = string(span.Output)
		}
	}
	return outputs
}
