package schema_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"turnout/backend/pipeline/schema"
)

func FuzzWholeNumbersChangeNoValue(f *testing.F) {
	f.Add([]byte(`{"a.0":[31.0,0.05,-2.00e3,"\"1.0\\",1.50]}`))
	f.Add([]byte(`10.0`))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		var before, after any
		if json.Unmarshal(encoded, &before) != nil {
			return
		}
		whole := schema.WholeNumbers(encoded)
		if err := json.Unmarshal(whole, &after); err != nil || !reflect.DeepEqual(before, after) {
			t.Fatalf("%s became %s", encoded, whole)
		}
	})
}

func TestOnlyAFractionOfZerosIsDropped(t *testing.T) {
	got := schema.WholeNumbers([]byte(`{"a.0":[31.0,0.05,-2.00e3,"\"1.0",1.50]}`))
	if want := `{"a.0":[31,0.05,-2e3,"\"1.0",1.50]}`; string(got) != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
