package study

import (
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
)

// Visitor identifies the sender of a request.
type Visitor struct {
	// Secret is a random text that her browser makes. Whoever has it can open her session.
	Secret   string
	Prolific ProlificIDs
	InLab    bool
}

// Session is a visitor's state in a study. It lasts for one request.
type Session struct {
	runner      *Runner
	study       *loadedStudy
	visitor     Visitor
	key         string
	participant *Participant // nil until she consents
}

// Session looks a visitor up in a study. It stores nothing.
func (r *Runner) Session(ctx context.Context, id string, visitor Visitor) (*Session, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	session := &Session{runner: r, study: s, visitor: visitor, key: hashOf(id, visitor.Secret)}
	return session, session.refresh(ctx)
}

func (s *Session) refresh(ctx context.Context) (err error) {
	s.participant, err = s.runner.store.ParticipantBySession(ctx, s.study.ID, s.key)
	return err
}

// Participant returns the visitor's pseudonym, or "" if she has not consented.
func (s *Session) Participant() string {
	if s.participant == nil {
		return ""
	}
	return s.participant.ID
}

// Joined reports whether the visitor has consented and has not withdrawn.
func (s *Session) Joined() bool { return s.participant != nil && s.participant.Status != Withdrawn }

// UnderWay reports whether the visitor has pages left to answer.
func (s *Session) UnderWay() bool { return s.participant != nil && s.participant.Status == Active }

// Page returns the visitor's current page.
func (s *Session) Page(ctx context.Context) (Page, error) {
	switch {
	case s.participant == nil:
		return s.entryPage(ctx)
	case s.participant.Status != Active:
		return s.study.finalPage(s.participant), nil
	}
	page := s.study.pagesFor(s.participant)[s.participant.Page].Page
	if page.Kind == waitingPage {
		return page, s.runner.resumeOwnRuns(ctx, s.study, s.participant)
	}
	return page, nil
}

var prolificID = regexp.MustCompile(`^[\w.@-]{0,100}$`)

// entryPage returns the consent page, or a page that says why the visitor cannot take part.
func (s *Session) entryPage(ctx context.Context) (Page, error) {
	link := s.visitor.Prolific
	for _, id := range []string{link.Participant, link.Study, link.Submission} {
		if !prolificID.MatchString(id) {
			return s.study.notice("This link is not complete",
				"Prolific has not filled in your ID. Please open the study again from Prolific."), nil
		}
	}
	if s.study.Design.Prolific.Required && link.Participant == "" && !s.visitor.InLab {
		return s.study.notice("This link is not complete",
			"This study is open only through Prolific. Please open it from there."), nil
	}
	recipients, err := s.runner.recipients(ctx, s.study)
	if err != nil {
		return Page{}, err
	}
	if recipients.ready() != nil {
		page := s.study.notice("This study is not open", "Please try again later, or tell the researchers.")
		return page, nil //nolint:nilerr // the reason is for the researcher
	}
	return s.study.consent(recipients), nil
}

func (s *loadedStudy) consent(to Recipients) Page {
	text := s.Design.Consent
	if s.Design.StatesTime {
		text += "\n\n" + s.timeNotice()
	}
	if s.Kind == OwnSituation {
		text += "\n\n" + to.notice()
	}
	return Page{Kind: consentPage, Title: s.Design.Title, Heading: "Before you begin", Text: text, Terms: hashOf(text)}
}

func (s *loadedStudy) notice(heading, text string) Page {
	return Page{Kind: endPage, Title: s.Design.Title, Heading: heading, Text: text}
}

// Consent admits a visitor who agrees to the consent text with the given hash. If the text has changed since she read
// it, she is shown the new one instead.
func (s *Session) Consent(ctx context.Context, terms string) (Page, error) {
	if page, err := s.Page(ctx); err != nil || page.Kind != consentPage || page.Terms != terms {
		return page, err
	}
	r, now := s.runner, s.runner.now()
	recipients, err := r.recipients(ctx, s.study)
	if err != nil {
		return Page{}, err
	}
	p := &Participant{
		ID: newPseudonym(), Enrolment: Enrolment{Status: Active, StartedAt: now, SeenAt: now}, Session: s.key,
		Source: "link", Terms: terms,
	}
	if link := s.visitor.Prolific; s.visitor.InLab {
		p.Source = "lab"
	} else if link.Participant != "" {
		p.Source, p.Prolific = "prolific", link
		p.Person = hashOf(s.study.Family, strings.ToLower(link.Participant))
	}
	err = r.store.Admit(ctx, &s.study.Study, p, func(taken []Enrolment) (int, error) {
		return s.study.freeSlot(taken, now, recipients.external())
	})
	switch {
	case errors.Is(err, errFull):
		return s.study.notice("This study is full",
			"All places are taken. Thank you for your interest; nothing about you was stored."), nil
	case errors.Is(err, errBusy):
		return s.study.notice("This study is busy", "Please try again in an hour. Nothing about you was stored."), nil
	case errors.Is(err, ErrTookPart):
		return s.study.notice("You have already begun this study",
			"Each person takes part once. To go on, use the browser in which you began."), nil
	case errors.Is(err, ErrRevised):
		s.study, err = r.load(ctx, s.study.ID)
		if err == nil {
			return s.Consent(ctx, terms)
		}
	}
	return s.reloadPage(ctx, err)
}

