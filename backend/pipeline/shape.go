package pipeline

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"turnout/backend/memo"
)

// kind is a JSON type, worded for messages.
type kind string

const (
	anyKind    kind = "any value"
	flagKind   kind = "true or false"
	numberKind kind = "a number"
	textKind   kind = "a text"
	listKind   kind = "a list"
	objectKind kind = "an object"
)

var kinds = map[string]kind{
	"boolean": flagKind, "number": numberKind, "integer": numberKind,
	"string": textKind, "array": listKind, "object": objectKind,
}

// shape is what is known of a value before anything runs. Any value may also be unknown.
type shape struct {
	kind    kind
	fields  map[string]*shape
	item    *shape   // a list's items, or an object's other fields; nil if it has no others
	choices []string // all that a text can be, if that is known
	schema  string   // the JSON Schema that it came from
}

var (
	anything = &shape{kind: anyKind}
	flag     = &shape{kind: flagKind}
	number   = &shape{kind: numberKind}
	text     = &shape{kind: textKind}
)

func listOf(item *shape) *shape { return &shape{kind: listKind, item: item} }

func objectOf(fields map[string]*shape) *shape { return &shape{kind: objectKind, fields: fields} }

func (s *shape) mayBe(k kind) bool { return s.kind == anyKind || k == anyKind || s.kind == k }

func (s *shape) element() *shape {
	if s.item == nil {
		return anything
	}
	return s.item
}

// either is the shape of a value that has one shape or the other.
func either(a, b *shape) *shape {
	switch {
	case a == b || a.schema != "" && a.schema == b.schema:
		return a
	case a.kind != b.kind:
		return anything
	case a.kind == objectKind:
		return &shape{kind: objectKind, item: anything}
	}
	return &shape{kind: a.kind}
}

var shapes memo.Memo[*shape]

// shapeOf reads a JSON Schema. What it does not understand may be anything.
func shapeOf(schema json.RawMessage) *shape {
	return memo.Get(&shapes, schema, func(string) *shape {
		var root any
		if json.Unmarshal(schema, &root) != nil {
			return anything
		}
		whole := *(&shapeReader{root, map[string]*shape{}}).read(root)
		whole.schema = string(schema)
		return &whole
	})
}

type shapeReader struct {
	root any
	refs map[string]*shape
}

func (r *shapeReader) read(value any) *shape {
	schema, _ := value.(map[string]any)
	if ref, ok := schema["$ref"].(string); ok {
		return r.follow(ref)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if options, ok := schema[keyword].([]any); ok && schema["type"] == nil {
			return r.oneOf(options)
		}
	}
	s := &shape{kind: kindOf(schema)}
	switch s.kind {
	case listKind:
		s.item = r.read(schema["items"])
	case objectKind:
		properties, _ := schema["properties"].(map[string]any)
		s.fields = make(map[string]*shape, len(properties))
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			s.fields[name] = r.read(properties[name])
		}
		others := schema["additionalProperties"]
		if others != false && (others != nil || len(properties) == 0 || schema["allOf"] != nil ||
			schema["patternProperties"] != nil) {
			s.item = r.read(others)
		}
	case textKind:
		choices, _ := schema["enum"].([]any)
		for _, choice := range choices {
			if choice, ok := choice.(string); ok {
				s.choices = append(s.choices, choice)
			}
		}
	}
	return s
}

func (r *shapeReader) oneOf(options []any) *shape {
	var found *shape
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
		return anything
	}
	return found
}

func (r *shapeReader) follow(ref string) *shape {
	if known, ok := r.refs[ref]; ok {
		return known
	}
	r.refs[ref] = anything // what a schema that refers to itself finds
	target := r.root
	for _, name := range strings.Split(ref, "/")[1:] {
		object, _ := target.(map[string]any)
		target = object[name]
	}
	r.refs[ref] = r.read(target)
	return r.refs[ref]
}

func kindOf(schema map[string]any) kind {
	types, several := schema["type"].([]any)
	if !several {
		types = []any{schema["type"]}
	}
	found := anyKind
	for _, name := range types {
		name, _ := name.(string)
		if k, ok := kinds[name]; ok {
			if found != anyKind && found != k {
				return anyKind
			}
			found = k
		}
	}
	if found == anyKind && schema["properties"] != nil {
		return objectKind
	}
	return found
}
