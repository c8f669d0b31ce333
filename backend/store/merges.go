package store

import (
	"context"
	"errors"

	"turnout/backend/fault"
	"turnout/backend/study"
)

// MergeParticipants adds new participants, and updates known ones who have got further in the given list. A
// withdrawal on either side wins. It merges all of them or none.
func (s *Store) MergeParticipants(
	ctx context.Context, into *study.Study, participants []study.Participant,
) (merged study.ImportResult, err error) {
	withdrawn, err := s.withdrawals(ctx)
	if err != nil {
		return merged, err
	}
	remains := map[string]study.Remains{}
	for _, w := range withdrawn {
		remains[w.ID] = w
	}
	err = s.eraseAndScrub(ctx, func(t *tx) error {
		merged = study.ImportResult{}
		for _, p := range participants {
			if w, hasWithdrawn := remains[p.ID]; hasWithdrawn {
				p = w.Participant()
			}
			if err := mergeParticipant(t, into.ID, &p, &merged); err != nil {
				return err
			}
			if p.Status != study.Refused {
				if err := freeze(t, into, p.StartedAt); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return merged, err
}

func mergeParticipant(t *tx, studyID string, p *study.Participant, merged *study.ImportResult) error {
	here, err := first(context.Background(), t, withAnswers, selectWithAnswers+`WHERE id = ?`, p.ID)
	switch {
	case err != nil:
		return err
	case here == nil && p.Status == study.Withdrawn:
		merged.Added++
		return errors.Join(addParticipant(t, studyID, p), noteErasure(t)) // a copy may hold her
	case here == nil:
		merged.Added++
		err = addParticipant(t, studyID, p)
	case here.Status == study.Withdrawn:
		merged.Known++
		return nil
	case p.Status == study.Withdrawn:
		merged.Erased++
		return eraseParticipant(t, p.ID)
	case here.Study != studyID && p.Status != study.Refused:
		return fault.New(fault.Conflict, "participant %s is already in study %s; nothing was merged", p.ID, here.Study)
	case here.Absorb(p):
		merged.Updated++
		p = here
		err = errors.Join(deleteAnswers(t, p.ID),
			t.exec(`UPDATE participants SET status = ?, seen_at = ?, cost_usd = ?, page = ?, situation = ?, plans = ?
				WHERE id = ?`, p.Status, p.SeenAt.UnixMilli(), p.CostUSD, len(p.Answers), p.Situation, asJSON{p.Plans}, p.ID))
	default:
		merged.Known++
		return nil
	}
	for _, answer := range p.Answers {
		err = errors.Join(err, addAnswer(t, p.ID, answer.Page, asJSON{answer}))
	}
	return err
}
