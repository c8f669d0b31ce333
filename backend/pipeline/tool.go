package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

func (t Toolbox) tool(name string) (Tool, bool) {
	if i := slices.IndexFunc(t.Tools, func(tool Tool) bool { return tool.Name == name }); i >= 0 {
		return t.Tools[i], true
	}
	return Tool{}, false
}

func (t Toolbox) toolNames() []string {
	names := make([]string, len(t.Tools))
	for i, tool := range t.Tools {
		names[i] = tool.Name
	}
	return names
}

func (t Tool) signature() string {
	names := make([]string, len(t.Parameters))
	for i, parameter := range t.Parameters {
		names[i] = strings.ToUpper(parameter.Name)
	}
	return t.Name + "(" + strings.Join(names, ", ") + ")"
}

// Use calls the tool with one argument for each parameter. Its value is
// unknown, and the tool is not called, if an argument that it needs is.
func (t Tool) Use(arguments []any) (Noted, error) {
	for i, parameter := range t.Parameters {
		if arguments[i] == nil && !parameter.Optional {
			return Noted{}, nil
		}
	}
	result, err := t.Call(arguments)
	if err != nil {
		return Noted{}, fmt.Errorf("the tool %s: %w", t.Name, err)
	}
	if noted, ok := result.(Noted); ok {
		return noted, nil
	}
	return Noted{Value: result}, nil
}

func (c *compiler) toolCall(node ast.Node, tool Tool, arguments []ast.Node) term {
	if len(arguments) > len(tool.Parameters) {
		return c.fault("gives %s %d arguments, and it takes %d", tool.Name, len(arguments), len(tool.Parameters))
	}
	locals := c.locals
	terms := make([]term, len(tool.Parameters))
	for i, parameter := range tool.Parameters {
		switch {
		case i < len(arguments):
			terms[i] = c.argument(tool, parameter, arguments[i])
		case parameter.Optional:
			terms[i] = constant(anything, nil)
		default:
			return c.fault("calls %s without its argument %q", tool.Name, parameter.Name)
		}
	}
	use := func(f *frame) *Datum {
		values := make([]any, len(terms))
		for i, given := range terms {
			values[i] = given.asArgument(f, tool.Parameters[i])
		}
		if !f.spend(toolTurns) {
			return nil
		}
		result := f.use(tool, values)
		if f.reading != nil {
			for name, note := range result.notes {
				if f.reading.Notes == nil {
					f.reading.Notes = map[string]any{}
				}
				f.reading.Notes[name] = note
			}
		}
		return result.value
	}
	return term{
		shape: shapeOf(tool.Result), fact: node.String(), local: c.locals != locals,
		eval:  func(f *frame) any { return use(f).Value() },
		datum: use,
	}
}

// asArgument leaves a step's output undecoded, if it is an object and the tool can read its text.
func (t term) asArgument(f *frame, parameter Parameter) any {
	if datum, _ := f.values[t.fact].(*Datum); datum != nil && t.datum != nil && parameter.Encoded &&
		datum.encoded[0] == '{' {
		return datum
	}
	return t.eval(f)
}

// argument catches one object given for another, such as a plan for a profile.
func (c *compiler) argument(tool Tool, parameter Parameter, node ast.Node) term {
	wanted := shapeOf(parameter.Schema)
	given := c.valueOf(wanted.kind, node)
	if wanted.item == nil && 2*sharedFields(given.shape, wanted) < min(len(given.shape.fields), len(wanted.fields)) {
		c.fault("gives %s to %s as its %q, but that has other fields", node, tool.Name, parameter.Name)
	}
	return given
}

func sharedFields(a, b *shape) (n int) {
	for name := range a.fields {
		if b.fields[name] != nil {
			n++
		}
	}
	return n
}

// Fits reports whether the read is the kind of object that a parameter takes.
func (r Read) Fits(parameter Parameter) bool {
	return alike(r.Value.root.shape, shapeOf(parameter.Schema))
}

// Fits reports whether the output is the kind of object that a parameter takes.
func (o Output) Fits(parameter Parameter) bool {
	return alike(shapeOf(o.JSON), shapeOf(parameter.Schema))
}

func alike(a, b *shape) bool { return 2*sharedFields(a, b) > max(len(a.fields), len(b.fields)) }
