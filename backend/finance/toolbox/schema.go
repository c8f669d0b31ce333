package toolbox

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"turnout/backend/model/schema"
)

// replySchema returns the JSON Schema that a model's reply must meet. Every field is required
// unless its JSON may omit it, and fields tagged model:"-" are left out. It has no bounds,
// since a figure out of range is a finding and not a reason to pay for the reply again.
func replySchema[T any]() json.RawMessage {
	return schemaWriter{whole: true, unbounded: true}.write(reflect.TypeFor[T]())
}

// editSchema is replySchema with its bounds, for what a person has edited.
func editSchema[T any]() json.RawMessage {
	return schemaWriter{whole: true}.write(reflect.TypeFor[T]())
}

// valueSchema returns the JSON Schema of a tool's argument or result, in which any field may be absent.
func valueSchema[T any]() json.RawMessage {
	return schemaWriter{}.write(reflect.TypeFor[T]())
}

// schemaWriter writes text, not a map, since a model answers in the order of the properties.
type schemaWriter struct{ whole, unbounded bool }

type schemaKey struct {
	schemaWriter
	reflect.Type
}

// written holds each schema, since many tools take the same types, and each load of a pipeline makes the tools.
var written sync.Map

func (w schemaWriter) write(t reflect.Type) json.RawMessage {
	key := schemaKey{w, t}
	text, found := written.Load(key)
	if !found {
		text, _ = written.LoadOrStore(key, json.RawMessage(w.value(t, "")))
	}
	return text.(json.RawMessage)
}

func (w schemaWriter) value(t reflect.Type, tag reflect.StructTag) string {
	nullable := t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice && tag != "" && tag.Get("nullable") != "false"
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	kind, members := w.kind(t)
	if kind == "" {
		return "{}"
	}
	typeName := quote(kind)
	if nullable {
		typeName = "[" + typeName + `,"null"]`
	}
	keywords := []string{`"type":` + typeName}
	if doc := tag.Get("doc"); doc != "" {
		keywords = append(keywords, `"description":`+quote(doc))
	}
	if choices := tag.Get("enum"); choices != "" {
		list := `"` + strings.ReplaceAll(choices, ",", `","`) + `"`
		if nullable {
			list += ",null"
		}
		keywords = append(keywords, `"enum":[`+list+"]")
	}
	for _, bound := range []string{"minimum", "maximum", "minItems", "maxItems"} {
		if number := tag.Get(bound); number != "" && !w.unbounded {
			keywords = append(keywords, quote(bound)+":"+number)
		}
	}
	if most := tag.Get("mostItems"); most != "" {
		keywords = append(keywords, quote(schema.MostItems)+":"+most)
	}
	return "{" + strings.Join(append(keywords, members...), ",") + "}"
}

// kind returns a type's JSON type, or "" for any, and the keywords that describe its members.
func (w schemaWriter) kind(t reflect.Type) (string, []string) {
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
		return "array", []string{`"items":` + w.value(t.Elem(), "")}
	case reflect.Struct:
		return "object", w.object(reflect.VisibleFields(t))
	case reflect.Map:
		return "object", []string{`"additionalProperties":` + w.value(reflect.PointerTo(t.Elem()), "")}
	case reflect.Interface:
		return "", nil
	default:
		panic(fmt.Sprintf("no JSON Schema for %s", t))
	}
}

func (w schemaWriter) object(fields []reflect.StructField) []string {
	var names, properties []string
	for _, field := range fields {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || w.whole && field.Tag.Get("model") == "-" {
			continue
		}
		if option == "" {
			names = append(names, quote(name))
		}
		properties = append(properties, quote(name)+":"+w.value(field.Type, field.Tag))
	}
	keywords := []string{`"properties":{` + strings.Join(properties, ",") + "}", `"additionalProperties":false`}
	if w.whole {
		keywords = append(keywords, `"required":[`+strings.Join(names, ",")+"]")
	}
	return keywords
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
