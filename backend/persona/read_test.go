package persona_test

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/finance/facts"
	"turnout/backend/persona"
)

var withFacts = persona.Options{Fixed: facts.Labels}

func readAll(name, content string) (set []persona.Persona, err error) {
	for p, err := range persona.Read(name, strings.NewReader(content), withFacts) {
		if err != nil {
			return set, err
		}
		set = append(set, p)
	}
	return set, nil
}

func wantPersonas(t *testing.T, name, content string, want []persona.Persona) {
	t.Helper()
	if got, err := readAll(name, content); err != nil || !reflect.DeepEqual(got, want) {
		shown, _ := json.Marshal(got)
		t.Errorf("%s: got %s, %v", name, shown, err)
	}
}

func wantRefusal(t *testing.T, name, content string, parts ...string) {
	t.Helper()
	_, err := readAll(name, content)
	for _, part := range parts {
		if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), part) {
			t.Errorf("%s: got %v, want a fault with %q", name, err, part)
		}
	}
}

var clean = []persona.Persona{
	{ID: "a", Text: `Nurse, 31, "frugal".`, Labels: facts.Facts{AnnualGrossIncome: new(85000.0), GigWorker: new(false)}.AsLabels()},
	{ID: "b", Text: "=Driver\nNo debt.", Labels: facts.Facts{GigWorker: new(true)}.AsLabels()},
}

func TestFilesAsPeopleSaveThemGiveTheCleanResult(t *testing.T) {
	const (
		nurse, driver = `"Nurse, 31, ""frugal""."`, "\"=Driver\nNo debt.\""
		rows          = "a," + nurse + ",85000,false\nb," + driver + ",,true\n"
		head          = "id,text,annual_gross_income,gig_worker\n"
		tabs          = "id\ttext\tannual_gross_income\tgig_worker\na\tNurse, 31, \"frugal\".\t85000\tFALSE\nb\t" +
			driver + "\t\tTRUE\n"
		first  = `{"id":"a","text":"Nurse, 31, \"frugal\".","labels":{"annual_gross_income":85000,"gig_worker":false,"age":null}}`
		second = `{"note":[1,{}],"ID":"b","Text":"=Driver\r\nNo debt.","Gig Worker":"yes","labels":null}`
	)
	for name, content := range map[string]string{
		"plain.csv":       head + rows,
		"windows.CSV":     "\ufeff" + strings.ReplaceAll(head+rows, "\n", "\r\n"),
		"mac.csv":         strings.ReplaceAll(head+rows, "\n", "\r"),
		"titled.csv":      "Text\nDescription,the \"first wave\n\n" + head + ",,,\n" + rows + "  \nTotal,,85000,\n",
		"joined.csv":      head + "a," + nurse + ",85000,false\n" + head + "b," + driver + ",,true",
		"typed.csv":       " Persona ID , Text ,Annual gross income (USD),GIG-WORKER,\na, " + nurse + `,"$85,000",No,x` + "\nb," + driver + ",N/A,Y\n",
		"european.csv":    "sep=;\nid;text;annual_gross_income;gig_worker\na;" + nurse + ";85.000,00;0\nb;" + driver + ";NA;1\n",
		"pandas.csv":      ",labels.gig_worker,labels.annual_gross_income,id,text\n0,False,85000.0,a," + nurse + " \n1,True,,b," + driver + "\n",
		"described.csv":   strings.Replace(head, "text", "Description", 1) + rows,
		"bare quotes.tsv": tabs,
		"unicode.txt":     utf16(tabs),
		"-":               head + rows,
		"lines.jsonl":     first + "\n\n" + second,
		"lines.txt":       first + "\n" + second,
		"list.json":       "\ufeff[" + first + ",\n" + second + "]",
		"wrapped.json":    `{"name":"set","personas":[` + first + "," + second + `],"count":2}`,
	} {
		wantPersonas(t, name, content, clean)
	}
}

func TestWhatIsWrongOrAmbiguousIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range [][]string{
		{
			"a.csv", "Title\nid,text,Age\n1,\"two\nlines\",30\n2,Nurse,thirty\n", "a.csv:5:", `"Age"`,
			`"thirty"`, "write digits",
		},
		{"a.csv", "text,total_debt\nNurse,19.700\n", "a.csv:2:", "write 19700"},
		{"a.csv", "text,age\nNurse,1994\n", "a.csv:2:", "no age"},
		{"a.csv", "text,dependents\nNurse,1.5\n", "whole number"},
		{"a.csv", "text,fire_goal\nNurse,maybe\n", "neither yes nor no"},
		{"a.csv", "text,cash_savings ($000)\nNurse,12\n", "a.csv:1:", "unit"},
		{"a.csv", "id,text\nx,Nurse\n\nx,Driver\n", "a.csv:4:", `id "x"`, "line 2"},
		{"a.csv", "text\nNurse\nDriver\nNurse \n", "a.csv:4:", "line 2", "its own id"},
		{"a.csv", "id,text\nx,Nurse\n,Nurse\n", "a.csv:3:", "line 2"},
		{"a.csv", "id,text\nx,Nurse, 31\n", "a.csv:2:", "3 cells"},
		{"a.csv", "id,text,notes\nx,Driver,\ny,Nurse, 31,\n", "a.csv:3:", "4 cells"},
		{"a.csv", "text,age\nNurse,31\nExported on Monday\n", "a.csv:3:", "note"},
		{"a.csv", "id,text\nx,\"Nurse\ny,Driver\n", "a.csv:2:", "not closed"},
		{"a.csv", "id,text\nx,\n", "a.csv:2:", "empty"},
		{"a.csv", "id,text\nx,#REF!\n", "a.csv:2:", "formula"},
		{"a.csv", "text,Text\nx,y\n", "columns 1 and 2"},
		{"a.csv", "persona,story\nSaver,Nurse\n", `no column is named "text"`, `"persona", "story"`},
		{"a.csv", "text\nNurse\nCaf\xe9 owner\n", "a.csv:3:", "UTF-8"},
		{"a.csv", "text\n" + strings.Repeat("a", persona.MaxTextBytes+1), "a.csv:2:", "100 KB"},
		{"a.csv", "text\n", "no personas"},
		{"a.csv", "id,story,topic\n", "no personas"},
		{"a.jsonl", "{\"text\":\"a\"}\n{\"text\":\"b\",}\n", "a.jsonl:2:", "not valid JSON"},
		{"a.jsonl", "{\"id\":\"a\"}\n{\"id\":\"b\"}\n", "a.jsonl:1:", `no column is named "text"`},
		{"a.json", "[{\"text\":\"a\",\n\"labels\":{\n\"age\":-1\n}}]", "a.json:3:", `"age"`, `"-1"`},
		{"a.json", `[{"text":"a"},{"text":"b"}`, "cut short"},
		{"a.json", `{"text":"a","text":"b"}`, "twice"},
		{"a.json", `{"text":{"0":"a"}}`, "wrong kind"},
		{"a.json", `[[1]]`, "no persona"},
		{"a.xls", "", ".xlsx"},
		{"a.xlsx", "text\nNurse", "no Excel workbook"},
		{"a.txt", "My personas\n\nI am a nurse with no debt.\n", "a.txt:1:", "---"},
		{"a.txt", "I am a nurse of 31 and I have\nno debt of any kind at all.\n", "a.txt:1:", "---"},
		{"a.txt", "I am a nurse with no debt.\nI drive a cab in Ohio.\n\nI am retired on a pension.\n", "a.txt:1:", "---"},
	} {
		wantRefusal(t, c[0], c[1], c[2:]...)
	}
}

