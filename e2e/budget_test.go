package e2e

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func TestAFirstBudgetAtResumeCountsWhatEarlierCallsMayHaveCost(t *testing.T) {
	t.Parallel()
	for name, earlier := range map[string]func(*modeltest.Response, int64){
		"no usage":         func(r *modeltest.Response, _ int64) { r.NoUsage = true },
		"a cut connection": func(r *modeltest.Response, n int64) { r.Cut = n == 1 },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var sent atomic.Int64
			u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
				if !asks(request, "persona profiler") {
					return modeltest.Response{Status: http.StatusUnauthorized}
				}
				response := profiling(request)
				earlier(&response, sent.Add(1))
				return response
			})
			var spent []float64
			for _, source := range [][]string{{"--text", nurse}, {"--personas", u.personas(1)}} {
				for _, fromStart := range []bool{true, false} {
					sent.Store(0)
					args := append([]string{"run", "--model", paid}, source...)
					if fromStart {
						args = append(args, "--budget", "5")
					}
					u.exits(1, args...)
					runs := u.stored()
					last := runs[len(runs)-1]
					u.exits(1, "resume", last.Payer(), "--budget", "5")
					spending := parse[run.Spending](t, u.serve().send(200, "GET /api/runs/"+last.Payer()+"/budget", ""))
					spent = append(spent, *spending.SpentUSD)
				}
			}
			if spent[0] < 0.01 || fmt.Sprintf("%.9f %.9f", spent[0], spent[2]) != fmt.Sprintf("%.9f %.9f",
				spent[1], spent[3]) {
				t.Errorf("with a budget from the start and from the resume, a run and a batch have spent %v", spent)
			}
		})
	}
}
