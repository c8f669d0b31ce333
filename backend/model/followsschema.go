package model

import (
	"encoding/json"
	"strings"

	"turnout/backend/codec"
)

// schemaRoot is the top of a JSON Schema.
type schemaRoot struct {
	Type     any      `json:"type"`
	Required []string `json:"required"`
}

func rootOf(schema json.RawMessage) (root schemaRoot) {
	_ = codec.Unmarshal(schema, &root) // a schema such as true has neither field
	return root
}

func wantsObject(schema json.RawMessage) bool { return rootOf(schema).Type == "object" }

// followsSchema reports whether a reply looks as if its model saw the schema: it names most required fields, or is JSON
// where no field is required. Whether it is valid is for the orchestrator to say.
func followsSchema(schema json.RawMessage, text string) bool {
	required := rootOf(schema).Required
	named := 0
	for _, name := range required {
		if strings.Contains(text, `"`+name+`"`) {
			named++
		}
	}
	return 2*named > len(required) || len(required) == 0 && json.Valid([]byte(text))
}
