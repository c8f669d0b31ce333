package e2e

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// layers holds the rows of the architecture's table of packages, from the top. A row names folders of backend.
type layers [][]string

func readLayers(t *testing.T) (rows layers) {
	page := readPage(t, "../docs/architecture.md").text
	for _, row := range regexp.MustCompile("(?m)^\\| `backend/(.*?)` \\|").FindAllStringSubmatch(page, -1) {
		rows = append(rows, strings.Split(row[1], "`, `"))
	}
	return rows
}

// row returns the row of a package of backend, or -1 if the table does not list it.
func (l layers) row(pkg string) int {
	folder, _, _ := strings.Cut(strings.TrimPrefix(pkg, "backend/"), "/")
	return slices.IndexFunc(l, func(row []string) bool { return slices.Contains(row, folder) })
}

func isWithin(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

// objection says why one package may not import another, or returns "" if it may.
func (l layers) objection(from, to string) string {
	switch {
	case isWithin(to, "backend/finance") && from != "app" && !isWithin(from, "backend/finance"):
		return "only app may name finance"
	case !isWithin(from, "backend"):
		return ""
	case isWithin(to, "app"):
		return "the backend may not import the app"
	case !isWithin(to, "backend"):
		return ""
	case l.row(from) < 0 || l.row(to) < 0:
		return "docs/architecture.md does not list both"
	case l.row(to) < l.row(from) && from != "backend/store":
		return "that stands above it"
	}
	return ""
}

// forbiddenImports checks every Go file of a tree, whatever its build tags. Tests may import anything.
func (l layers) forbiddenImports(tree fs.FS) (found []string, err error) {
	err = fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && file != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(tree, file)
		if err != nil {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range parsed.Imports {
			to, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "turnout/")
			if why := l.objection(path.Dir(file), to); ours && why != "" {
				found = append(found, fmt.Sprintf("%s imports %s, but %s", file, to, why))
			}
		}
		return nil
	})
	return found, err
}

func TestImportsPointDownTheArchitecturesListAndOnlyAppNamesFinance(t *testing.T) {
	t.Parallel()
	found, err := readLayers(t).forbiddenImports(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	for _, message := range found {
		t.Error(message)
	}
}

func TestTheLayersCheckFindsEachKindOfForbiddenImport(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ from, to, want string }{
		{"app", "backend/finance/domain", ""},
		{"backend/finance/domain", "backend/finance", ""},
		{"backend/finance/domain", "backend/run", ""},
		{"backend/store", "backend/run", ""},
		{".", "backend/finance", "only app"},
		{"app/cli", "backend/finance/generate", "only app"},
		{"app/window", "backend/finance", "only app"},
		{"backend/api", "backend/finance/toolbox", "only app"},
		{"backend/store", "backend/finance/generate", "only app"},
		{"backend/run", "backend/experiment", "stands above"},
		{"backend/run", "app/cli", "may not import the app"},
		{"backend/unlisted", "backend/fault", "does not list"},
	} {
		tree := fstest.MapFS{path.Join(c.from, "a.go"): {Data: fmt.Appendf(nil, `package a; import _ "turnout/%s"`, c.to)}}
		found, err := readLayers(t).forbiddenImports(tree)
		if got := strings.Join(found, ""); err != nil || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s importing %s: got %q, %v; want %q", c.from, c.to, got, err, c.want)
		}
	}
}
