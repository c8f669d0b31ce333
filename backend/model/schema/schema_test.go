package schema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"turnout/backend/model/modeltest"
	"turnout/backend/model/schema"
	_ "turnout/backend/seeded"
)

// quoted lets a test write JSON with single quotes.
func quoted(text string) string { return strings.ReplaceAll(text, "'", `"`) }

var forGemini = []struct{ source, want string }{
	{
		`{'properties':{'z':{'const':'a'},'a':{'type':'string','minLength':2}},'$schema':'x'}`,
		`{'properties':{'z':{'enum':['a'],'type':'string'},'a':{'type':'string','description':'(minLength: 2)'}},` +
			`'type':'object','propertyOrdering':['z','a']}`,
	},
	{
		`{'type':['string','null'],'enum':['a',null]}`,
		`{'anyOf':[{'enum':['a'],'type':'string'},{'type':'null'}]}`,
	},
	{
		`{'const':true}`,
		`{'type':'boolean','description':'(one of [true])'}`,
	},
	{
		`{'items':{'$ref':'#/definitions/n','description':'Dollars'},'definitions':{'n':{'type':'number'}}}`,
		`{'items':{'description':'Dollars','type':'number'},'type':'array'}`,
	},
	{
		`{'type':'array','items':{'$ref':'#'}}`,
		`{'type':'array','items':{'$ref':'#/$defs/d1'},'$defs':{'d1':{'type':'array','items':{'$ref':'#/$defs/d1'}}}}`,
	},
	{
		`{'allOf':[{'required':['a']},{'required':['a','b']}]}`,
		`{'required':['a','b']}`,
	},
	{
		`{'type':'array','items':{'$ref':'https://example.test/s'}}`,
		`{'type':'array','items':{}}`,
	},
	{
		`{'properties':{'pattern':{'maximum':12345678901234567890}}}`,
		`{'properties':{'pattern':{'maximum':12345678901234567890}},'type':'object'}`,
	},
}

func TestGeminiIsSentOnlyItsSubset(t *testing.T) {
	for _, c := range forGemini {
		if got := string(schema.ForGemini(quoted(c.source))); got != quoted(c.want) {
			t.Errorf("%s\n got %s\nwant %s", c.source, got, quoted(c.want))
		}
	}
}

func TestOpenAIIsStrictOnlyWhereThatForcesNothingOnTheModel(t *testing.T) {
	for property, want := range map[string]bool{
		`{'type':'string','pattern':'^a'}`:                                        true,
		`{'oneOf':[{'type':'string'},{'type':'null'}]}`:                           true,
		`{'type':'array','items':{'$ref':'#'}}`:                                   true,
		`{'properties':{'optional':{'type':['string','null']}}}`:                  true,
		`{'properties':{'optional':{'type':'string'}}}`:                           false,
		`{'type':'object'}`:                                                       false,
		`{'type':'object','additionalProperties':{'type':'string'}}`:              false,
		`{'type':'array'}`:                                                        false,
		`{}`:                                                                      false,
		`{'type':'integer','enum':[` + strings.Repeat("1,", 1000) + `1]}`:         false,
		strings.Repeat(`{'items':`, 10) + `{'const':1}` + strings.Repeat("}", 10): false,
	} {
		got := schema.ForOpenAI(quoted(`{'type':'object','required':['p'],'properties':{'p':` + property + `}}`))
		if closed := strings.Contains(string(got.Schema), `"additionalProperties":false`); got.Strict != want ||
			closed != want {
			t.Errorf("%.80s: strict is %t for %.200s", property, got.Strict, got.Schema)
		}
	}
}

func TestReferencesThatDoubleAtEachLevelStaySmall(t *testing.T) {
	defs := `'n40':{'type':'string'}`
	for i := range 40 {
		next := fmt.Sprintf(`{'$ref':'#/$defs/n%d','title':'t'}`, i+1)
		defs += fmt.Sprintf(`,'n%d':{'properties':{'a':%s,'b':%s}}`, i, next, next)
	}
	if size := len(schema.ForGemini(quoted(`{'$ref':'#/$defs/n0','$defs':{` + defs + `}}`))); size > 1<<20 {
		t.Errorf("%d bytes", size)
	}
}

func anySchema(t *rapid.T, depth int) map[string]any {
	leaves := []map[string]any{
		{"type": "string", "maxLength": 9}, {"type": []string{"integer", "null"}, "minimum": 3}, {"const": "k"},
		{"enum": []any{"a", nil}}, {"type": "boolean"}, {"$ref": "#/$defs/money"},
		{"$ref": "#/$defs/money", "title": "Money"},
	}
	switch kind := rapid.IntRange(0, min(3, 3*depth)).Draw(t, "kind"); kind {
	case 1:
		return map[string]any{"type": "array", "items": anySchema(t, depth-1), "minItems": 1}
	case 2:
		return map[string]any{"anyOf": []any{anySchema(t, depth-1), map[string]any{"type": "null"}}}
	case 3:
		return map[string]any{
			"type": "object", "properties": map[string]any{"a": anySchema(t, depth-1), "b": anySchema(t, depth-1)},
			"required": []string{"a", "b"}[:rapid.IntRange(0, 2).Draw(t, "required")],
		}
	default:
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	}
}

func TestAReplyToATranslationSatisfiesTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := anySchema(t, 3)
		root["$defs"] = map[string]any{"money": map[string]any{"type": "number", "minimum": 10}}
		source, _ := json.Marshal(root)
		document, _ := jsonschema.UnmarshalJSON(strings.NewReader(string(source)))
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("urn:original", document); err != nil {
			t.Fatal(err)
		}
		original := compiler.MustCompile("urn:original")

		openAI := schema.ForOpenAI(string(source))
		for _, reply := range []string{
			openAI.Unwrap(modeltest.Instance(openAI.Schema)), modeltest.Instance(schema.ForGemini(string(source))),
			modeltest.Instance(source),
		} {
			value, _ := jsonschema.UnmarshalJSON(strings.NewReader(reply))
			if err := original.Validate(value); err != nil {
				t.Fatalf("%s does not satisfy %s: %v", reply, source, err)
			}
		}
	})
}

func FuzzAnyTextTranslatesToJSON(f *testing.F) {
	for _, c := range forGemini {
		f.Add(quoted(c.source))
	}
	f.Add(quoted(`{'properties':{'a':{'allOf':[{'$ref':'#'}]}},'allOf':[{'$ref':'#'}],` +
		`'type':[{}],'enum':[[],{}],'required':[[]]}`))
	f.Fuzz(func(t *testing.T, source string) {
		if !json.Valid(schema.ForGemini(source)) || !json.Valid(schema.ForOpenAI(source).Schema) ||
			!json.Valid(schema.ForClaude(source).Schema) {
			t.Error("a translation is not JSON")
		}
	})
}
