package study

func (s *loadedStudy) notice(heading, text string) Page {
	return Page{Kind: endPage, Title: s.Design.Title, Heading: heading, Text: text}
}

// turnAway returns a page for a visitor who cannot take part. It tells someone from Prolific what to do there.
func (s *Session) turnAway(heading, text string) Page {
	text += " Nothing about you was stored."
	if s.visitor.Prolific.Participant != "" {
		text += "\n\nYou need no completion code. Please go back to Prolific and return your submission. " +
			"That does not count against you."
	}
	return s.study.notice(heading, text)
}

// finalPage returns the page for a participant who is no longer active.
func (s *loadedStudy) finalPage(p *Participant) Page {
	switch p.Status {
	case Withdrawn:
		return s.notice("You have withdrawn",
			"All that you gave has been erased. If you came from Prolific, please return your submission there; "+
				"a one-way code of your ID remains, only so that it cannot take part twice.")
	case Refused:
		page := s.notice("You have not taken part",
			"Thank you for your time. We keep only a one-way code, so that your refusal is counted once.")
		if p.Person != "" {
			page.Code = s.Design.Prolific.NoConsent
		}
		return page
	}
	page := s.notice("Thank you", s.Design.Debrief)
	page.Pseudonym, page.Joined = p.ID, true
	if p.Status == Unserved {
		page.Text = "We could not make " + s.Design.aResult() + " this time. " +
			"That is no fault of yours, and your part is complete.\n\n" + page.Text
	}
	if p.Prolific.Participant != "" {
		page.Code = s.Design.Prolific.Done
		if p.Status == FailedChecks {
			page.Code = s.Design.Prolific.FailedChecks
		}
	}
	return page
}

// begunElsewherePage is for a visitor whose Prolific id has taken part, but who cannot show that the session is hers.
func (s *loadedStudy) begunElsewherePage() Page {
	return s.notice("You have already begun this study",
		"Each person takes part once. To go on, or to see your completion code, use the browser in which you began.\n\n"+
			"If Prolific has offered you this study a second time, please return that submission.")
}

const closedHeading = "This study has closed"

// closedPage is for anyone who has not reached an ending when the researcher closes the study.
func (s *Session) closedPage() Page {
	page := s.turnAway(closedHeading, "It takes no more participants.")
	if s.participant != nil {
		page.Text = "The researchers closed it before you had finished. That is no fault of yours. " +
			"If it opens again, your link takes you back to where you were." + s.visitor.aboutPayment()
	}
	page.Pseudonym, page.Joined, page.Closed = s.Participant(), s.Joined(), true
	return page
}

// DeletedPage is what a visitor reads once the study has been deleted.
func (v Visitor) DeletedPage() Page {
	text := "The researchers have deleted it, and it takes no more answers." + v.aboutPayment()
	return Page{Kind: endPage, Title: closedHeading, Heading: closedHeading, Text: text, Closed: true}
}

func (v Visitor) aboutPayment() string {
	if v.Prolific.Participant == "" {
		return ""
	}
	return "\n\nIf you have spent time on it, please send the researchers a message on Prolific about your payment."
}
