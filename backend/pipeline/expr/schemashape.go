package expr

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"turnout/backend/memo"
)

var kindsByType = map[string]Kind{
	"boolean": BoolKind, "number": NumberKind, "integer": NumberKind,
	"string": TextKind, "array": ListKind, "object": ObjectKind,
}

// shapes keeps the editor quick. Each step of a pipeline asks for the shapes of the same few large schemas, and
// without this cache a check takes ten times as long (library.BenchmarkInspect200Steps).
var shapes memo.Memo[*Shape]

// ShapeOf reads a JSON Schema. A part that it does not understand gets the shape Any.
func ShapeOf(schema json.RawMessage) *Shape {
	return memo.Get(&shapes, schema, func(string) *Shape {
		var root any
		if json.Unmarshal(schema, &root) != nil {
			return Any
		}
		reader := shapeReader{root: root, refs: map[string]*Shape{}}
		whole := *reader.read(root) // a copy, because read may return a shared shape
		whole.Schema = string(schema)
		return &whole
	})
}

type shapeReader struct {
	root any
	refs map[string]*Shape // the shape of each $ref that has been followed
}

func (r *shapeReader) read(value any) *Shape {
	schema, _ := value.(map[string]any)
	if ref, ok := schema["$ref"].(string); ok {
		return r.follow(ref)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if options, ok := schema[keyword].([]any); ok && schema["type"] == nil {
			return r.readUnion(options)
		}
	}
	s := &Shape{Kind: kindOf(schema)}
	switch s.Kind {
	case ListKind:
		s.Item = r.read(schema["items"])
	case ObjectKind:
		properties, _ := schema["properties"].(map[string]any)
		s.Fields = make(map[string]*Shape, len(properties))
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			s.Fields[name] = r.read(properties[name])
		}
		// JSON Schema allows other fields by default. Here a plain list of properties is taken to be complete, so that
		// a misspelt field is an error.
		others := schema["additionalProperties"]
		isPlainList := len(properties) > 0 && schema["allOf"] == nil && schema["patternProperties"] == nil
		if others != false && (others != nil || !isPlainList) {
			s.Item = r.read(others)
		}
	case TextKind:
		choices, _ := schema["enum"].([]any)
		for _, choice := range choices {
			if choice, ok := choice.(string); ok {
				s.Choices = append(s.Choices, choice)
			}
		}
	}
	return s
}

func (r *shapeReader) readUnion(options []any) *Shape {
	var found *Shape
	for _, option := range options {
		if schema, _ := option.(map[string]any); schema["type"] == "null" {
			continue
		}
		if next := r.read(option); found == nil {
			found = next
		} else {
			found = union(found, next)
		}
	}
	if found == nil {
		return Any
	}
	return found
}

func (r *shapeReader) follow(ref string) *Shape {
	if known, ok := r.refs[ref]; ok {
		return known
	}
	r.refs[ref] = Any // ends the recursion if the target refers back to itself
	target := r.root
	for _, name := range strings.Split(ref, "/")[1:] {
		object, _ := target.(map[string]any)
		target = object[name]
	}
	r.refs[ref] = r.read(target)
	return r.refs[ref]
}

// kindOf returns the kind of value that a schema describes. It ignores the type null, since any value may be
// unknown.
func kindOf(schema map[string]any) Kind {
	types, several := schema["type"].([]any)
	if !several {
		types = []any{schema["type"]}
	}
	found := AnyKind
	for _, name := range types {
		name, _ := name.(string)
		if k, ok := kindsByType[name]; ok {
			if found != AnyKind && found != k {
				return AnyKind
			}
			found = k
		}
	}
	if found == AnyKind && schema["properties"] != nil {
		return ObjectKind
	}
	return found
}
