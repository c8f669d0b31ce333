package e2e

import (
	"strings"
	"testing"
)

func TestASheetIsImportedAsChosenAndKeepsItsTagsThroughAnExport(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	const sheet = "Participant,Story,Income,Savings,Wave\n" +
		"P01,\"I am a nurse of 31, on $85,000 a year.\",85000,900,\"pilot, late\"\nP02,,,,\n" +
		"P03,\"I am 40, and drive a cab for $41,000 a year.\",41000,0,pilot\n"
	u.file("survey.csv", sheet)
	mustContain(t, u.exits(2, "personas", "import", "survey.csv").stderr, `--text-column "Story"`)
	importing := []string{
		"personas", "import", "survey.csv", "--text-column", "Story", "--column", "Participant=id",
		"--column", "Income=annual_gross_income",
	}
	mustContain(t, u.exits(0, append(importing, "--column", "Wave=nothing")...).stdout, "Added 2", "run.labels.savings",
		`--column "Savings=cash_savings"`, "Passed over 1 row with no text, on line 3")
	mustContain(t, u.exits(0, append(importing, "--column", "Wave=tags")...).stdout, "Added 0", "tags of 2")
	u.exits(0, append(importing, "--column", "Wave=nothing")...)

	want := u.exits(0, "personas", "export", "survey").stdout
	mustContain(t, want, `"id":"P01"`, `"annual_gross_income":85000`, `"savings":900`, `"tags":["late","pilot"]`)
	for _, format := range []string{"csv", "xlsx", "jsonl"} {
		u.exits(0, "personas", "export", "survey", "--out", "again."+format)
		u.exits(0, "personas", "import", "again."+format, "--set", format)
		if got := u.exits(0, "personas", "export", format).stdout; got != want {
			t.Errorf("through %s, the set became %s", format, got)
		}
	}

	comparing := []string{"compare", "sequential", "hierarchical", "--set", "survey", "--tag"}
	mustContain(t, u.exits(2, append(comparing, "early")...).stderr, "no persona of the set")
	u.exits(0, append(comparing, "Late")...)
	if runs := u.exits(0, "export", "--format", "csv").stdout; strings.Count(runs, "P01") != 2 || strings.Contains(runs, "P03") {
		t.Errorf("the tag took other personas:\n%s", runs)
	}
}
