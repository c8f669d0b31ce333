package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each line of a release's list is a route, as "GET /api/runs", or a schema with its fields, as "Name: a b".
func TestEveryRouteSchemaAndFieldOfAReleaseIsStillPublished(t *testing.T) {
	t.Parallel()
	today := parse[struct {
		Paths      map[string]map[string]any
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}](t, newUser(t).exits(0, "openapi").stdout)

	lists, _ := filepath.Glob("testdata/releases/*-api.txt")
	if len(lists) == 0 {
		t.Fatal("testdata/releases has no list of published names")
	}
	for _, list := range lists {
		text, err := os.ReadFile(list)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			words := strings.Fields(line)
			name, isSchema := strings.CutSuffix(words[0], ":")
			if !isSchema {
				if today.Paths[words[1]][strings.ToLower(words[0])] == nil {
					t.Errorf("the route %s %s is gone", words[0], words[1])
				}
				continue
			}
			schema, found := today.Components.Schemas[name]
			if !found {
				t.Errorf("the schema %s is gone; if its type was moved or renamed, list it in published/names.go", name)
				continue
			}
			for _, field := range words[1:] {
				if schema.Properties[field] == nil {
					t.Errorf("%s has lost its field %s", name, field)
				}
			}
		}
	}
}
