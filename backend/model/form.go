package model

import (
	"cmp"
	"context"
	"slices"
)

// SchemaForm says how a model is told of the schema of its reply. The empty form has the server enforce it.
type SchemaForm string

// In each of these forms, the schema is written into the system prompt.
const (
	// SchemaShown also asks the server to enforce the schema. It is for a server that accepts a schema and ignores it.
	SchemaShown SchemaForm = "shown"
	// SchemaJSON asks the server only for some JSON object.
	SchemaJSON SchemaForm = "json"
	// SchemaPrompt asks nothing of the server.
	SchemaPrompt SchemaForm = "prompt"
)

// Form is how a request was changed so that its server accepts it. The zero value changes nothing. A call's key does
// not cover its form, so a finished call is reused whatever was learnt about its server since.
type Form struct {
	Schema        SchemaForm `json:"schema,omitempty" enum:"shown,json,prompt" doc:"The schema was written into the prompt, and the server was asked to enforce it too (shown), for any JSON object (json), or for nothing (prompt)"`
	ToolsAlone    bool       `json:"tools_alone,omitempty" doc:"The server takes no schema beside tools, so the schema was in the prompt"`
	MaxTokens     int        `json:"max_tokens,omitempty" doc:"The cap on output that was sent in place of the request's, to fit the server or the budget, or because it was raised"`
	OtherCapName  bool       `json:"other_cap_name,omitempty" doc:"The cap was sent under the other of its two names, max_tokens and max_completion_tokens"`
	NoTemperature bool       `json:"no_temperature,omitempty" doc:"The temperature was left out"`
	NoThinking    bool       `json:"no_thinking,omitempty" doc:"The thinking level was left out"`
	NoSystem      bool       `json:"no_system,omitempty" doc:"The system prompt was sent as part of the first user turn"`
	NoCacheMarks  bool       `json:"no_cache_marks,omitempty" doc:"Nothing was marked for the provider's prompt cache"`
	Responses     bool       `json:"responses,omitempty" doc:"It was sent to OpenAI's Responses API"`
}

// FormChooser is implemented by a provider that knows beforehand which form some requests need.
type FormChooser interface {
	FirstForm(ctx context.Context, request *Request) Form
}

var schemaForms = []SchemaForm{"", SchemaShown, SchemaJSON, SchemaPrompt}

// plus returns the form with the changes of both.
func (f Form) plus(other Form) Form {
	if slices.Index(schemaForms, other.Schema) > slices.Index(schemaForms, f.Schema) {
		f.Schema = other.Schema
	}
	if other.MaxTokens > 0 && (f.MaxTokens == 0 || other.MaxTokens < f.MaxTokens) {
		f.MaxTokens = other.MaxTokens
	}
	f.ToolsAlone = f.ToolsAlone || other.ToolsAlone
	f.OtherCapName = f.OtherCapName || other.OtherCapName
	f.NoTemperature = f.NoTemperature || other.NoTemperature
	f.NoThinking = f.NoThinking || other.NoThinking
	f.NoSystem = f.NoSystem || other.NoSystem
	f.NoCacheMarks = f.NoCacheMarks || other.NoCacheMarks
	f.Responses = f.Responses || other.Responses
	return f
}

// fittedTo leaves out the changes that make no difference to a request.
func (f Form) fittedTo(request *Request) Form {
	hasSchema := len(request.Schema) > 0
	f.ToolsAlone = f.ToolsAlone && hasSchema && len(request.Tools) > 0 && f.Schema != SchemaPrompt
	f.NoTemperature = f.NoTemperature && request.Temperature != nil
	f.NoThinking = f.NoThinking && request.Thinking != ""
	f.NoSystem = f.NoSystem && (request.System != "" || hasSchema)
	if !hasSchema {
		f.Schema = ""
	}
	if f.MaxTokens >= request.MaxTokens {
		f.MaxTokens = 0
	}
	return f
}

const (
	schemaInPrompt = "Reply with one line of compact JSON and nothing else. It must be valid against this JSON Schema:\n"
	// ToolsFirst goes before a description of the reply, so that a model with tools does not reply at once.
	ToolsFirst = "First call any tools that you need. "
)

// apply returns the request as a provider is given it, and what was added to its system prompt. The provider finds
// the changes that only it can make in the request's Form.
func (f Form) apply(request Request) (sent Request, added string) {
	if f.Schema != "" || f.ToolsAlone {
		added = schemaInPrompt + string(request.Schema)
		if len(request.Tools) > 0 {
			added = ToolsFirst + added
		}
		if request.System != "" {
			added = "\n\n" + added
		}
		request.System += added
	}
	if f.ToolsAlone || f.Schema == SchemaJSON && !wantsObject(request.Schema) {
		f.Schema = SchemaPrompt
	}
	if f.Schema == SchemaJSON || f.Schema == SchemaPrompt {
		request.Schema = nil
	}
	if f.NoTemperature {
		request.Temperature = nil
	}
	if f.NoThinking {
		request.Thinking = ""
	}
	if f.NoSystem {
		request.Messages = slices.Clone(request.Messages)
		first := &request.Messages[0]
		first.Parts, request.System = slices.Concat([]string{request.System, "\n\n"}, first.Parts), ""
	}
	request.MaxTokens, request.Form = cmp.Or(f.MaxTokens, request.MaxTokens), f
	return request, added
}

// warnings names the settings of an agent that the form left out, since they may change its replies.
func (f Form) warnings() (warnings []string) {
	if f.NoTemperature {
		warnings = append(warnings, "The temperature was not sent: this model takes none.")
	}
	if f.NoThinking {
		warnings = append(warnings, "The thinking level was not sent: this model does not take it.")
	}
	return warnings
}
