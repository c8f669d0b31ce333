// Package codec owns how Turnout writes JSON, and its fast way to read it. No other package encodes JSON, so the
// bytes that are hashed, stored or sent to a model are decided in one place.
//
// Marshal and MarshalEscaped use encoding/json, whose output is stable. Writing to a stream and reading use that
// package's experimental second version, set to behave like the first, because it is several times faster.
package codec

import (
	"bytes"
	"encoding/json"
	"io"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var (
	writeOptions = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	readOptions  = jsonv2.JoinOptions(writeOptions, jsonv1.ReportErrorsWithLegacySemantics(false))
)

// Marshal returns compact JSON. It leaves <, > and & unescaped, because rules are full of them and people and
// models have to read them.
func Marshal(value any) (json.RawMessage, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), nil
}

// MarshalEscaped is Marshal with <, > and & written as \u003c, \u003e and \u0026. It is for the formats whose bytes
// are fixed in that spelling: stored values, and the schemas and edits that go into a call's key.
func MarshalEscaped(value any) (json.RawMessage, error) {
	return json.Marshal(value)
}

// WriteForHash writes what MarshalEscaped returns, and a newline. Stored ids are hashes of these bytes, so they must
// never change.
func WriteForHash(hash io.Writer, value any) error {
	return json.NewEncoder(hash).Encode(value)
}

// MarshalWithoutZeros is Marshal without the struct fields that are nil, false, 0 or "".
func MarshalWithoutZeros(value any) (json.RawMessage, error) {
	return jsonv2.Marshal(value, writeOptions, jsonv2.OmitZeroStructFields(true))
}

// Write streams compact JSON to a file, a terminal or an HTTP response. After an error, part of it may be written.
// Unlike Marshal, it takes a json.Number for a string, so give it such a number as a json.RawMessage.
func Write(w io.Writer, value any) error {
	return jsonv2.MarshalWrite(w, value, writeOptions)
}

// Bytes returns what Write writes. Use it in place of Write to a bytes.Buffer, which allocates four times the text.
func Bytes(value any) ([]byte, error) {
	return jsonv2.Marshal(value, writeOptions)
}

// WriteLine is Write followed by a newline, as JSON Lines needs.
func WriteLine(w io.Writer, value any) error {
	return jsonv2.MarshalEncode(jsontext.NewEncoder(w, writeOptions), value)
}

// WriteIndented is WriteLine with each member on a line of its own.
func WriteIndented(w io.Writer, value any, indent string) error {
	return jsonv2.MarshalEncode(jsontext.NewEncoder(w, writeOptions, jsontext.WithIndent(indent)), value)
}

// Unmarshal reads JSON into a value. After an error the value may be partly set, and the wording of the error may
// differ from one process to the next. Use Decode if the error may go into a prompt.
func Unmarshal(text []byte, value any) error {
	return jsonv2.Unmarshal(text, value, readOptions)
}

// UnmarshalFirst is Unmarshal for a text in which anything may follow the first value.
func UnmarshalFirst(text []byte, value any) error {
	if Unmarshal(text, value) == nil { // the usual case, which needs no decoder of its own
		return nil
	}
	return jsonv2.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBuffer(text), readOptions), value)
}

// Decode reads JSON as a T. Its errors are those of encoding/json, whose wording is stable.
func Decode[T any](text []byte) (T, error) {
	var value T
	if err := Unmarshal(text, &value); err == nil {
		return value, nil
	}
	var again T
	err := json.Unmarshal(text, &again)
	return again, err
}

// Convert encodes a value and decodes it as a T. With a T of map[string]any, it gives a struct's fields under their
// JSON names. A json.RawMessage is decoded directly.
func Convert[T any](value any) (T, error) {
	if text, isEncoded := value.(json.RawMessage); isEncoded {
		return Decode[T](text)
	}
	text, err := MarshalEscaped(value)
	if err != nil {
		var zero T
		return zero, err
	}
	return Decode[T](text)
}

// Compact removes the spaces between JSON's tokens. Its errors are those of encoding/json, whose wording is stable.
func Compact[T ~string | ~[]byte](text T) (json.RawMessage, error) {
	compact := jsontext.Value(append([]byte(nil), text...))
	if compact.Compact() != nil {
		return nil, json.Compact(new(bytes.Buffer), []byte(text))
	}
	return json.RawMessage(compact), nil
}
