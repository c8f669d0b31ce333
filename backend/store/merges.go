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
	err = s.eraseAndScrub(ctx, func(t *tx) error {
		merged = study.ImportResult{}
		for i := range participants {
			p := &participants[i]
			if err := mergeParticipant(t, into.ID, p, &merged); err != nil {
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
	var storedStudy string
	here, err := first(context.Background(), t, func(p *study.Participant) []any {
		return append(participantFields(p), &storedStudy)
	},
		`SELECT `+participantColumns+`, study FROM participants WHERE id = ?`, p.ID)
	switch {
	case err != nil:
		return err
	case here == nil:
		merged.Added++
		err = addParticipant(t, studyID, p)
	case storedStudy != studyID && p.Status != study.Refused:
		return fault.New(fault.Conflict, "participant %s is already in study %s; nothing was merged", p.ID, storedStudy)
	case here.Status == study.Withdrawn:
		merged.Known++
		return nil
	case p.Status == study.Withdrawn:
		merged.Erased++
		return eraseParticipant(t, p.ID)
	case len(p.Answers) > here.Page && here.Status == study.Active,
		len(p.Answers) == here.Page &&
			(here.Status == study.Active && p.Status != study.Active || here.Situation == "" && p.Situation != ""):
		merged.Updated++
		err = errors.Join(deleteAnswers(t, p.ID),
			t.exec(`UPDATE participants SET status = ?, seen_at = ?, cost_usd = ?, page = ?,
			situation = coalesce(?, situation), plans = coalesce(?, plans) WHERE id = ?`,
				p.Status, p.SeenAt.UnixMilli(), p.CostUSD, len(p.Answers), orNull(p.Situation), asJSON{p.Plans}, p.ID))
	default:
		merged.Known++
		return nil
	}
	for _, answer := range p.Answers {
		err = errors.Join(err, addAnswer(t, p.ID, answer.Page, asJSON{answer}))
	}
	return err
}
