package wire

import (
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// DescribeFields appends a description of the schema's fields to the system prompt, and returns what it added. It
// is for servers that enforce a schema without showing it to the model.
func DescribeFields(request *model.Request) string {
	if len(request.Schema) == 0 || request.Form.Schema == model.SchemaShown {
		return ""
	}
	words := schema.Describe(request.Schema)
	if len(request.Tools) > 0 {
		words = model.ToolsFirst + words
	}
	if request.System != "" {
		words = "\n\n" + words
	}
	request.System += words
	return words
}
