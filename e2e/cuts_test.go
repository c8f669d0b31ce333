package e2e

import (
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
)

func TestASuspectedCutIsShownWithTheResult(t *testing.T) {
	t.Parallel()
	const warning = "may have cut"
	long := nurse + strings.Repeat(" I like my work.", 400)
	for counted, warns := range map[int64]bool{0: false, 500: true} {
		u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
			response := profiling(request)
			response.InputTokens = counted
			return response
		})
		personas := u.file("personas.jsonl", encode(map[string]string{"text": long}))
		for _, args := range [][]string{
			{"run", "--text", long},
			{"run", "--text", long, "--json"},
			{"run", "--personas", personas},
			{"compare", "sequential", "lean", "--personas", personas},
		} {
			out := u.exits(0, append(args, "--model", "openai/small")...)
			if strings.Contains(strings.Join(strings.Fields(out.stdout), " "), warning) != warns {
				t.Errorf("with %d tokens counted, %.60q prints:\n%.3000s", counted, args, out.stdout)
			}
		}
	}
}
