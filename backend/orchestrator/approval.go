package orchestrator

import (
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// What a person can decide.
const (
	Approve  = "approve"
	Reject   = "reject"
	SendBack = "send_back"
)

// ApprovalRequest is what a span asks of a person.
type ApprovalRequest struct {
	Text        string          `json:"text"`
	CanSendBack bool            `json:"can_send_back"`
	Answer      *ApprovalAnswer `json:"answer,omitempty"`
}

// ApprovalAnswer is a person's answer. It reaches a walk only through Input, so no agent can give one.
type ApprovalAnswer struct {
	Decision string `json:"decision" enum:"approve,reject,send_back"`
	Comment  string `json:"comment,omitempty"`
}

// Check returns an error if an answer does not fit the request. A walk ignores such an answer, and keeps waiting.
func (r ApprovalRequest) Check(answer ApprovalAnswer) error {
	switch {
	case answer.Decision == Approve || answer.Decision == Reject:
		return nil
	case answer.Decision != SendBack:
		return fault.New(fault.Invalid, "the decision must be %s, %s or %s, not %q",
			Approve, Reject, SendBack, answer.Decision)
	case !r.CanSendBack:
		return fault.New(fault.Invalid,
			"no step comes before this approval, so there is nothing to send back; approve or reject it")
	case strings.TrimSpace(answer.Comment) == "":
		return fault.New(fault.Invalid, "to send the work back, say in a comment what should change")
	}
	return nil
}

// sentBackError tells the enclosing list of steps to go back to an earlier one.
type sentBackError struct{ to, comment string }

func (sentBackError) Error() string { return "sent back" }

func (k kindWalker) AskPerson(question, backTo string) (approved bool, comment string, err error) {
	answer, err := k.walker.askPerson(k.attempt.span, ApprovalRequest{Text: question, CanSendBack: backTo != ""})
	switch {
	case err != nil:
		return false, "", err
	case answer.Decision == SendBack:
		return false, "", sentBackError{to: backTo, comment: answer.Comment}
	case answer.Decision == Reject && !k.attempt.Optional:
		return false, "", fatal("%s", describeRejection(answer))
	}
	return answer.Decision == Approve, answer.Comment, nil
}

// askPerson records a request on a span. It returns the answer, or errWaiting if there is none yet.
func (w *walker) askPerson(span *spanNode, request ApprovalRequest) (ApprovalAnswer, error) {
	answer := w.in.Answers[span.ID]
	err := errWaiting
	if request.Check(answer) == nil {
		request.Answer, err = &answer, nil
	}
	w.trace.update(span, func(s *Span) { s.Question = &request })
	return answer, err
}

func describeRejection(answer ApprovalAnswer) string {
	return strings.TrimSuffix("a person rejected it: "+answer.Comment, ": ")
}

// waitsAtEnd reports whether the step that waits for a person is the pipeline's very last.
func waitsAtEnd(p *pipeline.Pipeline, spans []Span) bool {
	last := p.Steps[len(p.Steps)-1]
	for last.Flow().Sequential() {
		last = last.Steps[len(last.Steps)-1]
	}
	isWaiting := func(s Span) bool { return s.Status == Waiting && s.Kind == last.Kind && s.Name == last.Name }
	return last.AsksPerson() && slices.ContainsFunc(spans, isWaiting)
}
