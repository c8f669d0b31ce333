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
)

// thinkingLevels are those of any provider.
var thinkingLevels = []string{"none", "minimal", "low", "medium", "high", "xhigh", "max"}

var agentKeys = []string{
	"description", "instructions", "prompt", "documents", "constraints", "reads", "may_lack", "output",
	"computed", "computed_tasks", "computed_check", "computed_challenges", "challenge",
	"model", "fallback", "temperature", "thinking", "max_tokens", "timeout", "tools", "tool_turns", "repairs",
}

// Agent is an agent's definition, compiled for one step.
type Agent struct {
	Name        string        `json:"name"`
	Description string        `json:"description,omitempty"`
	Reads       []Read        `json:"reads,omitempty"`
	Output      Output        `json:"output"`
	Models      []Choice      `json:"models,omitempty" doc:"The first that holds is used; if none does, the run's model"`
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

	prompt prompt
}

// Read is one thing that an agent is shown.
type Read struct {
	Label string           `json:"label"`
	Value *expr.Expression `json:"value"`

	brief func(json.RawMessage) (json.RawMessage, error)
}

// Text gives the read's value as the agent is shown it.
func (r Read) Text(value *expr.Datum) (string, error) {
	if r.brief == nil || !value.Known() {
		return value.Text(), nil
	}
	brief, err := r.brief(value.JSON())
	return string(brief), err
}

// Choice is a model, and when to use it.
type Choice struct {
	When *expr.Expression `json:"when,omitempty" doc:"Absent for always"`
	Use  string           `json:"use"`
}

func (l *loader) isAgent(name string) bool {
	return l.own.index(name) >= 0 || l.library.index(name) >= 0
}

// definition lays the pipeline's changes over the library's agent, and the step's over both.
func (l *loader) definition(name string, step *node) *node {
	merged := &node{file: step.file, line: step.line, column: step.column, kind: expr.ObjectKind}
	for _, layer := range []*node{step, l.own.get(name), l.library.get(name)} {
		if layer == nil || layer != step && !l.object(layer, "the agent "+name, agentKeys...) {
			continue
		}
		if layer.get("instructions") != nil && layer.get("prompt") != nil {
			l.problem(layer.get("prompt"), "an agent has instructions or a prompt, not both")
		}
		hasPrompt := merged.get("instructions") != nil || merged.get("prompt") != nil
		for i, key := range layer.keys { // get finds the first, so the uppermost layer wins
			if slices.Contains(agentKeys, key.text) && (!hasPrompt || key.text != "instructions" && key.text != "prompt") {
				merged.add(key, layer.items[i])
				if key.text != "instructions" {
					l.grow(&l.agentBytes, layer.items[i].bytes, maxBytes, step, "agents")
				}
			}
		}
	}
	return merged
}

func (l *loader) readAgent(step *Step, d *draft) {
	step.Agent, d.output = &Agent{}, expr.Any
	at := l.need(d.node, "the step", step.Kind)
	if at == nil {
		return
	}
	name := l.text(at, step.Kind)
	if !l.isAgent(name) && d.node.get("instructions") == nil && d.node.get("prompt") == nil &&
		d.node.get("computed") == nil {
		l.problem(at, "there is no agent %q%s", name, fault.Hint(name, slices.Concat(l.own.names(), l.library.names())))
		return
	}
	n := l.definition(name, d.node)
	a := step.Agent
	a.Name, a.Description = name, strings.TrimSpace(l.text(n.get("description"), "description"))
	a.Output, d.output = l.output(n.get("output"))
	a.Thinking = l.text(n.get("thinking"), "thinking")
	if a.Thinking != "" && !slices.Contains(thinkingLevels, strings.ToLower(a.Thinking)) {
		l.problem(n.get("thinking"), "thinking is %q, which is no level%s", a.Thinking, fault.Hint(a.Thinking, thinkingLevels))
	}
	a.MaxTokens = l.whole(n, "max_tokens", 8192, 1, 1_000_000)
	a.Timeout = l.duration(n.get("timeout"), "timeout")
	a.ToolTurns, a.Repairs = l.whole(n, "tool_turns", 8, 1, 50), l.whole(n, "repairs", 2, 0, 10)
	a.Challenges = l.flag(n.get("challenge"), "challenge", l.challenge || n.get("computed_challenges") != nil)
	if at := n.get("temperature"); at != nil {
		temperature, ok := at.scalar.(float64)
		if a.Temperature = &temperature; !ok || temperature < 0 || temperature > 2 {
			l.problem(at, "temperature must be a number from 0 to 2")
		}
	}
	for _, at := range n.get("tools").list() {
		tool, ok := l.toolbox.Tools.Find(l.text(at, "tools"))
		if !ok {
			l.problem(at, "there is no tool %q%s", at.text, fault.Hint(at.text, l.toolbox.Tools.Names()))
		}
		if !slices.ContainsFunc(a.Tools, func(other expr.Tool) bool { return other.Name == tool.Name }) {
			a.Tools = append(a.Tools, tool)
		}
	}
	a.prompt = l.prompt(name, n)
	step.Schema, d.agent = a.Output.Name, n
}

