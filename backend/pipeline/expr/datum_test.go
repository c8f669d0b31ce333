package expr

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
)

func TestAJoinedListEqualsTheListReadFromItsText(t *testing.T) {
	for want, items := range map[string][]*Datum{
		`[]`:                  nil,
		`[{"b":1,"a":"<"},2]`: {Trust([]byte(`{"b":1,"a":"<"}`)), Trust([]byte(`2`))},
	} {
		list := JoinList(items)
		if string(list.JSON()) != want || !reflect.DeepEqual(list.Value(), Trust([]byte(want)).Value()) {
			t.Errorf("got %s and %#v, want %s", list.JSON(), list.Value(), want)
		}
	}
}

func TestAnOutputIsShortenedOnceForEachSchema(t *testing.T) {
	output, times := Trust([]byte(`{"n":1}`)), 0
	refuse := func(json.RawMessage) (json.RawMessage, error) { return nil, errors.New("refused") }
	if _, err := output.Brief("plan", refuse); err == nil {
		t.Error("the error is lost")
	}
	for _, schema := range []string{"plan", "baseline", "plan", "baseline"} {
		brief, err := output.Brief(schema, func(json.RawMessage) (json.RawMessage, error) {
			times++
			return []byte(schema), nil
		})
		if brief != schema || err != nil {
			t.Errorf("the brief for %s is %q (%v)", schema, brief, err)
		}
	}
	if times != 2 {
		t.Errorf("it was shortened %d times", times)
	}
}
