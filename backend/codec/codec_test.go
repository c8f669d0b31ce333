package codec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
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
		if err := codec.Unmarshal([]byte(text), &got); (err == nil) != (wantErr == nil) ||
			err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("read %+v, %v; want %+v, %v", got, err, want, wantErr)
		}

		var wantCompact bytes.Buffer
		wantErr = json.Compact(&wantCompact, []byte(text))
		if compact, err := codec.Compact(text); fmt.Sprint(err) != fmt.Sprint(wantErr) ||
			string(compact) != wantCompact.String() {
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
	if _, err := codec.Compact(strings.Repeat("[", depth) + strings.Repeat("]", depth)); err == nil ||
		!strings.Contains(err.Error(), "depth") {
		t.Error(err)
	}
}

func FuzzPartsBecomeOneString(f *testing.F) {
	f.Add(`ends in \`, `"quoted"`)
	f.Add("", "\x00\n\xff é")
	f.Fuzz(func(t *testing.T, first, second string) {
		var got []string
		list := append(codec.AppendString(append(codec.AppendString([]byte("["), first, "", second), ','), nil...), ']')
		if err := json.Unmarshal(list, &got); err != nil || len(got) != 2 ||
			got[0] != string([]rune(first))+string([]rune(second)) || got[1] != "" {
			t.Errorf("%s: %v", list, err)
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
