// Package understood describes a profile so that the household can check it: its facts with their quotes, what was
// set aside, and the amounts in the text that were not used.
package understood

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
	"turnout/backend/report"
)

// A list is cut after this many items, so that the summary stays short whatever the persona holds.
const mostItems = 12

// Summary is what a plan opens with.
type Summary struct {
	Topics     []Topic           `json:"topics" nullable:"false"`
	Questions  []Question        `json:"questions" nullable:"false" doc:"One for each fact that was set aside"`
	Unused     []evidence.Amount `json:"unused" nullable:"false" doc:"The amounts in the persona that no fact holds"`
	FromReader bool              `json:"from_reader" doc:"The pipeline makes no profile, so the built-in reader read these facts"`
}

// Topic is the facts of one subject, such as income. It always has at least one.
type Topic struct {
	Name  string `json:"name"`
	Facts []Fact `json:"facts" nullable:"false"`
}

// Fact is one thing that is known, or one that matters and is not.
type Fact struct {
	Text      string `json:"text"`
	Quote     string `json:"quote" doc:"The persona's words; empty if there are none"`
	Target    string `json:"target" doc:"A JSON Pointer to the place in the profile that mends it; - stands for a new item"`
	Unknown   bool   `json:"unknown" doc:"The text says what is not known"`
	Corrected bool   `json:"corrected" doc:"A person replaced it, or the list that it is in"`
}

// Question asks about a fact that was set aside.
type Question struct {
	Text   string `json:"text"`
	Why    string `json:"why"`
	Target string `json:"target" doc:"As a fact's"`
}

// Of sums up what a profile holds of a persona's text.
func Of(text string, profile finance.Profile) Summary {
	// Names and the currency do not depend on the date, so any setting will do.
	household := finance.NewHousehold(profile, finance.Setting{})
	summary := Summary{Questions: questions(profile), Unused: evidence.Unused(text, profile)}
	for _, topic := range []struct {
		name  string
		write func(*writer)
	}{
		{"Household", (*writer).people}, {"Income", (*writer).income}, {"Spending", (*writer).spending},
		{"Savings", (*writer).savings}, {"Debts", (*writer).debts}, {"Goals", (*writer).goals},
	} {
		w := writer{Profile: profile, household: household, topic: Topic{Name: topic.name}}
		topic.write(&w)
		summary.Topics = append(summary.Topics, w.topic)
	}
	return summary
}

// writer gathers the facts of one topic.
type writer struct {
	finance.Profile
	household *finance.Household
	topic     Topic
}

func (w *writer) add(fact Fact) {
	fact.Text, fact.Quote = upperFirst(fact.Text), report.OneLine(fact.Quote)
	w.topic.Facts = append(w.topic.Facts, fact)
}

func (w *writer) corrected(field string) bool { return slices.Contains(w.Corrected, field) }

// state adds the fact of a single field. If a person has corrected it, the quote is left out, since it no longer
// supports the value.
func (w *writer) state(field, text string) {
	fact := Fact{Text: text, Quote: w.Quotes[field], Target: "/" + field, Corrected: w.corrected(field)}
	if fact.Corrected {
		fact.Quote = ""
	}
	w.add(fact)
}

// flag adds a yes-or-no fact. A "no" is shown only if the persona or a person said it, since most are not worth
// reading.
func (w *writer) flag(field string, value *bool, yes, no string) {
	switch {
	case value == nil:
	case *value:
		w.state(field, yes)
	case w.Quotes[field] != "" || w.corrected(field):
		w.state(field, no)
	}
}

// assumed adds a figure that a person set among the assumptions, where it overrules what was read.
func (w *writer) assumed(name, text string) {
	w.add(Fact{Text: text, Target: "/assumptions/" + name, Corrected: true})
}

func (w *writer) assumptions() finance.Assumptions {
	if w.Assumptions == nil {
		return finance.Assumptions{}
	}
	return *w.Assumptions
}

func (w *writer) unknown(target, text string) { w.add(Fact{Text: text, Target: target, Unknown: true}) }

// list adds a fact for each of a list's items, each leading to the item's own field of that name.
func (w *writer) list(field, itemField string, length int, item func(i int) (text, quote string)) {
	for i := range min(length, mostItems) {
		text, quote := item(i)
		target := fmt.Sprintf("/%s/%d/%s", field, i, itemField)
		w.add(Fact{Text: text, Quote: quote, Target: target, Corrected: w.corrected(field)})
	}
	if length > mostItems {
		target := fmt.Sprintf("/%s/%d/%s", field, mostItems, itemField)
		w.add(Fact{Text: fmt.Sprintf("%d more", length-mostItems), Target: target})
	}
}
