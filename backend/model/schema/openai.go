package schema

import (
	"encoding/json"
	"slices"
)

// OpenAI is a schema in the form that OpenAI's response_format takes.
type OpenAI struct {
	Schema json.RawMessage
	// Strict is true if OpenAI can enforce the schema without forcing the model to fill in what the original schema
	// lets it leave out.
	Strict bool
	// wrapped is true if the original is not an object. OpenAI requires an object at the root.
	wrapped bool
}

const wrapper = "value"

// ForOpenAI translates a schema for OpenAI and the servers that follow it.
func ForOpenAI(source string) OpenAI {
	var all []*object
	root, defs := translate(source, nil, func(schema *object) { all = append(all, schema) })
	wrapped := root.get("type") != "object" || root.has("anyOf")
	if wrapped {
		root = single("type", "object").set("properties", single(wrapper, root)).set("required", []any{wrapper})
		all = append(all, root)
	}

	var size strictSize
	strict := size.qualifies(root, 1)
	for _, name := range defs.keys() {
		strict = strict && size.qualifies(defs.child(name), 1)
	}
	for _, schema := range all {
		if strict && allows(schema, "object") {
			schema.set("required", append([]string{}, schema.child("properties").keys()...))
			schema.set("additionalProperties", false)
		}
	}
	return OpenAI{Schema: document(root, defs), Strict: strict, wrapped: wrapped}
}

// Unwrap turns a reply to the translated schema into a reply to the original.
func (o OpenAI) Unwrap(text string) string {
	var members map[string]json.RawMessage
	if o.wrapped && json.Unmarshal([]byte(text), &members) == nil && len(members) == 1 && members[wrapper] != nil {
		return string(members[wrapper])
	}
	return text
}

// strictSize counts a schema against the limits of strict mode.
type strictSize struct{ properties, enumValues int }

const (
	maxStrictProperties = 5000
	maxStrictEnumValues = 1000
	maxStrictLevels     = 10
)

// qualifies reports whether a schema can be used in strict mode, where every object forbids extra properties and
// requires all of its own. Requiring an optional property is harmless if it may be null.
func (s *strictSize) qualifies(schema *object, level int) bool {
	properties := schema.child("properties")
	s.properties += len(properties.keys())
	s.enumValues += len(schema.list("enum"))
	switch {
	case s.properties > maxStrictProperties, s.enumValues > maxStrictEnumValues, schema.has("prefixItems"):
		return false
	case schema.has("$ref"):
		return true
	case schema.has("anyOf"):
		return !schema.has("type") && !schema.has("required") &&
			!slices.ContainsFunc(schema.list("anyOf"), func(choice any) bool {
				return !s.qualifies(choice.(*object), level)
			})
	case !schema.has("type"), level > maxStrictLevels:
		return false
	case allows(schema, "array") && !s.qualifies(schema.child("items"), level+1):
		return false
	case !allows(schema, "object"):
		return true
	}

	required := schema.list("required")
	for _, name := range properties.keys() {
		property := properties.child(name)
		if !s.qualifies(property, level+1) || !slices.Contains(required, any(name)) && !nullable(property) {
			return false
		}
	}
	return namesAllProperties(schema)
}

func nullable(schema *object) bool {
	if schema.has("enum") && !slices.Contains(schema.list("enum"), any(null{})) {
		return false
	}
	return allows(schema, "null") ||
		slices.ContainsFunc(schema.list("anyOf"), func(choice any) bool { return nullable(choice.(*object)) })
}
