package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestImportsPointDownTheArchitecturesList(t *testing.T) {
	t.Parallel()
	var rows []string
	for _, row := range regexp.MustCompile("(?m)^\\| `backend/(.*?)` \\|").FindAllStringSubmatch(readPage(t, "../docs/architecture.md").text, -1) {
		rows = append(rows, row[1])
	}
	layer := func(path string) int {
		name, _, _ := strings.Cut(path, "/")
		at := slices.IndexFunc(rows, func(row string) bool { return slices.Contains(strings.Split(row, "`, `"), name) })
		if at < 0 {
			t.Fatalf("docs/architecture.md does not list backend/%s", name)
		}
		return at
	}
	err := filepath.WalkDir("../backend", func(path string, _ fs.DirEntry, err error) error {
		from := strings.TrimPrefix(filepath.ToSlash(path), "../backend/")
		if err != nil || !strings.HasSuffix(from, ".go") || strings.HasSuffix(from, "_test.go") ||
			strings.HasPrefix(from, "store/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "turnout/backend/"); ours &&
				layer(to) < layer(from) {
				t.Errorf("%s imports %s, which stands above it", from, to)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
