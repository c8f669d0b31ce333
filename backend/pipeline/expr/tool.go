package expr

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// Tool is a pure function that expressions, tool steps and agents can call.
type Tool struct {
	Name        string
	Description string
	Parameters  []Parameter
	Result      json.RawMessage // its JSON Schema
	// Call gets its arguments as decoded JSON. It may return any value that encodes as JSON, a *Datum, or a NotedResult.
	Call func(arguments []any) (any, error)
}

// Parameter is one argument of a tool.
type Parameter struct {
	Name   string
	Schema json.RawMessage
	// Optional means that the argument may be left out or unknown. The tool then gets nil.
	Optional bool
	// Encoded means that the tool also takes the argument as a json.RawMessage, which saves decoding a step's output.
	Encoded bool
}

// NotedResult is a tool's result with remarks that a routing decision lists beside it.
type NotedResult struct {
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

// Use calls the tool with one argument for each parameter. If a required argument is unknown, the tool is not called
// and the result is unknown.
func (t Tool) Use(arguments []any) (NotedResult, error) {
	for i, parameter := range t.Parameters {
		if arguments[i] == nil && !parameter.Optional {
			return NotedResult{}, nil
		}
	}
	result, err := t.Call(arguments)
	if err != nil {
		return NotedResult{}, fmt.Errorf("the tool %s: %w", t.Name, err)
	}
	if noted, ok := result.(NotedResult); ok {
		return noted, nil
	}
	return NotedResult{Value: result}, nil
}

func (c *compiler) toolCall(node ast.Node, tool Tool, arguments []ast.Node) term {
	if len(arguments) > len(tool.Parameters) {
		return c.errorf("gives %s %d arguments, and it takes %d", tool.Name, len(arguments), len(tool.Parameters))
	}
	if !slices.Contains(c.called, tool.Name) {
		c.called = append(c.called, tool.Name)
	}
	localUses := c.localUses
	terms := make([]term, len(tool.Parameters))
	for i, parameter := range tool.Parameters {
		switch {
		case i < len(arguments):
			terms[i] = c.argument(tool, parameter, arguments[i])
		case parameter.Optional:
			terms[i] = constant(Any, nil)
		default:
			return c.errorf("calls %s without its argument %q", tool.Name, parameter.Name)
		}
	}
	call := func(f *frame) *Datum {
		values := make([]any, len(terms))
		for i, given := range terms {
			values[i] = given.asArgument(f, tool.Parameters[i])
		}
		if !f.charge(toolCallCost) {
			return nil
		}
		result := f.callTool(tool, values)
		f.reading.addNotes(result.notes)
		return result.value
	}
	return term{
		shape: ShapeOf(tool.Result), name: node.String(), local: c.localUses != localUses, isToolCall: true,
		eval:  func(f *frame) any { return call(f).Value() },
		datum: call,
	}
}

// asArgument passes a variable that holds an encoded object as its *Datum, if the tool takes JSON text. That saves
// decoding it, and lets the call be cached.
func (t term) asArgument(f *frame, parameter Parameter) any {
	if parameter.Encoded && len(t.path) == 1 {
		if datum, _ := f.values[t.path[0]].(*Datum); datum != nil && datum.encoded[0] == '{' {
			return datum
		}
	}
	return t.eval(f)
}

// argument compiles one argument of a tool. It reports an object that has too few of the parameter's fields, as when
// two arguments are swapped.
func (c *compiler) argument(tool Tool, parameter Parameter, node ast.Node) term {
	wanted := ShapeOf(parameter.Schema)
	given := c.valueOf(wanted.Kind, node)
	if wanted.Item == nil && 2*sharedFields(given.shape, wanted) < min(len(given.shape.Fields), len(wanted.Fields)) {
		c.errorf("gives %s to %s as its %q, but that has other fields", node, tool.Name, parameter.Name)
	}
	return given
}
