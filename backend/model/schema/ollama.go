package schema

import "encoding/json"

// maxGrammarItems is the longest list that is counted out in a grammar. Ollama refuses one much longer.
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
