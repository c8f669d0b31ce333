package pipeline

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

var (
	stepKinds = []string{AgentStep, ToolStep, ParallelStep, LoopStep, TeamStep, ApprovalStep, SequenceStep}
	stepKeys  = []string{"name", "reason", "required", "optional", "retries", "skip_if", "must"}
	// keywords are the language's own words, which it could not read as a step.
	keywords = []string{
		"true", "false", "nil", "null", "and", "or", "not", "in", "let", "if", "else",
		"matches", "contains", "startsWith", "endsWith",
	}
)

// blockForms answer a step whose keys were put under its kind, as other formats have them.
var blockForms = map[string]string{
	LoopStep:     `"loop" needs a list of steps, each starting with "- "; put until and max beside it, not under it`,
	TeamStep:     `"team" names the lead, as in "team: master"; put members and goal beside it, not under it`,
	ApprovalStep: `"approval" is the question, as in "approval: Is this plan sound?"; put it in quotes if it starts with a bracket`,
}

// keysOf gives all that a step of one kind may have.
func keysOf(kind string) []string {
	var own []string
	switch kind {
	case AgentStep:
		own = agentKeys
	case ParallelStep:
		own = []string{"thresholds", "agreement"}
	case LoopStep:
		own = []string{"until", "max"}
	case TeamStep:
		own = slices.Concat([]string{"members", "goal", "max_tasks", "send_backs", "escalate", "specialists"}, agentKeys)
	case ApprovalStep:
		own = []string{"back_to"}
	}
	return slices.Concat([]string{kind}, stepKeys, own)
}

// steps reads the list under owner's key.
func (l *loader) steps(owner *node, key string, parent *Step) []*Step {
	list := owner.get(key)
	if list == nil || list.kind != expr.ListKind || len(list.items) == 0 {
		l.problem(owner, "%q needs a list of steps, each starting with \"- \"", key)
		return nil
	}
	if len(parent.lineage()) == maxLevels {
		l.problem(list, "steps nest more than %d levels deep", maxLevels)
		return nil
	}
	var steps []*Step
	for _, n := range list.items {
		if len(l.drafts) == maxSteps {
			l.problem(n, "the pipeline has more than %d steps", maxSteps)
			break
		}
		if step := l.step(n, parent, len(steps)); step != nil {
			steps = append(steps, step)
		}
		l.current = parent
	}
	return steps
}

func (l *loader) step(n *node, parent *Step, index int) *Step {
	if n.kind == expr.TextKind { // short for "agent: name"
		n = &node{
			file: n.file, line: n.line, column: n.column, kind: expr.ObjectKind,
			keys: []*node{{text: AgentStep}}, items: []*node{n},
		}
	}
	kind := l.kindOfStep(n)
	if kind == "" {
		return nil
	}
	if form, has := blockForms[kind]; has && n.get(kind) != nil && n.get(kind).kind == expr.ObjectKind {
		l.problem(n, "%s", form)
		return nil
	}
	step := &Step{Kind: kind, Line: n.line, parent: parent, index: index}
	d := &draft{node: n}
	l.drafts[step], l.current = d, step
	l.name(step, n)
	l.object(n, "this "+kind+" step", keysOf(kind)...)
	step.Required, step.Optional = l.flag(n.get("required"), "required",
		false), l.flag(n.get("optional"), "optional", false)
	step.Retries = l.whole(n, "retries", 0, 0, 10)
	switch kind {
	case AgentStep:
		l.readAgent(step, d)
	case ParallelStep:
		l.readParallel(step, d)
	case LoopStep:
		l.readLoop(step, d)
	case TeamStep:
		l.readTeam(step, d)
	case ApprovalStep:
		d.output = approvalShape
	case SequenceStep:
		step.Steps, d.output = l.steps(n, kind, step), expr.ObjectOf(nil)
	}
	if required := step.FirstRequired(); required != nil {
		for _, key := range []string{"skip_if", "optional"} {
			if at := n.get(key); len(at.list()) > 0 && (key == "skip_if" || step.Optional) {
				l.problem(at, "%s could leave out %q, which is required; remove one of the two", key, required.Name)
			}
		}
	}
	return step
}

func (l *loader) kindOfStep(n *node) string {
	found := slices.DeleteFunc(n.names(), func(key string) bool { return !slices.Contains(stepKinds, key) })
	if len(found) == 1 {
		return found[0]
	}
	guess := ""
	for _, key := range n.names() {
		if len(found) == 0 && !slices.Contains(stepKeys, key) && fault.Nearest(key, stepKinds) != "" {
			guess = fault.Hint(key, stepKinds)
		}
	}
	l.problem(n, "a step needs exactly one of the keys %s%s", strings.Join(stepKinds, ", "), guess)
	return ""
}

// name defaults to the step's agent, lead or tool, or else to its kind.
func (l *loader) name(step *Step, n *node) {
	at := n.get("name")
	if step.Name = l.text(at, "name"); at == nil {
		at, step.Name = n, step.Kind
		if first := n.get(step.Kind); first != nil && first.kind == expr.TextKind && step.Kind != ApprovalStep {
			step.Name, _, _ = strings.Cut(strings.TrimSpace(first.text), "(")
		}
	}
	switch earlier := l.pipeline.byName[step.Name]; {
	case !isName(step.Name):
		l.problem(at, "%q cannot name a step; give it a name of up to 64 letters, digits and _", step.Name)
	case !IsFreeName(step.Name):
		l.problem(at, "%q has a meaning of its own in expressions; give the step another name", step.Name)
	case earlier != nil:
		l.problem(at, "the step on line %d is named %q too; give this one a name of its own", earlier.Line, step.Name)
	default:
		l.pipeline.byName[step.Name] = step
	}
}

// IsFreeName reports whether a step may have a name: expressions can spell it, and give it no other meaning.
func IsFreeName(name string) bool {
	return isName(name) && ownVariables[name] == nil && !slices.Contains(keywords, name)
}

func isName(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != "" && len(name) <= 64
}

func (l *loader) compileStep(step *Step) {
	l.current = step
	d := l.drafts[step]
	before := l.resolver(view{from: step})
	step.Reason = l.template(d.node.get("reason"), "reason", before)
	step.SkipIf = l.rules(d.node.get("skip_if"), "skip_if", "when", before)
	switch step.Kind {
	case AgentStep:
		l.compileAgent(step, d)
	case ToolStep:
		l.outputOf(step)
	case LoopStep:
		step.Loop.Until = l.condition(d.node.get("until"), "until", l.resolver(view{from: step, moment: afterRound}))
	case TeamStep:
		l.compileTeam(step, d)
	case ApprovalStep:
		l.compileApproval(step, d)
	}
	step.Must = l.rules(d.node.get("must"), "must", "check", l.resolver(view{from: step, moment: afterStep}))
}

// outputOf gives a step's shape. A tool step's comes from its expression, so
// that is compiled when it is first needed.
func (l *loader) outputOf(step *Step) *expr.Shape {
	d := l.drafts[step]
	if d.output == nil {
		asking := l.current
		l.current, d.output = step, expr.Any // what it finds if it reads its own last round
		if step.Tool = l.expression(l.need(d.node, "a tool step", ToolStep), ToolStep, l.resolver(view{from: step})); step.Tool != nil {
			d.output = step.Tool.Shape()
			step.Schema = l.schemaName(d.output)
			step.Gives = l.toolbox.Schemas[step.Schema].named(step.Schema)
			step.Gives.JSON = json.RawMessage(d.output.Schema)
		}
		l.current = asking
	}
	return d.output
}