func TestTextFilesArePartedByRulesThenEmptyLinesThenLines(t *testing.T) {
	const nurse, driver = "Text, call or write: I am a nurse.", "I drive a cab in Ohio."
	for content, texts := range map[string][]string{
		nurse + "\n" + driver + "\n\n":              {nurse, driver},
		nurse + "\n- no debt\n\n\n" + driver:        {nurse + "\n- no debt", driver},
		nurse + "\n\n" + driver + "\n---\nRetired.": {nurse + "\n\n" + driver, "Retired."},
		"Retired.": {"Retired."},
	} {
		var want []persona.Persona
		for _, text := range texts {
			want = append(want, persona.Persona{ID: persona.IDOf(text), Text: text})
		}
		wantPersonas(t, "a.txt", content, want)
	}
}

func TestOneTextUnderTwoIdsIsKeptTwice(t *testing.T) {
	wantPersonas(t, "a.json", `[{"id":1,"text":"Nurse"},{"id":2,"text":"Nurse"}]`,
		[]persona.Persona{{ID: "1", Text: "Nurse"}, {ID: "2", Text: "Nurse"}})
}

// endless repeats a byte, and counts how many were read.
type endless struct {
	b    byte
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.b
	}
	e.read += len(p)
	return len(p), nil
}

func TestReadingStreamsAndStopsAtTheSizeLimit(t *testing.T) {
	rest, read := &endless{b: '\n'}, 0
	for p, err := range persona.Read("a.csv", io.MultiReader(strings.NewReader("text\nNurse\n"), rest), withFacts) {
		if read++; err != nil || p.Text != "Nurse" || rest.read > 1<<20 {
			t.Errorf("got %+v, %v after %d bytes", p, err, rest.read)
		}
		break
	}
	if _, err := persona.Gather(persona.Read("a.txt", &endless{b: 'a'}, withFacts)); read != 1 ||
		!strings.Contains(fmt.Sprint(err), "200 MB") {
		t.Errorf("read %d personas, then %v", read, err)
	}
}

func TestAnyTextSurvivesCSVAndJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, _ := persona.New("Nurse " + rapid.StringOf(rapid.RuneFrom([]rune("a,;|\t\"\n\r' =é涪\\"))).Draw(t, "text"))
		asJSON, _ := json.Marshal(want)
		for name, content := range map[string]string{
			"a.json": string(asJSON), "a.csv": "text,age\n\"" + strings.ReplaceAll(want.Text, `"`, `""`) + "\",\n",
		} {
			if got, err := readAll(name, content); err != nil || len(got) != 1 || !reflect.DeepEqual(got[0], want) {
				t.Fatalf("%s: got %+v, %v", name, got, err)
			}
		}
	})
}

// checkOutcome checks what must hold for any input: reading gives valid personas with distinct ids, or an error that
// names the file.
func checkOutcome(t *testing.T, name, content string) {
	set, err := readAll(name, content)
	if err != nil && (fault.CodeOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), name)) ||
		err == nil && len(set) == 0 {
		t.Fatalf("%d personas, and %v", len(set), err)
	}
	ids := map[string]bool{"": true}
	for _, p := range set {
		if _, err := json.Marshal(p); err != nil || persona.Check(p.Text) != nil || ids[p.ID] {
			t.Fatalf("got %+v, %v", p, err)
		}
		ids[p.ID] = true
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\nid;text;age;total_debt\na;\"x\n\"\"y\";31;$1,200.50\n")
	f.Add(`{"personas":[{"id":1,"text":"x","labels":{"age":"31","fire_goal":true}},"y"]}`)
	f.Add(`{"a":{"persona":["x","y"],"tags":["b"]},"b":{"persona":null}}`)
	f.Add("Title\npersona,n,tags\nOne two three four five six,1,\"a, b\"\n,2,\n")
	f.Add(utf16("One two three four five.\r\n\r\n- six\n---\nseven"))
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.csv", "a.json", "a.txt"} {
			checkOutcome(t, name, content)
		}
	})
}
