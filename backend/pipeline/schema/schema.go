// Package schema checks JSON values against JSON Schemas. It limits the work of a check, reads no file or URL, and
// words its errors the same way every time, because they are sent to a model that has to repair its reply.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"turnout/backend/codec"
	"turnout/backend/memo"
)

// Verify returns an error if the schema itself is not a valid JSON Schema.
func Verify(schema json.RawMessage) error {
	return validatorOf(schema).err
}

// Check is Validate for a value that is still encoded. The text must be well-formed JSON.
// It is much faster than decoding first, because most valid values never have to be decoded.
func Check(schema, encoded json.RawMessage) error {
	if plainOf(schema).accepts(encoded) {
		return nil
	}
	value, err := codec.Decode[any](encoded)
	if err != nil {
		return err
	}
	return Validate(schema, value)
}

// Validate checks a decoded value. If the value breaks the schema, the error is a Violations.
func Validate(schema json.RawMessage, value any) error {
	return asViolations(validatorOf(schema).validate(value))
}

// MissingKeys lists the path of each key that the schema requires and a decoded value lacks.
func MissingKeys(schema json.RawMessage, value any) [][]string {
	var paths [][]string
	for _, cause := range innermostCauses(validatorOf(schema).validate(value)) {
		if required, ok := cause.ErrorKind.(*kind.Required); ok {
			for _, key := range required.Missing {
				paths = append(paths, append(slices.Clip(cause.InstanceLocation), key))
			}
		}
	}
	return paths
}

// validator is a compiled schema, or the reason why it did not compile.
type validator struct {
	schema *jsonschema.Schema
	limit  *validationLimit // nil if the schema needs none
	err    error
}

// validators caches compiled schemas, which every run would otherwise compile again (BenchmarkCheck).
var validators memo.Memo[validator]

func validatorOf(schema json.RawMessage) validator {
	return memo.Get(&validators, schema, func(string) validator { return compile(schema) })
}

func compile(schema json.RawMessage) validator {
	const address = "turnout:///output"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return validator{err: err}
	}
	compiler := jsonschema.NewCompiler()
	// A loader that knows no URL scheme keeps a $ref from reading a file or the network.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	var limit *validationLimit
	if needsLimit(schema) {
		limit = addLimit(compiler)
	}
	if err := compiler.AddResource(address, document); err != nil {
		return validator{err: err}
	}
	compiled, err := compiler.Compile(address)
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		err = asViolations(invalid.Err)
	}
	return validator{compiled, limit, err}
}

func (v validator) validate(value any) error {
	if v.err != nil {
		return v.err
	}
	if v.limit != nil {
		return v.limit.validate(v.schema, value)
	}
	return v.schema.Validate(value)
}
