// Package codec owns the JSON on the path of every run. It reads and writes
// what encoding/json does, through that package's much faster second version.
package codec

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var (
	encoding = sync.OnceValue(func() jsonv2.Options {
		return jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	})
	decoding = sync.OnceValue(func() jsonv2.Options {
		return jsonv2.JoinOptions(encoding(), jsonv1.ReportErrorsWithLegacySemantics(false))
	})
)

// Write encodes a value, and leaves <, > and & readable, as rules are full of them.
func Write(w io.Writer, value any) error { return jsonv2.MarshalWrite(w, value, encoding()) }

// Marshal returns compact JSON, with <, > and & left as they are.
func Marshal(value any) (json.RawMessage, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

// WithoutZeros encodes a value without its structs' fields that are nil, false, 0 or "".
func WithoutZeros(value any) (json.RawMessage, error) {
	return jsonv2.Marshal(value, encoding(), jsonv2.OmitZeroStructFields(true))
}

// Unmarshal checks the syntax as it goes, so on an error the value may be partly set.
// The wording of its errors varies between processes.
func Unmarshal(text []byte, value any) error { return jsonv2.Unmarshal(text, value, decoding()) }

// UnmarshalFirst is Unmarshal for a text in which anything may follow the value.
func UnmarshalFirst(text []byte, value any) error {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(text), decoding())
	return jsonv2.UnmarshalDecode(decoder, value)
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// Decode is Unmarshal with errors that never vary, as one that enters a prompt must not.
func Decode[T any](text []byte) (value T, err error) {
	if Unmarshal(text, &value) != nil {
		var again T
		err = json.Unmarshal(text, &again)
		return again, err
	}
	return value, nil
}

// Compact returns JSON without its spaces. Its errors never vary.
func Compact[T ~string | ~[]byte](text T) (json.RawMessage, error) {
	compact := jsontext.Value(append([]byte(nil), text...))
	if compact.Compact() != nil {
		return nil, json.Compact(new(bytes.Buffer), []byte(text))
	}
	return json.RawMessage(compact), nil
}

// AppendString appends texts, end to end, as one JSON string.
func AppendString(to []byte, texts ...string) []byte {
	to = append(to, '"')
	for _, text := range texts {
		// Each text's opening quote lands on the last byte so far, which is then put back.
		end := len(to) - 1
		last := to[end]
		to, _ = jsontext.AppendQuote(to[:end], text) // it mends the invalid UTF-8 that it reports
		to[end], to = last, to[:len(to)-1]
	}
	return append(to, '"')
}
