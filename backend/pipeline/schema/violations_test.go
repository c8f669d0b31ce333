package schema_test

import (
	"testing"

	"turnout/backend/pipeline/schema"
)

func TestAViolationIsWordedForAModelAndForAPerson(t *testing.T) {
	person := []byte(`{"type": "object", "required": ["age"], "properties": {
		"age": {"type": ["integer", "null"], "minimum": 0, "maximum": 120},
		"net worth": {"type": "number", "maximum": 1000000000}, "owns": {"type": "boolean"}}}`)
	for _, c := range []struct{ value, forModel, forPerson string }{
		{`{"age": 400}`, "at /age, maximum: got 400, want 120", "age is 400, but can be at most 120"},
		{`{"age": -4}`, "at /age, minimum: got -4, want 0", "age is -4, but must be at least 0"},
		{
			`{"owns": 1, "age": "old"}`,
			"at /age, got string, want null or integer; at /owns, got number, want boolean",
			"age must be a whole number; owns must be true or false",
		},
		{
			`{"age": 1, "net worth": 2e9}`,
			"at /net worth, maximum: got 2×10⁰⁹, want 1×10⁰⁹",
			"net worth is 2000000000, but can be at most 1000000000",
		},
		{`{}`, "at /, missing property 'age'", "at /, missing property 'age'"},
	} {
		err := schema.Check(person, []byte(c.value))
		if err == nil {
			t.Fatalf("%s passed", c.value)
		}
		if err.Error() != c.forModel {
			t.Errorf("%s: a model reads %q; want %q", c.value, err, c.forModel)
		}
		if got := schema.ForPeople(err).Error(); got != c.forPerson {
			t.Errorf("%s: a person reads %q; want %q", c.value, got, c.forPerson)
		}
	}
}
