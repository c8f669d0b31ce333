package codec_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"turnout/backend/codec"
)

// standardMembers splits an object with encoding/json's tokenizer.
func standardMembers(text []byte) (codec.RawObject, bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, _ := decoder.Token(); first != json.Delim('{') || !json.Valid(text) {
		return nil, false
	}
	members := codec.RawObject{}
	for decoder.More() {
		name := must(decoder.Token()).(string)
		var value json.RawMessage
		must(0, decoder.Decode(&value))
		members = append(members, codec.Field(name, value))
	}
	return members, true
}

func FuzzAnObjectHoldsWhatTheStandardLibraryReads(f *testing.F) {
	for _, seed := range []string{
		`{"z": 1.0, "a": {"y": [ 1, null ], "b": "<\u00e9>"}, "z": null}`, ` {} `, `null`, `[{}]`, `"{"`, `{"a":1} x`,
		`{"a":`, `{"a":1,}`, "{\"\xff\\ud800\u2028\": \"\xff\u2028\"}", `{"big": 1e999}`, "",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		want, wantOK := standardMembers(text)
		object, ok := codec.ParseObject(text)
		if ok != wantOK || !reflect.DeepEqual(object, want) {
			t.Fatalf("parsed %q, %v; want %q, %v", object, ok, want, wantOK)
		}
		if !ok {
			return
		}
		for name, value := range must(codec.Decode[map[string]json.RawMessage](text)) {
			if got, _ := object.Get(name); !bytes.Equal(got, value) {
				t.Errorf("%q is %s; want %s", name, got, value)
			}
		}
		if joined, _ := standardMembers(codec.Join(object)); !reflect.DeepEqual(joined, want) {
			t.Errorf("joined to %q; want %q", joined, want)
		}

		var decoded codec.RawObject
		must(0, json.Unmarshal(text, &decoded))
		var written bytes.Buffer
		must(0, codec.Write(&written, object))
		wantBytes := must(json.Marshal(codec.Join(want)))
		for _, same := range []any{object, decoded, json.RawMessage(written.Bytes())} {
			if got := must(json.Marshal(same)); !bytes.Equal(got, wantBytes) {
				t.Errorf("a %T encodes as %s; want %s", same, got, wantBytes)
			}
		}
	})
}

func TestAChangedMemberKeepsItsPlace(t *testing.T) {
	object := must(codec.Decode[codec.Object[int]]([]byte(`{"z":1,"gone":2,"a":3,"z":4,"gone":5}`)))
	object.Set("z", 6)
	object.Set("new", 7)
	object.Delete("gone")
	if got, want := string(must(codec.Marshal(object))), `{"z":6,"a":3,"z":6,"new":7}`; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
