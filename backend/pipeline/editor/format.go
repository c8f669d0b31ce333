package editor

import (
	"encoding/json"
	"fmt"
	"slices"

	"turnout/backend/pipeline"
)

type jsonObject = map[string]any

// libraryKey is not one of the loader's keys, because the library removes it before a pipeline is loaded.
var libraryKey = pipeline.Key{
	Name:   "library",
	Schema: `{"type":"object","additionalProperties":{"type":"string"}}`,
	Help:   "In an export's second document: the documents that the pipeline carries",
}

// FormatSchema returns the JSON Schema of a pipeline file, with which other editors can check and complete one.
func FormatSchema() (map[string]any, error) {
	steps := []any{jsonObject{"type": "string", "description": "Short for agent: name"}}
	for _, kind := range pipeline.Kinds() {
		step, err := schemaOf(slices.Concat(kind.Keys, pipeline.StepKeys))
		if err != nil {
			return nil, err
		}
		step["required"] = []string{kind.Name}
		steps = append(steps, step)
	}
	agent, err := schemaOf(pipeline.AgentKeys)
	if err != nil {
		return nil, err
	}
	root, err := schemaOf(append(slices.Clone(pipeline.FileKeys), libraryKey))
	if err != nil {
		return nil, err
	}
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "A Turnout pipeline"
	root["definitions"] = jsonObject{
		"scalar": jsonObject{"type": []string{"string", "number", "boolean"}},
		"steps":  jsonObject{"type": "array", "minItems": 1, "items": jsonObject{"anyOf": steps}},
		"agent":  agent,
	}
	return root, nil
}

// schemaOf returns the schema of a map with these keys. Each may be null, which the loader treats as absent.
func schemaOf(keys []pipeline.Key) (jsonObject, error) {
	properties := jsonObject{}
	for _, key := range keys {
		var value jsonObject
		if err := json.Unmarshal([]byte(key.Schema), &value); err != nil {
			return nil, fmt.Errorf("the schema of the key %s: %w", key.Name, err)
		}
		value["description"] = key.Help
		properties[key.Name] = jsonObject{"anyOf": []any{value, jsonObject{"type": "null"}}, "description": key.Help}
	}
	return jsonObject{"type": "object", "additionalProperties": false, "properties": properties}, nil
}