// newPseudonym returns an id that is short enough to read out, and unique among the machines that run a study.
func newPseudonym() string { return "p" + strings.ToLower(rand.Text()[:11]) }

// Refuse stores the fact that somebody refused, and nothing that identifies her.
func (s *Session) Refuse(ctx context.Context) (Page, error) {
	if s.participant != nil {
		return s.Page(ctx)
	}
	// The id is derived from her secret, so that a double click counts once. The secret itself is not stored.
	refusal := &Participant{ID: "r" + hashOf(s.key)[:15], Enrolment: Enrolment{Status: Refused}}
	page := s.study.notice("You have not taken part", "Thank you for your time. Nothing about you was stored.")
	if s.visitor.Prolific.Participant != "" {
		page.Code = s.study.Design.Prolific.NoConsent
	}
	return page, s.runner.store.AddRefusal(ctx, s.study.ID, refusal)
}

// Answer stores the values of a page, and returns the next page. It ignores an answer to any page but the current one,
// so a browser can safely send an answer twice.
func (s *Session) Answer(ctx context.Context, number int, values []string) (Page, error) {
	p := s.participant
	if p == nil || p.Status != Active || p.Page != number {
		return s.Page(ctx)
	}
	pages := s.study.pagesFor(p)
	current := pages[number]
	if current.Kind == waitingPage {
		return s.Page(ctx)
	}
	responses, err := current.parseResponses(values)
	if err != nil {
		return Page{}, err
	}
	now := s.runner.now()
	answer := PageAnswer{Page: number, At: now, Seconds: max(now.Sub(p.SeenAt).Seconds(), 0), Item: current.item}
	if current.Kind == situationPage {
		return s.reloadPage(ctx, s.runner.submitSituation(ctx, s.study, p, answer, responses[0].Text))
	}
	answer.Responses = responses
	if number == len(pages)-1 {
		return s.reloadPage(ctx, s.finish(ctx, answer))
	}
	stored, err := s.runner.store.AddAnswer(ctx, p.ID, answer, Active)
	if !stored {
		return s.reloadPage(ctx, err)
	}
	return pages[number+1].Page, nil
}

// finish stores the participant's last answer together with her final status.
func (s *Session) finish(ctx context.Context, last PageAnswer) error {
	earlier, err := s.runner.store.Answers(ctx, s.participant.ID)
	if err != nil {
		return err
	}
	status, d := Done, s.study.Design
	if d.failedChecks(append(earlier, last)) >= d.Prolific.FailAt {
		status = FailedChecks
	}
	_, err = s.runner.store.AddAnswer(ctx, s.participant.ID, last, status)
	return err
}

// Withdraw erases everything that the participant has given.
func (s *Session) Withdraw(ctx context.Context) (Page, error) {
	if !s.Joined() {
		return s.reloadPage(ctx, s.runner.store.Scrub(ctx)) // finishes an earlier withdrawal that failed halfway
	}
	return s.reloadPage(ctx, s.runner.erase(ctx, s.participant.ID))
}

// reloadPage reads the participant again after a write, and returns her current page. If the write failed, it returns
// that error.
func (s *Session) reloadPage(ctx context.Context, err error) (Page, error) {
	if err == nil {
		err = s.refresh(ctx)
	}
	if err != nil {
		return Page{}, err
	}
	return s.Page(ctx)
}

// finalPage returns the page for a participant who is no longer active.
func (s *loadedStudy) finalPage(p *Participant) Page {
	if p.Status == Withdrawn {
		return s.notice("You have withdrawn",
			"All that you gave has been erased. If you came from Prolific, please return your submission there; "+
				"a one-way code of your ID remains, only so that it cannot take part twice.")
	}
	page := s.notice("Thank you", s.Design.Debrief)
	page.Pseudonym, page.Joined = p.ID, true
	if p.Status == Unserved {
		page.Text = "We could not make a plan this time. That is no fault of yours, and your part is complete.\n\n" +
			page.Text
	}
	if p.Prolific.Participant != "" {
		page.Code = s.Design.Prolific.Done
		if p.Status == FailedChecks {
			page.Code = s.Design.Prolific.FailedChecks
		}
	}
	return page
}
