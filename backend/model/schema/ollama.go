package schema

import "encoding/json"

// maxGrammarItems is the largest maxItems that is sent. Ollama spells out each item in its grammar, and refuses a
// grammar that is much longer.
const maxGrammarItems = 500

// ForOllama translates a schema into what Ollama can turn into a grammar.
func ForOllama(source string) json.RawMessage {
	return document(translate(source, nil, func(schema *object) {
		limit, _ := schema.get("maxItems").(json.Number)
		if most, _ := limit.Float64(); most > maxGrammarItems {
			schema.Delete("maxItems")
		}
	}))
}
