package pipeline

import "turnout/backend/pipeline/expr"

// AgentStep is the kind of step that gets one answer from one agent.
const AgentStep = "agent"

var agentKind = Kind{
	Name:         AgentStep,
	Keys:         append([]Key{{AgentStep, textValue, "One model gives one validated output"}}, AgentKeys...),
	namedByValue: true,
	read:         readAgentStep,
}

type agentStep struct{}

func readAgentStep(l *loader, s *parsedStep) behavior {
	l.readAgent(s)
	return agentStep{}
}

func (agentStep) compile(l *loader, s *parsedStep) { l.compileAgent(s, beforeStep) }

func (agentStep) walk(w Walker, _ *Step) (*expr.Datum, error) { return w.AskAgent() }

// NewAgentStep returns a step for an agent that no file defines, such as a specialist that a lead has just defined.
func NewAgentStep(agent *Agent) *Step {
	return &Step{Name: agent.Name, Kind: AgentStep, Agent: agent, kind: &agentKind, behavior: agentStep{}}
}
