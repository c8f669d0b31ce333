package toolbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/model/schema"
)

// replySchema returns the JSON Schema that a model's reply must meet. Every field is required
// unless its JSON may omit it, and fields tagged model:"-" are left out. It has no bounds,
// since a figure out of range is a finding and not a reason to pay for the reply again.
func replySchema[T any]() json.RawMessage {
	return schemaWriter{forReply: true, unbounded: true}.write(reflect.TypeFor[T]())
}

// editSchema is replySchema with its bounds, for what a person has edited.
func editSchema[T any]() json.RawMessage {
	return schemaWriter{forReply: true}.write(reflect.TypeFor[T]())
}

// valueSchema returns the JSON Schema of a tool's argument or result, in which any field may be absent.
func valueSchema[T any]() json.RawMessage {
	return schemaWriter{}.write(reflect.TypeFor[T]())
}

// schemaWriter generates a JSON Schema from a Go type. It writes text and not a map, because a model answers in
// the order of the properties.
type schemaWriter struct {
	forReply  bool // require each field that JSON may not omit, and leave out those tagged model:"-"
	unbounded bool // leave out minimum, maximum, minItems and maxItems
}

type schemaKey struct {
	schemaWriter
	reflect.Type
}

// schemaCache holds each generated schema, because the tools are built again each time that a pipeline is loaded.
// Without it a built-in run takes three times the CPU (run.BenchmarkBuiltInRunWithItsSimulation).
var schemaCache sync.Map

func (w schemaWriter) write(t reflect.Type) json.RawMessage {
	key := schemaKey{w, t}
	if text, found := schemaCache.Load(key); found {
		return text.(json.RawMessage)
	}
	// Write encodes nested objects in one pass, where MarshalEscaped alone would go over each once for each level.
	var plain bytes.Buffer
	if err := codec.Write(&plain, w.value(t, "")); err != nil {
		panic(fmt.Sprintf("a bound in the tags of %s is not a number: %v", t, err))
	}
	text, _ := codec.MarshalEscaped(json.RawMessage(plain.Bytes())) // what Write wrote is valid
	schemaCache.Store(key, text)
	return text
}

func (w schemaWriter) value(t reflect.Type, tag reflect.StructTag) codec.Object[any] {
	nullable := t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice && tag != "" && tag.Get("nullable") != "false"
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var keywords codec.Object[any]
	kind, members := w.kind(t)
	if kind == "" {
		return keywords
	}
	keywords.Set("type", kind)
	if nullable {
		keywords.Set("type", []string{kind, "null"})
	}
	if doc := tag.Get("doc"); doc != "" {
		keywords.Set("description", doc)
	}
	if listed := tag.Get("enum"); listed != "" {
		var choices []any
		for choice := range strings.SplitSeq(listed, ",") {
			choices = append(choices, choice)
		}
		if nullable {
			choices = append(choices, nil)
		}
		keywords.Set("enum", choices)
	}
	for _, bound := range []string{"minimum", "maximum", "minItems", "maxItems"} {
		if number := tag.Get(bound); number != "" && !w.unbounded {
			keywords.Set(bound, json.RawMessage(number))
		}
	}
	if most := tag.Get("mostItems"); most != "" {
		keywords.Set(schema.MostItems, json.RawMessage(most))
	}
	return append(keywords, members...)
}

// kind returns a type's JSON type, or "" for any, and the keywords that describe its members.
func (w schemaWriter) kind(t reflect.Type) (string, codec.Object[any]) {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean", nil
	case reflect.Int, reflect.Int64, reflect.Uint64:
		return "integer", nil
	case reflect.Float64:
		return "number", nil
	case reflect.String:
		return "string", nil
	case reflect.Slice:
		return "array", codec.Object[any]{{Name: "items", Value: w.value(t.Elem(), "")}}
	case reflect.Struct:
		return "object", w.object(reflect.VisibleFields(t))
	case reflect.Map:
		values := w.value(reflect.PointerTo(t.Elem()), "")
		return "object", codec.Object[any]{{Name: "additionalProperties", Value: values}}
	case reflect.Interface:
		return "", nil
	default:
		panic(fmt.Sprintf("no JSON Schema for %s", t))
	}
}

func (w schemaWriter) object(fields []reflect.StructField) codec.Object[any] {
	var properties, keywords codec.Object[any]
	required := []string{}
	for _, field := range fields {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || w.forReply && field.Tag.Get("model") == "-" {
			continue
		}
		if option == "" {
			required = append(required, name)
		}
		properties.Set(name, w.value(field.Type, field.Tag))
	}
	keywords.Set("properties", properties)
	keywords.Set("additionalProperties", false)
	if w.forReply {
		keywords.Set("required", required)
	}
	return keywords
}
