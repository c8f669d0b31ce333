// Package published owns the names and shapes that Go types have in /openapi.json and export.schema.json.
// Users generate clients from those files, so a name stays as it is when its Go type is moved or renamed.
package published

import (
	"encoding/json"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/codec"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Schemas returns a registry that describes Turnout's types as their JSON has them.
func Schemas(prefix string, domain run.Domain) huma.Registry {
	schemas := huma.NewMapRegistry(prefix, schemaName)
	schemas.RegisterTypeAlias(
		reflect.TypeFor[codec.Object[*orchestrator.Decision]](), reflect.TypeFor[map[string]orchestrator.Decision]())
	schemas.RegisterTypeAlias(reflect.TypeFor[codec.Object[json.RawMessage]](), reflect.TypeFor[map[string]any]())
	schemas.RegisterTypeAlias(reflect.TypeFor[run.Audit](), domain.AuditFormat().Type)
	schemas.RegisterTypeAlias(reflect.TypeFor[persona.Labels](), reflect.TypeFor[personaFacts]())
	schemas.RegisterTypeAlias(reflect.TypeFor[pipeline.Step](), reflect.TypeFor[step]())
	schemas.RegisterTypeAlias(reflect.TypeFor[orchestrator.Span](), reflect.TypeFor[span]())
	return schemas
}

// schemaName puts the package first, as run.Summary → RunSummary, since packages share type names.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, owner := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if fixed, found := typeNames[owner+"."+name]; found {
		return fixed
	}
	if prefix, found := packagePrefixes[owner]; found {
		owner = prefix
	}
	if !strings.HasPrefix(t.PkgPath(), "turnout/") || owner == "api" || strings.HasPrefix(strings.ToLower(name), owner) {
		return name
	}
	return strings.ToUpper(owner[:1]) + owner[1:] + name
}
