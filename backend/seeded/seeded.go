// Package seeded gives the property tests of a package that imports it the
// same cases on every run. The flag -rapid.seed picks others.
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
