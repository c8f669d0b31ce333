package orchestrator

import (
	"encoding/json"

	"turnout/backend/codec"
	"turnout/backend/pipeline/schema"
)

// literal encodes what always can be: texts, lists of them, and decoded JSON.
func literal(value any) json.RawMessage {
	encoded, _ := codec.Marshal(value)
	return encoded
}

func compact[T ~string | ~[]byte](text T) (json.RawMessage, error) {
	encoded, err := codec.Compact(text)
	return schema.WholeNumbers(encoded), err
}
