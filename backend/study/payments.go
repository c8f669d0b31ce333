package study

import (
	"context"
	"fmt"
	"time"

	"turnout/backend/report/number"
)

// Payments says whom to pay on Prolific. It covers every version of a study, since they may share one study there.
type Payments struct {
	Summary string    `json:"summary"`
	Approve []Payment `json:"approve" nullable:"false"`
	Review  []Payment `json:"review" nullable:"false" doc:"Those to look at before approving"`
}

// Payment is one participant who came from Prolific.
type Payment struct {
	Participant string `json:"participant" doc:"Her pseudonym"`
	ProlificID  string `json:"prolific_id"`
	Submission  string `json:"submission,omitempty" doc:"The SESSION_ID of her link"`
	Reason      string `json:"reason,omitempty" doc:"Why to look at her"`
}

// Payments sorts the participants from Prolific into those to approve and those to look at.
func (r *Runner) Payments(ctx context.Context, id string) (*Payments, error) {
	asked, err := r.store.Study(ctx, id)
	if err != nil {
		return nil, err
	}
	studies, err := r.store.Studies(ctx)
	if err != nil {
		return nil, err
	}
	payments := &Payments{Approve: []Payment{}, Review: []Payment{}}
	withdrawn, elsewhere := 0, 0
	for _, version := range studies {
		if version.Family != asked.Family {
			continue
		}
		participants, err := r.store.Participants(ctx, version.ID)
		if err != nil {
			return nil, err
		}
		for _, p := range participants {
			payment := Payment{p.ID, p.Prolific.Participant, p.Prolific.Submission, version.Design.reasonToReview(p, r.now())}
			switch {
			case p.Status == Withdrawn:
				withdrawn++
			case p.Source != "prolific":
			case payment.ProlificID == "":
				elsewhere++
			case payment.Reason == "":
				payments.Approve = append(payments.Approve, payment)
			default:
				payments.Review = append(payments.Review, payment)
			}
		}
	}
	payments.Summary = fmt.Sprintf("Approve %s, and look at %s.",
		number.Plural(len(payments.Approve), "participant"), number.Count(len(payments.Review)))
	if withdrawn > 0 {
		payments.Summary += fmt.Sprintf(" Not listed, because withdrawal erased their ids: %s.", number.Count(withdrawn))
	}
	if elsewhere > 0 {
		payments.Summary += fmt.Sprintf(" Not listed, because their ids are on the machine that collected them: %s.",
			number.Count(elsewhere))
	}
	return payments, nil
}

// reasonToReview says why a participant should be looked at, or returns "" if she should be paid. An exclusion from
// the analysis is no reason by itself: Prolific allows no rejection for one failed check, or for comprehension.
func (d Design) reasonToReview(p Participant, now time.Time) string {
	s := d.summarize(p, now)
	switch {
	case p.underWay(now):
		return "She is still under way."
	case p.Status == Active:
		return fmt.Sprintf("She stopped after %s, and got no code. If you closed the study on her, pay her for her time. "+
			"Otherwise ask her to return her submission.", number.Plural(s.Items, "item"))
	case p.Status == FailedChecks:
		return fmt.Sprintf("She failed %d of %s, and got the code for that.",
			s.FailedChecks, number.Plural(len(d.Checks), "attention check"))
	case p.Status == Done && d.wasTooFast(p):
		return fmt.Sprintf("Her median item took %s, and the study's least is %d s. Prolific allows a rejection for speed "+
			"only if her whole time is 3 standard deviations below the mean.",
			number.Seconds(p.medianSeconds()), d.Exclusions.MedianSeconds)
	}
	return ""
}
