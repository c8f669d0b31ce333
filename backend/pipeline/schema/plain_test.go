package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/codec"
	_ "turnout/backend/seeded"
)

func TestWhatThePlainCheckAcceptsTheValidatorAcceptsToo(t *testing.T) {
	scalars := rapid.SampledFrom([]any{nil, true, "a", "b", 0.0, 1.0, 1.5, -2.0, 9.0})
	names := rapid.SampledFrom([]string{"x", "y"})
	var value, schema func(depth int) *rapid.Generator[any]
	value = func(depth int) *rapid.Generator[any] {
		if depth == 0 {
			return scalars
		}
		return rapid.OneOf(scalars, rapid.SliceOfN(value(depth-1), 0, 2).AsAny(),
			rapid.MapOfN(names, value(depth-1), 0, 2).AsAny())
	}
	schema = func(depth int) *rapid.Generator[any] {
		types := rapid.SampledFrom([]string{"null", "boolean", "string", "number", "integer", "array", "object"})
		keywords := map[string]*rapid.Generator[any]{
			"enum":     rapid.SliceOfNDistinct(scalars, 1, 3, rapid.ID).AsAny(),
			"required": rapid.SliceOfDistinct(names, rapid.ID).AsAny(),
			"minimum":  rapid.Just[any](0), "maximum": rapid.Just[any](1), "additionalProperties": rapid.Bool().AsAny(),
			"minLength": rapid.Just[any](2), "maxItems": rapid.Just[any](1),
		}
		if depth > 0 {
			keywords["items"], keywords["properties"] = schema(depth-1), rapid.MapOf(names, schema(depth-1)).AsAny()
		}
		return rapid.Custom(func(t *rapid.T) any {
			drawn := map[string]any{"type": rapid.SliceOfNDistinct(types, 2, 7, rapid.ID).Draw(t, "type")}
			anyKeyword := rapid.SampledFrom(slices.Sorted(maps.Keys(keywords)))
			for _, keyword := range rapid.SliceOfN(anyKeyword, 0, 4).Draw(t, "keywords") {
				drawn[keyword] = keywords[keyword].Draw(t, keyword)
			}
			return drawn
		})
	}
	passed, schemas, values := 0, schema(2), rapid.SliceOfN(value(2), 40, 40)
	rapid.Check(t, func(t *rapid.T) {
		text, _ := json.Marshal(schemas.Draw(t, "schema"))
		for _, v := range values.Draw(t, "values") {
			if encoded, _ := json.Marshal(v); !plainOf(text).accepts(encoded) {
				continue
			}
			passed++
			if err := validatorOf(text).schema.Validate(v); err != nil {
				t.Fatalf("%s passes %v: %v", text, v, err)
			}
		}
	})
	if passed < 50 {
		t.Errorf("only %d values passed", passed)
	}
}

func FuzzThePlainCheckAgreesWithTheValidator(f *testing.F) {
	schema := []byte(`{"type": "object", "additionalProperties": false, "required": ["kind", "share"], "properties": {
		"kind": {"type": ["string", "null"], "enum": ["rent", null]},
		"share": {"type": "number", "minimum": 0, "maximum": 1},
		"a\\\\b": {"type": "boolean"}, "months": {"type": "array", "items": {"type": "integer"}}}}`)
	for _, seed := range []string{
		`{"kind":"rent","share":1,"months":[1,2e0]}`, `{"kind":null,"kind":null}`, `{"share":0,"share":2,"kind":null}`,
		`{"share":2,"share":0,"kind":"r\u0065nt"}`,
		`{"k\u0069nd":null,"share":0}`, `{"kind":null,"share":0,"a\\b":true}`, `{"kind":null,"share":0,"months":[1e999]}`,
		`{"Kind":null,"share":0}`, `[]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		var value any
		wantErr := json.Unmarshal([]byte(text), &value)
		if wantErr == nil {
			wantErr = Validate(schema, value)
		}
		if err := Check(schema, []byte(text)); fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("got %v; want %v", err, wantErr)
		}
	})
}

func TestASchemaOfManyPropertiesMissesNoneOfThem(t *testing.T) {
	properties, reply := map[string]any{}, map[string]any{}
	for i := range 70 {
		properties[fmt.Sprint("p", i)] = map[string]any{"type": "integer"}
		reply[fmt.Sprint("p", i)] = i
	}
	schema, _ := json.Marshal(map[string]any{
		"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties)),
	})
	whole, _ := json.Marshal(reply)
	if err := Check(schema, whole); err != nil {
		t.Fatal(err)
	}
	for i := range 70 {
		repeated := bytes.Replace(whole, fmt.Appendf(nil, `"p%d"`, i), fmt.Appendf(nil, `"p%d"`, (i+1)%70), 1)
		if err := Check(schema, repeated); err == nil {
			t.Errorf("a reply without p%d passes", i)
		}
	}
}

// BenchmarkCheck shows what plainSchema and the caches save on a reply of about 3 KB.
func BenchmarkCheck(b *testing.B) {
	schema := []byte(`{"type":"array","items":{"type":"object","additionalProperties":false,"required":["title"],
		"properties":{"title":{"type":"string"},"kind":{"type":"string","enum":["save","pay"]},
		"amount":{"type":["number","null"],"minimum":0}}}}`)
	item := `{"title":"Put the rest toward the card with the highest rate","kind":"pay","amount":120.5}`
	reply := []byte("[" + strings.Repeat(item+",", 32) + item + "]")
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			_ = Check(schema, reply)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			value, _ := codec.Decode[any](reply)
			_ = Validate(schema, value)
		}
	})
	b.Run("uncached", func(b *testing.B) {
		for b.Loop() {
			parsePlain(schema).accepts(reply)
		}
	})
	b.Run("library uncached", func(b *testing.B) {
		for b.Loop() {
			value, _ := codec.Decode[any](reply)
			_ = compile(schema).validate(value)
		}
	})
}
