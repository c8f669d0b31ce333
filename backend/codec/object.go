package codec

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Object is a JSON object that keeps its members in order, which a Go map does not. The order matters because a
// model writes its reply in the order of a schema's properties, and people read a run in the order of its steps.
//
// A name may be repeated, as it may in JSON. Finding a name takes linear time.
type Object[V any] []Member[V]

// RawObject is an Object whose values are still encoded.
type RawObject = Object[json.RawMessage]

// Member is one name of an Object, with its value.
type Member[V any] struct {
	Name  string
	Value V
}

// Field makes a Member.
func Field[V any](name string, value V) Member[V] { return Member[V]{name, value} }

// ParseObject splits a JSON object into its members. It returns false for any other text, including null.
func ParseObject(text []byte) (RawObject, bool) {
	var object RawObject
	if err := Unmarshal(text, &object); err != nil {
		return nil, false
	}
	return object, object != nil
}

// Get returns the value of a name. If the name is repeated, the last value counts, as it does in encoding/json.
func (o Object[V]) Get(name string) (value V, found bool) {
	for _, member := range slices.Backward(o) {
		if member.Name == name {
			return member.Value, true
		}
	}
	return value, false
}

// Has reports whether the object has a member with this name.
func (o Object[V]) Has(name string) bool {
	_, found := o.Get(name)
	return found
}

// Names lists the members' names in order.
func (o Object[V]) Names() []string {
	var names []string
	for _, member := range o {
		names = append(names, member.Name)
	}
	return names
}

// Set replaces the value of a name where it stands, or else adds a member at the end.
func (o *Object[V]) Set(name string, value V) {
	found := false
	for i, member := range *o {
		if member.Name == name {
			(*o)[i].Value = value
			found = true
		}
	}
	if !found {
		*o = append(*o, Field(name, value))
	}
}

// Delete removes every member with this name.
func (o *Object[V]) Delete(name string) {
	*o = slices.DeleteFunc(*o, func(member Member[V]) bool { return member.Name == name })
}

// Join encodes an object whose values are already JSON. It copies each value byte for byte, and does not check it.
func Join(object RawObject) json.RawMessage {
	text := json.RawMessage("{")
	for i, member := range object {
		if i > 0 {
			text = append(text, ',')
		}
		name, _ := Marshal(member.Name) // a string always encodes
		text = append(text, name...)
		text = append(text, ':')
		text = append(text, member.Value...)
	}
	return append(text, '}')
}

// MarshalJSON implements json.Marshaler. A nil Object is written as {}.
func (o Object[V]) MarshalJSON() ([]byte, error) {
	encoded := make(RawObject, len(o))
	for i, member := range o {
		value, err := Marshal(member.Value)
		if err != nil {
			return nil, err
		}
		encoded[i] = Field(member.Name, value)
	}
	return Join(encoded), nil
}

// MarshalJSONTo lets Write stream an object, so that it need not encode the values twice.
func (o Object[V]) MarshalJSONTo(out *jsontext.Encoder) error {
	if err := out.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, member := range o {
		if err := out.WriteToken(jsontext.String(member.Name)); err != nil {
			return err
		}
		if err := jsonv2.MarshalEncode(out, member.Value); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndObject)
}

// UnmarshalJSON implements json.Unmarshaler. It replaces all members, and reads null as a nil Object.
func (o *Object[V]) UnmarshalJSON(text []byte) error {
	return o.UnmarshalJSONFrom(jsontext.NewDecoder(bytes.NewBuffer(text), readOptions))
}

// UnmarshalJSONFrom lets Unmarshal read an object in one pass.
func (o *Object[V]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	first, err := in.ReadToken()
	if err != nil {
		return err
	}
	if first.Kind() == 'n' {
		*o = nil
		return nil
	}
	if first.Kind() != '{' {
		return fmt.Errorf("found %s where an object is needed", first.Kind())
	}
	*o = Object[V]{}
	for in.PeekKind() != '}' {
		name, err := in.ReadToken()
		if err != nil {
			return err
		}
		member := Member[V]{Name: name.String()}
		if err := jsonv2.UnmarshalDecode(in, &member.Value); err != nil {
			return err
		}
		*o = append(*o, member)
	}
	_, err = in.ReadToken()
	return err
}
