package e2e

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"turnout/backend/run"
)

var newFixture = flag.String("fixture", "", "keep today's database in testdata/databases, under this name")

// fixture holds a database, and what the version that wrote it read back from it.
type fixture struct {
	Database []byte
	Read     map[string]any
}

// A release that changes the format adds a fixture, and changes no earlier one:
//
//	go test ./e2e -run TestEveryVersionsDatabaseStillOpens -fixture VERSION
func TestEveryVersionsDatabaseStillOpens(t *testing.T) {
	t.Parallel()
	today := fixture{Database: fillDatabase(t)}
	u := newUser(t)
	u.useDatabase(today.Database)
	today.Read = u.readEverything()
	t.Run("today", today.check)
	if *newFixture != "" && !t.Failed() {
		saveFixture(t, filepath.Join("testdata", "databases", *newFixture+".json.gz"), today)
	}

	paths, _ := filepath.Glob("testdata/databases/*.json.gz")
	if len(paths) == 0 {
		t.Skip("no version has kept a database yet; -fixture VERSION keeps today's")
	}
	var formats []int
	for _, path := range paths {
		kept := loadFixture[fixture](t, path)
		t.Run(filepath.Base(path), kept.check)
		formats = append(formats, kept.format(t))
	}
	if !slices.Contains(formats, today.format(t)) {
		t.Errorf("no database of format %d is kept; add one with -fixture VERSION", today.format(t))
	}
}

func (f fixture) format(t *testing.T) int {
	return query[int](t, newUser(t).useDatabase(f.Database), `PRAGMA user_version`)[0]
}

func (f fixture) check(t *testing.T) {
	u, server := withModel(t, profiling)
	path := u.useDatabase(f.Database)
	tables := query[string](t, path, `SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
	for _, table := range tables {
		if query[int](t, path, `SELECT count(*) FROM `+table)[0] == 0 {
			t.Errorf("the table %s is empty; have fillDatabase put something in it", table)
		}
	}
	if lost := firstLoss("", withSearchByID(f.Read), withSearchByID(u.readEverything())); lost != "" {
		t.Error(lost)
	}
	if resumed := parse[printedRun](t, u.exits(0, "resume", "--json").stdout); resumed.Status != run.Succeeded ||
		len(server.Requests()) != 2 {
		t.Errorf("the interrupted run is %s after %d calls; it lacked 2", resumed.Status, len(server.Requests()))
	}
	u.exits(0, "backup", "again.db")
	u.exits(0, "restore", "again.db") // checks every page
}

func (u *user) useDatabase(database []byte) (path string) {
	u.Helper()
	if err := os.Mkdir(u.dataFolder(), 0o700); err != nil {
		u.Fatal(err)
	}
	return u.file("data/turnout.db", string(database))
}

// readEverything returns all that the program reports of the stored records.
// It leaves out statistics and shipped files, which later versions may improve.
func (u *user) readEverything() map[string]any {
	c := u.serve()
	get := func(path string) any { return parse[any](u.T, c.send(200, "GET /api/"+path, "")) }
	study := parse[[]struct{ Study string }](u.T, c.send(200, "GET /api/studies", ""))[0].Study
	connections := get("connections").([]any)
	isLab := func(connection any) bool { return connection.(map[string]any)["name"] == "lab" }
	read := map[string]any{
		"runs":       parseLines[any](u.T, u.exits(0, "export", "--format", "jsonl").stdout),
		"answers":    u.exits(0, "study", "export", study, "--format", "comments").stdout,
		"personas":   u.exits(0, "personas", "export", "pilot").stdout,
		"connection": connections[slices.IndexFunc(connections, isLab)],
		"price":      get("prices").(map[string]any)["models"].(map[string]any)["lab/small"],
	}
	for _, path := range []string{
		"experiments", "studies/" + study + "/participants", "library/file?path=pipelines/signed.yaml", "runs?search=nurse",
	} {
		read[path] = get(path)
	}
	return read
}

// withSearchByID sorts the runs that a search found. Earlier versions listed runs that began within milliseconds of
// each other in no set order.
func withSearchByID(read map[string]any) map[string]any {
	id := func(r any) string { return r.(map[string]any)["id"].(string) }
	slices.SortFunc(read["runs?search=nurse"].([]any), func(a, b any) int { return cmp.Compare(id(a), id(b)) })
	return read
}

// firstLoss returns the first place where a JSON value was lost or changed, or "" if there is none.
// New fields are allowed.
func firstLoss(place string, was, is any) string {
	wasObject, wasAnObject := was.(map[string]any)
	isObject, isAnObject := is.(map[string]any)
	wasList, wasAList := was.([]any)
	isList, isAList := is.([]any)
	var losses []string
	switch {
	case wasAnObject && isAnObject:
		for key, value := range wasObject {
			losses = append(losses, firstLoss(place+"/"+key, value, isObject[key]))
		}
	case wasAList && isAList && len(wasList) == len(isList):
		for i, value := range wasList {
			losses = append(losses, firstLoss(fmt.Sprint(place, "/", i), value, isList[i]))
		}
	case !reflect.DeepEqual(was, is):
		return strings.TrimPrefix(fmt.Sprintf("%s was %.300s, and is %.300s", place, fmt.Sprint(was), fmt.Sprint(is)), "/")
	}
	return cmp.Or(losses...)
}

func saveFixture(t *testing.T, path string, f any) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(packer).Encode(f), packer.Close(), os.MkdirAll(filepath.Dir(path), 0o755))
	if err := errors.Join(err, os.WriteFile(path, packed.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func loadFixture[T any](t *testing.T, path string) T {
	unpacker, err := gzip.NewReader(bytes.NewReader(newUser(t).read(path)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	return parse[T](t, string(text))
}
