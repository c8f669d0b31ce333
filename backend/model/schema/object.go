package schema

import (
	"encoding/json"

	"turnout/backend/codec"
)

// object is a decoded schema, or a part of one. It keeps its members' order, because a model writes properties in
// the schema's order. A nil object can be read, and is empty.
type object struct{ codec.Object[any] }

func (o *object) get(name string) any {
	if o == nil {
		return nil
	}
	value, _ := o.Get(name)
	return value
}

func (o *object) has(name string) bool { return o.get(name) != nil }

func (o *object) keys() []string {
	if o == nil {
		return nil
	}
	return o.Names()
}

func (o *object) child(name string) *object {
	child, _ := o.get(name).(*object)
	return child
}

func (o *object) list(name string) []any {
	list, _ := o.get(name).([]any)
	return list
}

func (o *object) set(name string, value any) *object {
	if list, isList := value.([]any); isList && list == nil {
		value = []any{} // a nil list would be written as null
	}
	o.Set(name, value)
	return o
}

func single(name string, value any) *object { return new(object).set(name, value) }

// null stands for JSON's null, so that nil can mean absent.
type null struct{}

func (null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// decode reads the next value of valid JSON.
func decode(decoder *json.Decoder) any {
	token, _ := decoder.Token()
	switch token {
	case nil:
		return null{}
	case json.Delim('{'):
		value := &object{}
		for decoder.More() {
			name, _ := decode(decoder).(string)
			value.set(name, decode(decoder))
		}
		_, _ = decoder.Token()
		return value
	case json.Delim('['):
		values := []any{}
		for decoder.More() {
			values = append(values, decode(decoder))
		}
		_, _ = decoder.Token()
		return values
	}
	return token
}

func encode(value any) json.RawMessage {
	text, _ := codec.MarshalEscaped(value) // decoded JSON always encodes
	return text
}
