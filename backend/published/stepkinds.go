package published

import (
	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// These types are described in place of a step and a span. They take the allowed values of "kind" from the table of
// step kinds, which a struct tag could not do.
type (
	step pipeline.Step
	span orchestrator.Span
)

func (*step) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withKinds(schema, pipeline.KindNames())
}

func (*span) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	return withKinds(schema, orchestrator.SpanKinds())
}

func withKinds(schema *huma.Schema, kinds []string) *huma.Schema {
	property := schema.Properties["kind"]
	for _, kind := range kinds {
		property.Enum = append(property.Enum, kind)
	}
	property.PrecomputeMessages()
	return schema
}
