package store

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// A text this short is smaller than a row of its own would be.
const inlineBytes = 96

const (
	inlineMark = "="
	hashMark   = "#"
)

// texts holds long texts by hash. Records and calls hold references to them,
// so a profile that three agents read is stored once.
type texts map[string]string

func textHash(text string) string {
	hash := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(hash[:12])
}

// refer returns a reference to the text, and holds the text if it is long.
func (ts texts) refer(text string) string {
	if text == "" {
		return ""
	}
	if len(text) <= inlineBytes {
		return inlineMark + text
	}
	hash := textHash(text)
	ts[hash] = text
	return hashMark + hash
}

// resolve replaces a reference with its text.
func (ts texts) resolve(reference *string) error {
	hash, isHash := strings.CutPrefix(*reference, hashMark)
	if !isHash {
		*reference = strings.TrimPrefix(*reference, inlineMark)
		return nil
	}
	text, found := ts[hash]
	if !found {
		return fmt.Errorf("the database lacks text %s: its run has just been deleted, or the file is damaged", hash)
	}
	*reference = text
	return nil
}

func (ts texts) add(t *tx, thread string) error {
	for hash, text := range ts {
		if err := t.exec(`INSERT OR IGNORE INTO texts VALUES (?, ?, ?)`, thread, hash, text); err != nil {
			return err
		}
	}
	return nil
}
