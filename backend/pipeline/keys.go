package pipeline

import (
	"fmt"
	"strings"
)

// Key describes a key that a pipeline file may have. The loader checks files against these descriptions, and editors
// take their help from them.
type Key struct {
	Name string
	// Schema is the JSON Schema of the key's value. It may refer to the definitions scalar, steps and agent.
	Schema string
	Help   string
}

// The schemas that most keys have.
const (
	textValue    = `{"type":"string"}`
	booleanValue = `{"type":"boolean"}`
	integerValue = `{"type":"integer"}`
	scalarValue  = `{"$ref":"#/definitions/scalar"}`
	stepsValue   = `{"$ref":"#/definitions/steps"}`
)

// listValue returns the schema of one item or a list of items. An item is a scalar, or a map of the given fields.
func listValue(fields ...string) string {
	properties := make([]string, len(fields))
	for i, field := range fields {
		properties[i] = fmt.Sprintf("%q:%s", field, scalarValue)
	}
	item := fmt.Sprintf(`{"anyOf":[%s,{"type":"object","additionalProperties":false,"properties":{%s}}]}`,
		scalarValue, strings.Join(properties, ","))
	return fmt.Sprintf(`{"anyOf":[%s,{"type":"array","items":%s}]}`, item, item)
}

var (
	descriptionKey = Key{"description", textValue, "What it does. A team's lead chooses its members by this"}
	challengeKey   = Key{"challenge", booleanValue, "Lets an agent object to a premise that it was handed"}
)

// FileKeys are the keys at the top of a pipeline file.
var FileKeys = []Key{
	{"name", textValue, "The pipeline's name, as lists show it"},
	descriptionKey,
	{"steps", stepsValue, "The steps, in order"},
	{"result", scalarValue, "An expression: what is shown, audited and rated"},
	{
		"agents", `{"type":"object","additionalProperties":{"$ref":"#/definitions/agent"}}`,
		"New agents, or single fields to change in those of agents.yaml",
	},
	{
		"stack", `{"type":["boolean","string"]}`,
		"false sends each agent's own prompt alone. general, or the domain's name, chooses which shared prompts are sent",
	},
	challengeKey,
	{"max_calls", integerValue, "The run fails if it needs more calls than this"},
	{"summarize_over", integerValue, "A member's result with more bytes than this is passed on as a summary; 0 for never"},
}

// StepKeys are the keys that a step of any kind may have.
var StepKeys = []Key{
	{"name", textValue, "The name by which expressions read the step's output. It must be unique"},
	{"reason", textValue, "Why the step is called; an expression goes inside {{ }}"},
	{"required", booleanValue, "Nothing can skip the step, and the run succeeds only if it did"},
	{"optional", booleanValue, "If the step fails, the run goes on"},
	{"retries", integerValue, "Further attempts after a failure"},
	{"skip_if", listValue("when", "reason"), "Rules; the first that holds skips the step"},
	{"must", listValue("check", "reason"), "Checks that the step must pass"},
}

// AgentKeys are the keys that define an agent.
var AgentKeys = []Key{
	descriptionKey,
	{"instructions", textValue, "The agent's role, as a text"},
	{"prompt", textValue, "The agent's role, as a file of the prompt library"},
	{"documents", listValue(), "Library files, sent word for word after the role"},
	{"constraints", listValue("text", "until"), "Rules that the agent must follow, each until a date if wanted"},
	{"reads", listValue("label", "value"), "All that the agent sees: expressions, each with a label if wanted"},
	{"may_lack", listValue(), "Agents that it reads, but that a pipeline may have no step for"},
	{"output", `{"type":["string","object"]}`, "A JSON Schema, or a built-in schema's name; without it, free text"},
	{"computed", scalarValue, "An expression that gives the output on builtin"},
	{"computed_tasks", scalarValue, "An expression that gives a lead's tasks on builtin"},
	{"computed_check", scalarValue, "An expression that checks a member's result on builtin"},
	{"computed_challenges", scalarValue, "An expression that gives the challenges on builtin"},
	challengeKey,
	{"model", listValue("when", "use"), "connection/id, builtin or dear; or rules, of which the first that holds is used"},
	{"fallback", listValue(), "Models to try in turn when one cannot answer"},
	{"temperature", `{"type":"number"}`, "Passed to the provider"},
	{"thinking", scalarValue, "none, minimal, low, medium, high, xhigh or max; no model takes them all"},
	{"max_tokens", integerValue, "The cap on output, thinking included"},
	{"timeout", `{"type":["string","number"]}`, "For one attempt at a call, such as 90s"},
	{"tools", listValue(), "Tools that the model may call"},
	{"tool_turns", integerValue, "How many replies may ask for tools"},
	{"repairs", integerValue, "How often a reply that breaks its schema is asked for again"},
}

var (
	stepKeyNames  = namesOfKeys(StepKeys)
	agentKeyNames = namesOfKeys(AgentKeys)
)

func namesOfKeys(keys []Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}
