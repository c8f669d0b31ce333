package export

import (
	"context"
	"encoding/json"
	"io"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// Schemas returns a registry that describes Turnout's types as their JSON has them.
func Schemas(prefix string) huma.Registry {
	schemas := huma.NewMapRegistry(prefix, schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[run.ByStep[*orchestrator.Decision]](), reflect.TypeFor[map[string]orchestrator.Decision]())
	schemas.RegisterTypeAlias(reflect.TypeFor[run.ByStep[json.RawMessage]](), reflect.TypeFor[map[string]any]())
	return schemas
}

// schemaName puts the package first, as run.Summary → RunSummary, since packages share type names.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, owner := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if !strings.HasPrefix(t.PkgPath(), "turnout/") || owner == "api" || strings.HasPrefix(strings.ToLower(name), owner) {
		return name
	}
	return strings.ToUpper(owner[:1]) + owner[1:] + name
}

// Schema returns the JSON Schema of an export. A line of JSON Lines is its ExportRun.
func Schema() *Download {
	return &Download{"export.schema.json", "application/schema+json", writeSchema}
}

func writeSchema(_ context.Context, w io.Writer) error {
	schemas := Schemas("#/$defs/")
	root := schemas.Schema(reflect.TypeFor[File](), true, "")
	for _, schema := range schemas.Map() {
		if schema.AdditionalProperties == false { // a later version may add fields
			schema.AdditionalProperties = nil
		}
	}
	encoder := NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(map[string]any{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "title": Format, "$ref": root.Ref, "$defs": schemas.Map(),
	})
}
