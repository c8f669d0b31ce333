package schema_test

import (
	"testing"

	"turnout/backend/model/schema"
)

func TestClaudeIsSentOnlyItsSubset(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{
			`{'properties':{'z':{'type':'integer','description':'Years','minimum':0,'maximum':120},'minimum':{'const':1}}}`,
			`{'properties':{'z':{'type':'integer','description':'Years (minimum: 0, maximum: 120)'},` +
				`'minimum':{'enum':[1],'type':'number'}},'type':'object','additionalProperties':false}`,
		},
		{
			`{'items':{'type':'string'},'minItems':1,'maxItems':3}`,
			`{'items':{'type':'string'},'minItems':1,'type':'array','description':'(maxItems: 3)'}`,
		},
		{
			`{'items':{'type':'string'},'minItems':2}`,
			`{'items':{'type':'string'},'type':'array','description':'(minItems: 2)'}`,
		},
		{`{'type':['string','null'],'enum':['a',null]}`, `{'enum':['a',null]}`},
	} {
		if got := schema.ForClaude(quoted(c.source)); string(got.Schema) != quoted(c.want) || !got.Expressible {
			t.Errorf("%s\n got %s\nwant %s", c.source, got.Schema, quoted(c.want))
		}
	}
}

func TestClaudeEnforcesASchemaOnlyWhereThatForbidsNoValidReply(t *testing.T) {
	for property, want := range map[string]bool{
		`{'oneOf':[{'type':'string'},{'type':'null'}]}`:              true,
		`{'properties':{'optional':{'type':'string'}}}`:              true,
		`{'anyOf':[{'$ref':'#/$defs/n'},{'$ref':'#/$defs/n'}]}`:      true,
		`{'type':'array','items':{'$ref':'#'}}`:                      false,
		`{'type':'array','items':{'$ref':'#','title':'t'}}`:          false,
		`{'$ref':'https://example.test/s'}`:                          false,
		`{'type':'object'}`:                                          false,
		`{'type':'object','additionalProperties':{'type':'string'}}`: false,
		`{'properties':{'a':{'const':1}},'required':['b']}`:          false,
		`{'type':'string','anyOf':[{'const':'a'}]}`:                  false,
		`{'type':'array','prefixItems':[{'const':1}]}`:               false,
		`{'enum':[[1]]}`: false,
		`true`:           false,
	} {
		got := schema.ForClaude(quoted(`{'$defs':{'n':{'type':'number'}},'properties':{'p':` + property + `}}`))
		if got.Expressible != want {
			t.Errorf("%s: expressible is %t for %s", property, got.Expressible, got.Schema)
		}
	}
}

func TestUnionsAndOptionalPropertiesAreCountedAtEveryDepth(t *testing.T) {
	got := schema.ForClaude(quoted(`{'required':['list'],'properties':{'a':{'type':['number','null']},` +
		`'list':{'items':{'properties':{'b':{'anyOf':[{'const':1},{'const':2}]},'c':{'enum':['x',null]}}}}}}`))
	if got.Unions != 2 || got.Optional != 3 {
		t.Errorf("%d unions and %d optional properties in %s", got.Unions, got.Optional, got.Schema)
	}
}
