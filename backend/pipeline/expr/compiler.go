package expr

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"turnout/backend/fault"
)

// term is a compiled part of an expression.
type term struct {
	shape *Shape
	eval  func(*frame) any
	// datum, if set, gives the value without decoding it.
	datum func(*frame) *Datum
	// bounds, if set, gives the least and most that a count with unknown items can be.
	bounds func(*frame) (least, most any)
	fact   string   // the name under which a Reading has it; empty for what is no fact
	path   []string // the variable and field names that lead to it, if it is such a field
	local  bool     // it varies within one evaluation, so only its absence is recorded
}

func (t term) asDatum(f *frame) *Datum {
	if t.datum != nil {
		return t.datum(f)
	}
	return f.encode(t.eval(f))
}

func constant(s *Shape, value any) term {
	return term{shape: s, eval: func(*frame) any { return value }}
}

// compiler checks a syntax tree, and turns it into closures.
type compiler struct {
	tools    Tools
	resolve  Resolver
	bindings []binding // innermost last
	slots    int
	nodes    int
	depth    int
	locals   int // how many uses of bindings were compiled
	names    []string
	called   []string
	paths    [][]string
	faults   []string
}

// binding is a let variable, or "#", the item of a predicate.
type binding struct {
	name  string
	slot  int
	shape *Shape
	fact  string
}

func (c *compiler) fault(format string, args ...any) term {
	if message := fmt.Sprintf(format, args...); !slices.Contains(c.faults, message) {
		c.faults = append(c.faults, message)
	}
	return constant(Any, nil)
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
func (c *compiler) value(node ast.Node) term { return c.usedWhole(c.term(node)) }

// usedWhole notes that the expression uses all of a term's value, and not just one named field of it.
func (c *compiler) usedWhole(t term) term {
	isListed := slices.ContainsFunc(c.paths, func(path []string) bool { return slices.Equal(path, t.path) })
	if t.path != nil && !isListed {
		c.paths = append(c.paths, t.path)
	}
	return recorded(t)
}

func (c *compiler) valueOf(k Kind, node ast.Node) term {
	t := c.value(node)
	if !t.shape.MayBe(k) {
		c.fault("uses %s, which is %s, where %s is needed", node, t.shape.Kind, k)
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
		return constant(Any, nil)
	case *ast.BoolNode:
		return constant(Bool, n.Value)
	case *ast.IntegerNode:
		return constant(Number, float64(n.Value))
	case *ast.FloatNode:
		return constant(Number, n.Value)
	case *ast.StringNode:
		return constant(Text, n.Value)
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
		return constant(Any, nil)
	}
	s, why := c.resolve(name)
	if s == nil {
		return c.fault("reads %q%s", name, cmp.Or(why, ", which is nothing that it can see"))
	}
	if !slices.Contains(c.names, name) {
		c.names = append(c.names, name)
	}
	return term{
		shape: s, fact: name, path: []string{name},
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
		owner, index := c.usedWhole(owner), c.value(n.Property)
		s := Any
		if owner.shape.Kind == ListKind {
			s = owner.shape.Element()
		}
		return term{shape: s, eval: func(f *frame) any { return at(owner.eval(f), index.eval(f)) }}
	}
	name := property.Value
	s := owner.shape.Fields[name]
	switch {
	case s != nil:
	case !owner.shape.MayBe(ObjectKind):
		return c.fault("reads %q from %s, which is %s", name, n.Node, owner.shape.Kind)
	case owner.shape.Kind == ObjectKind && owner.shape.Item == nil:
		fields := slices.Sorted(maps.Keys(owner.shape.Fields))
		why := fault.Hint(name, fields)
		if fault.Nearest(name, fields) == "" {
			why = fmt.Sprintf(", which %s does not have%s", n.Node, why)
		}
		return c.fault("reads %q%s", name, why)
	default:
		s = owner.shape.Element()
	}
	t := term{shape: s, local: owner.local, eval: func(f *frame) any {
		object, _ := owner.eval(f).(map[string]any)
		return object[name]
	}}
	if owner.path != nil {
		t.path = append(slices.Clip(owner.path), name)
	}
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
