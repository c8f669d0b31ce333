package persona

import (
	"encoding/json"
	"io"
	"iter"
)

// Read yields the personas of a file.
func Read(name string, r io.Reader) iter.Seq2[Persona, error] {
	return func(yield func(Persona, error) bool) {
		for d := json.NewDecoder(r); d.More(); {
			var p Persona
			if err := d.Decode(&p); !yield(p, err) || err != nil {
				return
			}
		}
	}
}
