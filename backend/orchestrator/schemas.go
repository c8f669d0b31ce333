package orchestrator

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/codec"
)

// This file builds the JSON Schemas that the engine itself sends to models. They are part of a call's key, so the
// order of their keywords must not change.

var anyTextSchema = json.RawMessage(`{"type":"string"}`)

// literal encodes a value that cannot fail to encode, such as a text, a list of texts, or decoded JSON.
func literal(value any) json.RawMessage {
	encoded, _ := codec.Marshal(value)
	return encoded
}

func keyword(name string, value any) codec.Member[json.RawMessage] {
	return codec.Field(name, literal(value))
}

func textSchema(description string) json.RawMessage {
	return codec.Join(codec.RawObject{keyword("type", "string"), keyword("description", description)})
}

func choiceSchema(description string, choices []string) json.RawMessage {
	return codec.Join(codec.RawObject{
		keyword("type", "string"), keyword("description", description), keyword("enum", choices),
	})
}

// listSchema returns the schema of a list. If maxItems is 0, the list may have any length.
func listSchema(description string, maxItems int, items json.RawMessage) json.RawMessage {
	keywords := codec.RawObject{keyword("type", "array"), keyword("description", description), codec.Field("items", items)}
	if maxItems > 0 {
		keywords = append(keywords, keyword("maxItems", maxItems))
	}
	return codec.Join(keywords)
}

// objectSchema returns the schema of an object with exactly these properties, of which the named ones are optional.
// A property's schema may be a whole document, such as one that a user wrote.
func objectSchema(properties codec.RawObject, optional ...string) json.RawMessage {
	required := []string{}
	definitions := map[string]codec.RawObject{}
	nested := make(codec.RawObject, len(properties))
	for i, property := range properties {
		if !slices.Contains(optional, property.Name) {
			required = append(required, property.Name)
		}
		nested[i] = codec.Field(property.Name, nestSchema(property.Name, property.Value, definitions))
	}
	keywords := codec.RawObject{
		keyword("type", "object"), keyword("additionalProperties", false), keyword("required", required),
		codec.Field("properties", codec.Join(nested)),
	}
	for _, name := range []string{"$defs", "definitions"} {
		if definitions[name] != nil {
			keywords = append(keywords, codec.Field(name, codec.Join(definitions[name])))
		}
	}
	return codec.Join(keywords)
}

// nestSchema rewrites a schema so that it can be a property of another. Its definitions move to the given map, by
// keyword, to be put at the new root. Its other references are made to point into the property.
func nestSchema(property string, schema json.RawMessage, definitions map[string]codec.RawObject) json.RawMessage {
	if !bytes.Contains(schema, []byte(`"$`)) {
		return schema
	}
	references := strings.NewReplacer( // the first pair that matches is used
		`"$ref":"#/$defs/`, `"$ref":"#/$defs/`,
		`"$ref":"#/definitions/`, `"$ref":"#/definitions/`,
		`"$ref":"#`, `"$ref":"#/properties/`+property,
	)
	keywords, _ := codec.ParseObject([]byte(references.Replace(string(schema))))
	var kept codec.RawObject
	for _, k := range keywords {
		switch k.Name {
		case "$schema", "$id":
		case "$defs", "definitions":
			named, _ := codec.ParseObject(k.Value)
			for _, definition := range named {
				if !definitions[k.Name].Has(definition.Name) {
					definitions[k.Name] = append(definitions[k.Name], definition)
				}
			}
		default:
			kept = append(kept, k)
		}
	}
	return codec.Join(kept)
}
