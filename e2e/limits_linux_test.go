package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
)

// capped runs a command with 1 GB of memory and 20 seconds of CPU, and returns its standard error.
// It runs the plain program, because the race detector needs more than these limits allow.
func (u *user) capped(code int, args ...string) string {
	u.Helper()
	plain := u.command(args...)
	command := exec.Command("sh",
		append([]string{"-c", `ulimit -d 1000000 && ulimit -t 20 && exec "$0" "$@"`, binary}, args...)...)
	var stderr strings.Builder
	command.Dir, command.Env, command.Stderr = plain.Dir, plain.Env, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != code || stderr.Len() > 5000 {
		u.Errorf("turnout %.200q should exit with %d and a short message: %v\n%.500s", args, code, err, stderr.String())
	}
	return stderr.String()
}

// numbered repeats a line for 1 to n, with # as the number and @ as the one before.
func numbered(n int, line string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@", strconv.Itoa(i-1)).Replace(line))
	}
	return all.String()
}

// filled returns a persona's text of exactly this many bytes.
func filled(size int) string {
	return strings.Repeat(nurse+" ", size/len(nurse)+1)[:size-1] + "."
}

func TestASmallPipelineCannotTakeAllMemoryOrTime(t *testing.T) {
	t.Parallel()
	const checked = "steps: [a]\nagents: {a: {instructions: x, reads: [%s], computed: '%s', output: %s}}"
	doubled := "steps:\n- {name: s0, tool: persona}\n" + numbered(13, "- {name: s#, tool: s@ + s@}\n")
	tree := "{type: object, properties: {a: {anyOf: [{$ref: '#'}, {$ref: '#'}, {$ref: '#'}]}}}"
	nested := func(depth int, leaf string) string {
		return strings.Repeat("{a: ", depth) + leaf + strings.Repeat("}", depth)
	}
	deepLoops := "let l = [" + numbered(10, "#, ") + "0]; " + strings.Repeat("all(l, ", 12) + "true" + strings.Repeat(")", 12)
	manyReads := numbered(2000, `'s13 + "#"', `)
	u := newUser(t)
	for _, c := range []struct {
		code       int
		want, text string
	}{
		{0, "", "steps:\n" + numbered(500, "- {name: s#, tool: persona}\n")},
		{0, "", doubled},
		{0, "", fmt.Sprintf(checked, "persona", nested(40, "{}"), tree)},
		{2, "larger than 1 MB", "a0: &a0 [x]\n" + numbered(80, "a#: &a# [*a@, *a@]\n")},
		{2, "depth", "steps: " + strings.Repeat("[", 900_000)},
		{2, "aaa … aaa", "steps: [" + strings.Repeat("a", 900_000) + "]"},
		{1, "turns", "steps: [{name: s, tool: '" + deepLoops + "'}]"},
		{1, "outputs are over the limit of 32 MB", doubled + numbered(480, "- {name: t#, tool: s13}\n")},
		{
			1, "reads more than 32 MB",
			doubled + "- a\nagents: {a: {instructions: x, computed: persona, reads: [" + manyReads + "persona]}}",
		},
		{1, "too deep for its schema", fmt.Sprintf(checked, "persona", nested(40, "1"), tree)},
	} {
		mustContain(t, u.capped(c.code, "run", "--text", nurse, "--pipeline", u.file("mine.yaml", c.text)), c.want)
	}
}

// workbookWith writes a workbook of one persona, with extra XML before a closing tag in one of its parts.
func (u *user) workbookWith(part, tag, more string) string {
	u.Helper()
	book := excelize.NewFile()
	_ = book.SetSheetCol("Sheet1", "A1", &[]string{"text", nurse}) // the sheet exists
	plain, _ := book.WriteToBuffer()
	in, err := zip.NewReader(bytes.NewReader(plain.Bytes()), int64(plain.Len()))
	if err != nil {
		u.Fatal(err)
	}
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, file := range in.File {
		reader, _ := file.Open() // none of these can fail in memory
		content, _ := io.ReadAll(reader)
		if file.Name == part {
			content = bytes.Replace(content, []byte(tag), []byte(more+tag), 1)
		}
		writer, _ := archive.Create(file.Name)
		_, _ = writer.Write(content)
	}
	archive.Close()
	return u.file("packed.xlsx", out.String())
}

