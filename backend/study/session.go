package study

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
)

// Visitor identifies the sender of a request.
type Visitor struct {
	// Secret is a random text that her browser makes. Whoever has it can open her session.
	Secret   string
	Prolific ProlificIDs
	InLab    bool
	Closed   bool // the researcher has closed the address that she came to
}

// Session is a visitor's state in a study. It lasts for one request.
type Session struct {
	runner      *Runner
	study       *loadedStudy // the version that she began, which need not be the one that is served now
	visitor     Visitor
	identity    Identity
	participant *Participant // nil until she consents or refuses
	// begunElsewhere says that her Prolific id has taken part, but that she cannot open that session from here.
	begunElsewhere bool
}

// Session looks a visitor up in a study. It stores nothing.
func (r *Runner) Session(ctx context.Context, id string, visitor Visitor) (*Session, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	session := &Session{runner: r, study: s, visitor: visitor, identity: s.identify(visitor)}
	return session, session.refresh(ctx)
}

func (s *Session) refresh(ctx context.Context) error {
	p, err := s.runner.store.FindParticipant(ctx, s.identity)
	s.participant, s.begunElsewhere = nil, p != nil && !s.mayOpen(p)
	if p == nil || s.begunElsewhere {
		return err
	}
	s.participant = p
	if p.Study != s.study.ID && p.Status != Withdrawn { // a withdrawal outlasts its version
		s.study, err = s.runner.load(ctx, p.Study)
	}
	return err
}

// mayOpen reports whether the visitor has shown that a record with her browser's secret or her Prolific id is hers.
// Another device needs her whole link, and even that never shows what she wrote about her own situation.
func (s *Session) mayOpen(p *Participant) bool {
	if s.identity.isBrowser(p.Session) || p.Status == Refused || p.Status == Withdrawn {
		return true
	}
	wholeLink := p.Prolific.Submission != "" && p.Prolific.Submission == s.visitor.Prolific.Submission
	return wholeLink && (p.Situation == "" || p.Status != Active)
}

// Participant returns the visitor's pseudonym, or "" if she has neither consented nor refused.
func (s *Session) Participant() string {
	if s.participant == nil {
		return ""
	}
	return s.participant.ID
}

// Joined reports whether the visitor has consented and has not withdrawn.
func (s *Session) Joined() bool {
	return s.participant != nil && s.participant.Status != Withdrawn && s.participant.Status != Refused
}

// Gone reports whether the visitor joined, but has given no answer for as long as a dropout.
func (s *Session) Gone() bool {
	return s.Joined() && s.runner.now().Sub(s.participant.SeenAt) >= DropoutAfter
}

// UnderWay reports whether the visitor has pages left to answer.
func (s *Session) UnderWay() bool { return s.participant != nil && s.participant.Status == Active }

// Page returns the visitor's current page.
func (s *Session) Page(ctx context.Context) (Page, error) {
	switch {
	case s.participant != nil && s.participant.Status != Active:
		return s.study.finalPage(s.participant), nil
	case s.begunElsewhere:
		return s.study.begunElsewherePage(), nil
	case s.visitor.Closed:
		return s.closedPage(), nil
	case s.participant == nil:
		return s.entryPage(ctx)
	}
	page := s.study.pagesFor(s.participant)[s.participant.Page].Page
	if page.Kind == waitingPage {
		return page, s.resumeIfCutOff(ctx)
	}
	return page, nil
}

func (s *loadedStudy) consent(to Recipients) Page {
	text := s.Design.Consent
	if s.Design.StatesTime {
		text += "\n\n" + s.timeNotice()
	}
	if s.Kind == OwnSituation {
		text += "\n\n" + to.notice(s.Design)
	}
	return Page{Kind: consentPage, Title: s.Design.Title, Heading: "Before you begin", Text: text, Terms: hashOf(text)}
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
		ID: newPseudonym(), Enrolment: Enrolment{Status: Active, StartedAt: now, SeenAt: now}, Source: "link", Terms: terms,
		Session: s.identity.Session, Person: s.identity.Person,
	}
	if link := s.visitor.Prolific; s.visitor.InLab {
		p.Source = "lab"
	} else if link.Participant != "" {
		p.Source, p.Prolific = "prolific", link
	}
	err = r.store.Admit(ctx, &s.study.Study, p, func(taken []Enrolment) (int, error) {
		return s.freeSlot(taken, recipients)
	})
	switch {
	case errors.Is(err, errFull), errors.Is(err, errBusy): // someone else took the last place just now
		return s.Page(ctx)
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

// Refuse stores that the visitor refused. It keeps no time, and only the hashes by which she gets the same ending again.
func (s *Session) Refuse(ctx context.Context) (Page, error) {
	if s.participant != nil || s.begunElsewhere || s.visitor.Closed || s.linkProblem() != "" {
		return s.Page(ctx)
	}
	refusal := &Participant{
		ID: "r" + strings.ToLower(rand.Text()[:15]), Enrolment: Enrolment{Status: Refused},
		Session: s.identity.Session, Person: s.identity.Person,
	}
	return s.reloadPage(ctx, s.runner.store.AddRefusal(ctx, s.study.ID, refusal))
}

// Answer stores the values of a page, and returns the next page. It ignores an answer to any page but the current one,
// so a browser can safely send an answer twice.
func (s *Session) Answer(ctx context.Context, number int, values []string) (Page, error) {
	p := s.participant
	if p == nil || p.Status != Active || p.Page != number || s.visitor.Closed {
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
	if !s.identity.isBrowser(p.Session) { // she came by her link, which stops opening the session once it has her words
		if err := s.runner.store.MoveSession(ctx, p.ID, s.identity.Session); err != nil {
			return Page{}, err
		}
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

// Withdraw erases everything that the participant has given, even if a restore has left it only in a copy. If she has
// withdrawn already, it finishes an erasure that failed halfway.
func (s *Session) Withdraw(ctx context.Context) (Page, error) {
	if s.participant != nil && !s.Joined() {
		return s.reloadPage(ctx, s.runner.store.Scrub(ctx))
	}
	who := s.identity
	who.Person = "" // anyone can type a Prolific id
	if s.participant != nil {
		who.Person = s.participant.Person
	}
	_, err := s.runner.erase(ctx, who)
	return s.reloadPage(ctx, err)
}

// Abandon frees the slot of a visitor who has left unfinished and cannot come back, as in the lab.
func (r *Runner) Abandon(ctx context.Context, id string, visitor Visitor) error {
	s, err := r.Session(ctx, id, visitor)
	if err != nil || !s.UnderWay() {
		return err
	}
	return r.store.Abandon(ctx, s.participant.ID)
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
