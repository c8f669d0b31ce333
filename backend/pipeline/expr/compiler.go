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
	// datum is optional. It returns the value as JSON, without decoding it first.
	datum func(*frame) *Datum
	// bounds is optional. For a count that is unknown because some items are, it returns the range of possible counts.
	bounds func(*frame) (least, most any)

	// name is the key under which a Reading records the value. Only variables, their fields and tool calls have one.
	name string
	// path is set for a variable and its fields. It holds the variable's name, and then the fields' names.
	path []string
	// local means that the value depends on a let variable or a predicate's item, and so can change during one
	// evaluation. A Reading records only whether such a value was missing.
	local bool
	// isToolCall means that a Reading records the value even if it is an object.
	isToolCall bool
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
	bindings []binding // those in scope, innermost last
	depth    int

	// These count what has been compiled so far.
	slots     int
	nodes     int
	localUses int // reads of a binding

	variables []string
	called    []string // names of tools
	paths     [][]string
	errors    []string
}

// binding is a let variable, or "#", the current item of a predicate.
type binding struct {
	name     string
	slot     int
	shape    *Shape
	recordAs string // its name in a Reading, such as "debts[]"
}

// errorf notes an error. It returns a term that fits anywhere, so that compiling goes on and finds the other errors.
func (c *compiler) errorf(format string, args ...any) term {
	if message := fmt.Sprintf(format, args...); !slices.Contains(c.errors, message) {
		c.errors = append(c.errors, message)
	}
	return constant(Any, nil)
}

// withBinding compiles a node with one more binding in scope. It also returns the slot for that binding's value.
func (c *compiler) withBinding(bound binding, node ast.Node) (term, int) {
	bound.slot = c.slots
	c.slots++
	c.bindings = append(c.bindings, bound)
	body := c.value(node)
	c.bindings = c.bindings[:len(c.bindings)-1]
	return body, bound.slot
}

// value compiles a node whose whole value is used. For a node of which only a field is used, call term instead.
func (c *compiler) value(node ast.Node) term { return c.usedWhole(c.term(node)) }

// usedWhole notes that the expression uses all of a term's value, and not just one named field of it.
func (c *compiler) usedWhole(t term) term {
	isListed := slices.ContainsFunc(c.paths, func(path []string) bool { return slices.Equal(path, t.path) })
	if t.path != nil && !isListed {
		c.paths = append(c.paths, t.path)
	}
	return recorded(t)
}

// valueOf is value for a node that must be of one kind.
func (c *compiler) valueOf(k Kind, node ast.Node) term {
	t := c.value(node)
	if !t.shape.MayBe(k) {
		c.errorf("uses %s, which is %s, where %s is needed", node, t.shape.Kind, k)
	}
	return t
}

func (c *compiler) term(node ast.Node) term {
	c.nodes++
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > maxDepth {
		return c.errorf("nests more than %d deep", maxDepth)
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
		body, slot := c.withBinding(binding{name: n.Name, shape: value.shape}, n.Expr)
		return term{shape: body.shape, eval: func(f *frame) any {
			f.slots[slot] = value.eval(f)
			return body.eval(f)
		}}
	}
	return c.errorf("uses %s, which pipelines do not offer", node)
}

func (c *compiler) variable(name string) term {
	for _, bound := range slices.Backward(c.bindings) {
		if bound.name == name {
			c.localUses++
			eval := func(f *frame) any { return f.slots[bound.slot] }
			return term{shape: bound.shape, name: bound.recordAs, local: true, eval: eval}
		}
	}
	if name == "null" {
		return constant(Any, nil)
	}
	s, why := c.resolve(name)
	if s == nil {
		return c.errorf("reads %q%s", name, cmp.Or(why, ", which is nothing that it can see"))
	}
	if !slices.Contains(c.variables, name) {
		c.variables = append(c.variables, name)
	}
	return term{
		shape: s, name: name, path: []string{name},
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

// member compiles owner.name and owner[index].
func (c *compiler) member(n *ast.MemberNode) term {
	owner := c.term(n.Node)
	if property, isNamed := n.Property.(*ast.StringNode); isNamed {
		return c.field(n.Node, owner, property.Value)
	}
	owner = c.usedWhole(owner)
	index := c.value(n.Property)
	s := Any
	if owner.shape.Kind == ListKind {
		s = owner.shape.Element()
	}
	return term{shape: s, eval: func(f *frame) any { return itemAt(owner.eval(f), index.eval(f)) }}
}

func (c *compiler) field(ownerNode ast.Node, owner term, name string) term {
	s := owner.shape.Fields[name]
	switch {
	case s != nil:
	case !owner.shape.MayBe(ObjectKind):
		return c.errorf("reads %q from %s, which is %s", name, ownerNode, owner.shape.Kind)
	case owner.shape.Kind == ObjectKind && owner.shape.Item == nil:
		fields := slices.Sorted(maps.Keys(owner.shape.Fields))
		if fault.Nearest(name, fields) != "" {
			return c.errorf("reads %q%s", name, fault.Hint(name, fields))
		}
		return c.errorf("reads %q, which %s does not have%s", name, ownerNode, fault.Hint(name, fields))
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
	if owner.name != "" {
		t.name = owner.name + "." + name
	}
	return t
}

// itemAt returns a list's item or an object's field, or unknown if there is none. Index -1 is the last item.
func itemAt(owner, index any) any {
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
