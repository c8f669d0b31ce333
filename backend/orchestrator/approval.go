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

// Question is what a span asks of a person.
type Question struct {
	Text        string  `json:"text"`
	CanSendBack bool    `json:"can_send_back"`
	Answer      *Answer `json:"answer,omitempty"`
}

// Answer is a person's. It reaches a walk only through Input, so no agent can give one.
type Answer struct {
	Decision string `json:"decision" enum:"approve,reject,send_back"`
	Comment  string `json:"comment,omitempty"`
}

// Check says whether an answer fits the question. One that does not leaves the span waiting.
func (q Question) Check(answer Answer) error {
	switch {
	case answer.Decision == Approve || answer.Decision == Reject:
		return nil
	case answer.Decision != SendBack:
		return fault.New(fault.Invalid, "the decision must be %s, %s or %s, not %q",
			Approve, Reject, SendBack, answer.Decision)
	case !q.CanSendBack:
		return fault.New(fault.Invalid,
			"no step comes before this approval, so there is nothing to send back; approve or reject it")
	case strings.TrimSpace(answer.Comment) == "":
		return fault.New(fault.Invalid, "to send the work back, say in a comment what should change")
	}
	return nil
}

// sentBack tells the enclosing sequence to walk again.
type sentBack struct{ comment string }

func (sentBack) Error() string { return "sent back" }

func (w *walker) askPerson(r *record, q Question) (Answer, error) {
	answer := w.in.Answers[r.ID]
	err := errWaiting
	if q.Check(answer) == nil {
		q.Answer, err = &answer, nil
	}
	w.trace.update(r, func(s *Span) { s.Question = &q })
	return answer, err
}

func rejection(answer Answer) error {
	return fault.New(fault.Failed, "%s", strings.TrimSuffix("a person rejected it: "+answer.Comment, ": "))
}

func (w *walker) approval(a attempt, sc *scope) (output, error) {
	text, err := a.Approval.Question.Fill(sc.values)
	if err != nil {
		return output{}, err
	}
	answer, err := w.askPerson(a.span, Question{Text: text, CanSendBack: a.Approval.BackTo != ""})
	switch {
	case err != nil:
		return output{}, err
	case answer.Decision == SendBack:
		return output{}, sentBack{answer.Comment}
	case answer.Decision == Reject && !a.Optional:
		return output{}, final{rejection(answer)}
	}
	return outputOf(map[string]any{"approved": answer.Decision == Approve, "comment": answer.Comment})
}

func waitsAtEnd(p *pipeline.Pipeline, spans []Span) bool {
	last := p.Steps[len(p.Steps)-1]
	for last.Kind == pipeline.SequenceStep || last.Kind == pipeline.LoopStep {
		last = last.Steps[len(last.Steps)-1]
	}
	return last.Kind == pipeline.ApprovalStep &&
		slices.ContainsFunc(spans, func(s Span) bool {
			return s.Status == Waiting && s.Kind == last.Kind && s.Name == last.Name
		})
}
