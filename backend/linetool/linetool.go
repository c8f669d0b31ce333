// Package linetool owns the calling of a domain's tools from scripts, with one line of JSON for each call.
package linetool

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// Tool is a domain's tool that takes all its arguments in one line of JSON.
type Tool struct {
	expr.Tool
	rows rowReader
}

// Find returns the tool of that name.
func Find(tools expr.Tools, name string) (Tool, error) {
	var names []string
	for _, candidate := range tools {
		if candidate.Name == name {
			return Tool{candidate, newRowReader(candidate)}, nil
		}
		names = append(names, candidate.Name)
	}
	return Tool{}, fault.New(fault.NotFound, "there is no tool %q; the tools are %s", name, strings.Join(names, ", "))
}

// Call runs the tool on one line. It checks each argument against its schema,
// so that a misspelt field is an error and not a zero.
func (t Tool) Call(line []byte) (any, error) {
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
		if _, err := (pipeline.Output{JSON: parameter.Schema}).Check(value); err != nil {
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

// split returns the arguments by name. If the tool has one parameter, the whole line is its argument.
func (t Tool) split(line json.RawMessage) (map[string]json.RawMessage, error) {
	if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("this is not JSON (each line must be a whole value): %w", err)
	}
	line = schema.WholeNumbers(line)
	if len(t.Parameters) == 1 {
		row, err := t.rows.read(line)
		return map[string]json.RawMessage{t.Parameters[0].Name: row}, err
	}
	given, err := codec.Convert[map[string]json.RawMessage](line)
	if err != nil {
		return nil, errors.New("this is not an object of the tool's arguments by name")
	}
	return given, nil
}
