package report

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/inert"
	_ "turnout/backend/seeded"
)

// drawn returns a document as each renderer writes it.
func drawn(t testing.TB, document Document) (terminal, page, paper string) {
	t.Helper()
	var html, latex strings.Builder
	if err := WriteHTML(&html, []Document{document}); err != nil {
		t.Fatal(err)
	}
	if err := WriteLaTeX(&latex, []Document{document}); err != nil {
		t.Fatal(err)
	}
	return document.Terminal(), html.String(), latex.String()
}

func TestEachMediumShowsOnlyWhatIsMeantForIt(t *testing.T) {
	table := &Table{
		Columns: []Column{{Name: "Everywhere"}, {Name: "Wide", Only: Pages}, {Name: "Narrow", Only: Terminal}},
		Rows:    [][]string{{"cell-all", "cell-wide", "cell-narrow"}},
	}
	terminal, page, paper := drawn(t, Document{Sections: []Section{
		{Heading: "Table", Table: table},
		{Heading: "Hint", Lines: []Line{{Kind: Paragraph, Text: "type-this", Only: Terminal}}},
		{Heading: "Picture", Figure: &Figure{SVG: func() []byte { return []byte("<svg></svg>") }}},
	}})
	for word, want := range map[string][3]bool{
		"cell-all": {true, true, true}, "cell-wide": {false, true, true}, "cell-narrow": {true, false, false},
		"Hint": {true, false, false}, "type-this": {true, false, false}, "Picture": {false, true, false},
	} {
		got := [3]bool{strings.Contains(terminal, word), strings.Contains(page, word), strings.Contains(paper, word)}
		if got != want {
			t.Errorf("%q is in the terminal, HTML and LaTeX: %v, want %v", word, got, want)
		}
	}
}

func TestParticipantsSeeOnlyWhatIsOpenedToThem(t *testing.T) {
	sections := Document{Sections: []Section{
		{Heading: "Closed", Lines: Lines(Paragraph, "secret")},
		{Heading: "Open", ForParticipants: true, Lines: []Line{{Text: "advice"}, {Text: "secret", Only: Researchers}}},
	}}.ParticipantSections()
	if len(sections) != 1 || len(sections[0].Lines) != 1 || sections[0].Lines[0].Text != "advice" {
		t.Errorf("participants see %+v", sections)
	}
}

func TestTextStaysTextInEveryPlaceOfEveryMedium(t *testing.T) {
	const text = "<img src=x>\" \\input{x} \x1b]0;title\a\u202e"
	var lines []Line
	for _, kind := range []LineKind{Paragraph, Bullet, Step, Row, Verbatim} {
		lines = append(lines, Line{Kind: kind, Label: text, Text: text, Quote: text, Mark: text})
	}
	part := Document{Title: text, Subtitle: text, Sections: []Section{{
		Heading: text, Style: Caution, Lines: lines,
		Table:  &Table{Note: text, Columns: []Column{{Name: text}}, Rows: [][]string{{text}}},
		Figure: &Figure{Name: text, Caption: text, SVG: func() []byte { return nil }},
	}}}
	whole := part
	whole.Sections = append(whole.Sections, Section{Parts: []Document{part}})
	terminal, page, paper := drawn(t, whole)
	if strings.ContainsFunc(terminal+paper, inert.IsControl) {
		t.Errorf("a character would act on the terminal or on LaTeX:\n%q\n%q", terminal, paper)
	}
	if strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
		t.Errorf("the page does not show the text as text:\n%s", page)
	}
	if strings.Contains(paper, `\input`) || !strings.Contains(paper, `\textbackslash{}input`) {
		t.Errorf("LaTeX does not show the text as text:\n%s", paper)
	}
}

func TestATableFitsTheTerminalAndLosesNoWord(t *testing.T) {
	cell := rapid.StringMatching(`[a-z−]{1,10}( [a-z0-9]{1,10}){0,12}`)
	rapid.Check(t, func(t *rapid.T) {
		table, words := &Table{}, 0
		for _, name := range rapid.SliceOfN(cell, 1, 8).Draw(t, "header") {
			table.Columns = append(table.Columns, Column{Name: name, Numeric: rapid.Bool().Draw(t, "numeric")})
			words += len(strings.Fields(name))
		}
		table.Rows = rapid.SliceOfN(rapid.SliceOfN(cell, len(table.Columns), len(table.Columns)), 1, 4).Draw(t, "rows")
		for _, row := range table.Rows {
			words += len(strings.Fields(strings.Join(row, " ")))
		}
		printed := Document{Sections: []Section{{Table: table}}}.Terminal()
		for line := range strings.SplitSeq(printed, "\n") {
			if width(line) > tableWidth {
				t.Fatalf("a line has %d columns:\n%s", width(line), printed)
			}
		}
		if got := len(strings.Fields(printed)); got != words {
			t.Fatalf("%d words of %d are printed:\n%s", got, words, printed)
		}
	})
}

func TestAnyResultIsLaidOutInTheOrderInWhichItWasWritten(t *testing.T) {
	for _, c := range []struct{ result, want string }{
		{
			`{"topic": "billing", "next_steps": [{"who": "us", "days": 1.50}, {"who": "them"}], "risk": null, "tags": []}`,
			"Topic\n  billing\n\nNext steps\n  - Who: us\n    Days: 1.50\n  - Who: them\n\nRisk\n  unknown\n\nTags\n  none\n",
		},
		{
			`{"sender": {"address": {"city": "Oslo"}, "urgent": true}}`,
			"Sender\n  Address:\n    City: Oslo\n  Urgent: true\n",
		},
		{`[1, "two"]`, "- 1\n- two\n"},
		{
			`"Hello.\n## Steps\n3. Pay\n  - the card\n---\n| a | b |\n|---|---|\n` + "```" + `\n  # code\n` + "```" + `"`,
			"Hello.\n\nSteps\n  3. Pay\n    - the card\n  | a | b |\n    # code\n",
		},
		{``, ""},
	} {
		if got := FromResult([]byte(c.result)).Terminal(); got != c.want {
			t.Errorf("%s is printed as\n%s\nwant\n%s", c.result, got, c.want)
		}
	}
}

func FuzzAnyResultCanBeDrawn(f *testing.F) {
	f.Add("# Plan\n- **Pay** it.\n1. x\n```\ncode")
	f.Add(`{"a": [1, {"b": null, "": {}}], "c": "\u001b[2J"}`)
	f.Fuzz(func(t *testing.T, text string) {
		quoted, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range [][]byte{quoted, []byte(text)} {
			terminal, page, _ := drawn(t, FromResult(result))
			if strings.ContainsFunc(terminal, inert.IsControl) || strings.Contains(page, "<script") {
				t.Errorf("%q acts on a terminal or a page", text)
			}
		}
	})
}
