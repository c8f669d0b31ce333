package schema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"turnout/backend/model/schema"
)

// BenchmarkTranslate shows what each call to a model would cost without the caches of translated schemas.
// Its schema has 80 fields.
func BenchmarkTranslate(b *testing.B) {
	fields := make([]string, 80)
	for i := range fields {
		fields[i] = fmt.Sprintf(`"field%d":{"type":["number","null"],"minimum":0,"description":"What it holds"}`, i)
	}
	source := `{"type":"object","properties":{` + strings.Join(fields, ",") + `}}`
	b.Run("openai", func(b *testing.B) {
		for b.Loop() {
			schema.ForOpenAI(source)
		}
	})
	b.Run("gemini", func(b *testing.B) {
		for b.Loop() {
			schema.ForGemini(source)
		}
	})
	b.Run("claude", func(b *testing.B) {
		for b.Loop() {
			schema.ForClaude(source)
		}
	})
	b.Run("description", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			// A new title makes it a new text, which the cache has not seen.
			schema.Describe(json.RawMessage(fmt.Sprintf(`{"title":"%d",%s`, i, source[1:])))
		}
	})
}
