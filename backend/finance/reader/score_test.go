package reader_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
	people "turnout/backend/persona"
)

type persona struct {
	ID, Text string
	Labels   map[string]any
}

func load(t testing.TB, path string) (personas []persona) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var p persona
		if err := json.Unmarshal(line, &p); err != nil {
			t.Fatal(err)
		}
		personas = append(personas, p)
	}
	return personas
}

func generated(t *testing.T) (personas []persona) {
	t.Helper()
	mix, err := people.Generate(people.Mix{Count: 2000, Seed: 1, FireShare: 0.25, GigShare: 0.25, FewHeuristicsShare: 0.2})
	if err != nil {
		t.Fatal(err)
	}
	for p := range mix {
		labelled := persona{ID: p.ID, Text: p.Text}
		known, _ := json.Marshal(p.Known) // numbers and flags always encode
		if err := json.Unmarshal(known, &labelled.Labels); err != nil {
			t.Fatal(err)
		}
		personas = append(personas, labelled)
	}
	return personas
}

func ownFiles(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("no personas in testdata")
	}
	return paths
}

func totalDebt(debts []finance.Debt) any {
	if debts == nil {
		return nil
	}
	total := 0.0
	for _, debt := range debts {
		if debt.Balance == nil {
			return nil
		}
		total += *debt.Balance
	}
	return total
}

// asJSON returns a profile's facts by their JSON names, with the total debt.
func asJSON(t testing.TB, p finance.Profile) (facts map[string]any) {
	t.Helper()
	data, err := json.Marshal(p)
	if err == nil {
		err = json.Unmarshal(data, &facts)
	}
	if err != nil {
		t.Fatal(err)
	}
	facts["total_debt"] = totalDebt(p.Debts)
	return facts
}

func same(got, want any) bool {
	a, isNumber := got.(float64)
	b, wantsNumber := want.(float64)
	return got == want || isNumber && wantsNumber && math.Abs(a-b) < 1
}

// holdBar scores against the stated facts. A value where the label is null is
// wrong; a missed FIRE goal is unknown.
func holdBar(t *testing.T, personas []persona) {
	t.Helper()
	for _, names := range [][]string{{"age", "annual_gross_income", "cash_savings", "total_debt", "dependents"}, {"gig_worker", "fire_goal"}} {
		var stated, right, wrong float64
		for _, p := range personas {
			facts := asJSON(t, reader.Read(p.Text))
			for _, name := range names {
				got, want := facts[name], p.Labels[name]
				if want != nil {
					stated++
				}
				switch {
				case same(got, want):
					if want != nil {
						right++
					}
				case got == nil || name == "fire_goal" && got == false:
					t.Logf("unknown %s %s: want %v: %q", p.ID, name, want, p.Text)
				default:
					wrong++
					t.Logf("WRONG %s %s: got %v, want %v: %q", p.ID, name, got, want, p.Text)
				}
			}
		}
		score := fmt.Sprintf("%v: of %.0f, %.0f right (%.1f%%), %.0f wrong (%.1f%%)", names, stated, right, 100*right/stated, wrong, 100*wrong/stated)
		if t.Log(score); right < 0.85*stated || wrong > 0.02*stated {
			t.Error("below the bar of 85% right and at most 2% wrong")
		}
	}
}

func TestMostFactsAreRightAndAlmostNoneWrong(t *testing.T) {
	for _, path := range ownFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { holdBar(t, load(t, path)) })
	}
	t.Run("generated", func(t *testing.T) { holdBar(t, generated(t)) })
	t.Run("shared", func(t *testing.T) {
		const path = "../../../../shared/data/personas.jsonl"
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			t.Skip("no ../shared/data/personas.jsonl beside the repository")
		}
		holdBar(t, load(t, path))
	})
}
