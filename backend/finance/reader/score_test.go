package reader_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/reader"
)

var (
	scoredFile = flag.String("personas", "", "a labelled file for TestScoreFile")
	showMisses = flag.Bool("misses", false, "print each fact that is wrong or unknown, with its text")
)

var (
	numberLabels = []string{"age", "annual_gross_income", "cash_savings", "total_debt", "dependents"}
	flagLabels   = []string{"gig_worker", "fire_goal"}
)

type persona struct {
	ID, Text string
	Labels   map[string]any
	Unscored []string // labels on which two readers could differ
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
	mix, err := generate.Households(generate.Mix{
		Count: 2000, Seed: 1, FireShare: 0.25, GigShare: 0.25, FewHeuristicsShare: 0.2,
	})
	if err != nil {
		t.Fatal(err)
	}
	for p := range mix {
		labelled := persona{ID: p.ID, Text: p.Text}
		known, _ := json.Marshal(p.Labels) // numbers and flags always encode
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
	return got == want || isNumber && wantsNumber && math.Abs(a-b) <= 0.02*b
}

type score struct{ stated, right, wrong float64 }

func (s score) given() float64 { return s.right + s.wrong }

func (s score) String() string {
	return fmt.Sprintf("%.0f of %.0f stated are right (%.1f%%); %.0f of %.0f given are wrong (%.1f%%)",
		s.right, s.stated, 100*s.right/max(s.stated, 1), s.wrong, s.given(), 100*s.wrong/max(s.given(), 1))
}

// scoreOf scores the profile as users get it, after the check of its quotes.
// A value where the label is null counts as wrong, and a missed FIRE goal as unknown.
func scoreOf(t *testing.T, personas []persona, labels []string) (s score) {
	t.Helper()
	for _, p := range personas {
		facts := asJSON(t, evidence.Check(p.Text, reader.Read(p.Text)))
		for _, name := range labels {
			if slices.Contains(p.Unscored, name) {
				continue
			}
			got, want, miss := facts[name], p.Labels[name], ""
			if want != nil {
				s.stated++
			}
			switch {
			case got == nil && want == nil:
			case same(got, want):
				s.right++
			case got == nil, name == "fire_goal" && got == false:
				miss = "unknown"
			default:
				s.wrong++
				miss = "WRONG"
			}
			if miss != "" && *showMisses {
				t.Logf("%s %s %s: got %v, want %v: %q", miss, p.ID, name, got, want, p.Text)
			}
		}
	}
	t.Logf("%v: %v", labels, s)
	return s
}

// bar is the score that a test requires. At least the share right of the stated facts must be read correctly, and at
// most the share wrong of the reader's values may be incorrect.
type bar struct{ right, wrong float64 }

var tidyBar, postBar = bar{0.85, 0.02}, bar{0.60, 0.05}

func (b bar) hold(t *testing.T, personas []persona) {
	t.Helper()
	if !b.isMet(scoreOf(t, personas, numberLabels)) {
		t.Errorf("the numbers are below the bar of %.0f%% right and at most %.0f%% wrong", 100*b.right, 100*b.wrong)
	}
	flags := scoreOf(t, personas, flagLabels)
	if b == tidyBar && !b.isMet(flags) {
		t.Errorf("the flags are below the bar of %.0f%% right and at most %.0f%% wrong", 100*b.right, 100*b.wrong)
	}
}

func (b bar) isMet(s score) bool { return s.right >= b.right*s.stated && s.wrong <= b.wrong*s.given() }

func loadAll(t *testing.T, pattern string) (personas []persona) {
	t.Helper()
	paths, _ := filepath.Glob(pattern) // the patterns are well formed
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		personas = append(personas, load(t, path)...)
	}
	return personas
}

func loadShared(t *testing.T, name string) []persona {
	t.Helper()
	path := filepath.Join("../../../../shared/data", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("no ../shared/data/%s beside the repository", name)
	}
	return load(t, path)
}

func TestMostFactsAreRightAndAlmostNoneWrong(t *testing.T) {
	t.Run("tidy", func(t *testing.T) { tidyBar.hold(t, loadAll(t, "testdata/round*.jsonl")) })
	t.Run("generated", func(t *testing.T) { tidyBar.hold(t, generated(t)) })
	t.Run("posts", func(t *testing.T) { postBar.hold(t, loadAll(t, "testdata/posts*.jsonl")) })
	t.Run("shared tidy", func(t *testing.T) { tidyBar.hold(t, loadShared(t, "personas.jsonl")) })
	t.Run("shared posts", func(t *testing.T) { postBar.hold(t, loadShared(t, "posts.jsonl")) })
}

// TestScoreFile prints the figures for any labelled file, and holds its numbers to the bar for posts.
func TestScoreFile(t *testing.T) {
	if *scoredFile == "" {
		t.Skip("no file to score: give one with -personas FILE")
	}
	postBar.hold(t, load(t, *scoredFile))
}
