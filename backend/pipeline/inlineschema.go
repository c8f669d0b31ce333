package pipeline

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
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

// checkSchema checks a JSON Schema that is written in a pipeline. It finds two mistakes that a validator would
// accept: a misspelt keyword, and a required field that is not described. It also refuses references to other files.
func (l *loader) checkSchema(n *yamltree.Node) bool {
	if n.Kind != expr.ObjectKind {
		return true
	}
	sound := true
	fail := func(at *yamltree.Node, format string, args ...any) {
		l.problem(at, format, args...)
		sound = false
	}
	for i, key := range n.Keys {
		switch value := n.Items[i]; {
		case key.Text == "$ref" && !strings.HasPrefix(value.Text, "#"):
			fail(value, "$ref must point inside the schema, as #/$defs/name does; files and URLs are not read")
		case slices.Contains(holdNamedSchemas, key.Text):
			for _, item := range value.Items {
				sound = l.checkSchema(item) && sound
			}
		case slices.Contains(holdSchemas, key.Text):
			for _, item := range value.List() {
				sound = l.checkSchema(item) && sound
			}
		case key.Text == "type" && value.Kind == expr.ListKind &&
			slices.ContainsFunc(value.Items, func(item *yamltree.Node) bool { return item.Kind == expr.AnyKind }):
			fail(value, `in a list of types, "null" needs its quotes`)
		case !slices.Contains(holdValues, key.Text) && !strings.HasPrefix(key.Text, "x-"):
			guess := fault.Hint(key.Text, slices.Concat(holdNamedSchemas, holdSchemas, holdValues))
			if guess == "" {
				guess = "; fields go under properties"
			}
			fail(key, "JSON Schema has no keyword %q%s", key.Text, guess)
		}
	}
	if properties := n.Get("properties"); properties != nil && n.Get("allOf") == nil {
		for _, name := range n.Get("required").List() {
			if name.Kind == expr.TextKind && !properties.Has(name.Text) {
				fail(name, "required names %q, which is not under properties%s",
					name.Text, fault.Hint(name.Text, properties.Names()))
			}
		}
	}
	return sound
}

// expandedSize returns the size that a schema would have if each reference were replaced by its target. That size
// measures the work of validating against it. A reference to an enclosing schema is not expanded.
func expandedSize(root, n *yamltree.Node, known map[*yamltree.Node]int) int {
	if size, ok := known[n]; ok || n == nil {
		return size
	}
	known[n] = 1
	size := 1 + len(n.Text)
	for _, item := range n.Items {
		size += expandedSize(root, item, known)
	}
	if ref := n.Get("$ref"); ref != nil {
		size += expandedSize(root, followReference(root, ref.Text), known)
	}
	known[n] = min(size, maxSchemaBytes+1)
	return known[n]
}

// followReference returns the part of a schema that a reference such as "#/$defs/name" points to, or nil.
func followReference(root *yamltree.Node, reference string) *yamltree.Node {
	target := root
	pointer, _ := url.PathUnescape(reference)
	for _, name := range strings.Split(pointer, "/")[1:] {
		i, err := strconv.Atoi(name)
		if err == nil && target != nil && target.Kind == expr.ListKind && i >= 0 && i < len(target.Items) {
			target = target.Items[i]
		} else {
			target = target.Get(strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~"))
		}
	}
	return target
}
