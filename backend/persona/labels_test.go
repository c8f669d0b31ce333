package persona_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"turnout/backend/finance/facts"
	"turnout/backend/persona"
)

// readLabel returns each persona's value of the file's last label, and how that label was read.
func readLabel(t *testing.T, name, content string) (values []any, label persona.LabelColumn) {
	t.Helper()
	members, reading, err := persona.ReadMembers(name, strings.NewReader(content), withFacts)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	label = reading.Labels[len(reading.Labels)-1]
	for _, member := range members {
		values = append(values, member.Labels[label.Name])
	}
	return values, label
}

func tableOf(separator, header string, cells ...string) string {
	table := "text" + separator + header + "\n"
	for i, cell := range cells {
		table += fmt.Sprintf("Ticket %d%s\"%s\"\n", i, separator, cell)
	}
	return table
}

func TestALabelsKindIsSettledByItsWholeColumn(t *testing.T) {
	for _, c := range []struct {
		separator, header, cells string
		want                     []any
		note                     string
	}{
		{",", "n", "3|-2.5|1,250|1.234|N/A||unknown", []any{3.0, -2.5, 1250.0, 1.234, nil, nil, nil}, ""},
		{",", "zip", "90210|02139", []any{"90210", "02139"}, `"02139" on line 3`},
		{",", "order", "1|12345678901234567", []any{"1", "12345678901234567"}, "line 3"},
		{",", "n", "1|2|three", []any{"1", "2", "three"}, `"three" on line 4`},
		{",", "topic", "billing|#REF!", []any{"billing", nil}, "#REF! on line 3"},
		{",", "n", "1|0", []any{1.0, 0.0}, ""},
		{",", "sizes", "1,2|3", []any{"1,2", "3"}, "line 2"},
		{",", "urgent", "Yes|no|TRUE| N |NA", []any{true, false, true, false, nil}, ""},
		{",", "urgent", "yes|no|maybe", []any{"yes", "no", "maybe"}, `"maybe"`},
		{",", "sex", "F|F", []any{"F", "F"}, ""},
		{",", "topic", " billing |unknown|none|N/A|NA|", []any{"billing", "unknown", "none", nil, nil, nil}, `"N/A" on line 5`},
		{",", "mood", "+|-", []any{"+", nil}, `"-" on line 3 counts as unknown`},
		{",", "topic", "bug|billing|Billing", []any{"bug", "billing", "Billing"}, `"billing" on line 3 and "Billing" on line 4`},
		{",", "mood", "+2|0|-1|+0.5", []any{2.0, 0.0, -1.0, 0.5}, ""},
		{",", "phone", "+14155550100", []any{"+14155550100"}, ""},
		{",", "region", "EU|NA|APAC", []any{"EU", "NA", "APAC"}, ""},
		{",", "answer (text)", "12|yes|n/a", []any{"12", "yes", nil}, `"n/a" on line 4`},
		{",", "urgent (yes/no)", "1|0", []any{true, false}, ""},
		{";", "score", "0,5|1.250,75|3", []any{0.5, 1250.75, 3.0}, ""},
		{";", "score", "0.5|1.250", []any{0.5, 1.25}, ""},
		{";", "score", "7|1.250", []any{"7", "1.250"}, "thousands or a decimal"},
	} {
		got, label := readLabel(t, "a.csv", tableOf(c.separator, c.header, strings.Split(c.cells, "|")...))
		if !reflect.DeepEqual(got, c.want) || !strings.Contains(label.Note, c.note) || c.note == "" && label.Note != "" {
			t.Errorf("%s: got %#v, with the note %q", c.cells, got, label.Note)
		}
	}
	wantRefusal(t, "a.csv", tableOf(",", "n (number)", "1", "two"), "a.csv:3:", `"two" is no number`)
	wantRefusal(t, "a.csv", tableOf(",", "age", "18-24"), "a.csv:2:", "rename this label")
	wantRefusal(t, "a.csv", tableOf(",", "Age (days)", "400"), "a.csv:1:", "rename this label")
}

func TestJSONKeepsTheKindsThatItStates(t *testing.T) {
	for values, want := range map[string][]any{
		`"7" "8"`:        {"7", "8"},
		`7 "N/A" null`:   {7.0, nil, nil},
		`7 "8"`:          {7.0, 8.0},
		`7 "007"`:        {"7", "007"},
		`true false`:     {true, false},
		`"yes" "NA" ""`:  {"yes", "NA", nil},
		`"a" ["b","c"]`:  {nil, nil},
		`1.234 -1e-3 10`: {1.234, -0.001, 10.0},
	} {
		for _, form := range []string{`{"text": "T%d", "labels": {"x": %s}}`, `{"text": "T%d", "x": %s}`} {
			var file strings.Builder
			for i, value := range strings.Fields(values) {
				fmt.Fprintf(&file, form+"\n", i, value)
			}
			if got, _ := readLabel(t, "a.jsonl", file.String()); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %#v", values, got)
			}
		}
	}
}

