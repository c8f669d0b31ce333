package store

import (
	"context"
	"crypto/sha256"

	"turnout/backend/orchestrator"
)

// LastAnswers returns the trace of the latest run in which models answered for a
// persona, of one pipeline if it has such a run; nil if there is none. Forks are left out.
func (s *Store) LastAnswers(ctx context.Context, personaText, pipeline string) ([]orchestrator.Span, error) {
	hash := sha256.Sum256([]byte(personaText))
	id, err := first(ctx, s, plain[string],
		`SELECT runs.id FROM runs JOIN persona_texts ON persona_texts.id = persona_text
		WHERE hash = ? AND status = 'succeeded' AND parent IS NULL AND calls > 0 AND `+notParticipants+`
		ORDER BY pipeline = ? DESC, seq DESC LIMIT 1`, hash[:16], pipeline)
	if err != nil || id == nil {
		return nil, err
	}
	found, err := s.Run(ctx, *id)
	if err != nil {
		return nil, err
	}
	return found.Steps, nil
}
