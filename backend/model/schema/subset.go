// Package schema translates any JSON Schema into the subset that a provider accepts, and into words. A constraint
// that a subset lacks moves into the description. Replies are validated against the original schema elsewhere.
package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// translation rewrites one schema, using only the keywords that all providers accept.
type translation struct {
	source *object
	// kept lists further keywords that this provider accepts. They are copied unchanged.
	kept []string
	// finish applies the provider's own rules to each translated schema.
	finish func(*object)

	defs    object
	names   map[string]string // the definitions' names, by reference
	merging map[string]bool   // the references being copied, to detect cycles
	merges  int
}

// translate returns the root and its definitions separately, so that the caller can wrap the root.
func translate(source string, kept []string, finish func(*object)) (root, defs *object) {
	t := &translation{kept: kept, finish: finish, names: map[string]string{}, merging: map[string]bool{}}
	if json.Valid([]byte(source)) {
		decoder := json.NewDecoder(strings.NewReader(source))
		decoder.UseNumber()
		t.source, _ = decode(decoder).(*object)
	}
	return t.rewrite(t.source), &t.defs
}

func document(root, defs *object) json.RawMessage {
	if len(defs.keys()) > 0 {
		root.set("$defs", defs)
	}
	return encode(root)
}

// described lists the constraints that are worth telling a model about when a provider cannot enforce them.
var described = []string{
	"pattern", "format", "minLength", "maxLength", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
	"uniqueItems", "minProperties", "maxProperties", "dependentRequired",
}

func (t *translation) rewrite(source *object) *object {
	outer := t.merging
	t.merging = maps.Clone(outer)
	defer func() { t.merging = outer }()
	flat := &object{}
	t.merge(flat, source)

	out := &object{}
	var notes []string
	for _, keyword := range flat.keys() {
		value := flat.get(keyword)
		switch keyword {
		case "type", "title", "description", "enum", "required", "minimum", "maximum", "minItems", "maxItems":
			out.set(keyword, value)
		case "const":
			out.set("enum", []any{value})
		case "properties":
			properties := &object{}
			for _, name := range flat.child(keyword).keys() {
				properties.set(name, t.schema(flat.child(keyword).get(name)))
			}
			out.set(keyword, properties)
		case "items":
			out.set(keyword, t.schema(value))
		case "additionalProperties":
			if value == false && !flat.has("patternProperties") {
				out.set(keyword, false)
			} else if value != false {
				out.set(keyword, t.extra(value))
			}
		case "prefixItems":
			out.set(keyword, t.schemas(flat.list(keyword)))
		case "anyOf", "oneOf":
			out.set("anyOf", t.schemas(flat.list(keyword)))
		default:
			if slices.Contains(t.kept, keyword) {
				out.set(keyword, value)
			} else if slices.Contains(described, keyword) {
				notes = append(notes, fmt.Sprintf("%s: %s", keyword, encode(value)))
			}
		}
	}
	addNotes(out, notes...)
	inferType(out)
	t.finish(out)
	return out
}

// addNotes adds constraints to a schema's description.
func addNotes(schema *object, notes ...string) {
	if len(notes) > 0 {
		description, _ := schema.get("description").(string)
		schema.set("description", strings.TrimSpace(description+" ("+strings.Join(notes, ", ")+")"))
	}
}

func (t *translation) extra(value any) any {
	if _, isSchema := value.(*object); isSchema {
		return t.schema(value)
	}
	return true
}

func (t *translation) schemas(values []any) []any {
	out := make([]any, len(values))
	for i, value := range values {
		out[i] = t.schema(value)
	}
	return out
}

// inferType adds the type that other keywords imply, because providers want a type on every schema.
func inferType(schema *object) {
	if schema.has("type") {
		return
	}
	var types []any
	for _, value := range schema.list("enum") {
		if name := typeName(value); !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	switch {
	case len(types) == 1:
		schema.set("type", types[0])
	case len(types) > 1:
		schema.set("type", types)
	case schema.has("properties"):
		schema.set("type", "object")
	case schema.has("items"):
		schema.set("type", "array")
	}
}

func typeName(value any) any {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case *object:
		return "object"
	}
	return "null"
}

func allows(schema *object, typeName string) bool {
	return schema.get("type") == typeName || slices.Contains(schema.list("type"), any(typeName))
}

// namesAllProperties reports whether an object's schema lists each property that a reply needs, so that others can be
// forbidden. That is not so for a map whose keys the model chooses.
func namesAllProperties(schema *object) bool {
	properties, extra := schema.child("properties"), schema.get("additionalProperties")
	if extra != false && (extra != nil || len(properties.keys()) == 0) {
		return false
	}
	return !slices.ContainsFunc(schema.list("required"), func(name any) bool { return !properties.has(name.(string)) })
}
