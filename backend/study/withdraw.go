package study

import (
	"context"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
)

// Remains is all that is kept of a participant who has withdrawn. It is a stored format.
type Remains struct {
	ID        string    `json:"id"`
	Study     string    `json:"study"`
	Session   string    `json:"session,omitempty"`
	Person    string    `json:"person,omitempty"`
	Slot      int       `json:"slot"`
	StartedAt time.Time `json:"started_at"`
	CostUSD   *float64  `json:"cost_usd,omitempty"`
}

// Participant returns her record as a withdrawal leaves it.
func (w Remains) Participant() Participant {
	return Participant{
		ID: w.ID, Study: w.Study, Session: w.Session, Person: w.Person,
		Enrolment: Enrolment{Status: Withdrawn, Slot: w.Slot, StartedAt: w.StartedAt, SeenAt: w.StartedAt, CostUSD: w.CostUSD},
	}
}

// Withdraw erases a participant, who is named by her pseudonym or her Prolific id. It finds her in any version of the
// study, and also if only a copy of the database still holds her.
func (r *Runner) Withdraw(ctx context.Context, id, who string) error {
	family, err := r.store.FamilyOf(ctx, id)
	if err != nil {
		return err
	}
	who = strings.TrimSpace(who)
	found, err := r.erase(ctx, Identity{Family: family, Pseudonym: strings.ToLower(who), Person: personHash(family, who)})
	if found || err != nil {
		return err
	}
	return fault.New(fault.NotFound,
		"no version of study %s has a participant %q; give a pseudonym, or a Prolific id that was collected on this machine",
		id, who)
}

// erase erases every record of a person, and reports whether there was one.
func (r *Runner) erase(ctx context.Context, who Identity) (found bool, err error) {
	records, err := r.store.FindRecords(ctx, who)
	if len(records) == 0 || err != nil {
		return false, err
	}
	// If a restore forgot her and she began again, she has a second pseudonym, with the same hashes as the first.
	others, err := r.store.FindRecords(ctx, Identity{Session: records[0].Session, Person: records[0].Person})
	if err != nil {
		return true, err
	}
	records = append(records, others...)
	slices.SortStableFunc(records, func(a, b Remains) int { return strings.Compare(a.ID, b.ID) })
	records = slices.CompactFunc(records, func(a, b Remains) bool { return a.ID == b.ID })
	for _, record := range records {
		defer r.lockParticipant(record.ID)()
		_ = r.runs.Jobs.Cancel(Thread(record.ID)) // there may be no job; the store refuses to erase a running run
	}
	return true, r.store.Erase(ctx, records)
}

func (r *Runner) loadWithParticipants(ctx context.Context, id string) (*loadedStudy, []Participant, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	participants, err := r.store.Participants(ctx, id)
	return s, participants, err
}
