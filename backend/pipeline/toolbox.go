package pipeline

import (
	"encoding/json"

	"turnout/backend/pipeline/expr"
)

// Source is the text that a pipeline is loaded from. A run pins it.
type Source struct {
	File string `json:"file" doc:"The name that errors give"`
	Text string `json:"text"`
	// Library holds agents.yaml, the prompts and heuristics.yaml, by file name.
	Library map[string]string `json:"library"`
}

// Toolbox is what a domain offers to pipelines. The engine itself knows
// nothing of money. A toolbox is shared by concurrent runs.
type Toolbox struct {
	Tools   expr.Tools
	Schemas map[string]Schema
	// Documents names the library's documents that a tool reads, by the tool's name. An exported pipeline carries them.
	Documents map[string][]string
}

// Schema is an output type that agents may name. All but JSON is optional.
type Schema struct {
	// JSON is the shape that is stored, and that expressions read.
	JSON json.RawMessage
	// Asked is the shape that a model is asked for: only what code cannot derive.
	Asked json.RawMessage
	// Read makes an output of a model's valid reply, which may have either shape.
	Read func(reply json.RawMessage, persona, today string) (json.RawMessage, error)
	// Finish derives what code can from a valid output, whoever wrote it, such
	// as a yearly wage from an hourly one. Its result is the step's output.
	Finish func(output json.RawMessage) (json.RawMessage, error)
	// Correct applies a person's edit to a finished output, or says why it cannot hold.
	Correct func(output, edit json.RawMessage) (json.RawMessage, error)
	// Brief gives an output as later agents read it: without what they have no use for.
	Brief func(output json.RawMessage) (json.RawMessage, error)
	// MergeEdits joins the edit that an output already holds with a later one, so that the later one wins.
	// If it is nil or returns nil, the later edit's fields simply replace the earlier one's.
	MergeEdits func(output, earlier, later json.RawMessage) json.RawMessage
	// FactsShown lists the statements that a person reads before she confirms an output.
	// An output can be confirmed, with the edit {"confirmed": true}, only if its schema has this hook.
	FactsShown func(output json.RawMessage, persona string) []string
	// FromPersona makes an output from a persona's text by code alone. A preview lays known facts over it.
	FromPersona func(persona string) any
	// HiddenFromJudges names the fields that would tell a judge which pipeline made the output.
	HiddenFromJudges []string
}

func (s Schema) named(name string) Output {
	return Output{Name: name, JSON: s.JSON, Asked: s.Asked, Read: s.Read, Finish: s.Finish, Correct: s.Correct}
}
