package e2e

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/prompts"
)

// The fake server refuses any schema that is outside Claude's subset or over its limits.
func TestEveryShippedPipelineFinishesOnClaudeWithNoRequestRefused(t *testing.T) {
	t.Parallel()
	server := modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		switch {
		case asks(request, "verifier") && request.ToolResults == nil:
			return modeltest.Response{ToolCalls: []model.ToolCall{{Name: "audit", Arguments: `{"profile":"profile","plan":"plan"}`}}}
		case request.Schema == nil:
			return readingSchema(request)
		}
		return delegating(request)
	})
	u := newUser(t, "ANTHROPIC_BASE_URL="+server.URL, "ANTHROPIC_API_KEY="+modeltest.Key)
	files, _ := fs.Glob(prompts.Files, "pipelines/*.yaml")
	toolTurns := 0
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		out, _ := u.try("run", "--json", "--pipeline", name, "--model", "anthropic/claude-haiku-5-5", "--text", nurse)
		r := parse[printedRun](t, out.stdout)
		endsWithAPlan(t, r)
		for _, span := range r.Steps {
			if span.Purpose == "tool_turn" {
				toolTurns++
			}
			if call := span.Call; call != nil && (call.Retries != nil || call.Form.Schema != "" || span.Purpose == "repair") {
				t.Errorf("%s: the %s of %s has the form %+v, after %v", name, span.Purpose, span.Name, call.Form, call.Retries)
			}
		}
	}
	if sent := server.Requests()[0]; toolTurns == 0 || sent.Protocol != "anthropic" || sent.Key != modeltest.Key {
		t.Errorf("%d tool turns; the first request was %+v", toolTurns, sent)
	}
}