func TestPersonasAreReadUpToTheirLimitsAndRefusedFarBeyond(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.capped(0, "run", u.file("long.txt", filled(persona.MaxTextBytes)))
	mustContain(t, u.capped(2, "run", u.file("long.txt", filled(persona.MaxTextBytes+1))), "100 KB")
	mustContain(t, u.capped(2, "run", "/dev/zero"), "100 KB")

	read := func(code int, file string) string {
		return u.capped(code, "compare", "sequential", "hierarchical", "--dry-run", "--personas", file)
	}
	read(0, u.workbookWith("xl/sharedStrings.xml", "</sst>", strings.Repeat("<si><t>x</t></si>", 10_000)))
	mustContain(t, read(2, u.workbookWith("xl/sharedStrings.xml", "</sst>", strings.Repeat("<si/>", 6<<20))), "too many")
	mustContain(t, read(2, u.workbookWith("xl/worksheets/sheet1.xml", "</sheetData>",
		numbered(100_000, `<row><c r="XFD#" t="str"><v> </v></c></row>`))), "million cells")
	mustContain(t, read(2, u.file("open.csv", "text\nfine\n\""+strings.Repeat("a\n", 10<<20))),
		"open.csv:3:", "not closed")
	mustContain(t, read(2, u.file("open.jsonl", `{"text":"fine"}`+"\n"+`{"text":"`+strings.Repeat("a", 20<<20))),
		"open.jsonl:2:", "not closed")
}

func TestAReplyIsTakenUpToItsLimitAndAnEndlessOneFailsItsRun(t *testing.T) {
	t.Parallel()
	const writer = "steps: [a]\nagents: {a: {instructions: Write., reads: [persona]}}"
	u, _ := withModel(t, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{Text: filled(model.MaxReplyBytes - 1000)}
	})
	endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		piece := []byte(filled(1 << 16))
		for {
			if _, err := w.Write(piece); err != nil {
				return
			}
		}
	}))
	defer endless.Close()
	u.env = append(u.env, "OLLAMA_HOST="+endless.URL)
	args := []string{"run", "--json", "--text", nurse, "--pipeline", u.file("writer.yaml", writer), "--model"}
	u.capped(0, append(args, paid)...)
	mustContain(t, u.capped(1, append(args, "ollama/endless")...), "8 MB")
	u.capped(0, "export", "--out", "all.json")
	newUser(t).capped(0, "import", u.home+"/all.json")
}

func TestTheAPIKeepsTheSameLimits(t *testing.T) {
	t.Parallel()
	c := newUser(t).serve()
	escaped := strings.Repeat("<", persona.MaxTextBytes) // JSON spells each in six bytes
	c.finish("POST /api/runs", `{"text":`+encode(escaped)+`}`)
	mustContain(t, c.send(400, "POST /api/runs", `{"text":`+encode(escaped+"<")+`}`), "100 KB")
	mustContain(t, c.send(413, "POST /api/runs", `{"text":`+encode(filled(1<<20))+`}`), "1 MB")

	large := "name: large\nsteps: [persona_profiler]\n# " + strings.Repeat("<", 1<<20-100)
	c.send(200, "POST /api/pipelines/import", `{"name":"large","text":`+encode(large)+`}`)
	mustContain(t, c.send(400, "POST /api/pipelines/import",
		`{"name":"large","text":`+encode(large+filled(200))+`}`), "1 MB")
	mustContain(t, c.send(400, "POST /api/personas/import?file=a.csv", "text\n"+escaped+"<"), "a.csv:2", "100 KB")
}
