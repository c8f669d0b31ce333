// Package expr is the expression language of pipelines and measures. It checks an expression against the shapes of
// its variables, and evaluates it with a third truth value, unknown, and with a limit on its work.
package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"turnout/backend/fault"
)

const (
	maxLength = 10_000 // of the source, in bytes
	maxDepth  = 100
)

// Expression is a checked expression, which several goroutines may evaluate at once. The expr-lang library parses
// it, but this package evaluates it, because that library has no unknown value and no limit on its work.
type Expression struct {
	source    string
	root      term
	slots     int
	variables []string
	called    []string
	paths     [][]string
}

// Compile checks an expression against the JSON Schemas of its variables.
func Compile(expression string, variables map[string]json.RawMessage, tools Tools) (*Expression, error) {
	compiled, messages := CompileWith(expression, tools, func(name string) (*Shape, string) {
		if schema, ok := variables[name]; ok {
			return ShapeOf(schema), ""
		}
		return nil, fault.Hint(name, slices.Sorted(maps.Keys(variables)))
	})
	if messages != nil {
		return nil, fault.New(fault.Invalid, "the expression %s", strings.Join(messages, "; it "))
	}
	return compiled, nil
}

// Resolver returns the shape of a variable. If the expression may not read that name, it returns nil and the end of a
// sentence that says why, such as ", which comes later".
type Resolver func(name string) (shape *Shape, whyNot string)

// CompileWith is Compile for a caller that decides which variables exist. It returns either an expression or every
// error in it. Each message is worded to follow the expression's name, as in: skip_if reads "aeg".
func CompileWith(source string, tools Tools, resolve Resolver) (*Expression, []string) {
	if len(source) > maxLength {
		return nil, []string{fmt.Sprintf("is longer than %d characters", maxLength)}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, []string{syntaxMessage(err)}
	}
	c := compiler{tools: tools, resolve: resolve}
	root := c.value(tree.Node)
	if c.errors != nil {
		return nil, c.errors
	}
	return &Expression{
		source: strings.TrimSpace(source), root: root, slots: c.slots,
		variables: c.variables, called: c.called, paths: c.paths,
	}, nil
}

// syntaxMessage rewords an error of the parser. That library has no error codes, so its text has to be matched.
func syntaxMessage(err error) string {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return "cannot be read: " + err.Error()
	}
	if strings.HasSuffix(located.Message, "token EOF") {
		return "is not finished: it needs a fact or a value, or a closing bracket, at its end"
	}
	message := fmt.Sprintf("cannot be read: %s, at character %d", located.Message, located.From+1)
	if strings.Contains(located.Message, `Operator(":")`) {
		message += "; an object for each item needs brackets around it, as in map(list, ({name: #}))"
	}
	return message
}

// String returns the expression as it was written.
func (e *Expression) String() string { return e.source }

// Variables lists the names that it reads.
func (e *Expression) Variables() []string { return e.variables }

// Shape returns what is known of its value before it is evaluated. Use Shape().MayBe to ask for a type.
func (e *Expression) Shape() *Shape { return e.root.shape }

// Calls reports whether it contains a call of the tool with this name.
func (e *Expression) Calls(tool string) bool { return slices.Contains(e.called, tool) }

// Paths lists the values that it reads, each as a variable followed by field names: run.labels.topic gives
// {"run", "labels", "topic"}. A path ends where a value is used whole, so both len(run.labels) and run.labels[key]
// give {"run", "labels"}. The expression may read anything below the end of a path, and nothing outside its paths.
func (e *Expression) Paths() [][]string { return e.paths }

// MarshalText makes the expression a string in JSON.
func (e *Expression) MarshalText() ([]byte, error) { return []byte(e.source), nil }

// Evaluate returns the expression's value, and a record of what it read. Each variable's value is decoded JSON or a
// *Datum. Nil means unknown, both there and in the result.
func (e *Expression) Evaluate(values map[string]any) (any, Reading, error) {
	reading := Reading{Values: map[string]any{}}
	f := frame{values: values, slots: make([]any, e.slots), reading: &reading}
	value := e.root.eval(&f)
	if f.err != nil {
		return nil, reading, e.failure(f.err)
	}
	return value, reading, nil
}

// Value is Evaluate without the record.
func (e *Expression) Value(values map[string]any) (any, error) {
	f := frame{values: values, slots: make([]any, e.slots)}
	value := e.root.eval(&f)
	if f.err != nil {
		return nil, e.failure(f.err)
	}
	return value, nil
}

// Datum returns the value as JSON, or nil if it is unknown. If the value is a variable or a tool's result, its bytes
// are passed on unchanged, so its keys keep their order.
func (e *Expression) Datum(values map[string]any) (*Datum, error) {
	f := frame{values: values, slots: make([]any, e.slots)}
	value := e.root.asDatum(&f)
	if f.err != nil {
		return nil, e.failure(f.err)
	}
	return value, nil
}

func (e *Expression) failure(err error) error {
	return fault.New(fault.Failed, "%s: %w", e.source, err)
}