func TestHeadersGetNamesThatAnExpressionCanUse(t *testing.T) {
	const headers = "Gold Topic,goldTeam,Notes,notes,2024 score,Größe (cm),#,labels.text,label_text,label,,Age,text"
	_, reading, err := persona.ReadMembers("a.csv", strings.NewReader(headers+"\n"+strings.Repeat("1,", 12)+"Hello"), withFacts)
	var names []string
	for _, label := range reading.Labels {
		names = append(names, label.Name)
	}
	const want = "age gold_topic goldTeam notes_2 notes _2024_score größe_cm unnamed text label_text label"
	if got := strings.Join(names, " "); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTextColumnNamesTheTextInEveryFormat(t *testing.T) {
	want := []persona.Persona{{ID: "t1", Text: "Help, please", Labels: persona.Labels{"text": "short"}}}
	for name, content := range map[string]string{
		"a.csv":   "Export\nid,Ticket Body,text\nt1,\"Help, please\",short",
		"a.txt":   "id;ticket_body;text\nt1;Help, please;short",
		"a.jsonl": `{"id": "t1", "ticket body": "Help, please", "text": "short"}`,
		"a.xlsx":  workbook([][]any{{"id", "TICKET BODY", "text"}, {"t1", "Help, please", "short"}}),
	} {
		members, _, err := readChoosing(name, content, "ticket body")
		if err != nil || len(members) != 1 || !reflect.DeepEqual(members[0].Persona, want[0]) {
			t.Errorf("%s: got %+v, %v", name, members, err)
		}
		_, _, err = readChoosing(name, content, "body")
		if !strings.Contains(fmt.Sprint(err), `"body"`) {
			t.Errorf("%s: a column that is not there gives %v", name, err)
		}
	}
}

func TestExcelsFlagsCodesAndDatesAreNotReadAsNumbers(t *testing.T) {
	book := excelize.NewFile()
	must(0, book.SetSheetRow("Sheet1", "A1", &[]any{"text", "urgent", "zip", "opened", "share"}))
	must(0, book.SetSheetRow("Sheet1", "A3", &[]any{"Hello", true, 2139, 45658, 0.125}))
	for cell, format := range map[string]string{"C3": "00000", "D3": "yyyy-mm-dd", "E3": "0%"} {
		must(0, book.SetCellStyle("Sheet1", cell, cell, must(book.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
	}
	wantPersonas(t, "a.xlsx", must(book.WriteToBuffer()).String(), []persona.Persona{{
		ID: persona.IDOf("Hello"), Text: "Hello",
		Labels: persona.Labels{"urgent": true, "zip": "02139", "opened": "2025-01-01", "share": 0.125},
	}})
}

func TestAColumnThatCannotBeALabelIsLeftOutWithANote(t *testing.T) {
	values, label := readLabel(t, "a.csv", tableOf(",", "log", "short", strings.Repeat("a", persona.MaxTextBytes+1)))
	if values[0] != nil || !strings.Contains(label.Note, "line 3 is over the limit") {
		t.Errorf("got %v, with the note %q", values[0], label.Note)
	}
	_, label = readLabel(t, "a.csv", "text"+strings.Repeat(",q", 600)+"\nHello"+strings.Repeat(",1", 600))
	if label.Name != "q_500" || !strings.Contains(label.Note, "500 labels") {
		t.Errorf("the last label is %+v", label)
	}
}

func TestTypedLabelsFollowTheRulesOfAFile(t *testing.T) {
	got, err := facts.Labels.Check(persona.Labels{"Age": "31", "Gold Topic": " billing ", "zip": "007", "gone": "N/A"})
	want := facts.Facts{Age: new(31.0)}.AsLabels()
	want["gold_topic"], want["zip"] = "billing", "007"
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, wrong := range []persona.Labels{{"age": 200.0}, {"tags": []any{"a"}}, {"A b": 1.0, "a_b": 2.0}} {
		if got, err := facts.Labels.Check(wrong); err == nil {
			t.Errorf("%v was taken as %v", wrong, got)
		}
	}
}

func TestLabelsAreNeverTakenForPartOfTheText(t *testing.T) {
	want := []persona.Persona{{ID: persona.IDOf("Late"), Text: "Late", Labels: persona.Labels{"gold_topic": "delivery"}}}
	for name, content := range map[string]string{
		"titled.csv":  "Text\ntext,Gold Topic\nLate,delivery\n",
		"titled.xlsx": workbook([][]any{{"Text"}, {"text", "Gold Topic"}, {"Late", "delivery"}}),
		"-":           "text,Gold Topic\nLate,delivery\n",
	} {
		wantPersonas(t, name, content, want)
	}
	const prose = "Text, call or write"
	wantPersonas(t, "a.csv", "text\n"+prose, []persona.Persona{{ID: persona.IDOf(prose), Text: prose}})
}
