package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Claude is a schema in the subset of Claude's structured outputs.
type Claude struct {
	Schema json.RawMessage
	// Expressible is false if the subset would forbid replies that the original allows, as it does for a map whose
	// keys the model chooses, or if Claude would refuse the schema whatever its size.
	Expressible bool
	// Unions and Optional count the properties that have several types, and those that may be left out.
	Unions, Optional int
}

// WithinLimits reports whether the models before Claude 5.6 accept a schema of this size.
func (c Claude) WithinLimits() bool {
	const maxUnions, maxOptional = 16, 24
	return c.Unions <= maxUnions && c.Optional <= maxOptional
}

// ForClaude translates a schema for Anthropic's output_config.format.
func ForClaude(source string) Claude {
	c := Claude{Expressible: true}
	root, defs := translate(source, nil, func(schema *object) {
		describeBounds(schema)
		if schema.has("enum") && schema.list("type") != nil {
			schema.Delete("type") // Claude refuses an enum beside a list of types, and the values imply them
		}
		c.Expressible = c.Expressible && expressible(schema)
		c.count(schema)
		if allows(schema, "object") {
			schema.set("additionalProperties", false)
		}
	})
	c.Expressible = c.Expressible && isFinite(root, defs, map[string]bool{})
	c.Schema = document(root, defs)
	return c
}

// describeBounds moves the bounds that Claude refuses into the description.
func describeBounds(schema *object) {
	var notes []string
	for _, keyword := range []string{"minimum", "maximum", "minItems", "maxItems"} {
		value := schema.get(keyword)
		if value == nil || keyword == "minItems" && (value == json.Number("0") || value == json.Number("1")) {
			continue
		}
		notes = append(notes, fmt.Sprintf("%s: %s", keyword, encode(value)))
		schema.Delete(keyword)
	}
	addNotes(schema, notes...)
}

// expressible judges one schema, without those inside it.
func expressible(schema *object) bool {
	switch {
	case schema.has("anyOf"):
		return !schema.has("type") && !schema.has("enum") && !schema.has("required")
	case schema.has("enum"):
		return !slices.ContainsFunc(schema.list("enum"), func(value any) bool {
			return typeName(value) == "object" || typeName(value) == "array"
		})
	case !schema.has("type"), schema.has("prefixItems"), allows(schema, "array") && !schema.has("items"):
		return false
	}
	return !allows(schema, "object") || namesAllProperties(schema)
}

func (c *Claude) count(schema *object) {
	properties := schema.child("properties")
	for _, name := range properties.keys() {
		if property := properties.child(name); property.has("anyOf") || len(property.list("type")) > 1 {
			c.Unions++
		}
		if !slices.Contains(schema.list("required"), any(name)) {
			c.Optional++
		}
	}
}

// isFinite reports whether a schema is free of recursion, and of references that led nowhere. finite has an entry for
// each definition that was reached, which is false while that definition is still being followed.
func isFinite(schema, defs *object, finite map[string]bool) bool {
	if ref, ok := schema.get("$ref").(string); ok {
		name := strings.TrimPrefix(ref, "#/$defs/")
		if _, reached := finite[name]; !reached {
			finite[name] = false
			finite[name] = isFinite(defs.child(name), defs, finite)
		}
		return finite[name]
	}
	inner := slices.Clone(schema.list("anyOf"))
	if schema.has("items") {
		inner = append(inner, schema.get("items"))
	}
	for _, name := range schema.child("properties").keys() {
		inner = append(inner, schema.child("properties").get(name))
	}
	return len(schema.keys()) > 0 &&
		!slices.ContainsFunc(inner, func(part any) bool { return !isFinite(part.(*object), defs, finite) })
}
