package expr

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// as returns a value as the type that an operation needs. It returns false if the value is unknown. If the value has
// another type, it also fails the evaluation.
func as[T any](f *frame, value any) (T, bool) {
	typed, ok := value.(T)
	if !ok && value != nil {
		f.fail("found %s where %s is needed", kindOfValue(value), kindOfValue(typed))
	}
	return typed, ok
}

func kindOfValue(value any) Kind {
	switch value.(type) {
	case bool:
		return BoolKind
	case float64:
		return NumberKind
	case string:
		return TextKind
	case []any:
		return ListKind
	case map[string]any:
		return ObjectKind
	}
	return "a value that is not JSON"
}

// finiteOrUnknown turns NaN and the infinities, as from a division by zero, into unknown. JSON cannot hold them.
func finiteOrUnknown(x float64) any {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return x
}

func not(f *frame, value any) any {
	if truth, known := as[bool](f, value); known {
		return !truth
	}
	return nil
}

func (c *compiler) unary(n *ast.UnaryNode) term {
	if n.Operator == "!" || n.Operator == "not" {
		operand := c.valueOf(BoolKind, n.Node)
		return term{shape: Bool, eval: func(f *frame) any { return not(f, operand.eval(f)) }}
	}
	return arithmetic(n.Operator, constant(Number, 0.0), c.valueOf(NumberKind, n.Node))
}

func (c *compiler) binary(n *ast.BinaryNode) term {
	switch n.Operator {
	case "&&", "and":
		return c.logic(n, false)
	case "||", "or":
		return c.logic(n, true)
	case "??":
		return c.coalesce(n)
	case "==", "!=", "<", "<=", ">", ">=":
		return c.comparison(n)
	case "in":
		return c.membership(n)
	case "contains", "startsWith", "endsWith", "matches":
		return c.textMatch(n)
	case "+":
		return c.plus(n)
	case "-", "*", "/", "%", "**", "^":
		return arithmetic(n.Operator, c.valueOf(NumberKind, n.Left), c.valueOf(NumberKind, n.Right))
	}
	return c.errorf("uses %q, which pipelines do not offer", n.Operator)
}

// logic compiles && and || in Kleene's three-valued logic. The decisive value is false for && and true for ||.
// If either side has that value, so has the result, even if the other side is unknown.
func (c *compiler) logic(n *ast.BinaryNode, decisive bool) term {
	left, right := c.valueOf(BoolKind, n.Left), c.valueOf(BoolKind, n.Right)
	return term{shape: Bool, eval: func(f *frame) any {
		a, knownA := as[bool](f, left.eval(f))
		if knownA && a == decisive {
			return decisive
		}
		if b, knownB := as[bool](f, right.eval(f)); knownB && (knownA || b == decisive) {
			return b
		}
		return nil
	}}
}

// coalesce compiles a ?? b, which is b where a is unknown.
func (c *compiler) coalesce(n *ast.BinaryNode) term {
	left, right := c.value(n.Left), c.value(n.Right)
	s := union(left.shape, right.shape)
	if list, ok := n.Right.(*ast.ArrayNode); ok && len(list.Nodes) == 0 && left.shape.Kind == ListKind {
		s = left.shape // an empty list adds no items of another shape
	}
	return term{
		shape: s,
		eval: func(f *frame) any {
			if value := left.eval(f); value != nil {
				return value
			}
			return right.eval(f)
		},
		datum: func(f *frame) *Datum {
			if value := left.asDatum(f); value != nil {
				return value
			}
			return right.asDatum(f)
		},
	}
}

func (c *compiler) conditional(n *ast.ConditionalNode) term {
	condition, then, otherwise := c.valueOf(BoolKind, n.Cond), c.value(n.Exp1), c.value(n.Exp2)
	unknown := constant(Any, nil)
	choose := func(f *frame) *term {
		truth, known := as[bool](f, condition.eval(f))
		switch {
		case !known:
			return &unknown
		case truth:
			return &then
		}
		return &otherwise
	}
	return term{
		shape: union(then.shape, otherwise.shape),
		eval:  func(f *frame) any { return choose(f).eval(f) },
		datum: func(f *frame) *Datum { return choose(f).asDatum(f) },
	}
}

