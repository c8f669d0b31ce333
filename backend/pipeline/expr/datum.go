package expr

import (
	"encoding/json"
	"sync"

	"turnout/backend/codec"
)

// Datum is a step's output or a tool's result. It keeps its own bytes, and so
// its order of keys, and is decoded only if an expression looks inside it.
// Nil is no output at all. It is safe for concurrent use, and never changes.
type Datum struct {
	encoded json.RawMessage

	decoding, spelling sync.Once
	value              any
	text               string
}

// Decode makes a datum of JSON that may be faulty. Nil gives nil.
func Decode(encoded json.RawMessage) (d *Datum, err error) {
	if d = Trust(encoded); d != nil {
		d.decoding.Do(func() { err = json.Unmarshal(encoded, &d.value) })
	}
	return d, err
}

// Trust makes a datum of JSON that an encoder wrote, or a check has passed. Nil gives nil.
func Trust(encoded json.RawMessage) *Datum {
	if encoded == nil {
		return nil
	}
	return &Datum{encoded: encoded}
}

// JSON gives its bytes.
func (d *Datum) JSON() json.RawMessage {
	if d == nil {
		return nil
	}
	return d.encoded
}

// Known is false of no output, and of null.
func (d *Datum) Known() bool { return d != nil && string(d.encoded) != "null" }

// Value gives it decoded.
func (d *Datum) Value() any {
	if d == nil {
		return nil
	}
	d.decoding.Do(func() { d.value, _ = codec.Decode[any](d.encoded) }) // it is trusted
	return d.value
}

// Text gives it as a prompt has it: JSON, or a text word for word.
func (d *Datum) Text() string {
	if d == nil {
		return ""
	}
	d.spelling.Do(func() {
		if d.encoded[0] == '"' {
			d.text = d.Value().(string)
		} else {
			d.text = string(d.encoded)
		}
	})
	return d.text
}
