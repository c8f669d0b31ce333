package export

import (
	"context"
	"io"
	"reflect"

	"turnout/backend/codec"
	"turnout/backend/download"
	"turnout/backend/published"
	"turnout/backend/run"
)

// Schema returns the JSON Schema of an export. Its definition ExportRun describes a line of a JSON Lines export.
func Schema(domain run.Domain) *download.File {
	return &download.File{
		Name: "export.schema.json", MediaType: "application/schema+json",
		Write: func(_ context.Context, w io.Writer) error { return writeSchema(w, domain) },
	}
}

func writeSchema(w io.Writer, domain run.Domain) error {
	schemas := published.Schemas("#/$defs/", domain)
	root := schemas.Schema(reflect.TypeFor[File](), true, "")
	for _, schema := range schemas.Map() {
		if schema.AdditionalProperties == false { // a later version may add fields
			schema.AdditionalProperties = nil
		}
	}
	return codec.WriteIndented(w, map[string]any{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "title": Format, "$ref": root.Ref,
		"$defs": schemas.Map(),
	}, " ")
}
