package run_test

import (
	"flag"
	"testing"
)

// TestMain seeds the property tests; -rapid.seed picks other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
