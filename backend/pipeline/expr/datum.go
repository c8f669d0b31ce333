package expr

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"turnout/backend/codec"
)

// Datum is a step's output or a tool's result, held as JSON. It keeps the original bytes, and so the order of the
// keys, and decodes them only if an expression looks inside. Most outputs are only passed on.
//
// A nil *Datum means no output. A Datum never changes, and is safe for concurrent use.
type Datum struct {
	encoded json.RawMessage

	decodeOnce, textOnce sync.Once
	value                any
	text                 string

	mu     sync.Mutex
	briefs codec.Object[string] // by the name of a schema
}

// Decode makes a Datum of JSON that may be malformed. It returns nil for nil.
func Decode(encoded json.RawMessage) (*Datum, error) {
	d := Trust(encoded)
	if d == nil {
		return nil, nil
	}
	var err error
	d.decodeOnce.Do(func() { d.value, err = codec.Decode[any](encoded) })
	return d, err
}

// Trust makes a Datum of JSON that is known to be well-formed, without reading it. It returns nil for nil.
func Trust(encoded json.RawMessage) *Datum {
	if encoded == nil {
		return nil
	}
	return &Datum{encoded: encoded}
}

// JoinList makes a list of datums. It shares their decoded values, so a list of constants is never decoded.
func JoinList(items []*Datum) *Datum {
	encoded, values := make([][]byte, len(items)), make([]any, len(items))
	for i, item := range items {
		encoded[i], values[i] = item.encoded, item.Value()
	}
	list := Trust(slices.Concat([]byte("["), bytes.Join(encoded, []byte(",")), []byte("]")))
	list.decodeOnce.Do(func() { list.value = values })
	return list
}

// MarshalJSON lets a tool return a Datum.
func (d *Datum) MarshalJSON() ([]byte, error) { return d.encoded, nil }

// JSON returns its bytes, which the caller must not change.
func (d *Datum) JSON() json.RawMessage {
	if d == nil {
		return nil
	}
	return d.encoded
}

// Known reports whether there is an output, and it is not null.
func (d *Datum) Known() bool { return d != nil && string(d.encoded) != "null" }

// Value returns it decoded. The value is shared, so the caller must not change it.
func (d *Datum) Value() any {
	if d == nil {
		return nil
	}
	d.decodeOnce.Do(func() { d.value, _ = codec.Decode[any](d.encoded) }) // Trust's caller has checked it
	return d.value
}

// Text returns it as it appears in a prompt: a string without quotes or escapes, and any other value as JSON.
func (d *Datum) Text() string {
	if d == nil {
		return ""
	}
	d.textOnce.Do(func() {
		if d.encoded[0] == '"' {
			d.text = d.Value().(string)
		} else {
			d.text = string(d.encoded)
		}
	})
	return d.text
}

// Brief is Text for an output that agents are shown in the short form of its schema. Several agents often read one
// output, so it is shortened only for the first, and their requests share the text. That saves
// 1% of a run's CPU in `make bench`.
func (d *Datum) Brief(schema string, shorten func(json.RawMessage) (json.RawMessage, error)) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if brief, found := d.briefs.Get(schema); found {
		return brief, nil
	}
	short, err := shorten(d.encoded)
	if err != nil {
		return "", err
	}
	brief := string(short)
	d.briefs.Set(schema, brief)
	return brief, nil
}
