package toolbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/finance"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// LineTool is a tool as scripts call it, with its arguments in one line of JSON.
type LineTool struct {
	expr.Tool
	rows rowReader
}

// NewLineTool finds a tool by name.
func NewLineTool(name string, documents map[string]string, setting finance.Setting) (LineTool, error) {
	toolbox, err := New(documents, setting)
	if err != nil {
		return LineTool{}, err
	}
	var names []string
	for _, candidate := range toolbox.Tools {
		if candidate.Name == name {
			return LineTool{candidate, newRowReader(candidate)}, nil
		}
		names = append(names, candidate.Name)
	}
	return LineTool{}, fault.New(fault.NotFound, "there is no tool %q; the tools are %s", name, strings.Join(names, ", "))
}

// Call checks each argument against its schema, so that a misspelt field is an error and not a zero.
func (t LineTool) Call(line []byte) (any, error) {
	given, err := t.split(line)
	if err != nil {
		return nil, err
	}
	arguments := make([]any, len(t.Parameters))
	for i, parameter := range t.Parameters {
		value, found := given[parameter.Name]
		delete(given, parameter.Name)
		if !found && parameter.Optional {
			continue
		}
		if !found {
			return nil, fmt.Errorf("%q is missing", parameter.Name)
		}
		if err := check(parameter.Schema, value); err != nil {
			return nil, fmt.Errorf("in the %s: %w", parameter.Name, err)
		}
		arguments[i] = value
	}
	if len(given) > 0 {
		return nil, fmt.Errorf("%s takes no %q", t.Name, slices.Sorted(maps.Keys(given))[0])
	}
	result, err := t.Use(arguments)
	return result.Value, err
}

func (t LineTool) split(line json.RawMessage) (map[string]json.RawMessage, error) {
	if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("this is not JSON (each line must be a whole value): %w", err)
	}
	if line = schema.WholeNumbers(line); len(t.Parameters) == 1 {
		row, err := t.rows.read(line)
		return map[string]json.RawMessage{t.Parameters[0].Name: row}, err
	}
	given, err := codec.Convert[map[string]json.RawMessage](line)
	if err != nil {
		return nil, errors.New("this is not an object of the tool's arguments by name")
	}
	return given, nil
}

func check(schema, text json.RawMessage) error {
	_, err := pipeline.Output{JSON: schema}.Check(text)
	return err
}
