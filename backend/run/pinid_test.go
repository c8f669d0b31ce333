package run

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// keysOf lists the path of each JSON key that a type can have.
func keysOf(t reflect.Type, path string) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		return keysOf(t.Elem(), path)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "-" {
				keys = append(keys, keysOf(field.Type, strings.TrimSuffix(path+"/"+name, "/"))...)
			}
		}
		return keys
	}
	return []string{path}
}

func TestAPinsIDCoversAllThatThePinHolds(t *testing.T) {
	held, hashed := keysOf(reflect.TypeFor[Pin](), ""), keysOf(reflect.TypeFor[pinV2](), "")
	if fmt.Sprint(held) != fmt.Sprint(hashed) {
		t.Errorf("a pin's fields have changed, so it needs a new form in pinid.go.\nit holds %v\nand hashes %v",
			held, hashed)
	}
}

func TestEachFormOfAPinKeepsItsID(t *testing.T) {
	const first = `"source":{"file":"a.yaml","text":"steps: [a] # <é>","library":{"A.md":"Be brief."}},"model":"lab/small",
		"overrides":{"a":{"prompt":"Go.","model":"lab/large"}},"date":"2026-12-01","tax_year":2026,"seed":1,
		"prices":{"date":"2026-12-01","local":["ollama"],"models":{"lab/small":{"input":0.1,"cached":0,"cache_write":0.125,
			"output":2,"long_above":1000,"long":{"input":1,"output":4},"context_tokens":8000,"own":true}}},"app_version":"0.1.0"`
	for id, text := range map[string]string{
		"cc1ce63b31279ab4": `{` + first + `}`,
		"9120e22e7ee50932": `{` + first + `,"format":2,"audit_version":2,"schemas":{"plan":"{}"}}`,
	} {
		var pin Pin
		if err := json.Unmarshal([]byte(text), &pin); err != nil {
			t.Fatal(err)
		}
		if got, err := pin.Hash(); got != id {
			t.Errorf("a pin of format %d has the id %s (%v), and was released with %s", pin.Format, got, err, id)
		}
	}
	if _, err := (Pin{Format: pinFormat + 1}).Hash(); err == nil || !strings.Contains(err.Error(), "later Turnout") {
		t.Errorf("a pin of a later format gives %v", err)
	}
}
