package pipeline

import (
	"math"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// The methods in this file read one value of a file. They record a problem if it is unfit, and still return
// something, so that the loader can go on to find the other problems.

// checkKeys reports whether n is an object, and records a problem for each of its keys that is not known.
func (l *loader) checkKeys(n *yamltree.Node, what string, known ...string) bool {
	if n.Kind != expr.ObjectKind {
		l.problem(n, "%s must be a map of keys to values", what)
		return false
	}
	for _, key := range n.Keys {
		if !slices.Contains(known, key.Text) {
			l.problem(key, "%s has no key %q%s", what, key.Text, fault.Hint(key.Text, known))
		}
	}
	return true
}

// require returns the value of a key that must be there.
func (l *loader) require(owner *yamltree.Node, what, key string) *yamltree.Node {
	value := owner.Get(key)
	if value == nil {
		l.problem(owner, "%s needs %q", what, key)
	}
	return value
}

func (l *loader) text(n *yamltree.Node, key string) string {
	if n == nil {
		return ""
	}
	if !n.IsScalar() {
		l.problem(n, `%s must be a text; put it in quotes if it starts with a bracket or holds ": "`, key)
	}
	return n.Text
}

func (l *loader) boolean(owner *yamltree.Node, key string, byDefault bool) bool {
	n := owner.Get(key)
	if n == nil {
		return byDefault
	}
	value, isBoolean := parseBoolean(n.Text)
	if !isBoolean {
		l.problem(n, "%s must be true or false", key)
		return byDefault
	}
	return value
}

func parseBoolean(text string) (value, isBoolean bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

func (l *loader) integer(owner *yamltree.Node, key string, byDefault, lowest, highest int) int {
	n := owner.Get(key)
	if n == nil {
		return byDefault
	}
	x, ok := n.Scalar.(float64)
	if !ok || x != math.Trunc(x) || x < float64(lowest) || x > float64(highest) {
		l.problem(n, "%s must be a whole number from %d to %d", key, lowest, highest)
		return byDefault
	}
	return int(x)
}

// duration reads a bare number as seconds. It returns 0 if the key is absent.
func (l *loader) duration(owner *yamltree.Node, key string) time.Duration {
	n := owner.Get(key)
	if n == nil {
		return 0
	}
	written := n.Text
	if n.Kind == expr.NumberKind {
		written += "s"
	}
	d, err := time.ParseDuration(written)
	if err != nil || d <= 0 || d > 24*time.Hour {
		l.problem(n, "%s must be a time of up to a day, such as 90s or 5m", key)
	}
	return d
}

// expression returns nil if the value is absent or has a fault.
func (l *loader) expression(n *yamltree.Node, key string, from viewpoint) *expr.Expression {
	source := l.text(n, key)
	if n == nil || !n.IsScalar() {
		return nil
	}
	return l.compile(n, key, source, from)
}

// condition reads an expression that must give true or false.
func (l *loader) condition(n *yamltree.Node, key string, from viewpoint) *expr.Expression {
	e := l.expression(n, key, from)
	if e != nil && !e.Shape().MayBe(expr.BoolKind) {
		l.problem(n, "%s must be true or false, but %s is %s; compare it with something", key, e, e.Shape().Kind)
	}
	return e
}

// rules reads a list of conditions. Each is written bare, or as a map of conditionKey and "reason".
func (l *loader) rules(owner *yamltree.Node, key, conditionKey string, from viewpoint) []Rule {
	var rules []Rule
	for _, item := range owner.Get(key).List() {
		condition, reason := item, item.Get("reason")
		if item.Kind == expr.ObjectKind {
			l.checkKeys(item, "a rule of "+key, conditionKey, "reason")
			condition = l.require(item, "a rule of "+key, conditionKey)
		}
		rule := Rule{When: l.condition(condition, key, from), Reason: l.template(reason, "reason", from)}
		if reason == nil && rule.When != nil {
			rule.Reason = Template{source: rule.When.String()}
		} else if rule.When != nil && key == "skip_if" {
			l.warnOfStaleReason(reason, rule)
		}
		rules = append(rules, rule)
	}
	return rules
}

// compile compiles an expression, and notes what it reads. It returns nil if the expression has a fault.
func (l *loader) compile(at *yamltree.Node, key, source string, from viewpoint) *expr.Expression {
	expression, faults := expr.CompileWith(source, l.Pipeline.Toolbox.Tools, l.resolver(from))
	for _, message := range faults {
		l.problem(at, "%s %s", key, message)
	}
	l.noteToolCalls(expression)
	if expression == nil {
		return nil
	}
	if !strings.HasPrefix(key, "computed") || !from.step.Agent.readsForModel() {
		l.noteReads(expression, from.step)
	}
	l.warnOfMissingVerdict(at, key, expression)
	if key == "reason" || key == "must" {
		return expression
	}
	readBy := l.readByWork
	if key == "skip_if" || key == "model" {
		readBy = l.readByRules
	} else if from.step != nil {
		from.step.Expressions = append(from.step.Expressions, expression)
	}
	for _, name := range expression.Variables() {
		readBy[name] = true
	}
	return expression
}
