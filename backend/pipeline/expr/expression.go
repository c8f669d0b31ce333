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

	"turnout/backend/codec"
	"turnout/backend/fault"
)

const (
	maxExpression = 10_000 // bytes
	maxDepth      = 100
	maxTurns      = 2_000_000 // a turn is about one operation, or one value built
	toolTurns     = 2_000
)

// Expression is checked and ready to evaluate, also concurrently. The syntax is
// expr's; the evaluation is this package's, because expr's has no unknown value.
type Expression struct {
	source string
	root   term
	slots  int
	names  []string
	called []string
	paths  [][]string
}

// Compile checks an expression against the JSON Schemas of its variables.
func Compile(expression string, variables map[string]json.RawMessage, tools Tools) (*Expression, error) {
	compiled, faults := CompileWith(expression, tools, func(name string) (*Shape, string) {
		if schema, ok := variables[name]; ok {
			return ShapeOf(schema), ""
		}
		return nil, fault.Hint(name, slices.Sorted(maps.Keys(variables)))
	})
	if faults != nil {
		return nil, fault.New(fault.Invalid, "the expression %s", strings.Join(faults, "; it "))
	}
	return compiled, nil
}

// resolver gives a variable's shape, or else the end of a sentence that says why there is none.
type Resolver func(name string) (*Shape, string)

// compile words each fault so that it follows the name of the expression.
func CompileWith(source string, tools Tools, resolve Resolver) (*Expression, []string) {
	if len(source) > maxExpression {
		return nil, []string{fmt.Sprintf("is longer than %d characters", maxExpression)}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		message := err.Error()
		if located, ok := errors.AsType[*file.Error](err); ok {
			message = fmt.Sprintf("%s, at character %d", located.Message, located.From+1)
			if strings.HasSuffix(located.Message, "token EOF") {
				return nil, []string{"is not finished: it needs a fact or a value, or a closing bracket, at its end"}
			}
			if strings.Contains(located.Message, `Operator(":")`) {
				message += "; an object for each item needs brackets around it, as in map(list, ({name: #}))"
			}
		}
		return nil, []string{"cannot be read: " + message}
	}
	c := compiler{tools: tools, resolve: resolve}
	root := c.value(tree.Node)
	if c.faults != nil {
		return nil, c.faults
	}
	return &Expression{
		source: strings.TrimSpace(source), root: root, slots: c.slots, names: c.names, called: c.called, paths: c.paths,
	}, nil
}

func (e *Expression) String() string { return e.source }

// Variables lists the names that it reads.
func (e *Expression) Variables() []string { return e.names }

// Shape returns what is known of its value before it is evaluated. Use Shape().MayBe to ask for a type.
func (e *Expression) Shape() *Shape { return e.root.shape }

// Calls reports whether it contains a call of the tool with this name.
func (e *Expression) Calls(tool string) bool { return slices.Contains(e.called, tool) }

// Paths lists the values that it reads, each as a variable followed by field names: run.labels.topic gives
// {"run", "labels", "topic"}. A path ends where a value is used whole, so both len(run.labels) and run.labels[key]
// give {"run", "labels"}. The expression may read anything below the end of a path, and nothing outside its paths.
func (e *Expression) Paths() [][]string { return e.paths }

// MarshalText gives the expression as it was written.
func (e *Expression) MarshalText() ([]byte, error) { return []byte(e.source), nil }

// Evaluate gives the value, and what was read on the way. Values are decoded
// JSON or datums, and nil is unknown.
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

// Datum gives the value encoded, and nil if it is unknown. A variable that is
// a datum keeps its bytes, and a tool's result keeps its order of keys.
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

// frame is the state of one evaluation. After the first error, values mean nothing.
type frame struct {
	values  map[string]any
	slots   []any // let variables, and the items of predicates
	turns   int
	reading *Reading
	err     error
}

func (f *frame) fail(format string, args ...any) any {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
	return nil
}

// spend reports whether the evaluation may go on.
func (f *frame) spend(turns int) bool {
	if f.turns += turns; f.turns > maxTurns {
		f.fail("it takes more than %d turns; simplify it", maxTurns)
	}
	return f.err == nil
}

// weigh spends a value's whole size, so that nothing can be doubled without end.
func (f *frame) weigh(value any) bool {
	switch value := value.(type) {
	case string:
		return f.spend(1 + len(value)/8)
	case []any:
		for _, item := range value {
			if !f.weigh(item) {
				return false
			}
		}
	case map[string]any:
		for name, field := range value {
			if f.turns += len(name) / 8; !f.weigh(field) {
				return false
			}
		}
	}
	return f.spend(1)
}

func (f *frame) encode(value any) *Datum {
	encoded, err := codec.Marshal(value)
	if err != nil {
		f.fail("%w", err)
	}
	if err != nil || string(encoded) == "null" {
		return nil
	}
	return Trust(encoded)
}
