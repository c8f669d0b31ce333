package model

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
)

// This file holds the forms that are tried, one after another, when a server refuses a request. Servers reword their
// errors, so an error's words only choose what to try first. What counts is which form is then accepted.

// rung is one change of form.
type rung struct {
	// hint matches the errors that point to this change.
	hint *regexp.Regexp
	// change returns the next form. If it has nothing left to change, it returns the same one.
	change func(Form, *Request) Form
}

func hint(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) }

func adding(change Form) func(Form, *Request) Form {
	return func(f Form, _ *Request) Form { return f.plus(change) }
}

const (
	capName  = `max_?(completion_|output_|new_)?tokens`
	unknown  = `(unsupported|not supported|unrecogni[sz]ed|unknown|not permitted|extra_forbidden|\buse\b.{0,40}instead)`
	tooLarge = `(too (large|long|big|high|many)|exceed|at most|less than|greater|range|maximum|limit|\b\d{4,}\b)`
	aSchema  = `response.?(format|mime)|schema|json.?(mode|object)|structured|grammar|guided|output_config`
)

func both(a, b string) string { return a + `.*` + b + `|` + b + `.*` + a }

var tooManyTokens = hint(both(`(token|context)`, tooLarge))

// ladder is in the order in which hints are believed: the more exact ones come first.
var ladder = []rung{
	{hint(`/responses|responses api`), adding(Form{Responses: true})},
	{hint(`cache.?(control|breakpoint)|prompt_cache`), adding(Form{NoCacheMarks: true})},
	{hint(both(capName, unknown)), adding(Form{OtherCapName: true})},
	{tooManyTokens, lowerCap},
	{hint(`temperature`), adding(Form{NoTemperature: true})},
	{hint(`tool|function`), adding(Form{ToolsAlone: true})},
	{hint(aSchema), plainerSchema},
	{hint(`reasoning|think|effort`), adding(Form{NoThinking: true})},
	{hint(`\bsystem\b.{0,12}(role|message|instruction|prompt)|role.*\bsystem\b|must alternate|developer instruction`),
		adding(Form{NoSystem: true})},
}

// guesses are tried in turn if an error gives no hint. A lower cap comes before the cap's other name, because a
// server that does not know the other name may accept it as no cap at all.
var guesses = []Form{
	{NoCacheMarks: true},
	{ToolsAlone: true},
	{Schema: SchemaPrompt},
	{MaxTokens: 8192},
	{MaxTokens: 4096},
	{NoTemperature: true},
	{NoThinking: true},
	{OtherCapName: true},
	{Schema: SchemaPrompt, MaxTokens: 4096},
	{NoTemperature: true, OtherCapName: true},
	{NoTemperature: true, Schema: SchemaPrompt},
}

// smallerCaps are tried from the top. An error's own numbers are not used: some of them are the prompt's size.
var smallerCaps = []int{16384, 8192, 4096, 3072, 2048, 1024}

func lowerCap(f Form, request *Request) Form {
	for _, smaller := range smallerCaps {
		if smaller < cmp.Or(f.MaxTokens, request.MaxTokens) {
			return f.plus(Form{MaxTokens: smaller})
		}
	}
	return f
}

func plainerSchema(f Form, _ *Request) Form {
	if f.Schema == SchemaJSON {
		return f.plus(Form{Schema: SchemaPrompt})
	}
	return f.plus(Form{Schema: SchemaJSON})
}

var namesForm = hint(`response.?format|json.?(schema|mode)|structured.output|\bgrammar\b|` + capName +
	`|context (length|size|window)\D{0,20}\d{4}|reasoning_effort|/v1/responses|requested parameters`)

// mayBeAboutForm reports whether another form of the request could succeed. Some servers refuse a form with a 403, a
// 404 or a 5xx, but those count only if they name a part of the request.
func (f *Failure) mayBeAboutForm() bool {
	switch {
	case f == nil || f.Cause == "" || !f.Unbilled:
		return false
	case f.Class == UnknownModel, f.Class == Temporary, f.Class == BadKey && f.Status == http.StatusForbidden:
		return namesForm.MatchString(f.Cause)
	}
	return f.Class == Rejected
}

// formSearch is one call's way down the ladder.
type formSearch struct {
	request *Request
	// mayGuess is false if the model has answered such a request before, so that this one is refused for its content.
	mayGuess bool
	tried    []Form
	// hinted is the last form that hints led to, and refusal is the server's answer to it. Guesses start from there.
	hinted  Form
	refusal *Failure
}

// next returns the form to try after one was refused. If there is none, refusal is the failure to report.
func (s *formSearch) next(refused Form, failure *Failure) (Form, bool) {
	if len(s.tried) == 0 || refused == s.hinted {
		s.hinted, s.refusal = refused, failure
	}
	s.tried = append(s.tried, refused)
	for _, rung := range ladder {
		aboutSize := rung.hint == tooManyTokens
		if !rung.hint.MatchString(failure.Cause) && (!aboutSize || !failure.TooLong) {
			continue
		}
		if form, isNew := s.untried(rung.change(refused, s.request)); isNew {
			s.hinted = form
			return form, true
		}
		s.mayGuess = s.mayGuess && !aboutSize // the prompt is too long whatever the cap
	}
	for _, guess := range guesses {
		if form, isNew := s.untried(s.hinted.plus(guess)); isNew && s.mayGuess {
			return form, true
		}
	}
	return Form{}, false
}

func (s *formSearch) untried(form Form) (Form, bool) {
	form = form.fittedTo(s.request)
	return form, !slices.Contains(s.tried, form)
}
