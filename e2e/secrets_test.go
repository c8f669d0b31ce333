package e2e

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"turnout/backend/export"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// echoing is a server that leaks the API key in its reply. The model's id says where in the reply.
func echoing(request modeltest.Request) modeltest.Response {
	key := request.Key
	if echo, fails := map[string]modeltest.Response{
		"rejected": {Status: http.StatusBadRequest, Text: "key=" + key},
		"refused":  {Status: http.StatusUnauthorized, Body: "<p>Bearer " + key + "</p>"},
		"moved":    {Status: http.StatusFound, Header: http.Header{"Location": {"/login?key=" + key}}},
		"cut":      {Finish: model.Truncated, Text: key},
		"prose":    {Text: "Your key is " + key},
		"tool":     {ToolCalls: []model.ToolCall{{ID: key, Name: key, Arguments: `{"key":"` + key + `"}`}}},
	}[request.Model]; fails {
		return echo
	}
	response := saying("Your key is " + key)(request)
	if request.Model == "escaped" {
		response.Text = strings.ReplaceAll(response.Text, key, strings.ReplaceAll(key, "-", `\u002d`))
	}
	return response
}

func TestAnEchoedKeyIsInNoOutputExportResponseOrFile(t *testing.T) {
	t.Parallel()
	const mark = "7f3a9c51d2" // the end of both keys
	u, server := withModel(t, echoing)
	experiment, studyID, printed := u.markedWork("A text. ")
	for _, id := range []string{"rejected", "refused", "moved", "cut", "prose", "tool", "escaped"} {
		for _, connection := range []string{"gemini/", "openai/"} {
			out, _ := u.try("run", "--model", connection+id, "--text", nurse)
			printed = append(printed, out)
		}
	}
	c := u.serve()
	seen := map[string]string{
		"saving": c.send(200, "POST /api/connections",
			`{"name":"lab","kind":"openai","base_url":"`+server.URL+`/lab/v1","key":"typed-key-`+mark+`"}`),
		"models": c.send(200, "GET /api/connections/lab/models", ""),
		"backup": c.send(200, "GET /api/backup", ""),
	}
	c.finish("POST /api/runs", `{"model":"lab/any","text":"`+nurse+`"}`)
	if requests := server.Requests(); !strings.HasSuffix(modeltest.Key, mark) ||
		requests[len(requests)-1].Key != "typed-key-"+mark {
		t.Fatal("the marked keys were not sent")
	}
	paths := []string{
		"connections", "runs", "experiments/" + experiment + "/comparison", "studies/" + studyID + "/export",
	}
	for _, r := range u.stored() {
		paths = append(paths, "runs/"+r.ID)
	}
	for _, format := range []string{"json", "html"} {
		paths = append(paths, "export?format="+format)
	}
	for _, table := range export.Tables() {
		paths = append(paths, "export?table="+table)
	}
	for _, path := range paths {
		seen[path] = c.send(200, "GET /api/"+path, "")
	}
	doctor, _ := u.try("doctor")
	for _, out := range append(printed, doctor) {
		seen["output"] += out.stdout + out.stderr
	}
	seen["data folder"] = u.dataBytes() // its compressed bodies are those of the JSON export

	mustContain(t, seen["export?format=json"], "Your key is [key]")
	for where, text := range seen {
		if found := regexp.MustCompile(`.{0,60}` + mark); strings.Contains(text, mark) {
			t.Errorf("%s holds a key: %q", where, found.FindString(text))
		}
	}
}

func TestAnImportedFileStartsNoCallAndReadsNoOtherFile(t *testing.T) {
	t.Parallel()
	sender, _ := withModel(t, echoing)
	_, studyID, _ := sender.markedWork("A text. ")
	sender.exits(1, "run", "--model", "openai/refused", "--personas", sender.personas(2))

	u, server := withModel(t, profiling)
	private := u.file("private.md", "quokka")
	u.exits(0, "import", u.file("runs.json", sender.exits(0, "export").stdout))
	u.exits(0, "import", u.file("study.json", sender.exits(0, "study", "export", studyID).stdout))
	u.exits(0, "pipelines", "import", u.file("marked.yaml", sender.exits(0, "pipelines", "export", "marked").stdout))
	u.exits(0, "personas", "import", u.file("paths.jsonl", `{"text":"@`+private+`","file":"private.md"}`))
	for _, agent := range []string{
		"prompt: private.md", "prompt: " + private, "prompt: ../private.md", "instructions: !include private.md",
		"instructions: x, output: {$ref: private.md}", "instructions: x, output: {$ref: '" + server.URL + "'}",
		"instructions: x, output: {$schema: 'file://" + private + "'}",
	} {
		file := u.file("reader.yaml", "name: reader\nsteps: [a]\nagents: {a: {computed: persona, "+agent+"}}")
		u.try("pipelines", "import", file) // whether or not it is refused
		if out, _ := u.try("run", "--json", "--pipeline", file, "--text", nurse); strings.Contains(out.stdout+out.stderr,
			"quokka") {
			t.Errorf("%s read the file", agent)
		}
	}
	u.try("pipelines", "import",
		u.file("writer.yaml", "name: writer\nsteps: [persona_profiler]\n---\nlibrary: {../private.md: replaced}"))
	u.exits(0, "resume")
	u.serve().send(200, "GET /api/interrupted", "")

	kept, _ := os.ReadFile(private)
	if sent := len(server.Requests()); sent > 0 || string(kept) != "quokka" ||
		strings.Contains(u.exits(0, "export").stdout+u.dataBytes(), "quokka") {
		t.Errorf("%d calls were sent, or the file was read or written", sent)
	}
}

func TestAnotherProgramsGoogleKeyIsNeitherSentNorSaidToBe(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, profiling)
	u.env = append(u.env, "GOOGLE_API_KEY=another-made-up-key")
	if out := u.exits(0, "run", "--model", paid, "--text", nurse); strings.Contains(out.stderr, "GOOGLE_API_KEY") ||
		server.Requests()[0].Key != modeltest.Key {
		t.Errorf("%s was sent: %s", server.Requests()[0].Key, out.stderr)
	}
}
