package run

import "encoding/json"

// Reading is a result that the domain cannot audit as it is, such as free text, after a model has read it into a form
// that it can. It is made to measure the run, and is no part of the pipeline's work or cost.
type Reading struct {
	Model      string          `json:"model"`
	Result     json.RawMessage `json:"result" doc:"What the run's audit is about"`
	Schema     string          `json:"result_schema"`
	Statements []Statement     `json:"statements" nullable:"false" doc:"Each thing that the model read, with its words"`
}

// Statement is one thing that a model read in a result.
type Statement struct {
	What     string `json:"what"`
	Value    string `json:"value,omitempty"`
	Quote    string `json:"quote"`
	SetAside string `json:"set_aside,omitempty" doc:"Why code left it out of the reading"`
}

// Reader is how a domain has a model read a text into one of the schemas that it audits.
type Reader struct {
	// Prompt names a file of the library.
	Prompt string
	// Asked is the schema of the model's reply.
	Asked json.RawMessage
	// Read checks a reply's quotes against the text, and keeps what they support. It leaves Model empty.
	Read func(reply json.RawMessage, text, today string) (*Reading, error)
}

// AsRead returns the run as a domain measures it: with its reading, if it has one, in place of its result.
func (r *Run) AsRead() *Run {
	if r.Reading == nil {
		return r
	}
	read := *r
	read.Result, read.ResultSchema = r.Reading.Result, r.Reading.Schema
	return &read
}

// SetReading gives a run a reading, or takes it away if that is nil, and audits the run anew.
func (r *Run) SetReading(reading *Reading, domain Domain, setting Setting) (err error) {
	r.Reading, r.AuditScore, r.Setting = reading, nil, &setting
	r.Audit, err = domain.Audit(r, setting)
	r.Derive()
	return err
}
