package schema

import (
	"bytes"
	"encoding/json"
	"slices"
)

// object is a JSON object that keeps its members' order. A model writes
// properties in the schema's order, so reasons can come before conclusions.
type object struct {
	names  []string
	values map[string]any
}

func (o *object) get(name string) any {
	if o == nil {
		return nil
	}
	return o.values[name]
}

func (o *object) has(name string) bool { return o.get(name) != nil }

func (o *object) keys() []string {
	if o == nil {
		return nil
	}
	return o.names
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
	if o.values == nil {
		o.values = map[string]any{}
	}
	if _, known := o.values[name]; !known {
		o.names = append(o.names, name)
	}
	o.values[name] = value
	return o
}

func (o *object) remove(name string) {
	o.names = slices.DeleteFunc(o.names, func(other string) bool { return other == name })
	delete(o.values, name)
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
	var out bytes.Buffer
	write(&out, value)
	return out.Bytes()
}

func write(out *bytes.Buffer, value any) {
	switch value := value.(type) {
	case *object:
		out.WriteByte('{')
		for i, name := range value.keys() {
			if i > 0 {
				out.WriteByte(',')
			}
			write(out, name)
			out.WriteByte(':')
			write(out, value.get(name))
		}
		out.WriteByte('}')
	case []any:
		out.WriteByte('[')
		for i, item := range value {
			if i > 0 {
				out.WriteByte(',')
			}
			write(out, item)
		}
		out.WriteByte(']')
	default:
		scalar, _ := json.Marshal(value) // decoded scalars always encode
		out.Write(scalar)
	}
}
