package run

import (
	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// elsewhereFile stands in a pin for the file of a pipeline that Turnout never had. The pin's text is then the JSON of
// a ForeignPipeline.
const elsewhereFile = "(made elsewhere)"

// ForeignPipeline is all that is known of a pipeline whose results were made outside Turnout.
type ForeignPipeline struct {
	Name string `json:"name"`
	// ResultSchema is the built-in schema of its results, if any of them has one.
	ResultSchema string `json:"result_schema,omitempty"`
	// Outputs names the built-in schemas of the other outputs that came with its results.
	Outputs []string `json:"outputs,omitempty"`
}

// Pin returns the pin of the pipeline's runs. It holds the library's documents, because the domain's tools and the
// judges read them.
func (f ForeignPipeline) Pin(domain Domain, documents map[string]string, modelName, date, version string) (*Pin, error) {
	text, err := codec.Marshal(f)
	if err != nil {
		return nil, err
	}
	setting := SettingOn(domain, date)
	pin := &Pin{
		Source: pipeline.Source{File: elsewhereFile, Text: string(text), Library: documents}, Model: modelName,
		Date: setting.Date, DataYear: setting.DataYear, Seed: setting.Seed,
		AppVersion: version, Format: pinFormat, AuditVersion: domain.AuditFormat().Version,
	}
	pin.ID, err = pin.Hash()
	return pin, err
}

// loadForeign returns a pipeline that only describes its outputs. It has no agent, and is never walked.
func loadForeign(source pipeline.Source, toolbox pipeline.Toolbox) (*pipeline.Pipeline, error) {
	foreign, err := codec.Decode[ForeignPipeline]([]byte(source.Text))
	if err != nil {
		return nil, fault.New(fault.Invalid, "the pin of a pipeline that ran elsewhere cannot be read: %w", err)
	}
	loaded := &pipeline.Pipeline{
		Name: foreign.Name, ResultSchema: foreign.ResultSchema, Steps: []*pipeline.Step{}, Toolbox: toolbox,
		General: foreign.ResultSchema == "" && len(foreign.Outputs) == 0,
	}
	for _, schema := range foreign.Outputs {
		loaded.Steps = append(loaded.Steps, &pipeline.Step{Name: schema, Kind: pipeline.AgentStep, Schema: schema})
	}
	return loaded, nil
}

// deriveReported is the part of Derive for a run that was made elsewhere. Such a run has no calls, so its usage is
// what was reported. Its spans are the decisions and the outputs that came with it.
func (r *Run) deriveReported() {
	for _, span := range r.Steps {
		if span.Output != nil {
			r.Outputs.Set(span.Name, span.Output)
		}
	}
	if len(r.RoutingDecisions) == 0 {
		r.Skipped = nil
	}
}

// RouteUnknown reports whether a run was made elsewhere, and came without its routing decisions.
func (s Summary) RouteUnknown() bool { return s.MadeElsewhere && s.Skipped == nil }
