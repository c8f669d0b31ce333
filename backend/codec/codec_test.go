package codec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"turnout/backend/codec"
)

type sample struct {
	Name   string             `json:"name"`
	Amount *float64           `json:"amount,omitempty"`
	Count  int                `json:"count"`
	Items  []sample           `json:"items"`
	Quotes map[string]*string `json:"quotes,omitempty"`
	Raw    json.RawMessage    `json:"raw,omitempty"`
	Loose  any                `json:"loose"`
}

func FuzzItReadsAndWritesWhatTheStandardLibraryDoes(f *testing.F) {
	for _, seed := range []string{
		`{"name": "a<b", "amount": 0, "items": [{"NAME": "\ud800", "count": 1}, null], "quotes": {"b": null, "a": "x"}}`,
		`{"name": "a", "name": "b", "raw": [ 1.0, "\u00e9" ], "loose": {"a": 1, "a": [2]}}`,
		`{"count": 1.5, "name": "kept"}`, `{"amount": 1e999}`, `{"items": []} x`, "{\"name\": \"\xff\"}", " [1, 2", "",
		strings.Repeat("[", 10001),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want sample
		wantErr := json.Unmarshal([]byte(text), &want)
		got, err := codec.Decode[sample]([]byte(text))
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Errorf("decoded %+v, %v; want %+v, %v", got, err, want, wantErr)
		}
		got = sample{}
		err = codec.Unmarshal([]byte(text), &got)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("read %+v, %v; want %+v, %v", got, err, want, wantErr)
		}

		var wantCompact bytes.Buffer
		wantErr = json.Compact(&wantCompact, []byte(text))
		compact, err := codec.Compact(text)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || string(compact) != wantCompact.String() {
			t.Errorf("compacted to %s, %v; want %s, %v", compact, err, &wantCompact, wantErr)
		}

		var written bytes.Buffer
		wantBack := must(json.Marshal(must(codec.Decode[sample](must(json.Marshal(want))))))
		must(0, codec.Write(&written, want))
		if back := must(json.Marshal(must(codec.Decode[sample](written.Bytes())))); !bytes.Equal(back, wantBack) {
			t.Errorf("wrote %s, want %s", back, wantBack)
		}
	})
}

func TestAReplyOfEndlessNestingIsRefused(t *testing.T) {
	const depth = 4 << 20
	_, err := codec.Compact(strings.Repeat("[", depth) + strings.Repeat("]", depth))
	if err == nil || !strings.Contains(err.Error(), "depth") {
		t.Error(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Stored ids and the keys of calls rest on these spellings.
func TestEachWayOfWritingKeepsItsBytes(t *testing.T) {
	value := map[string]any{"rule": "a<b & \xff\u2028", "raw": json.RawMessage("[ 1.0, \">\u2028\" ]"), "none": []int{}}
	written := func(write func(io.Writer, any) error) string {
		var out strings.Builder
		must(0, write(&out, value))
		return out.String()
	}
	indented := func(w io.Writer, value any) error { return codec.WriteIndented(w, value, " ") }
	const escaped = `{"none":[],"raw":[1.0,"\u003e\u2028"],"rule":"a\u003cb \u0026 \ufffd\u2028"}`
	const streamed = `{"none":[],"raw":[1.0,">\u2028"],"rule":"a<b & ` + "\ufffd" + `\u2028"}`
	var wantIndented bytes.Buffer
	must(0, json.Indent(&wantIndented, []byte(streamed+"\n"), "", " "))
	for _, c := range []struct{ got, want string }{
		{string(must(codec.Marshal(value))), `{"none":[],"raw":[1.0,">` + "\u2028" + `"],"rule":"a<b & \ufffd\u2028"}`},
		{string(must(codec.MarshalEscaped(value))), escaped},
		{written(codec.WriteForHash), escaped + "\n"},
		{written(codec.Write), streamed},
		{written(codec.WriteLine), streamed + "\n"},
		{written(indented), wantIndented.String()},
	} {
		if c.got != c.want {
			t.Errorf("got %q; want %q", c.got, c.want)
		}
	}
}
