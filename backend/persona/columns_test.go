package persona_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"turnout/backend/finance/facts"
	"turnout/backend/persona"
)

const (
	nurseStory  = "I am a nurse of 31, with no debt."
	driverStory = "I drive a cab in Ohio, and I rent."
)

// readChoosing reads a file for the library. A choice is HEADER=USE, or else a column of the text.
func readChoosing(name, content string, choices ...string) ([]persona.Member, persona.Reading, error) {
	options := persona.Options{Fixed: facts.Labels}
	for _, choice := range choices {
		if strings.Contains(choice, "=") {
			options.Columns = append(options.Columns, choice)
		} else {
			options.TextColumns = append(options.TextColumns, choice)
		}
	}
	return persona.ReadMembers(name, strings.NewReader(content), options)
}

func textsOf(members []persona.Member) (texts []string) {
	for _, member := range members {
		texts = append(texts, member.Text)
	}
	return texts
}

// withStories puts the two stories in place of NURSE and DRIVER.
var withStories = strings.NewReplacer("NURSE", `"`+nurseStory+`"`, "DRIVER", `"`+driverStory+`"`).Replace

func TestPersonaHoldsTheTextWhereNoOtherColumnCouldBeMeant(t *testing.T) {
	for name, content := range map[string]string{
		"alone.jsonl":   `{"persona": NURSE}` + "\n" + `{"persona": DRIVER}`,
		"labels.jsonl":  `{"id": 1, "source": "web", "persona": NURSE} {"id": 2, "persona": DRIVER, "labels": {"n": 3}}`,
		"listed.json":   `{"version": 2, "data": [{"description": NURSE}, {"description": DRIVER}]}`,
		"keyed.json":    `{"ann": {"persona": NURSE}, "bob": {"persona": DRIVER}}`,
		"wrapped.json":  `{"personas": {"ann": NURSE, "bob": {"text": DRIVER}}}`,
		"labels.csv":    "Wave 1\nname,Persona,channel\nAnn,NURSE,text\nBob,DRIVER,call\n",
		"european.csv":  "name;description;score\nAnn;" + nurseStory + ";1,5\nBob;" + driverStory + ";2\n",
		"workbook.xlsx": workbook([][]any{{"Wave 1"}, {"name", "persona", "n"}, {"Ann", nurseStory, 1}, {"Bob", driverStory, 2}}),
	} {
		if !strings.HasSuffix(name, ".xlsx") {
			content = withStories(content)
		}
		members, _, err := readChoosing(name, content)
		if got := textsOf(members); err != nil || !reflect.DeepEqual(got, []string{nurseStory, driverStory}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		} else if (name == "keyed.json" || name == "wrapped.json") && members[1].ID != "bob" {
			t.Errorf("%s: the id is %s", name, members[1].ID)
		}
	}
	short := withStories(`{"persona": "Café owner", "source": "web"} {"persona": NURSE}`)
	if members, _, err := readChoosing("a.jsonl", short); len(members) != 2 {
		t.Errorf("with one short text, the file gives %v", err)
	}
	members, _, err := readChoosing("a.json", `{"persona": ["I like to ski.", "I rent."], "turns": [{"n": 1}]}`)
	if got := textsOf(members); !reflect.DeepEqual(got, []string{"I like to ski.\nI rent."}) {
		t.Errorf("a list of sentences gives %q, %v", got, err)
	}
}

func TestTheLikelyColumnIsOfferedAndNeverTakenUnasked(t *testing.T) {
	long := `"` + strings.Repeat("Hello, how are you today? ", 20) + `"`
	for _, c := range []struct{ name, content, likely string }{
		{"a.csv", "Export of 3 May,,\n\nName,Story,Note\nAnn,NURSE,ok\nBob,DRIVER,\n", "Story"},
		{"a.csv", "story\n" + nurseStory + "\n" + driverStory + "\n", "story"},
		{"a.csv", "n,body,channel\n1,NURSE,text\n2,DRIVER,call\n", "body"},
		{"a.tsv", "n\tWhat is your situation with money?\n1\tNURSE\n2\tDRIVER\n", "What is your situation with money?"},
		{"a.csv", "chat,user 1 personas\n" + long + ",NURSE\n" + long + ",DRIVER\n", "user 1 personas"},
		{"a.jsonl", `{"work_persona": ` + long + `, "persona": NURSE} {"work_persona": ` + long + `, "persona": DRIVER}`, "persona"},
		{"a.json", `[{"request": NURSE, "goals": [{"a": "b c d e f g h"}]}, {"request": DRIVER}]`, "request"},
	} {
		members, reading, err := readChoosing(c.name, withStories(c.content))
		if members != nil || reading.LikelyText != c.likely || len(reading.Columns) == 0 ||
			!strings.Contains(fmt.Sprint(err), fmt.Sprintf("--text-column %q", c.likely)) {
			t.Errorf("%s: offered %q, with %v", c.likely, reading.LikelyText, err)
		}
		for _, choice := range []string{c.likely, c.likely + "=text"} {
			members, _, err = readChoosing(c.name, withStories(c.content), choice)
			if got := textsOf(members); !reflect.DeepEqual(got, []string{nurseStory, driverStory}) {
				t.Errorf("%s: got %q, %v", choice, got, err)
			}
		}
	}
}

