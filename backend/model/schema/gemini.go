package schema

import (
	"encoding/json"
	"fmt"
	"slices"
)

// ForGemini translates a schema into the subset of Gemini's responseJsonSchema.
func ForGemini(source string) json.RawMessage {
	return document(translate(source, []string{"format"}, func(schema *object) {
		if names := schema.child("properties").keys(); len(names) > 1 {
			schema.set("propertyOrdering", names)
		}
		geminiEnum(schema)
	}))
}

// geminiEnum leaves only strings and numbers in an enum, as Gemini asks.
func geminiEnum(schema *object) {
	all := schema.list("enum")
	values := slices.DeleteFunc(slices.Clone(all), func(value any) bool { return value == null{} })
	switch {
	case slices.ContainsFunc(values, func(value any) bool {
		return typeName(value) != "string" && typeName(value) != "number"
	}):
		addNotes(schema, fmt.Sprintf("one of %s", encode(all)))
		schema.Delete("enum")
	case len(values) == 0:
		schema.Delete("enum")
	case len(values) < len(all):
		choice := single("enum", values)
		inferType(choice)
		schema.Delete("enum")
		schema.Delete("type")
		schema.set("anyOf", []any{choice, single("type", "null")})
	}
}
