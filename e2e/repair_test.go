package e2e

import (
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
)

func TestARepairShowsTheSchemaToAModelWhoseServerIgnoresIt(t *testing.T) {
	t.Parallel()
	for _, guess := range []string{"Sure! Here is a plan.", `{"plan": "Save more."}`} {
		u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
			_, shown, _ := strings.Cut(request.System+request.User, `{"type":"object"`)
			if !strings.Contains(shown, `"required"`) {
				return modeltest.Response{Text: guess}
			}
			return profiling(request)
		})
		// After two repairs, every prompt shows its schema.
		if r := u.run(0, "--model", openAI, "--text", nurse); r.Usage.Calls != 6 {
			t.Errorf("four agents took %d calls after the reply %s", r.Usage.Calls, guess)
		}
	}
}

func TestAWholeNumberMayBeWrittenWithAPoint(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		return modeltest.Response{Text: strings.Replace(profiling(request).Text, `"amount":31`, `"amount":31.0`, 1)}
	})
	if r := u.run(0, "--model", paid, "--text", nurse); r.Usage.Calls != 4 ||
		!strings.Contains(r.calls()[0].Reply.Text, "31.0") {
		t.Errorf("a valid reply took %d calls, or was not kept as it came", r.Usage.Calls)
	}
	u.stdin = `{"year":2026.0,"filing_status":"single","age":31.0,"wages":85000.0}`
	mustContain(t, u.exits(0, "tool", "tax").stdout, `"income_tax":9870`)
}

func TestARepairDoesNotRepeatFieldsThatWereDescribed(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if !strings.Contains(request.User, "Your reply") {
			return modeltest.Response{Text: "Sure!"}
		}
		return profiling(request)
	})
	u.run(0, "--model", "ollama/small", "--text", nurse)
	if repair := server.Requests()[1]; strings.Contains(repair.User, `"required"`) ||
		!strings.Contains(repair.System, "everything_else") {
		t.Errorf("%s\n%s", repair.System, repair.User)
	}
}
