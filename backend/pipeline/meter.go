package pipeline

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const maxCheckTurns = 500_000

var alternatives = []string{"anyOf", "oneOf", "allOf"}

// meter ends a validation that would not: alternatives that refer back to their
// schema multiply the work with each level of the value.
type meter struct {
	mutex sync.Mutex // the validator passes no state to a keyword, so validations take turns
	left  int
}

// attachMeter gives nil for a schema whose work grows only as the value does.
func attachMeter(compiler *jsonschema.Compiler, schema []byte) *meter {
	if !slices.ContainsFunc(append([]string{"$ref"}, alternatives...), func(keyword string) bool {
		return bytes.Contains(schema, []byte(`"`+keyword+`"`))
	}) {
		return nil
	}
	m := &meter{}
	compiler.AssertVocabs()
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{
		URL: "turnout:///meter",
		Compile: func(_ *jsonschema.CompilerContext, keywords map[string]any) (jsonschema.SchemaExt, error) {
			visit := toll{m, 1}
			for _, keyword := range alternatives {
				listed, _ := keywords[keyword].([]any)
				visit.turns += len(listed)
			}
			return visit, nil
		},
	})
	return m
}

// toll is what one visit of a subschema takes from the meter.
type toll struct {
	meter *meter
	turns int
}

func (t toll) Validate(*jsonschema.ValidatorContext, any) {
	if t.meter.left -= t.turns; t.meter.left < 0 {
		panic(giveUp{})
	}
}

func (m *meter) validate(schema *jsonschema.Schema, value any) (err error) {
	if m == nil {
		return schema.Validate(value)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	defer func() {
		if m.left < 0 && recover() != nil {
			err = fmt.Errorf("checking it takes more than %d turns; it is too large or too deep for its schema",
				maxCheckTurns)
		}
	}()
	m.left = maxCheckTurns
	return schema.Validate(value)
}
