package expr

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"turnout/backend/memo"
)

// kind is a JSON type, worded for messages.
type Kind string

const (
	AnyKind    Kind = "any value"
	BoolKind   Kind = "true or false"
	NumberKind Kind = "a number"
	TextKind   Kind = "a text"
	ListKind   Kind = "a list"
	ObjectKind Kind = "an object"
)

var kinds = map[string]Kind{
	"boolean": BoolKind, "number": NumberKind, "integer": NumberKind,
	"string": TextKind, "array": ListKind, "object": ObjectKind,
}

// shape is what is known of a value before anything runs. Any value may also be unknown.
type Shape struct {
	Kind    Kind
	Fields  map[string]*Shape
	Item    *Shape   // a list's items, or an object's other fields; nil if it has no others
	Choices []string // all that a text can be, if that is known
	Schema  string   // the JSON Schema that it came from
}

var (
	Any    = &Shape{Kind: AnyKind}
	Bool   = &Shape{Kind: BoolKind}
	Number = &Shape{Kind: NumberKind}
	Text   = &Shape{Kind: TextKind}
)

func ListOf(item *Shape) *Shape { return &Shape{Kind: ListKind, Item: item} }

func ObjectOf(fields map[string]*Shape) *Shape { return &Shape{Kind: ObjectKind, Fields: fields} }

func (s *Shape) MayBe(k Kind) bool { return s.Kind == AnyKind || k == AnyKind || s.Kind == k }

func (s *Shape) Element() *Shape {
	if s.Item == nil {
		return Any
	}
	return s.Item
}

// either is the shape of a value that has one shape or the other.
func either(a, b *Shape) *Shape {
	switch {
	case a == b || a.Schema != "" && a.Schema == b.Schema:
		return a
	case a.Kind != b.Kind:
		return Any
	case a.Kind == ObjectKind:
		return &Shape{Kind: ObjectKind, Item: Any}
	}
	return &Shape{Kind: a.Kind}
}

var shapes memo.Memo[*Shape]

// shapeOf reads a JSON Schema. What it does not understand may be anything.
func ShapeOf(schema json.RawMessage) *Shape {
	return memo.Get(&shapes, schema, func(string) *Shape {
		var root any
		if json.Unmarshal(schema, &root) != nil {
			return Any
		}
		whole := *(&shapeReader{root, map[string]*Shape{}}).read(root)
		whole.Schema = string(schema)
		return &whole
	})
}

type shapeReader struct {
	root any
	refs map[string]*Shape
}

func (r *shapeReader) read(value any) *Shape {
	schema, _ := value.(map[string]any)
	if ref, ok := schema["$ref"].(string); ok {
		return r.follow(ref)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if options, ok := schema[keyword].([]any); ok && schema["type"] == nil {
			return r.oneOf(options)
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
		others := schema["additionalProperties"]
		if others != false && (others != nil || len(properties) == 0 || schema["allOf"] != nil ||
			schema["patternProperties"] != nil) {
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

func (r *shapeReader) oneOf(options []any) *Shape {
	var found *Shape
	for _, option := range options {
		if schema, _ := option.(map[string]any); schema["type"] == "null" {
			continue
		}
		if next := r.read(option); found == nil {
			found = next
		} else {
			found = either(found, next)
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
	r.refs[ref] = Any // what a schema that refers to itself finds
	target := r.root
	for _, name := range strings.Split(ref, "/")[1:] {
		object, _ := target.(map[string]any)
		target = object[name]
	}
	r.refs[ref] = r.read(target)
	return r.refs[ref]
}

func kindOf(schema map[string]any) Kind {
	types, several := schema["type"].([]any)
	if !several {
		types = []any{schema["type"]}
	}
	found := AnyKind
	for _, name := range types {
		name, _ := name.(string)
		if k, ok := kinds[name]; ok {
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
