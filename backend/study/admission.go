package study

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"
)

// The reasons for which admission fails.
var (
	ErrRevised = errors.New("the study has just been revised")
	errFull    = errors.New("the study is full")
	errBusy    = errors.New("the study has had its sessions for this hour")
)

var prolificID = regexp.MustCompile(`^[\w.@-]{0,100}$`)

// linkProblem says what is wrong with the visitor's link, or returns "".
func (s *Session) linkProblem() string {
	link := s.visitor.Prolific
	for _, id := range []string{link.Participant, link.Study, link.Submission} {
		if !prolificID.MatchString(id) {
			return "Prolific has not filled in your ID. Please open the study again from Prolific."
		}
	}
	if s.study.Design.Prolific.Required && link.Participant == "" && !s.visitor.InLab {
		return "This study is open only through Prolific. Please open it from there."
	}
	return ""
}

// entryPage returns the consent page, or a page that says why the visitor cannot take part.
func (s *Session) entryPage(ctx context.Context) (Page, error) {
	if problem := s.linkProblem(); problem != "" {
		return s.study.notice("This link is not complete", problem), nil
	}
	recipients, err := s.runner.recipients(ctx, s.study)
	if err != nil {
		return Page{}, err
	}
	failures, err := s.runner.failures(ctx, &s.study.Study)
	if err != nil {
		return Page{}, err
	}
	if recipients.ready() != nil || failures.stopAdmission() {
		page := s.turnAway("This study is not open", "It cannot take anyone just now. Please tell the researchers.")
		return page, nil //nolint:nilerr // the reason is for the researcher
	}
	taken, err := s.runner.store.Enrolments(ctx, s.study.ID)
	if err != nil {
		return Page{}, err
	}
	_, err = s.freeSlot(taken, recipients)
	switch {
	case errors.Is(err, errFull):
		return s.turnAway("This study is full", "All places are taken. Thank you for your interest."), nil
	case errors.Is(err, errBusy):
		return s.turnAway("This study is busy", "It has room again within an hour."), nil
	}
	return s.study.consent(recipients), nil
}

// freeSlot returns the first slot that nobody holds, so that a dropout's items go to the next visitor. Where runs are
// paid for, it also enforces the spending limits.
//
// Prolific replaces someone who returns her place, and does not tell the study. So a visitor from Prolific who finds
// all slots held gets the unfinished one that has been silent for longest.
func (s *Session) freeSlot(taken []Enrolment, to Recipients) (int, error) {
	d, now := s.study.Design, s.runner.now()
	heldUntil, done, underWay, recent := make([]time.Time, d.Quota), 0, 0, 0
	for _, p := range taken {
		slot := p.Slot % d.Quota
		switch {
		case p.Status == Done:
			done++
			heldUntil[slot] = forever
		case p.underWay(now):
			underWay++
			heldUntil[slot] = later(heldUntil[slot], p.SeenAt.Add(DropoutAfter))
		}
		if now.Sub(p.StartedAt) < time.Hour {
			recent++
		}
	}
	mayReplace := d.Prolific.Replacements && s.visitor.Prolific.Participant != ""
	switch {
	case done >= d.Quota, done+underWay >= d.Quota && !mayReplace:
		return 0, errFull
	case to.external() && !d.Spending.coversAnother(taken, func(p Enrolment) bool { return p.underWay(now) }):
		return 0, errFull
	case to.external() && recent >= d.Spending.SessionsAnHour:
		return 0, errBusy
	}
	return slices.IndexFunc(heldUntil, slices.MinFunc(heldUntil, time.Time.Compare).Equal), nil
}

var forever = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// coversAnother reports whether the study's budget can pay for one more person. It counts what participants have cost
// so far, and a whole budget for each who is expected to cost something.
func (limits *SpendingLimits) coversAnother(taken []Enrolment, expected func(Enrolment) bool) bool {
	total := limits.EachUSD
	for _, p := range taken {
		if p.CostUSD != nil {
			total += *p.CostUSD
		} else if expected(p) {
			total += limits.EachUSD
		}
	}
	return total <= limits.TotalUSD+1e-9
}

// Admission tells the researcher who is in a study now, and whether it still lets people in.
type Admission struct {
	UnderWay int    `json:"under_way" doc:"How many are answering now, in any version of the study"`
	Stopped  string `json:"stopped,omitempty" doc:"Why nobody new is admitted although the quota is not met, and what to do"`
	Failing  bool   `json:"failing,omitempty" doc:"It stopped because plans could not be made, and waits for the researcher to resume it"`
}

func (r *Runner) admission(ctx context.Context, s *loadedStudy, to Recipients) (Admission, error) {
	var admission Admission
	studies, err := r.store.Studies(ctx)
	if err != nil {
		return admission, err
	}
	for _, version := range studies {
		if version.Family != s.Family {
			continue
		}
		taken, err := r.store.Enrolments(ctx, version.ID)
		if err != nil {
			return admission, err
		}
		done := 0
		for _, p := range taken {
			if p.underWay(r.now()) {
				admission.UnderWay++
			} else if p.Status == Done {
				done++
			}
		}
		if version.ID == s.ID && to.external() && done < s.Design.Quota &&
			!s.Design.Spending.coversAnother(taken, func(Enrolment) bool { return false }) {
			admission.Stopped = "The study's budget cannot pay for another person. Raise it in the design."
		}
	}
	failures, err := r.failures(ctx, &s.Study)
	if failures.stopAdmission() {
		admission.Stopped, admission.Failing = r.explainStop(ctx, s, failures), true
	}
	return admission, err
}
