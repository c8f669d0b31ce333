package store

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"strings"
)

// In a stored call or record, each text is replaced by a reference. A reference to a short text is inlineMark
// and the text itself. One to a long text is hashMark and its hash; the thread then stores that text only once.
const (
	inlineMark = "="
	hashMark   = "#"
	// A text of up to inlineBytes is hardly longer than its hash.
	inlineBytes = 48
)

// texts holds a thread's long texts by their hashes.
type texts map[string]string

// references maps each long text to its reference. It is the reverse of texts.
type references map[string]string

func (ts texts) references() references {
	byText := make(references, len(ts))
	for hash, text := range ts {
		byText[text] = hashMark + hash
	}
	return byText
}

func textHash[T string | []byte](text T) string {
	hash := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(hash[:12])
}

var errLacksText = errors.New("the database lacks a text: its run has just been deleted, or the file is damaged")

// resolve replaces a reference with its text.
func (ts texts) resolve(reference *string) error {
	hash, isHash := strings.CutPrefix(*reference, hashMark)
	if !isHash {
		*reference = strings.TrimPrefix(*reference, inlineMark)
		return nil
	}
	text, found := ts[hash]
	if !found {
		return errLacksText
	}
	*reference = text
	return nil
}
