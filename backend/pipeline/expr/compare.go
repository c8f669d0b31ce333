package expr

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"turnout/backend/fault"
)

func isNull(node ast.Node) bool {
	name, named := node.(*ast.IdentifierNode)
	_, isNil := node.(*ast.NilNode)
	return isNil || named && name.Value == "null"
}

// comparison compiles ==, !=, <, <=, > and >=.
func (c *compiler) comparison(n *ast.BinaryNode) term {
	left, right, operator := c.operand(n.Left), c.operand(n.Right), n.Operator
	equality := operator == "==" || operator == "!="
	if equality && (isNull(n.Left) || isNull(n.Right)) {
		// A comparison with null asks whether a value is known, so its result is never unknown.
		return term{shape: Bool, eval: func(f *frame) any {
			a, b := left.eval(f), right.eval(f)
			return (a == nil && b == nil) == (operator == "==")
		}}
	}
	if equality {
		c.checkSameKind(n, left.shape, right.shape)
		c.checkChoices(left.shape, n.Right)
		c.checkChoices(right.shape, n.Left)
		c.checkCapitals(n.Left, left.shape.Seen, possibleTexts(n.Right, right.shape))
		c.checkCapitals(n.Right, right.shape.Seen, possibleTexts(n.Left, left.shape))
	} else {
		c.checkOrdered(n, left, right)
	}
	return term{shape: Bool, eval: func(f *frame) any {
		a, b := left.eval(f), right.eval(f)
		if a != nil && b != nil {
			return compare(f, operator, a, b)
		}
		return compareIntervals(f, operator, left.interval(f, a), right.interval(f, b))
	}}
}

// operand compiles one side of a comparison. The Reading gets its value even if that is computed, as len(debts) is,
// because it is the number that decided the rule.
func (c *compiler) operand(node ast.Node) term {
	localUses := c.localUses
	t := c.value(node)
	switch node.(type) {
	case *ast.BuiltinNode, *ast.BinaryNode, *ast.ConditionalNode, *ast.MemberNode:
		if t.name == "" && c.localUses == localUses {
			name, eval := node.String(), t.eval
			t.eval = func(f *frame) any {
				value := eval(f)
				f.reading.addValue(name, value)
				return value
			}
		}
	}
	return t
}

func (c *compiler) checkSameKind(n *ast.BinaryNode, a, b *Shape) {
	if !a.MayBe(b.Kind) {
		c.errorf("has %s, which compares %s with %s", n, a.Kind, b.Kind)
	}
}

// checkChoices reports each text literal that is not one of the field's choices. Such a comparison is a typing mistake.
func (c *compiler) checkChoices(field *Shape, nodes ...ast.Node) {
	for _, node := range nodes {
		literal, isText := node.(*ast.StringNode)
		if isText && field.Choices != nil && !slices.Contains(field.Choices, literal.Value) {
			hint := fault.Hint(literal.Value, field.Choices)
			c.errorf("compares with %q, which that value never is%s", literal.Value, hint)
		}
	}
}

// possibleTexts lists the values that one side of a comparison can have, or returns nil if it can have any.
func possibleTexts(node ast.Node, shape *Shape) []string {
	if literal, isText := node.(*ast.StringNode); isText {
		return []string{literal.Value}
	}
	return shape.Choices
}

// checkCapitals reports an error if the data always spell a text with other capitals than the other side of the
// comparison does. The two could never be equal, so a right answer would count as a wrong one.
func (c *compiler) checkCapitals(data ast.Node, seen, possible []string) {
	for _, text := range seen {
		at := slices.IndexFunc(possible, func(other string) bool { return strings.EqualFold(text, other) })
		if at >= 0 && !slices.Contains(possible, text) && !slices.Contains(seen, possible[at]) {
			c.errorf("compares %q in %s with %q, but capitals count; put both sides in lower()", text, data, possible[at])
			return
		}
	}
}

func compare(f *frame, operator string, a, b any) any {
	if operator == "==" || operator == "!=" {
		return f.chargeSize(a) && reflect.DeepEqual(a, b) == (operator == "==")
	}
	sign := order(f, a, b)
	switch operator {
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
		f.charge(len(first) / 64)
		return cmp.Compare(first, second)
	}
	first, _ := as[float64](f, a)
	second, _ := as[float64](f, b)
	return cmp.Compare(first, second)
}

// interval is the range in which a value lies. Both ends are nil if nothing is known of it.
type interval struct{ least, most any }

func (t term) interval(f *frame, value any) interval {
	if value == nil && t.bounds != nil {
		least, most := t.bounds(f)
		return interval{least, most}
	}
	return interval{value, value}
}

// compareIntervals returns true or false if all values in the two ranges give that result, and otherwise unknown.
// For example, count(debts, .rate > 6) >= 1 is true once one debt qualifies, even if another's rate is unknown.
func compareIntervals(f *frame, operator string, a, b interval) any {
	if a.least == nil || b.least == nil {
		return nil
	}
	if operator == "==" || operator == "!=" {
		if order(f, a.most, b.least) < 0 || order(f, a.least, b.most) > 0 {
			return operator == "!="
		}
		return nil
	}
	atLowest := compare(f, operator, a.least, b.most)
	atHighest := compare(f, operator, a.most, b.least)
	if atLowest == atHighest {
		return atLowest
	}
	return nil
}
