package run

import (
	"bytes"
	"errors"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"turnout/backend/codec"
)

// ByStep is a JSON object keyed by step name, in pipeline order.
type ByStep[T any] []Entry[T]

// Entry is one step's value.
type Entry[T any] struct {
	Step  string
	Value T
}

func (b ByStep[T]) index(step string) int {
	return slices.IndexFunc(b, func(e Entry[T]) bool { return e.Step == step })
}

// Get returns a step's value.
func (b ByStep[T]) Get(step string) (value T, found bool) {
	if i := b.index(step); i >= 0 {
		return b[i].Value, true
	}
	return value, false
}

func (b *ByStep[T]) set(step string, value T) {
	if i := b.index(step); i >= 0 {
		(*b)[i].Value = value
		return
	}
	*b = append(*b, Entry[T]{step, value})
}

func (b *ByStep[T]) remove(step string) {
	if i := b.index(step); i >= 0 {
		*b = slices.Delete(*b, i, i+1)
	}
}

// MarshalJSONTo keeps the order, which a Go map would lose.
func (b ByStep[T]) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for _, entry := range b {
		err = errors.Join(err, out.WriteToken(jsontext.String(entry.Step)), jsonv2.MarshalEncode(out, entry.Value))
	}
	return errors.Join(err, out.WriteToken(jsontext.EndObject))
}

// MarshalJSON is MarshalJSONTo, for encoding/json.
func (b ByStep[T]) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := codec.Write(&out, b)
	return out.Bytes(), err
}

// UnmarshalJSON reads nothing: the spans are the record, and Derive rebuilds this from them.
func (b *ByStep[T]) UnmarshalJSON([]byte) error { return nil }
