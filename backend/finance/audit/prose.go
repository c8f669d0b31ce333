package audit

import (
	"slices"
	"strings"

	"turnout/backend/finance"
)

// sentence is one sentence of a plan's text.
type sentence struct {
	words
	about      topic
	cue        cue
	list       string // with index and field, its place in the plan
	index      int
	field      string
	assumption bool
}

func (s sentence) place() string {
	if s.list == "" {
		return "/summary"
	}
	return pointer(s.list, s.index, s.field)
}

// sharesPassage reports whether two sentences are both of the summary, or of one action.
func (s sentence) sharesPassage(other sentence) bool {
	return s.list == other.list && s.index == other.index
}

// prose is a plan's text, cut into sentences.
type prose []sentence

// proseReader collects a plan's words, and the sentences that they make.
type proseReader struct {
	words     words
	sentences prose
}

// readProse takes in a plan's text. It leaves out questions, which claim nothing, and deviations, which only some
// pipelines can have.
func readProse(plan finance.Plan) prose {
	var r proseReader
	r.add(plan.Summary, "", 0, "")
	for i, action := range plan.Actions {
		r.add(action.Title, "actions", i, "title")
		r.add(action.Detail, "actions", i, "detail")
	}
	for i, goal := range plan.Goals {
		if goal.Remedy != nil {
			r.add(*goal.Remedy, "goals", i, "remedy")
		}
	}
	for i, assumption := range plan.Assumptions {
		r.add(assumption, "assumptions", i, "")
	}
	return r.sentences
}

func (r *proseReader) add(text, list string, index int, field string) {
	start := len(r.words)
	r.words = appendWords(r.words, text)
	for i := start; i < len(r.words); i++ {
		if w := &r.words[i]; i == len(r.words)-1 || len(w.text) == 1 && strings.Contains(".!?;\n", w.text) {
			s := r.words[start : i+1]
			r.sentences = append(r.sentences, sentence{s, s.topics(), s.cues(), list, index, field, list == "assumptions"})
			start = i + 1
		}
	}
}

// says reports whether the plan's text or its budget has one of the words.
func (a *audit) says(texts ...string) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool { return s.has(texts...) }) ||
		slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return l.name.has(texts...) })
}

// assumes reports whether the plan names an assumption with one of the words.
func (a *audit) assumes(texts ...string) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool { return s.assumption && s.has(texts...) })
}

// negated reports whether a word such as "not" or "avoid" applies to the word at i. A negation carries on through a
// list. It ends at "but", and at the comma after an opening "if …" or "instead of …".
func (s sentence) negated(i int) bool {
	const farthest = 60
	negated := false
	opening := s.at(0).oneOf("if", "when", "since", "because", "as", "with", "without",
		"instead", "rather", "to")
	for j := max(i-farthest, 0); j < i; j++ {
		switch w := s.words[j]; {
		case w.topic&negation != 0:
			negated = true
		case w.text == "," && opening:
			negated, opening = false, false
		case w.text == "but", w.text == "so" && s.at(j-1).text == ",",
			w.oneOf("just", "instead") && s.at(j-1).oneOf(",", "—", ":"):
			negated = false
		}
	}
	return negated
}
