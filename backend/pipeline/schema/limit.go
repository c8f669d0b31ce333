package schema

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// maxCost is how much work one validation may do. A visit to a subschema costs one, plus one for each alternative.
const maxCost = 500_000

var alternatives = []string{"anyOf", "oneOf", "allOf"}

// validationLimit stops a validation that would take too long. When alternatives refer back to their own schema,
// the work multiplies with each level of the value.
type validationLimit struct {
	// The library passes no state of a validation to a custom keyword, so all validations against one schema
	// share this counter and have to run one at a time.
	mutex sync.Mutex
	left  int
}

// needsLimit reports whether the work of a validation can grow faster than the size of the value.
func needsLimit(schema []byte) bool {
	has := func(keyword string) bool { return bytes.Contains(schema, []byte(`"`+keyword+`"`)) }
	return has("$ref") || slices.ContainsFunc(alternatives, has)
}

// addLimit makes the compiler attach a visitCost to every subschema.
func addLimit(compiler *jsonschema.Compiler) *validationLimit {
	limit := &validationLimit{}
	compiler.AssertVocabs()
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{
		URL: "turnout:///limit",
		Compile: func(_ *jsonschema.CompilerContext, keywords map[string]any) (jsonschema.SchemaExt, error) {
			visit := visitCost{limit: limit, cost: 1}
			for _, keyword := range alternatives {
				listed, _ := keywords[keyword].([]any)
				visit.cost += len(listed)
			}
			return visit, nil
		},
	})
	return limit
}

// visitCost is a custom keyword that charges the limit each time the library visits its subschema.
type visitCost struct {
	limit *validationLimit
	cost  int
}

// Validate panics when the limit is used up, because the library offers no other way to end a validation early.
func (v visitCost) Validate(*jsonschema.ValidatorContext, any) {
	v.limit.left -= v.cost
	if v.limit.left < 0 {
		panic("the validation limit is used up")
	}
}

func (l *validationLimit) validate(schema *jsonschema.Schema, value any) (err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	defer func() {
		if l.left < 0 && recover() != nil {
			err = fmt.Errorf("checking it takes more than %d turns; it is too large or too deep for its schema", maxCost)
		}
	}()
	l.left = maxCost
	return schema.Validate(value)
}
