package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
)

func TestTheDictionaryIsTheOneThatStoredBodiesPointInto(t *testing.T) {
	if hash := fmt.Sprintf("%x", sha256.Sum256(dictionaryText)); hash != "d46395b5b53cb779d15e353de4a3dd3a897edfb1082cca4efce7e57a1f9571a7" {
		t.Errorf("its hash is now %s; a new dictionary needs a new mark", hash)
	}
}

func TestABodyOfEitherKindComesBackWholeOrIsCalledDamaged(t *testing.T) {
	familiar := rapid.Custom(func(t *rapid.T) []byte {
		from := rapid.IntRange(0, len(dictionaryText)).Draw(t, "from")
		return dictionaryText[from:rapid.IntRange(from, len(dictionaryText)).Draw(t, "to")]
	})
	kinds := map[byte]bool{}
	rapid.Check(t, func(t *rapid.T) {
		whole := slices.Concat(rapid.SliceOfN(rapid.OneOf(familiar, rapid.SliceOfN(rapid.Byte(), 1, 300)), 0, 12).Draw(t,
			"pieces")...)
		whole = append(whole, '.')
		body := compress(make([]byte, 3, rapid.IntRange(3, 50_000).Draw(t, "room")), whole)[3:]
		kinds[body[0]] = true
		if got, err := decompress(make([]byte, 0, 2000), body); err != nil || !bytes.Equal(got, whole) {
			t.Fatalf("got %q, %v", got, err)
		}
		body[rapid.IntRange(0, len(body)-1).Draw(t, "damaged")] ^= 4
		if got, err := decompress(nil, body); err == nil && !bytes.Equal(got, whole) {
			t.Fatalf("a damaged body reads as %q", got)
		}
	})
	if len(kinds) != 2 {
		t.Errorf("the bodies began with %v", kinds)
	}
}
