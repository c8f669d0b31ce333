// Package seeded fixes the random seed of property tests, so that they try the same cases on every run. A test file
// imports it for that side effect. To try other cases, pass -rapid.seed=N to go test.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // declares the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
