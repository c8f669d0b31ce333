package study

import (
	"context"
	"time"

	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/run"
)

// Store is what studies need of storage.
type Store interface {
	Experiment(ctx context.Context, id string) (*experiment.Experiment, error)
	RunStatuses(ctx context.Context, experiment string) (map[string]run.Status, error)
	Run(ctx context.Context, id string) (*run.Run, error)
	Pin(ctx context.Context, id string) (*run.Pin, error)
	ClaimRun(ctx context.Context, r *run.Run) error
	Budget(ctx context.Context, payer string) (*model.Budget, error)
	NoticeDeaths(ctx context.Context) error
	Setting(ctx context.Context, name string, into any) (bool, error)
	SetSetting(ctx context.Context, name string, value any) error

	AddStudy(ctx context.Context, s *Study, content *Content) error
	// ReviseStudy replaces a study, and reports false if it is frozen.
	ReviseStudy(ctx context.Context, s *Study) (bool, error)
	Study(ctx context.Context, id string) (*Study, error)
	StudyState(ctx context.Context, id string) (fingerprint string, frozen bool, err error)
	StudyContent(ctx context.Context, id string) (*Content, error)
	Studies(ctx context.Context) ([]Study, error)
	DeleteStudy(ctx context.Context, id string) error

	// Admit freezes the study and adds a participant, in the slot that seat picks.
	// It does nothing if her session is known, and fails with ErrRevised or ErrTookPart.
	// Her Prolific id with its submission's id moves her session to a new browser, unless she has described herself.
	Admit(ctx context.Context, s *Study, p *Participant, seat func(taken []Enrolment) (int, error)) error
	AddRefusal(ctx context.Context, study string, p *Participant) error
	// ParticipantBySession returns nil for a session that is not known. It leaves out her answers.
	ParticipantBySession(ctx context.Context, study, session string) (*Participant, error)
	// Participants returns them in order of arrival, with their answers.
	Participants(ctx context.Context, study string) ([]Participant, error)
	Answers(ctx context.Context, participant string) ([]PageAnswer, error)
	// AddAnswer commits an answer and her new status, unless its page is not the one that she is on.
	AddAnswer(ctx context.Context, participant string, answer PageAnswer, status Status) (turned bool, err error)
	// AddSituation is AddAnswer for her own words, with the runs that they start.
	// If afford refuses, she is unserved and nothing of her words is stored.
	AddSituation(ctx context.Context, study string, p *Participant, answer PageAnswer, runs []run.PinnedRun, afford func([]Enrolment) bool) (started bool, err error)
	// SettleSituation records what her runs gave and cost. Without plans she is unserved.
	SettleSituation(ctx context.Context, participant string, plans *PlanSet, at time.Time) error
	// EraseParticipant leaves only what keeps her from being counted or imported again.
	EraseParticipant(ctx context.Context, participant string) error
	// Scrub rewrites the database if an erasure may have left bytes in it.
	Scrub(ctx context.Context) error
	// MergeParticipants adds those who are new, and replaces those who have come further.
	MergeParticipants(ctx context.Context, s *Study, participants []Participant) (ImportResult, error)
}
