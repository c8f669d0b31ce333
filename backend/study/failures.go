package study

import (
	"cmp"
	"context"
	"errors"
	"log"

	"turnout/backend/inert"
	"turnout/backend/model"
	"turnout/backend/run"
)

// One person's plans may fail because of what she wrote. When this many fail in a row, the fault is the study's.
const maxFailuresInARow = 3

// ownFailures records that participants' own plans could not be made. It is stored as a setting, because the cause
// lies with this machine. It holds no error's text, as that may quote a participant who later withdraws.
type ownFailures struct {
	InARow   int    `json:"in_a_row"`
	Provider bool   `json:"provider"` // the provider would fail for anyone
	Last     string `json:"last"`     // a pseudonym
}

func failuresSetting(family string) string { return "study_failures_" + family }

func (f ownFailures) stopAdmission() bool { return f.Provider || f.InARow >= maxFailuresInARow }

func (r *Runner) failures(ctx context.Context, s *Study) (f ownFailures, err error) {
	if s.Kind == OwnSituation {
		_, err = r.store.Setting(ctx, failuresSetting(s.Family), &f)
	}
	return f, err
}

// settle stores a participant's own plans, which are nil if they could not be made. Failures stop admission, since
// each further participant would be paid for rating nothing.
func (r *Runner) settle(ctx context.Context, s *loadedStudy, participant string, plans *PlanSet, job *run.Job) error {
	_, providerFails := errors.AsType[*model.Failure](job.StopReason()) // as with a bad key, or spent credit
	var before, after ownFailures
	err := r.store.ChangeSetting(ctx, failuresSetting(s.Family), func(read func(into any) error) (any, error) {
		before, after = ownFailures{}, ownFailures{} // the change may be running for the second time
		err := read(&before)
		switch {
		case before.stopAdmission():
			after = before
		case plans == nil:
			after = ownFailures{before.InARow + 1, providerFails, participant}
		}
		return after, err
	})
	if err != nil {
		return err
	}
	if after.stopAdmission() && !before.stopAdmission() {
		log.Printf("turnout: study %s admits nobody new. %s", s.ID, inert.Text(r.explainStop(ctx, s, after)))
	}
	return r.store.SettleSituation(ctx, participant, plans, r.now())
}

func (r *Runner) explainStop(ctx context.Context, s *loadedStudy, f ownFailures) string {
	cause := cmp.Or(r.runError(ctx, s, Participant{ID: f.Last}), "no error is stored")
	return "Participants' " + s.Design.ResultNoun() + "s cannot be made (" + cause + "). " +
		"Pause the study in Prolific, and mend the cause. " +
		"Then resume admission on the study's screen, or serve the study again."
}

// ResumeAdmission lets participants in again after failures have stopped that.
func (r *Runner) ResumeAdmission(ctx context.Context, id string) error {
	s, err := r.load(ctx, id)
	if err != nil || s.Kind != OwnSituation {
		return err
	}
	return r.store.SetSetting(ctx, failuresSetting(s.Family), ownFailures{})
}
