package blind

import (
	"fmt"
	"strings"
	"testing"
)

func longPlan(opening, ending string) Sheet {
	var steps []Line
	for i := range 7 {
		steps = append(steps, Line{Kind: Step, Label: fmt.Sprint("Step ", i+1), Text: strings.Repeat("Do this now. ", 10)})
	}
	return Sheet{
		{Lines: []Line{{Kind: Paragraph, Text: opening}}},
		{Heading: "What to do", Lines: steps},
		{Heading: "Each month", Lines: []Line{{Kind: Row, Label: "Savings", Text: ending}}},
	}
}

func TestAShortFormIsTheOpeningAndTheFirstStepsTitles(t *testing.T) {
	short, _ := ShortForms(longPlan("Save first. "+strings.Repeat("very ", 80)+"slowly.", "$5"), longPlan("Spend.", "$5"))
	if got := short.String(); got != "Save first.\nWhat to do\nStep 1\nStep 2\nStep 3\nStep 4\nStep 5" {
		t.Error(got)
	}
}

func TestPlansThatBeginAlikeShowWhereTheyDiffer(t *testing.T) {
	a, b := ShortForms(longPlan("Save.", "$100"), longPlan("Save.", "$250"))
	if !strings.HasSuffix(a.String(), "Savings\n$100") || !strings.HasSuffix(b.String(), "Savings\n$250") {
		t.Errorf("%q and %q", a, b)
	}
}

func FuzzShortFormsTreatBothPlansAlikeAndHideNoDifference(f *testing.F) {
	long := strings.Repeat("Pay the card. ", 100)
	f.Add(long, long+"Then save.")
	f.Add(strings.Repeat("word ", 500), "# Plan\n"+strings.Repeat("- "+long+"\n", 9))
	f.Add(long+"\n\nOne.\n\nTwo.", long+"\n\nTwo.\n\nOne.")
	f.Fuzz(func(t *testing.T, first, second string) {
		a, b := prose(first).Sheet, prose(second).Sheet
		shortA, shortB := ShortForms(a, b)
		swappedB, swappedA := ShortForms(b, a)
		if !shortA.Equal(swappedA) || !shortB.Equal(swappedB) {
			t.Error("a plan's side changes its short form")
		}
		if shortA.Equal(shortB) != a.Equal(b) || len(a) > 0 && len(shortA) == 0 {
			t.Errorf("%q and %q became %q and %q", a, b, shortA, shortB)
		}
	})
}
