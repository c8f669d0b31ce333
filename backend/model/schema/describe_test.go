package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"turnout/backend/model/schema"
)

var described = map[string]string{
	`{"type":"object","required":["age","debts"],"properties":{
		"age":{"type":["integer","null"],"minimum":0,"maximum":120,"description":"In\nyears"},
		"debts":{"type":"array","maxItems":5,"items":{"$ref":"#/$defs/debt"}},
		"worst":{"anyOf":[{"$ref":"#/$defs/debt"},{"type":"null"}]}},
	"$defs":{"debt":{"required":["kind"],"properties":{"kind":{"enum":["card","car","R&D"]}}}}}`: `object
- age (whole number 0 to 120 or null): In years
- debts (list of up to 5 [object])
  - kind ("card", "car" or "R&D")
- worst (object with the fields of debts or null; optional)`,

	`{"type":"array","items":{"type":"string","pattern":"^a"}}`: `list [text]. Each: (pattern: "^a")`,

	`{"oneOf":[{"required":["a"],"properties":{"a":{"const":1}}},` +
		`{"additionalProperties":{"type":"boolean"},"type":"object"}]}`: `one of these forms
- form 1 (object)
  - a (1)
- form 2 (object)
  - any name (true or false)`,

	`{"required":["parts"],"properties":{"parts":{"items":{"$ref":"#"}}}}`: `object
- parts (list [object with the fields of the reply])`,

	`{"items":{"$ref":"#"}}`: `list [list [nested in the same way]]`,
	`true`:                   `any value`,
}

func TestASchemaIsDescribedWithALineForEachField(t *testing.T) {
	for source, want := range described {
		if _, got, _ := strings.Cut(schema.Describe(source), "\nThe reply is: "); got != want {
			t.Errorf("%s\nis described as\n%s", source, got)
		}
	}
}

func TestTheOpeningOfAReplyIsShownOnlyWhereItIsCertain(t *testing.T) {
	for source, shown := range map[string]bool{
		`{"required":["a"],"properties":{"a":{},"b":{}}}`:                   true,
		`{"required":["b"],"properties":{"a":{},"b":{}}}`:                   false,
		`{"type":["object","null"],"required":["a"],"properties":{"a":{}}}`: false,
	} {
		if got := schema.Describe(source); strings.Contains(got, `starting {"a":`) != shown {
			t.Errorf("%s is described as %s", source, got)
		}
	}
}

func TestReferencesThatDoubleAtEachLevelGiveABoundedDescription(t *testing.T) {
	var defs []string
	for i := range 60 {
		defs = append(defs, fmt.Sprintf(`"%d":{"anyOf":[{"$ref":"#/$defs/%d"},{"$ref":"#/$defs/%[2]d"}]}`, i, i+1))
	}
	if size := len(schema.Describe(`{"$ref":"#/$defs/0","$defs":{` + strings.Join(defs, ",") + `}}`)); size > 100_000 {
		t.Errorf("the description has %d bytes", size)
	}
}

func FuzzAnyTextHasADescription(f *testing.F) {
	for source := range described {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, line := range strings.Split(schema.Describe(source), "\n") {
			if strings.Contains(line, "%!") && !strings.Contains(source, "%!") {
				t.Errorf("a line is garbled: %s", line)
			}
		}
	})
}
