package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// term is a compiled part of an expression.
type term struct {
	shape *shape
	eval  func(*frame) any
	// datum, if set, gives the value without decoding it.
	datum func(*frame) *Datum
	// bounds, if set, gives the least and most that a count with unknown items can be.
	bounds func(*frame) (least, most any)
	fact   string // the name under which a Reading has it; empty for what is no fact
	local  bool   // it varies within one evaluation, so only its absence is recorded
}

func (t term) asDatum(f *frame) *Datum {
	if t.datum != nil {
		return t.datum(f)
	}
	return f.encode(t.eval(f))
}

func constant(s *shape, value any) term {
	return term{shape: s, eval: func(*frame) any { return value }}
}

// compiler checks a syntax tree, and turns it into closures.
type compiler struct {
	toolbox  Toolbox
	resolve  resolver
	bindings []binding // innermost last
	slots    int
	nodes    int
	depth    int
	locals   int // how many uses of bindings were compiled
	names    []string
	faults   []string
}

// binding is a let variable, or "#", the item of a predicate.
type binding struct {
	name  string
	slot  int
	shape *shape
	fact  string
}

func (c *compiler) fault(format string, args ...any) term {
	if message := fmt.Sprintf(format, args...); !slices.Contains(c.faults, message) {
		c.faults = append(c.faults, message)
	}
	return constant(anything, nil)
}

// within compiles a node with one more name bound, and gives that name's slot.
func (c *compiler) within(bound binding, node ast.Node) (term, int) {
	bound.slot = c.slots
	c.slots++
	c.bindings = append(c.bindings, bound)
	body := c.value(node)
	c.bindings = c.bindings[:len(c.bindings)-1]
	return body, bound.slot
}

// value compiles a node whose value is used as it is, and so is recorded if it is a fact.
func (c *compiler) value(node ast.Node) term { return recorded(c.term(node)) }

func (c *compiler) valueOf(k kind, node ast.Node) term {
	t := c.value(node)
	if !t.shape.mayBe(k) {
		c.fault("uses %s, which is %s, where %s is needed", node, t.shape.kind, k)
	}
	return t
}

func (c *compiler) term(node ast.Node) term {
	c.nodes++
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > maxDepth {
		return c.fault("nests more than %d deep", maxDepth)
	}
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(anything, nil)
	case *ast.BoolNode:
		return constant(flag, n.Value)
	case *ast.IntegerNode:
		return constant(number, float64(n.Value))
	case *ast.FloatNode:
		return constant(number, n.Value)
	case *ast.StringNode:
		return constant(text, n.Value)
	case *ast.IdentifierNode:
		return c.variable(n.Value)
	case *ast.PointerNode:
		return c.variable("#" + n.Name)
	case *ast.ChainNode:
		return c.term(n.Node)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.CallNode:
		return c.call(n, n.Callee.String(), n.Arguments)
	case *ast.BuiltinNode:
		return c.call(n, n.Name, n.Arguments)
	case *ast.ArrayNode:
		return c.list(n)
	case *ast.MapNode:
		return c.object(n)
	case *ast.VariableDeclaratorNode:
		value := c.value(n.Value)
		body, slot := c.within(binding{name: n.Name, shape: value.shape}, n.Expr)
		return term{shape: body.shape, eval: func(f *frame) any {
			f.slots[slot] = value.eval(f)
			return body.eval(f)
		}}
	}
	return c.fault("uses %s, which pipelines do not offer", node)
}

func (c *compiler) variable(name string) term {
	for _, bound := range slices.Backward(c.bindings) {
		if bound.name == name {
			c.locals++
			return term{
				shape: bound.shape, fact: bound.fact, local: true, eval: func(f *frame) any { return f.slots[bound.slot] },
			}
		}
	}
	if name == "null" {
		return constant(anything, nil)
	}
	s, why := c.resolve(name)
	if s == nil {
		return c.fault("reads %q%s", name, cmp.Or(why, ", which is nothing that it can see"))
	}
	if !slices.Contains(c.names, name) {
		c.names = append(c.names, name)
	}
	return term{
		shape: s, fact: name,
		eval: func(f *frame) any {
			if datum, isDatum := f.values[name].(*Datum); isDatum {
				return datum.Value()
			}
			return f.values[name]
		},
		datum: func(f *frame) *Datum {
			datum, isDatum := f.values[name].(*Datum)
			if !isDatum {
				return f.encode(f.values[name])
			}
			if !datum.Known() {
				return nil
			}
			return datum
		},
	}
}

func (c *compiler) member(n *ast.MemberNode) term {
	owner := c.term(n.Node)
	property, named := n.Property.(*ast.StringNode)
	if !named {
		owner, index := recorded(owner), c.value(n.Property)
		s := anything
		if owner.shape.kind == listKind {
			s = owner.shape.element()
		}
		return term{shape: s, eval: func(f *frame) any { return at(owner.eval(f), index.eval(f)) }}
	}
	name := property.Value
	s := owner.shape.fields[name]
	switch {
	case s != nil:
	case !owner.shape.mayBe(objectKind):
		return c.fault("reads %q from %s, which is %s", name, n.Node, owner.shape.kind)
	case owner.shape.kind == objectKind && owner.shape.item == nil:
		why := hint(name, slices.Sorted(maps.Keys(owner.shape.fields)))
		if !isGuess(why) {
			why = fmt.Sprintf(", which %s does not have%s", n.Node, why)
		}
		return c.fault("reads %q%s", name, why)
	default:
		s = owner.shape.element()
	}
	t := term{shape: s, local: owner.local, eval: func(f *frame) any {
		object, _ := owner.eval(f).(map[string]any)
		return object[name]
	}}
	if owner.fact != "" {
		t.fact = owner.fact + "." + name
	}
	return t
}

// at gives an item or a field, and unknown where there is none.
func at(owner, index any) any {
	switch index := index.(type) {
	case string:
		object, _ := owner.(map[string]any)
		return object[index]
	case float64:
		list, _ := owner.([]any)
		if index < 0 {
			index += float64(len(list))
		}
		if index >= 0 && index < float64(len(list)) {
			return list[int(index)]
		}
	}
	return nil
}
