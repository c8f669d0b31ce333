package e2e

import (
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
)

func TestARepairShowsTheSchemaToAModelWhoseServerIgnoresIt(t *testing.T) {
	for _, guess := range []string{"Sure! Here is a plan.", `{"plan": "Save more."}`} {
		u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
			_, shown, _ := strings.Cut(request.User, `{"type":"object"`)
			if !strings.Contains(shown, `"required"`) {
				return modeltest.Response{Text: guess}
			}
			return profiling(request)
		})
		if r := u.run(0, "--model", "ollama/small", "--text", nurse); r.Usage.Calls != 8 {
			t.Errorf("four agents took %d calls after the reply %s", r.Usage.Calls, guess)
		}
	}
}
