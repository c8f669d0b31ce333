package run

import (
	"encoding/json"
	"slices"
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

// MarshalJSON keeps the order, which a Go map would lose.
func (b ByStep[T]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, entry := range b {
		if i > 0 {
			out = append(out, ',')
		}
		member, err := json.Marshal(map[string]T{entry.Step: entry.Value})
		if err != nil {
			return nil, err
		}
		out = append(out, member[1:len(member)-1]...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads nothing: the spans are the record, and Derive rebuilds this from them.
func (b *ByStep[T]) UnmarshalJSON([]byte) error { return nil }
