package pipeline

import (
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// Override replaces the prompt or the model of one step's agent. An empty field replaces nothing.
type Override struct {
	Prompt string `json:"prompt,omitempty" maxLength:"1000000" doc:"Replaces the agent's whole stacked prompt. Its constraints are still appended"`
	Model  string `json:"model,omitempty" doc:"Replaces the agent's own model and the run's. Its fallbacks stay"`
}

// Override changes one step's agent. It must be called before any run uses the pipeline.
func (p *Pipeline) Override(name string, override Override) error {
	step := p.Step(name)
	if step == nil || step.Agent == nil {
		return fault.New(fault.Invalid, "there is no agent or team step %q to give another prompt or model", name)
	}
	if override.Prompt != "" {
		if strings.TrimSpace(override.Prompt) == "" {
			return fault.New(fault.Invalid, "the new prompt of %s is blank; write one, or leave it out", name)
		}
		prompt := &step.Agent.Prompt
		prompt.Text, prompt.Mistakes, prompt.IsEmptied = override.Prompt, "", false
	}
	if override.Model != "" {
		step.Agent.Models = []ModelChoice{{Use: override.Model}}
	}
	return nil
}

// TakesDearModel reports whether any agent may use the second model of a pair.
func (p *Pipeline) TakesDearModel() bool {
	return slices.ContainsFunc(slices.Collect(p.All()), (*Step).TakesDearModel)
}

// TakesDearModel reports whether the step's own agent may use the second model of a pair.
func (s *Step) TakesDearModel() bool {
	isDear := func(choice ModelChoice) bool { return choice.Use == model.Dear }
	return s.Agent != nil && slices.ContainsFunc(s.Agent.Models, isDear)
}

// SentSchemas returns the built-in schemas that the pipeline's models are sent, by name.
func (p *Pipeline) SentSchemas() map[string]string {
	schemas := map[string]string{}
	for step := range p.All() {
		if step.Agent != nil && step.Agent.Output.Name != "" {
			schemas[step.Agent.Output.Name] = string(step.Agent.Output.Sent())
		}
	}
	return schemas
}

// UseSchemas makes the pipeline send these versions of the built-in schemas, such as those that an older run pinned.
// It must be called before any run uses the pipeline.
func (p *Pipeline) UseSchemas(schemas map[string]string) {
	for step := range p.All() {
		if step.Agent == nil {
			continue
		}
		output := &step.Agent.Output
		if schema, given := schemas[output.Name]; given && schema != string(output.Sent()) {
			output.Asked = json.RawMessage(schema)
		}
	}
}
