package expr

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"

	"turnout/backend/fault"
)

func isNull(node ast.Node) bool {
	name, named := node.(*ast.IdentifierNode)
	_, isNil := node.(*ast.NilNode)
	return isNil || named && name.Value == "null"
}

func (c *compiler) comparison(n *ast.BinaryNode) term {
	left, right, operator := c.operand(n.Left), c.operand(n.Right), n.Operator
	equality := operator == "==" || operator == "!="
	if equality && (isNull(n.Left) || isNull(n.Right)) { // asks whether a value is known
		return term{shape: Bool, eval: func(f *frame) any {
			a, b := left.eval(f), right.eval(f)
			return (a == nil && b == nil) == (operator == "==")
		}}
	}
	if equality {
		c.needAlike(n, left.shape, right.shape)
		c.needChoice(left.shape, n.Right)
		c.needChoice(right.shape, n.Left)
	} else {
		c.needOrdered(n, left, right)
	}
	return term{shape: Bool, eval: func(f *frame) any {
		a, b := left.eval(f), right.eval(f)
		if a != nil && b != nil {
			return compare(f, operator, a, b)
		}
		return compareBounds(f, operator, left.limits(f, a), right.limits(f, b))
	}}
}

// operand compiles one side of a comparison, and records it even if it is derived.
func (c *compiler) operand(node ast.Node) term {
	locals := c.locals
	t := c.value(node)
	switch node.(type) {
	case *ast.BuiltinNode, *ast.BinaryNode, *ast.ConditionalNode, *ast.MemberNode:
		if t.fact == "" && c.locals == locals {
			name, eval := node.String(), t.eval
			t.eval = func(f *frame) any {
				value := eval(f)
				if words, _ := value.(string); f.reading != nil && len(words) <= longestRecorded {
					f.reading.Values[name] = value
				}
				return value
			}
		}
	}
	return t
}

func (c *compiler) needAlike(n *ast.BinaryNode, a, b *Shape) {
	if !a.MayBe(b.Kind) {
		c.fault("has %s, which compares %s with %s", n, a.Kind, b.Kind)
	}
}

// needChoice catches a text that a field can never be.
func (c *compiler) needChoice(field *Shape, nodes ...ast.Node) {
	for _, node := range nodes {
		if literal, ok := node.(*ast.StringNode); ok && field.Choices != nil &&
			!slices.Contains(field.Choices, literal.Value) {
			c.fault("compares with %q, which that value never is%s", literal.Value, fault.Hint(literal.Value, field.Choices))
		}
	}
}

func compare(f *frame, operator string, a, b any) any {
	if operator == "==" || operator == "!=" {
		return f.weigh(a) && reflect.DeepEqual(a, b) == (operator == "==")
	}
	switch sign := order(f, a, b); operator {
	case "<":
		return sign < 0
	case "<=":
		return sign <= 0
	case ">":
		return sign > 0
	default:
		return sign >= 0
	}
}

// order compares two known numbers, or two known texts.
func order(f *frame, a, b any) int {
	if first, isText := a.(string); isText {
		second, _ := as[string](f, b)
		f.spend(len(first) / 64)
		return cmp.Compare(first, second)
	}
	first, _ := as[float64](f, a)
	second, _ := as[float64](f, b)
	return cmp.Compare(first, second)
}

// limits gives the least and the most that a term with this value can be.
func (t term) limits(f *frame, value any) [2]any {
	if value == nil && t.bounds != nil {
		least, most := t.bounds(f)
		return [2]any{least, most}
	}
	return [2]any{value, value}
}

// compareBounds decides what the unknown items of a count cannot change.
func compareBounds(f *frame, operator string, a, b [2]any) any {
	if a[0] == nil || b[0] == nil {
		return nil
	}
	if operator == "==" || operator == "!=" {
		if order(f, a[1], b[0]) < 0 || order(f, a[0], b[1]) > 0 {
			return operator == "!="
		}
		return nil
	}
	if lowest := compare(f, operator, a[0], b[1]); lowest == compare(f, operator, a[1], b[0]) {
		return lowest
	}
	return nil
}
