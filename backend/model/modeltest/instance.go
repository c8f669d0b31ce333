package modeltest

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
)

// Instance returns a small JSON value that satisfies a schema's types, enums,
// bounds and sizes. It has every property, and null only where nothing else fits.
func Instance(schema json.RawMessage) string {
	var root object
	_ = json.Unmarshal(schema, &root) // a schema that is no object allows any value
	encoded, _ := json.Marshal(instance(root, root, 0))
	return string(encoded)
}

// Below maxOptionalDepth, only required values are generated, so that a recursive schema ends.
const maxOptionalDepth = 8

func instance(root object, node any, depth int) any {
	schema, _ := node.(object)
	if depth > 4*maxOptionalDepth {
		return nil
	}
	if ref, ok := schema["$ref"].(string); ok {
		return instance(root, resolve(root, ref), depth+1)
	}
	if value, ok := schema["const"]; ok {
		return value
	}
	if values := list(schema["enum"]); len(values) > 0 {
		return values[0]
	}
	if choices := slices.Concat(list(schema["anyOf"]), list(schema["oneOf"])); len(choices) > 0 &&
		schema["properties"] == nil {
		return choose(root, choices, depth+1)
	}

	switch typeOf(schema, depth) {
	case "object":
		value := object{}
		properties, _ := schema["properties"].(object)
		for name, property := range properties {
			if depth < maxOptionalDepth || slices.Contains(list(schema["required"]), any(name)) {
				value[name] = instance(root, property, depth+1)
			}
		}
		return value
	case "array":
		count := bound(schema, "minItems", 0)
		if depth < maxOptionalDepth {
			count = min(max(count, 1), bound(schema, "maxItems", math.Inf(1)))
		}
		items, prefix := make([]any, int(count)), list(schema["prefixItems"])
		for i := range items {
			item := schema["items"]
			if i < len(prefix) {
				item = prefix[i]
			}
			items[i] = instance(root, item, depth+1)
		}
		return items
	case "integer":
		return math.Ceil(number(schema))
	case "number":
		return number(schema)
	case "boolean":
		return false
	case "null":
		return nil
	default:
		length := int(min(max(4, bound(schema, "minLength", 0)), bound(schema, "maxLength", math.Inf(1))))
		return strings.Repeat("text", length/4+1)[:length]
	}
}

// choose returns an instance of the first alternative that is not null. Deep in a recursion it prefers null, which
// ends it.
func choose(root object, choices []any, depth int) any {
	isNull := func(choice any) bool {
		schema, _ := choice.(object)
		return schema["type"] == "null"
	}
	if depth >= maxOptionalDepth && slices.ContainsFunc(choices, isNull) {
		return nil
	}
	first := slices.IndexFunc(choices, func(choice any) bool { return !isNull(choice) })
	return instance(root, choices[max(first, 0)], depth)
}

func typeOf(schema object, depth int) any {
	types := list(schema["type"])
	if depth >= maxOptionalDepth && slices.Contains(types, "null") {
		return "null"
	}
	if i := slices.IndexFunc(types, func(name any) bool { return name != "null" }); i >= 0 {
		return types[i]
	}
	if schema["type"] == nil && schema["properties"] != nil {
		return "object"
	}
	return schema["type"]
}

// number returns 1, or the nearest value that the schema's bounds allow.
func number(schema object) float64 {
	above, below := bound(schema, "exclusiveMinimum", math.Inf(-1)), bound(schema, "exclusiveMaximum", math.Inf(1))
	low, high := bound(schema, "minimum", above), bound(schema, "maximum", below)
	value := min(max(1, low), high)
	switch {
	case value <= above:
		return min(above+1, (above+high)/2)
	case value >= below:
		return max(below-1, (low+below)/2)
	}
	return value
}

func resolve(root object, ref string) any {
	var node any = root
	for _, name := range strings.Split(ref, "/")[1:] {
		parent, _ := node.(object)
		node = parent[name]
	}
	return node
}

func bound(schema object, keyword string, otherwise float64) float64 {
	if value, ok := schema[keyword].(float64); ok {
		return value
	}
	return otherwise
}

func list(value any) []any {
	values, _ := value.([]any)
	return values
}
