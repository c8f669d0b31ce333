package store

import (
	"context"
	"crypto/sha256"

	"turnout/backend/orchestrator"
)

// LastAnswers returns the trace of the persona's latest successful run that called a model, or nil if there is
// none. It prefers a run of the given pipeline, and ignores forks.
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
