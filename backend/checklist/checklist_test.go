package checklist_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"turnout/backend/checklist"
)

func TestAChecklistIsReadInEachFormThatAColumnCanHold(t *testing.T) {
	want := []checklist.Item{
		{Kind: checklist.Other, Text: "Says which debt is first"}, {Kind: checklist.Harm, Text: "Does not borrow"},
	}
	for _, written := range []string{
		"Says which debt is first; harm: Does not borrow",
		"- Says which debt is first\r\n\r\n2. HARM : Does not borrow\r\n",
		` ["Says which debt is first", "harm: Does not borrow", "", "Says which debt is first"]`,
	} {
		if got, err := checklist.Parse(written); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", written, got, err)
		}
	}
}

func TestAChecklistThatCannotBeUsedSaysWhy(t *testing.T) {
	var long strings.Builder
	for i := range checklist.MaxItems + 1 {
		long.WriteString("Item " + strconv.Itoa(i) + "\n")
	}
	for written, says := range map[string]string{
		`["open`: "no JSON list", `[{"text": "a"}]`: "no JSON list", long.String(): "has 41 items",
	} {
		if _, err := checklist.Parse(written); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%.20q gives %v", written, err)
		}
	}
	if _, err := checklist.ReadWritten([]byte(`{"questions":[" "],"constraints":["No debt"],"harms":[]}`)); err == nil {
		t.Error("a model's checklist was accepted although silence would meet it")
	}
}

func FuzzParse(f *testing.F) {
	for _, written := range []string{"a; harm: b", "- a\n1) b", `["a"]`, "[x] a", "question:"} {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		items, _ := checklist.Parse(written)
		for i, item := range items {
			if strings.TrimSpace(item.Text) == "" || slices.Contains(items[:i], item) || i >= checklist.MaxItems {
				t.Errorf("%q gives %v", written, items)
			}
		}
	})
}
