package pipeline

import (
	"encoding/json"
	"maps"
	"slices"

	"turnout/backend/pipeline/expr"
)

// Toolbox holds the tools and the output schemas that a domain offers to pipelines. Concurrent runs share it.
type Toolbox struct {
	// Domain is the domain's name, as the stack key and the prompt files write it.
	Domain string
	// Prompts names the library's prompt files that are written only for the domain.
	Prompts []string
	Tools   expr.Tools
	Schemas map[string]Schema
	// Documents names the library's documents that a tool reads, by the tool's name. An exported pipeline carries them.
	Documents map[string][]string
}

// Schema is an output type that agents may name. Only JSON must be set.
type Schema struct {
	// General says that the schema suits any subject, so using it does not make a pipeline one of the domain's.
	General bool
	// JSON is the schema of the output as it is stored, and as expressions read it.
	JSON json.RawMessage
	// Asked is the schema that a model is sent. It leaves out whatever code can derive.
	Asked json.RawMessage
	// Read turns a model's reply into a finished output. The reply is valid under Asked or under JSON.
	Read func(reply json.RawMessage, persona, today string) (json.RawMessage, error)
	// Finish adds what code can derive to a valid output, such as a yearly wage from an hourly one. It is applied
	// to every output that did not come from Read, whether a model or code wrote it.
	Finish func(output json.RawMessage) (json.RawMessage, error)
	// Correct applies a person's edit to a finished output, or says why the edit is refused.
	Correct func(output, edit json.RawMessage) (json.RawMessage, error)
	// Brief returns an output as later agents are shown it, without the parts that they have no use for.
	Brief func(output json.RawMessage) (json.RawMessage, error)
	// MergeEdits joins the edit that an output already holds with a later one, so that the later one wins.
	// If it is nil or returns nil, the later edit's fields simply replace the earlier one's.
	MergeEdits func(output, earlier, later json.RawMessage) json.RawMessage
	// FactsShown lists the statements that a person reads before she confirms an output.
	// An output can be confirmed, with the edit {"confirmed": true}, only if its schema has this hook.
	FactsShown func(output json.RawMessage, persona string) []string
	// FromPersona makes an output from a persona's text by code alone. A preview lays known facts over it.
	FromPersona func(persona string) any
	// Accept turns a value that another program made into a finished output, or says what is wrong with it. It returns
	// nil for a value that is not meant as such an output. An import takes only outputs whose schema has this hook.
	Accept func(value json.RawMessage) (json.RawMessage, error)
	// HiddenFromJudges names the fields that would tell a judge which pipeline made the output.
	HiddenFromJudges []string
	// KnownFromLabels names the fields whose true value is the persona's label of the same name, if it has one.
	KnownFromLabels []string
}

func (s Schema) asOutput(name string) Output {
	return Output{Name: name, JSON: s.JSON, Asked: s.Asked, Read: s.Read, Finish: s.Finish, Correct: s.Correct}
}

// SchemaNames lists the names that an agent's output may have: the toolbox's schemas, and the engine's own.
func (t Toolbox) SchemaNames() []string {
	return append(slices.Sorted(maps.Keys(t.Schemas)), findingsName)
}

// SchemaName returns the name of the toolbox's schema that a shape came from, or "".
func (t Toolbox) SchemaName(shape *expr.Shape) string {
	for _, name := range slices.Sorted(maps.Keys(t.Schemas)) {
		if shape.Schema == string(t.Schemas[name].JSON) {
			return name
		}
	}
	return ""
}
