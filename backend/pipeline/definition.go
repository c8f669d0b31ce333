package pipeline

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// Agent is an agent's definition, compiled for one step.
type Agent struct {
	Name        string        `json:"name"`
	Description string        `json:"description,omitempty"`
	Reads       []Read        `json:"reads,omitempty"`
	Output      Output        `json:"output"`
	Models      []ModelChoice `json:"models,omitempty" doc:"The first model whose condition holds is used. If none holds, the run's model is used"`
	Fallbacks   []string      `json:"fallbacks,omitempty"`
	Temperature *float64      `json:"temperature,omitempty"`
	Thinking    string        `json:"thinking,omitempty"`
	MaxTokens   int           `json:"max_tokens"`
	Timeout     time.Duration `json:"-"`
	Tools       []expr.Tool   `json:"-"`
	ToolTurns   int           `json:"tool_turns"`
	Repairs     int           `json:"repairs"`
	Challenges  bool          `json:"challenges,omitempty" doc:"It may challenge a premise"`

	Computed           *expr.Expression `json:"computed,omitempty"`
	ComputedTasks      *expr.Expression `json:"-"`
	ComputedCheck      *expr.Expression `json:"-"`
	ComputedChallenges *expr.Expression `json:"-"`

	Prompt Prompt `json:"-"`
}

// Read is one thing that an agent is shown.
type Read struct {
	Label string           `json:"label"`
	Value *expr.Expression `json:"value"`

	schema string                                         // the name of the value's built-in schema, if it has one
	brief  func(json.RawMessage) (json.RawMessage, error) // see Schema.Brief
}

// Text returns the read's value as the agent is shown it.
func (r Read) Text(value *expr.Datum) (string, error) {
	if r.brief == nil || !value.Known() {
		return value.Text(), nil
	}
	return value.Brief(r.schema, r.brief)
}

// Fits reports whether the read is the kind of object that a tool's parameter takes.
func (r Read) Fits(parameter expr.Parameter) bool {
	return expr.Alike(r.Value.Shape(), expr.ShapeOf(parameter.Schema))
}

// ModelChoice is a model, and when to use it.
type ModelChoice struct {
	When *expr.Expression `json:"when,omitempty" doc:"The condition for using the model; absent if it is always used"`
	Use  string           `json:"use"`
}

func (l *loader) isAgent(name string) bool { return l.OwnAgents.Has(name) || l.SharedAgents.Has(name) }

func (l *loader) hintAgent(name string) string {
	return fault.Hint(name, slices.Concat(l.OwnAgents.Names(), l.SharedAgents.Names()))
}

func hasRole(keys *yamltree.Node) bool {
	return keys.Get("instructions") != nil || keys.Get("prompt") != nil
}

// definesAgent reports whether some keys are enough to make a new agent, and do not merely change one.
func definesAgent(keys *yamltree.Node) bool { return hasRole(keys) || keys.Get("computed") != nil }

// mergeDefinition collects an agent's keys. Those on the step win over those under the pipeline's agents, which win
// over those in agents.yaml. For this purpose, instructions and prompt count as one key.
func (l *loader) mergeDefinition(name string, step *yamltree.Node) *yamltree.Node {
	merged := yamltree.ObjectAt(step)
	for _, layer := range []*yamltree.Node{step, l.OwnAgents.Get(name), l.SharedAgents.Get(name)} {
		if layer == nil || layer != step && !l.checkKeys(layer, "the agent "+name, agentKeyNames...) {
			continue
		}
		if layer.Get("instructions") != nil && layer.Get("prompt") != nil {
			l.problem(layer.Get("prompt"), "an agent has instructions or a prompt, not both")
		}
		roleIsSet := hasRole(merged)
		for i, key := range layer.Keys {
			isRole := key.Text == "instructions" || key.Text == "prompt"
			if !slices.Contains(agentKeyNames, key.Text) || isRole && roleIsSet {
				continue
			}
			merged.Add(key, layer.Items[i]) // Get finds the first of equal keys, so an earlier layer wins
			if key.Text != "instructions" { // instructions count toward the limit on prompts instead
				l.addBytes(&l.agentBytes, layer.Items[i].Bytes, yamltree.MaxBytes, step, "agents")
			}
		}
	}
	return merged
}

// readAgent is the first pass over the agent that a step's own key names.
func (l *loader) readAgent(s *parsedStep) {
	a := &Agent{}
	s.Agent, s.Shape = a, expr.Any
	at := l.require(s.node, "the step", s.Kind)
	if at == nil {
		return
	}
	name := l.text(at, s.Kind)
	if !l.isAgent(name) && !definesAgent(s.node) {
		l.problem(at, "there is no agent %q%s", name, l.hintAgent(name))
		return
	}
	l.UsedAgents = append(l.UsedAgents, name)
	keys := l.mergeDefinition(name, s.node)
	s.definition = keys

	a.Name = name
	a.Description = strings.TrimSpace(l.text(keys.Get("description"), "description"))
	a.Output, s.Shape = l.output(keys.Get("output"))
	s.Schema = a.Output.Name
	a.Thinking = l.thinking(keys.Get("thinking"))
	a.MaxTokens = l.integer(keys, "max_tokens", model.DefaultMaxTokens, 1, model.MostMaxTokens)
	a.Timeout = l.duration(keys, "timeout")
	a.ToolTurns = l.integer(keys, "tool_turns", 8, 1, 50)
	a.Repairs = l.integer(keys, "repairs", 2, 0, 10)
	a.Challenges = l.boolean(keys, "challenge", l.challenge || keys.Get("computed_challenges") != nil)
	a.Temperature = l.temperature(keys.Get("temperature"))
	a.Tools = l.tools(keys.Get("tools"))
	a.Prompt = l.prompt(name, keys)
}

