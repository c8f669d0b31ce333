package pipeline

import (
	"strings"

	"turnout/backend/fault"
)

// Override replaces the prompt or the model of one step's agent. An empty field replaces nothing.
type Override struct {
	Prompt string `json:"prompt,omitempty" maxLength:"1000000" doc:"In place of its whole stacked prompt; its constraints still follow"`
	Model  string `json:"model,omitempty" doc:"In place of its own model and the run's; its fallbacks stay"`
}

// Prompt gives the stacked prompt that an Override replaces.
func (a *Agent) Prompt() string { return a.prompt.whole }

// Override changes one step of a pipeline that has just been loaded, before any run shares it.
func (p *Pipeline) Override(name string, override Override) error {
	step := p.Step(name)
	if step == nil || step.Agent == nil {
		return fault.New(fault.Invalid, "there is no agent or team step %q to give another prompt or model", name)
	}
	if override.Prompt != "" {
		if strings.TrimSpace(override.Prompt) == "" {
			return fault.New(fault.Invalid, "the new prompt of %s is blank; write one, or leave it out", name)
		}
		step.Agent.prompt.whole = override.Prompt
	}
	if override.Model != "" {
		step.Agent.Models = []Choice{{Use: override.Model}}
	}
	return nil
}
