package study

import (
	"context"
	"strings"

	"turnout/backend/fault"
)

// Withdraw erases a participant, who is named by her pseudonym or her Prolific id.
func (r *Runner) Withdraw(ctx context.Context, id, who string) error {
	_, participants, err := r.loadWithParticipants(ctx, id)
	if err != nil {
		return err
	}
	who = strings.TrimSpace(who)
	for _, p := range participants {
		if p.Status != Refused && who != "" &&
			(strings.EqualFold(who, p.ID) || strings.EqualFold(who, p.Prolific.Participant)) {
			return r.erase(ctx, p.ID)
		}
	}
	return fault.New(fault.NotFound,
		"study %s has no participant %q; give a pseudonym, or a Prolific id that was collected on this machine", id, who)
}

func (r *Runner) erase(ctx context.Context, participant string) error {
	defer r.lockParticipant(participant)()
	_ = r.runs.Jobs.Cancel(Thread(participant)) // there may be no job; the store refuses to erase a running run
	return r.store.EraseParticipant(ctx, participant)
}

func (r *Runner) loadWithParticipants(ctx context.Context, id string) (*loadedStudy, []Participant, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	participants, err := r.store.Participants(ctx, id)
	return s, participants, err
}
