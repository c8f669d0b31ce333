package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/model/modeltest"
	"turnout/prompts"
)

// readingSchema answers as a model would that knows of a schema only what stands in its prompt.
func readingSchema(request modeltest.Request) modeltest.Response {
	text := request.System + "\n" + request.User
	at := max(strings.LastIndex(text, "JSON Schema:\n"), strings.LastIndex(text, "It is:\n"))
	if at < 0 {
		return modeltest.Response{Text: "Here is my answer, in words."}
	}
	var schema json.RawMessage
	if err := json.NewDecoder(strings.NewReader(text[at+strings.Index(text[at:], "{"):])).Decode(&schema); err != nil {
		panic(err)
	}
	request.Schema = schema
	response := delegating(request)
	response.Text = cmp.Or(response.Text, modeltest.Instance(schema))
	return response
}

func badRequest(words string) modeltest.Response {
	return modeltest.Response{Status: http.StatusBadRequest, Text: words}
}

func hasFormat(request modeltest.Request) bool {
	return bytes.Contains(request.Body, []byte(`"response_format"`))
}

func TestEveryShippedPipelineFinishesOnEachKindOfServer(t *testing.T) {
	t.Parallel()
	files, _ := fs.Glob(prompts.Files, "pipelines/*.yaml")
	if len(files) < 10 {
		t.Fatal(files)
	}
	for kind, hook := range map[string]modeltest.Hook{
		"refuses schemas": func(request modeltest.Request) modeltest.Response {
			if hasFormat(request) {
				return badRequest("")
			}
			return readingSchema(request)
		},
		"ignores schemas": readingSchema,
		"refuses tools beside schemas": func(request modeltest.Request) modeltest.Response {
			switch {
			case !hasFormat(request):
				return readingSchema(request)
			case request.Tools != nil:
				return badRequest("A response format cannot be used with tools.")
			}
			return delegating(request)
		},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			u, server := withModel(t, hook)
			repairs := 0
			for _, file := range files {
				name := strings.TrimSuffix(strings.TrimPrefix(file, "pipelines/"), ".yaml")
				out, _ := u.try("run", "--json", "--pipeline", name, "--model", openAI, "--text", nurse)
				r := parse[printedRun](t, out.stdout)
				endsWithAPlan(t, r)
				for _, span := range r.Steps {
					if span.Purpose == "repair" {
						repairs++
					}
				}
			}
			if wasted := len(server.Requests()) - server.Delivered().Replies + repairs; wasted == 0 || wasted > 3 {
				t.Errorf("%d requests were refused or repaired, though the first should teach the form", wasted)
			}
		})
	}
}

func TestAnExperimentUsesOneFormAndSaysSoWhereItCouldNot(t *testing.T) {
	t.Parallel()
	var refused atomic.Int64
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case request.Schema == nil:
			return readingSchema(request)
		case asks(request, "goal optimizer"):
			refused.Add(1)
			return badRequest("The schema has too many unions.")
		}
		return delegating(request)
	})
	isMixed := func(c comparison.Caution) bool { return c.Kind == "mixed_forms" }
	first := u.compare(0, u.comparing(4, "--concurrency", "1")...)
	second := u.compare(0, u.comparing(4)...)
	mustContain(t, second.Methods.Paragraph, "written into the prompt")
	if refused.Load() != 1 || !slices.ContainsFunc(first.Cautions, isMixed) || slices.ContainsFunc(second.Cautions, isMixed) {
		t.Errorf("%d refusals; cautions %+v, then %+v", refused.Load(), first.Cautions, second.Cautions)
	}
}
