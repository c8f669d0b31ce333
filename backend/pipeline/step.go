package pipeline

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// parsedStep is a step that is being loaded, with the YAML that it is read from.
type parsedStep struct {
	*Step
	node       *yamltree.Node
	definition *yamltree.Node // its agent's keys, merged from all the places that set them; nil if it has no agent
	compiled   bool           // its behavior has been compiled
}

// steps reads the list of steps under a key. The parent is nil for the pipeline's own list.
func (l *loader) steps(owner *yamltree.Node, key string, parent *Step) []*Step {
	list := owner.Get(key)
	if list == nil || list.Kind != expr.ListKind || len(list.Items) == 0 {
		l.problem(owner, `%q needs a list of steps, each starting with "- "`, key)
		return nil
	}
	if len(parent.path()) == maxLevels {
		l.problem(list, "steps nest more than %d levels deep", maxLevels)
		return nil
	}
	var steps []*Step
	for _, n := range list.Items {
		if len(l.parsed) == maxSteps {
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

// step is the first pass over a step. It returns nil if it cannot tell what kind of step is meant.
func (l *loader) step(n *yamltree.Node, parent *Step, index int) *Step {
	if n.Kind == expr.TextKind {
		n = expandShorthand(n)
	}
	kind := l.kindOf(n)
	if kind == nil {
		return nil
	}
	if value := n.Get(kind.Name); kind.ifNested != "" && value != nil && value.Kind == expr.ObjectKind {
		l.problem(n, "%s", kind.ifNested)
		return nil
	}
	step := &Step{Kind: kind.Name, Line: n.Line, column: n.Column, kind: kind, parent: parent, index: index}
	s := &parsedStep{Step: step, node: n}
	l.parsed[s.Step] = s
	l.current = s.Step
	l.readName(s)
	otherKeys := slices.DeleteFunc(namesOfKeys(kind.Keys), func(key string) bool { return key == kind.Name })
	l.checkKeys(n, "this "+kind.Name+" step", slices.Concat([]string{kind.Name}, stepKeyNames, otherKeys)...)
	s.Required = l.boolean(n, "required", false)
	s.Optional = l.boolean(n, "optional", false)
	s.Retries = l.integer(n, "retries", 0, 0, 10)
	s.behavior = kind.read(l, s)
	l.checkRequired(s)
	return s.Step
}

// expandShorthand turns a bare name into the step "agent: name".
func expandShorthand(name *yamltree.Node) *yamltree.Node {
	step := yamltree.ObjectAt(name)
	step.Add(&yamltree.Node{Text: AgentStep}, name)
	return step
}

// kindOf returns the kind whose key a step has. It returns nil unless there is exactly one.
func (l *loader) kindOf(n *yamltree.Node) *Kind {
	var found []*Kind
	for _, kind := range l.kinds {
		if n.Has(kind.Name) {
			found = append(found, kind)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	names, hint := namesOfKinds(l.kinds), ""
	for _, key := range n.Names() {
		if len(found) == 0 && !slices.Contains(stepKeyNames, key) && fault.Nearest(key, names) != "" {
			hint = fault.Hint(key, names)
		}
	}
	l.problem(n, "a step needs exactly one of the keys %s%s", strings.Join(names, ", "), hint)
	return nil
}

// checkRequired refuses anything about a step that would let a run succeed without a required step.
func (l *loader) checkRequired(s *parsedStep) {
	const format = "%s could leave out %q, which is required; remove one of the two"
	if required := s.FirstRequired(); required != nil {
		if rules := s.node.Get("skip_if"); len(rules.List()) > 0 {
			l.problem(rules, format, "skip_if", required.Name)
		}
		if s.Optional {
			l.problem(s.node.Get("optional"), format, "optional", required.Name)
		}
	}
	for _, inner := range s.Steps {
		if required := inner.FirstRequired(); required != nil && s.Flow() == AsNeeded {
			l.problem(s.node, format, s.Kind, required.Name)
		}
	}
}

// readName names a step. The name defaults to that of its agent, lead or tool, or else to its kind.
func (l *loader) readName(s *parsedStep) {
	at := s.node.Get("name")
	s.Name = l.text(at, "name")
	if at == nil {
		at, s.Name = s.node, s.Kind
		if value := s.node.Get(s.Kind); s.kind.namedByValue && value != nil && value.Kind == expr.TextKind {
			s.Name, _, _ = strings.Cut(strings.TrimSpace(value.Text), "(")
		}
	}
	earlier := l.Pipeline.byName[s.Name]
	switch {
	case !IsName(s.Name):
		l.problem(at, "%q cannot name a step; give it a name of up to 64 letters, digits and _", s.Name)
	case !IsFreeName(s.Name):
		l.problem(at, "%q has a meaning of its own in expressions; give the step another name", s.Name)
	case earlier != nil:
		l.problem(at, "the step on line %d is named %q too; give this one a name of its own", earlier.Line, s.Name)
	default:
		l.Pipeline.byName[s.Name] = s.Step
	}
}

// keywords are the reserved words of the expression language.
var keywords = []string{
	"true", "false", "nil", "null", "and", "or", "not", "in", "let", "if", "else",
	"matches", "contains", "startsWith", "endsWith",
}

// ReservedNames lists the identifiers that no step may have as its name.
func ReservedNames() []string {
	return slices.Concat(slices.Sorted(maps.Keys(engineVariables)), keywords)
}

// IsFreeName reports whether a step may have a name: it is an identifier, and no keyword or variable of the engine.
func IsFreeName(name string) bool {
	return IsName(name) && engineVariables[name] == nil && !slices.Contains(keywords, name)
}

// IsName reports whether a text is an identifier of up to 64 bytes, which an expression can use without quotes.
func IsName(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != "" && len(name) <= 64
}

// compileStep is the second pass over a step.
func (l *loader) compileStep(step *Step) {
	l.current = step
	s := l.parsed[step]
	s.Reason = l.template(s.node.Get("reason"), "reason", s.at(beforeStep))
	s.SkipIf = l.rules(s.node, "skip_if", "when", s.at(beforeStep))
	l.compileBehavior(s)
	s.Must = l.rules(s.node, "must", "check", s.at(afterStep))
}

// shapeOf returns the shape of a step's output. If that depends on the step's own expressions, as a tool step's
// does, they are compiled now, ahead of their turn.
func (l *loader) shapeOf(step *Step) *expr.Shape {
	if step.Shape == nil {
		l.compileBehavior(l.parsed[step])
	}
	return step.Shape
}

func (l *loader) compileBehavior(s *parsedStep) {
	if s.compiled {
		return
	}
	s.compiled = true
	if s.Shape == nil {
		s.Shape = expr.Any // for an expression that reads its own step's output from the round before
	}
	interrupted := l.current
	l.current = s.Step
	s.behavior.compile(l, s)
	l.current = interrupted
}