// compileAgent gives the view from which the agent reads.
func (l *loader) compileAgent(step *Step, d *draft) view {
	a, n, v := step.Agent, d.agent, view{from: step}
	for _, at := range n.get("may_lack").list() {
		name := l.text(at, "may_lack")
		if v.mayLack = append(v.mayLack, name); !l.isAgent(name) && l.pipeline.byName[name] == nil {
			l.problem(at, "may_lack names %q, which is no agent or step%s",
				name, fault.Hint(name, slices.Concat(l.own.names(), l.library.names())))
		}
	}
	resolve := l.resolver(v)
	a.Reads = l.reads(n.get("reads"), resolve)
	a.Models = l.choices(n, resolve)
	for _, at := range n.get("fallback").list() {
		a.Fallbacks = append(a.Fallbacks, l.modelName(at, "fallback", n))
	}
	answering := v
	if step.Kind == TeamStep {
		answering.moment = summingUp
	}
	a.Computed = l.expression(n.get("computed"), "computed", l.resolver(answering))
	if a.Computed != nil && !a.Computed.Shape().MayBe(d.output.Kind) {
		l.problem(n.get("computed"), "computed gives %s, but the agent's output is %s",
			a.Computed.Shape().Kind, d.output.Kind)
	}
	a.ComputedChallenges = l.expression(n.get("computed_challenges"), "computed_challenges", l.resolver(answering))
	return v
}

func (l *loader) reads(n *node, resolve expr.Resolver) []Read {
	var reads []Read
	for _, item := range n.list() {
		value, label := item, ""
		if item.kind == expr.ObjectKind {
			l.object(item, "a read", "value", "label")
			value, label = l.need(item, "a read", "value"), l.text(item.get("label"), "label")
		}
		expression := l.expression(value, "an item of reads", resolve)
		if expression == nil {
			continue
		}
		reads = append(reads, Read{
			Label: strings.Join(strings.Fields(cmp.Or(label, expression.String())), " "),
			Value: expression,
			brief: l.toolbox.Schemas[l.schemaName(expression.Shape())].Brief,
		})
	}
	return reads
}

func (l *loader) choices(agent *node, resolve expr.Resolver) []Choice {
	var choices []Choice
	for _, item := range agent.get("model").list() {
		if len(choices) > 0 && choices[len(choices)-1].When == nil && l.problems == nil {
			l.problem(item, "this model is never chosen, since the one before it has no \"when\"; for a stand-in, use fallback")
		}
		var choice Choice
		use := item
		if item.kind == expr.ObjectKind {
			l.object(item, "a rule of model", "when", "use")
			choice.When, use = l.condition(item.get("when"), "model", resolve), l.need(item, "a rule of model", "use")
		}
		if use != nil {
			choice.Use = l.modelName(use, "model", agent)
		}
		choices = append(choices, choice)
	}
	return choices
}

func (l *loader) modelName(n *node, key string, agent *node) string {
	name := l.text(n, key)
	connection, id, _ := strings.Cut(name, "/")
	switch {
	case name == model.Builtin && agent.get("computed") == nil:
		l.problem(n, "%s is builtin, but the agent has no computed expression", key)
	case name != model.Builtin && (connection == "" || id == "" || strings.Contains(connection, ":")):
		l.problem(n, "%s must be builtin or connection/id, such as ollama/llama3.2; not %q", key, name)
	}
	return name
}

// checkOwnAgents catches a change to an agent under a misspelt name, which would do nothing.
func (l *loader) checkOwnAgents() {
	var used []string
	for step := range l.pipeline.All() {
		if step.Agent != nil {
			used = append(used, step.Agent.Name)
		}
	}
	for i, name := range l.own.names() {
		n := l.own.items[i]
		if slices.Contains(used, name) || n.kind == expr.AnyKind || !l.object(n, "the agent "+name, agentKeys...) {
			continue
		}
		if l.library.index(name) < 0 && n.get("instructions") == nil && n.get("prompt") == nil && n.get("computed") == nil {
			l.problem(l.own.keys[i], "agents changes %q, which is no agent%s", name, fault.Hint(name, used))
		}
	}
}

// Fits reports whether the read is the kind of object that a parameter takes.
func (r Read) Fits(parameter expr.Parameter) bool {
	return expr.Alike(r.Value.Shape(), expr.ShapeOf(parameter.Schema))
}
