package pipeline

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// JSON Schema's keywords, by what they hold.
var (
	holdNamedSchemas = []string{"properties", "patternProperties", "$defs", "definitions", "dependentSchemas"}
	holdSchemas      = []string{
		"items", "prefixItems", "additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties",
		"propertyNames", "contains", "anyOf", "oneOf", "allOf", "not", "if", "then", "else",
	}
	holdValues = []string{
		"type", "title", "description", "enum", "const", "default", "examples", "format", "pattern", "required",
		"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
		"minItems", "maxItems", "uniqueItems", "minContains", "maxContains", "minProperties", "maxProperties",
		"dependentRequired", "propertyOrdering", "deprecated", "readOnly", "writeOnly", "$schema",
		"$id", "$comment", "$ref",
	}
)

// checkSchema finds what a validator lets pass in silence: a misspelt keyword,
// and a required field that is not described. It also keeps references inside the schema.
func (l *loader) checkSchema(n *node) bool {
	if n.kind != expr.ObjectKind {
		return true
	}
	sound := true
	fail := func(at *node, format string, args ...any) {
		l.problem(at, format, args...)
		sound = false
	}
	for i, key := range n.keys {
		switch value := n.items[i]; {
		case key.text == "$ref" && !strings.HasPrefix(value.text, "#"):
			fail(value, "$ref must point inside the schema, as #/$defs/name does; files and URLs are not read")
		case slices.Contains(holdNamedSchemas, key.text):
			for _, item := range value.items {
				sound = l.checkSchema(item) && sound
			}
		case slices.Contains(holdSchemas, key.text):
			for _, item := range value.list() {
				sound = l.checkSchema(item) && sound
			}
		case key.text == "type" && value.kind == expr.ListKind &&
			slices.ContainsFunc(value.items, func(item *node) bool { return item.kind == expr.AnyKind }):
			fail(value, `in a list of types, "null" needs its quotes`)
		case !slices.Contains(holdValues, key.text) && !strings.HasPrefix(key.text, "x-"):
			guess := fault.Hint(key.text, slices.Concat(holdNamedSchemas, holdSchemas, holdValues))
			if guess == "" {
				guess = "; fields go under properties"
			}
			fail(key, "JSON Schema has no keyword %q%s", key.text, guess)
		}
	}
	if properties := n.get("properties"); properties != nil && n.get("allOf") == nil {
		for _, name := range n.get("required").list() {
			if name.kind == expr.TextKind && properties.index(name.text) < 0 {
				fail(name, "required names %q, which is not under properties%s", name.text, fault.Hint(name.text, properties.names()))
			}
		}
	}
	return sound
}

// expandedSize counts a schema with each reference replaced by its target,
// which is the work of validating against it. A reference back to itself counts once.
func expandedSize(root, n *node, known map[*node]int) int {
	if size, ok := known[n]; ok || n == nil {
		return size
	}
	known[n] = 1
	size := 1 + len(n.text)
	for _, item := range n.items {
		size += expandedSize(root, item, known)
	}
	if ref := n.get("$ref"); ref != nil {
		target := root
		pointer, _ := url.PathUnescape(ref.text)
		for _, name := range strings.Split(pointer, "/")[1:] {
			if i, err := strconv.Atoi(name); err == nil && target != nil && target.kind == expr.ListKind && i >= 0 &&
				i < len(target.items) {
				target = target.items[i]
			} else {
				target = target.get(strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~"))
			}
		}
		size += expandedSize(root, target, known)
	}
	known[n] = min(size, maxSchema+1)
	return known[n]
}