func arithmetic(operator string, left, right term) term {
	return term{shape: Number, eval: func(f *frame) any { return calculate(f, operator, left.eval(f), right.eval(f)) }}
}

func calculate(f *frame, operator string, left, right any) any {
	a, knownA := as[float64](f, left)
	b, knownB := as[float64](f, right)
	if !knownA || !knownB {
		return nil
	}
	switch operator {
	case "+":
		return finiteOrUnknown(a + b)
	case "-":
		return finiteOrUnknown(a - b)
	case "*":
		return finiteOrUnknown(a * b)
	case "/":
		return finiteOrUnknown(a / b)
	case "%":
		return finiteOrUnknown(math.Mod(a, b))
	}
	return finiteOrUnknown(math.Pow(a, b))
}

// plus compiles +, which adds two numbers or joins two texts.
func (c *compiler) plus(n *ast.BinaryNode) term {
	left, right := c.value(n.Left), c.value(n.Right)
	c.checkOrdered(n, left, right)
	return term{shape: &Shape{Kind: union(left.shape, right.shape).Kind}, eval: func(f *frame) any {
		a, b := left.eval(f), right.eval(f)
		if a == nil || b == nil {
			return nil
		}
		start, isText := a.(string)
		if !isText {
			return calculate(f, "+", a, b)
		}
		end, _ := as[string](f, b)
		if !f.chargeSize(a) || !f.chargeSize(b) {
			return nil
		}
		return start + end
	}}
}

func (c *compiler) checkOrdered(n *ast.BinaryNode, left, right term) {
	both := func(k Kind) bool { return left.shape.MayBe(k) && right.shape.MayBe(k) }
	if !both(NumberKind) && !both(TextKind) {
		c.errorf("has %s, but %q needs two numbers or two texts, not %s and %s",
			n, n.Operator, left.shape.Kind, right.shape.Kind)
	}
}

// membership compiles "x in list". If x is not found, the result is unknown as long as x or an item is unknown.
func (c *compiler) membership(n *ast.BinaryNode) term {
	needle, haystack := c.operand(n.Left), c.valueOf(ListKind, n.Right)
	c.checkSameKind(n, needle.shape, haystack.shape.Element())
	c.checkChoices(haystack.shape.Element(), n.Left)
	if list, ok := n.Right.(*ast.ArrayNode); ok {
		c.checkChoices(needle.shape, list.Nodes...)
	}
	return term{shape: Bool, eval: func(f *frame) any {
		wanted := needle.eval(f)
		list, known := as[[]any](f, haystack.eval(f))
		if !known || !f.chargeSize(list) {
			return nil
		}
		if wanted != nil && slices.ContainsFunc(list, func(item any) bool { return reflect.DeepEqual(item, wanted) }) {
			return true
		}
		if len(list) > 0 && (wanted == nil || slices.Contains(list, nil)) {
			return nil
		}
		return false
	}}
}

// textMatch compiles contains, startsWith, endsWith and matches.
func (c *compiler) textMatch(n *ast.BinaryNode) term {
	left, right := c.valueOf(TextKind, n.Left), c.valueOf(TextKind, n.Right)
	found := strings.Contains
	costPer64Bytes := 1
	switch n.Operator {
	case "startsWith":
		found = strings.HasPrefix
	case "endsWith":
		found = strings.HasSuffix
	case "matches":
		literal, ok := n.Right.(*ast.StringNode)
		if !ok {
			return c.errorf("has a computed pattern after matches; write it in quotes")
		}
		pattern, err := regexp.Compile(literal.Value)
		if err != nil {
			return c.errorf("has a bad pattern: %v", err)
		}
		found = func(s, _ string) bool { return pattern.MatchString(s) }
		costPer64Bytes = 8 + len(literal.Value)/8
	}
	return term{shape: Bool, eval: func(f *frame) any {
		whole, knownWhole := as[string](f, left.eval(f))
		part, knownPart := as[string](f, right.eval(f))
		if !knownWhole || !knownPart || !f.charge(costPer64Bytes*len(whole)/64) {
			return nil
		}
		return found(whole, part)
	}}
}
