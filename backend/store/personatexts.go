package store

import (
	"context"
	"crypto/sha256"
)

// addPersonaText returns the id of a text, storing and indexing it if it is new.
func addPersonaText(t *tx, text string) (int64, error) {
	hash := sha256.Sum256([]byte(text))
	known, err := first(context.Background(), t, plain[int64], `SELECT id FROM persona_texts WHERE hash = ?`, hash[:16])
	if err != nil {
		return 0, err
	}
	if known != nil {
		return *known, nil
	}
	id, err := t.insert(`INSERT INTO persona_texts (hash, text) VALUES (?, ?)`, hash[:16], text)
	if err != nil {
		return 0, err
	}
	return id, t.exec(`INSERT INTO persona_search (rowid, text) VALUES (?, ?)`, id, text)
}
