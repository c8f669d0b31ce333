//go:build realmodel

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"turnout/backend/finance"
	"turnout/backend/run"
)

// household is a persona written like a forum post, with its true facts.
type household struct {
	text string
	// amounts are all its sums of money and its percentages.
	amounts []float64
	skips   bool
}

var households = map[string]household{
	"nurse": {
		text: "31F, nurse in Colorado making $85,000 a year. Rent is $1,650 and everything else is about $1,400 a month. " +
			"I have $9,000 in savings and owe $4,200 on a credit card at 22%. My hospital has a 403(b). Where do I start?",
		amounts: []float64{85000, 1650, 1400, 9000, 4200, 22},
	},
	"couple": {
		text: "Wife and I are both 38, two kids, Ohio. I make 72k and she makes 48k, both salaried. Mortgage is 1,480/mo " +
			"with 190k left at 4.1%. Got 15k in savings and 60k in my 401k. Feels like we're behind, are we?",
		amounts: []float64{72000, 48000, 1480, 190000, 4.1, 15000, 60000},
	},
	"driver": {
		text: "26, I drive for Uber and DoorDash full time, no other job. I clear about $3,100 a month. Rent's $950, " +
			"food and the rest prob $900. Only $700 saved and no idea what to do about taxes lol",
		amounts: []float64{3100, 950, 900, 700},
		skips:   true,
	},
	"saver": {
		text: "29M software engineer in Texas, salary $140k. I spend around $3,500 a month all in and have $210k in " +
			"index funds. Goal is FIRE, I want to retire at 42. Doable?",
		amounts: []float64{140000, 3500, 210000},
		skips:   true,
	},
}

// A model this small may write poor plans.
// The test requires only that its runs finish, and that no amount which it made up is accepted.
// Set MODEL_DATA to a new folder to keep the runs, and open that folder with TURNOUT_HOME.
func TestRealModelFinishesAComparisonWithoutInventedAmounts(t *testing.T) {
	u := realModelUser(t)
	var lines []string
	for id, h := range households {
		lines = append(lines, encode(map[string]string{"id": id, "text": h.text}))
	}
	slices.Sort(lines)
	personas := u.file("personas.jsonl", strings.Join(lines, "\n"))

	start := time.Now()
	// With one persona at a time, Ollama can reuse the start of a prompt for its repair.
	out, code := u.try("compare", "sequential", "hierarchical", "lean",
		"--model", "ollama/smollm2", "--personas", personas, "--concurrency", "1")
	t.Logf("The comparison took %s, and exited with %d:\n%s\n%s",
		time.Since(start).Round(time.Second), code, out.stdout, out.stderr)

	runs, plans := u.stored(), 0
	for _, r := range runs {
		logCalls(t, r)
		checkRealRun(t, r)
		if r.Status == run.Succeeded && len(parse[finance.Plan](t, string(r.Result)).Budget) > 0 {
			plans++
		}
	}
	if len(runs) != 12 || plans < 11 {
		t.Errorf("%d of %d runs ended in a plan; at least 11 of 12 must", plans, len(runs))
	}
}

func realModelUser(t *testing.T) *user {
	address := os.Getenv("OLLAMA_HOST")
	if address == "" {
		t.Fatal("no model server; run `make test-model`")
	}
	u := newUser(t, "OLLAMA_HOST="+address)
	if kept := os.Getenv("MODEL_DATA"); kept != "" {
		if _, err := os.Stat(kept); err == nil || !filepath.IsAbs(kept) {
			t.Fatalf("MODEL_DATA must be the full path of a folder that does not exist yet, not %s", kept)
		}
		u.env = append(u.env, "TURNOUT_HOME="+kept)
	}
	return u
}

func logCalls(t *testing.T, r printedRun) {
	t.Logf("%s, %s: %s after %s s; skipped %v. %s", r.Persona.ID, r.Pipeline, r.Status, encode(r.Seconds), r.Skipped, r.Error)
	for _, span := range r.Steps {
		if call := span.Call; call != nil {
			t.Logf("  %s (%s): %s in, %s out, %.0f s",
				span.Name, span.Purpose, encode(call.Usage.Input), encode(call.Usage.Output), call.Seconds)
		}
	}
}

func checkRealRun(t *testing.T, r printedRun) {
	name := r.Persona.ID + ", " + r.Pipeline
	h, known := households[r.Persona.ID]
	if !known {
		t.Fatalf("%s is none of the households", name)
	}
	if r.Usage.Total == nil || *r.Usage.Total == 0 || r.SuspectedCuts() != nil {
		t.Errorf("%s: the usage is %s, with the warnings %q", name, encode(r.Usage), r.Warnings)
	}
	profile := r.Outputs["persona_profiler"]
	if profile == nil {
		return // it counts as a run without a plan
	}
	if invented := inventedAmounts(parse[map[string]any](t, string(profile)), h.amounts); invented != nil {
		t.Errorf("%s: the profile holds invented amounts %v: %s", name, invented, profile)
	}
	if skipped := slices.Contains(r.Skipped, "heuristic_strategist"); r.Pipeline == "hierarchical" && skipped != h.skips {
		t.Errorf("%s: skipping the baseline is %t, for the profile %s", name, skipped, profile)
	}
}
