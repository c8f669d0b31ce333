package pipeline

import (
	_ "embed"
	"encoding/json"
)

// keySchemas describes each key once. A key with "x-each" takes one item or
// a list, and an item is a text or, where keys are listed, a map of those.
//
//go:embed format.json
var keySchemas []byte

type jsonObject = map[string]any

// FormatSchema gives the JSON Schema of a pipeline file, for other editors.
// Which keys go where comes from the loader's own lists.
func FormatSchema() (map[string]any, error) {
	var keys map[string]jsonObject
	if err := json.Unmarshal(keySchemas, &keys); err != nil {
		return nil, err
	}
	scalar := jsonObject{"$ref": "#/definitions/scalar"}
	for _, schema := range keys {
		if fields, ok := schema["x-each"].([]any); ok {
			properties := jsonObject{}
			for _, field := range fields {
				properties[field.(string)] = scalar
			}
			item := jsonObject{
				"anyOf": []any{scalar, jsonObject{"type": "object", "additionalProperties": false, "properties": properties}},
			}
			schema["anyOf"] = []any{item, jsonObject{"type": "array", "items": item}}
			delete(schema, "x-each")
		}
	}
	mapOf := func(names ...string) jsonObject {
		properties := jsonObject{}
		for _, name := range names {
			properties[name] = jsonObject{
				"anyOf": []any{keys[name], jsonObject{"type": "null"}}, "description": keys[name]["description"],
			}
		}
		return jsonObject{"type": "object", "additionalProperties": false, "properties": properties}
	}
	steps := []any{jsonObject{"type": "string", "description": "Short for agent: name"}}
	for _, kind := range stepKinds {
		step := mapOf(keysOf(kind)...)
		step["required"] = []string{kind}
		steps = append(steps, step)
	}
	root := mapOf("name", "description", "steps", "result", "agents", "stack", "challenge", "max_calls",
		"summarize_over", "library")
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "A Turnout pipeline"
	root["definitions"] = jsonObject{
		"scalar": jsonObject{"type": []string{"string", "number", "boolean"}},
		"steps":  jsonObject{"type": "array", "minItems": 1, "items": jsonObject{"anyOf": steps}},
		"agent":  mapOf(agentKeys...),
	}
	return root, nil
}
