package run

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"turnout/backend/fault"
	"turnout/backend/orchestrator"
)

// maxComment is the longest comment, in characters. There is a limit because a comment goes into prompts.
const maxComment = 10_000

// OpenQuestions returns the spans that wait for a person's answer.
func (r *Run) OpenQuestions() (open []orchestrator.Span) {
	for _, span := range r.Steps {
		if span.Question != nil && span.Status == orchestrator.Waiting {
			open = append(open, span)
		}
	}
	return open
}

// Rejected reports whether the run failed because a person rejected it.
func (r *Run) Rejected() bool {
	return slices.ContainsFunc(r.Steps, func(span orchestrator.Span) bool {
		return span.Status == orchestrator.Failed && span.Question != nil && span.Question.Answer != nil
	})
}

// Answer gives a person's answer to a waiting run, and resumes the run in the background, even if it is part of an
// experiment. The question is the id of the span that asks. It may be empty if only one question is open.
func (r *Runner) Answer(ctx context.Context, id, question string, answer orchestrator.ApprovalAnswer) (*Job, error) {
	if length := utf8.RuneCountInString(answer.Comment); length > maxComment {
		return nil, fault.New(fault.Invalid, "the comment has %d characters; the limit is %d", length, maxComment)
	}
	defer r.locks.lock("answer to " + id)()
	waiting, err := r.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	span, err := waiting.findOpenQuestion(question)
	if err != nil {
		return nil, err
	}
	if err := span.Question.Check(answer); err != nil {
		return nil, err
	}
	waiting.Answers = mergeMaps(waiting.Answers, map[string]orchestrator.ApprovalAnswer{span.ID: answer})
	return r.relaunch(ctx, waiting, Resumption{})
}

// findOpenQuestion returns the span that a person means to answer, or an error that says why she cannot.
func (r *Run) findOpenQuestion(question string) (orchestrator.Span, error) {
	open := r.OpenQuestions()
	ids := make([]string, len(open))
	for i, span := range open {
		ids[i] = span.ID
	}
	var err error
	earlier, answered := r.Answers[question]
	switch {
	case answered:
		err = fault.New(fault.Conflict, "the question %s of run %s has its answer already: %s",
			question, r.ID, earlier.Decision)
	case r.Status != Waiting:
		err = fault.New(fault.Conflict, "run %s waits for no answer: its status is %q", r.ID, r.Status)
	case question == "" && len(open) == 1:
		return open[0], nil
	case question == "":
		err = fault.New(fault.Invalid, "run %s has several questions open; name one of %s", r.ID, strings.Join(ids, ", "))
	case !slices.Contains(ids, question):
		err = fault.New(fault.Conflict, "run %s has no open question %q; it waits at %s",
			r.ID, question, strings.Join(ids, ", "))
	default:
		return open[slices.Index(ids, question)], nil
	}
	return orchestrator.Span{}, err
}
