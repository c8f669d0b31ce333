package pipeline_test

import (
	"errors"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

const personSchema = `{"type":"object","additionalProperties":false,"properties":{
	"age":{"type":["integer","null"]},"name":{"type":"string"},"retired":{"type":["boolean","null"]},
	"pets":{"type":"number"},
	"home":{"type":["string","null"],"enum":["rents","owns",null]},"partner":{"$ref":"#"},
	"debts":{"type":["array","null"],"items":{"$ref":"#/$defs/debt"}},
	"loans":{"type":["array","null"],"items":{"$ref":"#/$defs/debt"}}},
	"$defs":{"debt":{"type":"object","properties":{"rate":{"anyOf":[{"type":"number"},{"type":"null"}]},
	"kind":{"type":"string"}}}}}`

var toolbox = pipeline.Toolbox{
	Schemas: map[string]pipeline.Schema{"person": {JSON: []byte(personSchema)}},
	Tools: []expr.Tool{
		{
			Name: "tips", Parameters: []expr.Parameter{
				{Name: "person", Schema: []byte(personSchema)}, {Name: "more", Optional: true},
			},
			Result: []byte(`{"type":"array","items":{"type":"string"}}`),
			Call: func([]any) (any, error) {
				return expr.NotedResult{
					Value: []string{"save", "insure"}, Notes: map[string]any{"undecided": []string{"move"}},
				}, nil
			},
		},
		{Name: "broken", Call: func([]any) (any, error) { return nil, errors.New("out of order") }},
	},
}