func (l *loader) thinking(n *yamltree.Node) string {
	level := l.text(n, "thinking")
	if level != "" && !slices.Contains(model.ThinkingLevels, strings.ToLower(level)) {
		l.problem(n, "thinking is %q, which is no level%s", level, fault.Hint(level, model.ThinkingLevels))
	}
	return level
}

func (l *loader) temperature(n *yamltree.Node) *float64 {
	if n == nil {
		return nil
	}
	temperature, ok := n.Scalar.(float64)
	if !ok || temperature < 0 || temperature > 2 {
		l.problem(n, "temperature must be a number from 0 to 2")
	}
	return &temperature
}

func (l *loader) tools(n *yamltree.Node) []expr.Tool {
	var tools expr.Tools
	for _, at := range n.List() {
		tool, ok := l.Pipeline.Toolbox.Tools.Find(l.text(at, "tools"))
		if !ok {
			l.problem(at, "there is no tool %q%s", at.Text, fault.Hint(at.Text, l.Pipeline.Toolbox.Tools.Names()))
		}
		if _, listed := tools.Find(tool.Name); !listed {
			tools = append(tools, tool)
		}
	}
	return tools
}

// compileAgent is the second pass over a step's agent. The argument answers is the point in the step at which the
// agent gives its answer. It returns the viewpoint from which the agent reads.
func (l *loader) compileAgent(s *parsedStep, answers moment) viewpoint {
	a, keys, reading := s.Agent, s.definition, s.at(beforeStep)
	for _, at := range keys.Get("may_lack").List() {
		name := l.text(at, "may_lack")
		if !l.isAgent(name) && l.Pipeline.byName[name] == nil {
			l.problem(at, "may_lack names %q, which is no agent or step%s", name, l.hintAgent(name))
		}
		reading.mayLack = append(reading.mayLack, name)
		l.UsedAgents = append(l.UsedAgents, name)
	}
	a.Reads = l.reads(keys.Get("reads"), reading)
	a.Models = l.modelChoices(keys, reading)
	for _, at := range keys.Get("fallback").List() {
		a.Fallbacks = append(a.Fallbacks, l.modelName(at, "fallback", keys))
	}

	answering := reading
	answering.moment = answers
	a.Computed = l.expression(keys.Get("computed"), "computed", answering)
	if a.Computed != nil && !a.Computed.Shape().MayBe(s.Shape.Kind) {
		l.problem(keys.Get("computed"), "computed gives %s, but the agent's output is %s",
			a.Computed.Shape().Kind, s.Shape.Kind)
	}
	a.ComputedChallenges = l.expression(keys.Get("computed_challenges"), "computed_challenges", answering)
	return reading
}

func (l *loader) reads(n *yamltree.Node, from viewpoint) []Read {
	var reads []Read
	for _, item := range n.List() {
		value, label := item, ""
		if item.Kind == expr.ObjectKind {
			l.checkKeys(item, "a read", "value", "label")
			value = l.require(item, "a read", "value")
			label = l.text(item.Get("label"), "label")
		}
		expression := l.expression(value, "an item of reads", from)
		if expression == nil {
			continue
		}
		schema := l.Pipeline.Toolbox.SchemaName(expression.Shape())
		reads = append(reads, Read{
			Label: strings.Join(strings.Fields(cmp.Or(label, expression.String())), " "),
			Value: expression, schema: schema, brief: l.Pipeline.Toolbox.Schemas[schema].Brief,
		})
	}
	return reads
}

func (l *loader) modelChoices(agent *yamltree.Node, from viewpoint) []ModelChoice {
	var choices []ModelChoice
	for _, item := range agent.Get("model").List() {
		// After a problem, When may be nil only because it did not compile.
		if len(choices) > 0 && choices[len(choices)-1].When == nil && l.Problems == nil {
			l.problem(item, `this model is never chosen, since the one before it has no "when"; for a stand-in, use fallback`)
		}
		var choice ModelChoice
		use := item
		if item.Kind == expr.ObjectKind {
			l.checkKeys(item, "a rule of model", "when", "use")
			choice.When = l.condition(item.Get("when"), "model", from)
			use = l.require(item, "a rule of model", "use")
		}
		if use != nil {
			choice.Use = l.modelName(use, "model", agent)
		}
		choices = append(choices, choice)
	}
	return choices
}

func (l *loader) modelName(n *yamltree.Node, key string, agent *yamltree.Node) string {
	name := l.text(n, key)
	connection, id, _ := strings.Cut(name, "/")
	switch {
	case name == model.Dear && key == "model":
	case name == model.Builtin && agent.Get("computed") == nil:
		l.problem(n, "%s is builtin, but the agent has no computed expression", key)
	case name != model.Builtin && (connection == "" || id == "" || strings.Contains(connection, ":")):
		l.problem(n, "%s must be builtin or connection/id, such as ollama/llama3.2; not %q", key, name)
	}
	return name
}

// checkOwnAgents checks the entries under the pipeline's agents key that no step uses. An unused entry that only
// changes some keys probably has a misspelt name, so its change would silently do nothing.
func (l *loader) checkOwnAgents() {
	var used []string
	for step := range l.Pipeline.All() {
		if step.Agent != nil {
			used = append(used, step.Agent.Name)
		}
	}
	for i, name := range l.OwnAgents.Names() {
		keys := l.OwnAgents.Items[i]
		if slices.Contains(used, name) || keys.Kind == expr.AnyKind {
			continue
		}
		if l.checkKeys(keys, "the agent "+name, agentKeyNames...) && !l.SharedAgents.Has(name) && !definesAgent(keys) {
			l.problem(l.OwnAgents.Keys[i], "agents changes %q, which is no agent%s", name, fault.Hint(name, used))
		}
	}
}
