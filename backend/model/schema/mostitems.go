package schema

import "bytes"

// MostItems is a keyword that caps a list, because a small model may repeat items until its context is full. Only
// Ollama is sent it, as maxItems, since other providers refuse or limit that keyword. Validation ignores it.
const MostItems = "x-mostItems"

// WithMaxItems turns each MostItems of a compact schema into maxItems.
func WithMaxItems(source []byte) []byte {
	return bytes.ReplaceAll(source, []byte(`"`+MostItems+`":`), []byte(`"maxItems":`))
}