func TestSeveralColumnsMakeOneText(t *testing.T) {
	for name, content := range map[string]string{
		"a.csv":   "id,Job,age,city\na,nurse,31,Akron\nb,,40,\n",
		"a.jsonl": `{"id": "a", "Job": "nurse", "age": 31, "city": "Akron"} {"id": "b", "Job": null, "age": 40}`,
	} {
		if _, reading, err := readChoosing(name, content); err == nil || reading.LikelyText != "" || len(reading.Columns) != 4 {
			t.Errorf("%s, which has no sentences, gives %+v, %v", name, reading, err)
		}
		members, _, err := readChoosing(name, content, "job", "age=text")
		if got := textsOf(members); !reflect.DeepEqual(got, []string{"Job: nurse\nage: 31", "age: 40"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		if _, _, err := readChoosing(name, content, "job", "aeg"); !strings.Contains(fmt.Sprint(err), `no column is named "aeg"`) {
			t.Errorf("%s: a mistyped column gives %v", name, err)
		}
	}
}

func TestARowWithNoTextIsPassedOverAndCounted(t *testing.T) {
	for name, content := range map[string]string{
		"a.csv":   "id,text,age\na,Nurse,31\nb, ,old\na,NA,\n,,\nd,Driver,40\n",
		"a.jsonl": `{"text": "Nurse"}` + "\n\n" + `{"text": null, "age": "old"} {"id": "c"} {"text": "Driver"}`,
		"a.json":  "[\n\"Nurse\",\n\"\", null, \"Driver\"]",
		"a.xlsx":  workbook([][]any{{"id", "text"}, {"a", "Nurse"}, {"b"}, {"c", ""}, {"d", "Driver"}}),
	} {
		members, reading, err := readChoosing(name, content)
		line := 3
		if name == "a.xlsx" {
			line = 5 // the table starts on the third row
		}
		if !reflect.DeepEqual(textsOf(members), []string{"Nurse", "Driver"}) || err != nil ||
			reading.WithoutText != 2 || reading.FirstWithoutText != line {
			t.Errorf("%s: got %q and %+v, %v", name, textsOf(members), reading, err)
		}
	}
}

func TestEachColumnIsListedAndBecomesWhatIsChosen(t *testing.T) {
	for name, content := range map[string]string{
		"a.csv": "Participant,Text,Income,Savings,Age,Email,id,Wave\nP1,Nurse,\"$85,000\",900,25-34,a@example.org,7,\"Late, b\"\n",
		"a.json": `{"Participant": "P1", "Text": "Nurse", "Income": "$85,000", "Savings": 900, "Age": "25-34", ` +
			`"Email": "a@example.org", "id": 7, "Wave": ["Late", "b"]}`,
	} {
		members, reading, err := readChoosing(name, content,
			"Participant=id", "Income=annual_gross_income", "Age=label", "Email=nothing", "Wave=tags")
		if err != nil {
			t.Fatal(err)
		}
		var listed []string
		for _, c := range reading.Columns {
			listed = append(listed, strings.TrimRight(strings.Join([]string{c.Header, c.Use, c.Label, c.MayBe}, " "), " "))
		}
		if want := []string{
			"Participant id", "Text text", "Income annual_gross_income annual_gross_income", "Savings label savings cash_savings",
			"Age label own_age", "Email nothing", "id label id", "Wave tags",
		}; !reflect.DeepEqual(listed, want) {
			t.Errorf("%s: the columns are %q", name, listed)
		}
		want := persona.Labels{"annual_gross_income": 85000.0, "savings": 900.0, "own_age": "25-34", "id": 7.0}
		if got := members[0]; got.ID != "P1" || !reflect.DeepEqual(got.Labels.Known(), want) ||
			!reflect.DeepEqual(got.Tags, []string{"b", "late"}) {
			t.Errorf("%s: got %+v", name, got)
		}
		for choice, refusal := range map[string]string{"Incme=label": `no column is named "Incme"`, "Income=wage": "HEADER=USE"} {
			if _, _, err := readChoosing(name, content, "Age=label", choice); !strings.Contains(fmt.Sprint(err), refusal) {
				t.Errorf("%s: %s gives %v", name, choice, err)
			}
		}
	}
}

func TestTagsAreALabelOutsideTheLibrary(t *testing.T) {
	wantPersonas(t, "a.csv", "id,text,tags\na,Nurse,pilot\n",
		[]persona.Persona{{ID: "a", Text: "Nurse", Labels: persona.Labels{"tags": "pilot"}}})
}
