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
	MarkInterrupted(ctx context.Context) error
	Setting(ctx context.Context, name string, into any) (bool, error)
	SetSetting(ctx context.Context, name string, value any) error
	ChangeSetting(ctx context.Context, name string, change func(read func(into any) error) (any, error)) error

	AddStudy(ctx context.Context, s *Study, content *Content) error
	// ReviseStudy replaces a study, and reports false if it is frozen.
	ReviseStudy(ctx context.Context, s *Study) (bool, error)
	// AmendStudy replaces a study with one of the same fingerprint.
	AmendStudy(ctx context.Context, s *Study) error
	Study(ctx context.Context, id string) (*Study, error)
	// StudyState returns a text that changes whenever the study does.
	StudyState(ctx context.Context, id string) (string, error)
	StudyContent(ctx context.Context, id string) (*Content, error)
	Studies(ctx context.Context) ([]Study, error)
	DeleteStudy(ctx context.Context, id string) error

	// Admit freezes the study and adds a participant, in the slot that freeSlot picks. It does nothing if she is known
	// already, and it may fail with ErrRevised.
	Admit(ctx context.Context, s *Study, p *Participant, freeSlot func(taken []Enrolment) (int, error)) error
	AddRefusal(ctx context.Context, study string, p *Participant) error
	// FindParticipant returns a visitor's record in any version of a study, without her answers, or nil.
	FindParticipant(ctx context.Context, who Identity) (*Participant, error)
	MoveSession(ctx context.Context, participant, session string) error
	Abandon(ctx context.Context, participant string) error
	// Enrolments leaves out those who refused.
	Enrolments(ctx context.Context, study string) ([]Enrolment, error)
	// Participants returns a study's participants in order of arrival, with their answers.
	Participants(ctx context.Context, study string) ([]Participant, error)
	Answers(ctx context.Context, participant string) ([]PageAnswer, error)
	// AddAnswer stores an answer and the participant's new status. It reports false, and stores nothing, if the answer
	// is not for her current page.
	AddAnswer(ctx context.Context, participant string, answer PageAnswer, status Status) (stored bool, err error)
	// AddSituation is like AddAnswer, and also stores her description and the runs for it. If afford returns false, it
	// marks her as unserved and stores none of her words.
	AddSituation(
		ctx context.Context, study string, p *Participant, answer PageAnswer,
		runs []run.PinnedRun, afford func([]Enrolment) bool,
	) (started bool, err error)
	// SettleSituation stores the plans and the cost of her runs. If plans is nil, it marks her as unserved.
	SettleSituation(ctx context.Context, participant string, plans *PlanSet, at time.Time) error
	// FamilyOf and FindRecords also look in the copies of the database that the store keeps.
	FamilyOf(ctx context.Context, study string) (string, error)
	FindRecords(ctx context.Context, who Identity) ([]Remains, error)
	// Erase deletes the participants' data, here and in the copies, and keeps a restore or an import from bringing it back.
	Erase(ctx context.Context, participants []Remains) error
	// Scrub rewrites the database if an erasure may have left bytes in it.
	Scrub(ctx context.Context) error
	// MergeParticipants adds the participants who are new, and updates those who have answered more since.
	MergeParticipants(ctx context.Context, s *Study, participants []Participant) (ImportResult, error)
}
