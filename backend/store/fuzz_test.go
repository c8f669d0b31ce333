package store

import (
	"strings"
	"testing"

	"turnout/backend/finance/domain"
)

func FuzzAnyBodyIsReadOrCalledDamaged(f *testing.F) {
	f.Add([]byte("\x07" + `{"a":1}` + "\x06a text"))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, pieces []byte) {
		compressed, err := compressBytes(pieces, newHistory(""))
		if err != nil {
			t.Fatal(err)
		}
		for _, body := range [][]byte{pieces, compressed} {
			_, _, err := newBodyReader("").read(body, new(storedCall))
			if err != nil && !strings.Contains(err.Error(), "damaged") {
				t.Fatal(err)
			}
		}
	})
}

func FuzzAnythingTypedIsAValidSearch(f *testing.F) {
	s, err := Open(f.Context(), f.TempDir(), domain.Finance{})
	if err != nil {
		f.Fatal(err)
	}
	defer s.Close()
	if err := s.writer.commit(func(t *tx) error { _, err := addPersonaText(t, "A nurse"); return err }); err != nil {
		f.Fatal(err)
	}
	for _, typed := range []string{`NEAR("a" b) OR -c* ^`, "½ x²y", "\x00", "aᦰb", "$1,400 a 14000"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		matches, args := personaMatches(typed)
		_, err := collect(t.Context(), s, plain[int64],
			`SELECT 1 FROM (SELECT 'p' AS persona_id, 1 AS persona_text) WHERE `+matches, args...)
		if err != nil {
			t.Fatal(err)
		}
	})
}
