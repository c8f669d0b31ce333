package expr

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// Tool is a pure function for expressions, tool steps and agents.
type Tool struct {
	Name        string
	Description string
	Parameters  []Parameter
	Result      json.RawMessage // its JSON Schema
	// Call gets its arguments as decoded JSON. It may return any value that
	// encodes as JSON, or a Noted one.
	Call func(arguments []any) (any, error)
}

// Parameter is one argument of a tool.
type Parameter struct {
	Name   string
	Schema json.RawMessage
	// Optional arguments may be left out, or unknown: the tool gets nil.
	// If any other argument is unknown, so is the result, and the tool is not called.
	Optional bool
	// Encoded lets the tool be given a json.RawMessage, where the argument's text is at hand.
	Encoded bool
}

// Noted is a tool's result with remarks that a routing decision lists beside it.
type Noted struct {
	Value any
	Notes map[string]any
}

// Tools is the set of tools that an expression may call.
type Tools []Tool

// Find returns the tool with this name.
func (tools Tools) Find(name string) (Tool, bool) {
	if i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == name }); i >= 0 {
		return tools[i], true
	}
	return Tool{}, false
}

// Names lists the tools' names.
func (tools Tools) Names() []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return names
}

// Signature shows how the tool is called, as in "audit(PROFILE, PLAN)".
func (t Tool) Signature() string {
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
	if !slices.Contains(c.called, tool.Name) {
		c.called = append(c.called, tool.Name)
	}
	locals := c.locals
	terms := make([]term, len(tool.Parameters))
	for i, parameter := range tool.Parameters {
		switch {
		case i < len(arguments):
			terms[i] = c.argument(tool, parameter, arguments[i])
		case parameter.Optional:
			terms[i] = constant(Any, nil)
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
		shape: ShapeOf(tool.Result), fact: node.String(), local: c.locals != locals,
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
	wanted := ShapeOf(parameter.Schema)
	given := c.valueOf(wanted.Kind, node)
	if wanted.Item == nil && 2*sharedFields(given.shape, wanted) < min(len(given.shape.Fields), len(wanted.Fields)) {
		c.fault("gives %s to %s as its %q, but that has other fields", node, tool.Name, parameter.Name)
	}
	return given
}

func sharedFields(a, b *Shape) (n int) {
	for name := range a.Fields {
		if b.Fields[name] != nil {
			n++
		}
	}
	return n
}

func Alike(a, b *Shape) bool { return 2*sharedFields(a, b) > max(len(a.Fields), len(b.Fields)) }
