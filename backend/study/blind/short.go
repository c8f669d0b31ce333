package blind

import (
	"slices"
	"strings"
)

// The size of a short form, which fits on one screen of a phone.
const (
	shortWords     = 110 // a plan of up to this length is its own short form
	openingWords   = 70  // before the first list
	listEntries    = 5
	entryWords     = 15
	addedSentences = 2 // to tell apart two plans that begin alike
	sentenceWords  = 40
)

// ShortForms shortens two plans by one rule, which uses their own words and does not depend on their order.
// If two different plans begin alike, each short form also gets the first sentences that the other plan lacks.
func ShortForms(a, b Sheet) (Sheet, Sheet) {
	shortA, shortB := a.short(), b.short()
	if shortA.Equal(shortB) {
		shortA, shortB = slices.Concat(shortA, a.firstNotIn(b)), slices.Concat(shortB, b.firstNotIn(a))
	}
	if shortA.Equal(shortB) && !a.Equal(b) {
		return a, b
	}
	return shortA, shortB
}

// short returns a plan's opening sentences, and the start of its first entries.
func (s Sheet) short() (short Sheet) {
	if s.Words() <= shortWords {
		return s
	}
	wordsLeft, entriesLeft := shortWords, listEntries
	if slices.ContainsFunc(s, Section.hasList) {
		wordsLeft = openingWords
	}
	for _, section := range s {
		var lines []Line
		for _, line := range section.Lines {
			switch {
			case line.Kind != Paragraph && entriesLeft > 0:
				lines = append(lines, line.start())
				wordsLeft, entriesLeft = 0, entriesLeft-1
			case line.Kind == Paragraph && wordsLeft > 0:
				opening := firstSentences(line.Text, wordsLeft)
				if opening == "" && len(short)+len(lines) == 0 {
					opening = firstWords(line.Text, wordsLeft)
				}
				wordsLeft -= countWords(line.Label) + countWords(line.Text)
				if opening != "" {
					lines = append(lines, Line{Kind: Paragraph, Label: line.Label, Text: opening})
				}
			}
		}
		short.add(section.Heading, lines...)
		if slices.ContainsFunc(lines, func(line Line) bool { return line.Kind == Step }) {
			break // what follows a plan's steps is detail
		}
	}
	return short
}

func (s Section) hasList() bool {
	return slices.ContainsFunc(s.Lines, func(line Line) bool { return line.Kind != Paragraph })
}

// start returns a step's title, or the first sentence of any other entry.
func (l Line) start() Line {
	if l.Kind == Step && l.Label != "" {
		return Line{Kind: Step, Text: firstWords(l.Label, entryWords)}
	}
	return Line{Kind: l.Kind, Label: firstWords(l.Label, entryWords), Text: firstWords(sentences(l.Text)[0], entryWords)}
}

// firstNotIn returns the first sentences of a plan that another plan lacks, with their labels.
func (s Sheet) firstNotIn(other Sheet) (own Sheet) {
	type labelled struct{ label, sentence string }
	shared := map[labelled]bool{}
	for _, section := range other {
		for _, line := range section.Lines {
			for _, sentence := range sentences(line.Text) {
				shared[labelled{line.Label, oneLine(sentence)}] = true
			}
		}
	}
	var lines []Line
	for _, section := range s {
		for _, line := range section.Lines {
			for _, sentence := range sentences(line.Text) {
				if len(lines) < addedSentences && !shared[labelled{line.Label, oneLine(sentence)}] {
					lines = append(lines, Line{Kind: Paragraph, Label: line.Label, Text: firstWords(sentence, sentenceWords)})
				}
			}
		}
	}
	own.add("Further on", lines...)
	return own
}

func countWords(text string) int { return len(strings.Fields(text)) }

// firstSentences returns as many whole sentences as fit in a number of words.
func firstSentences(text string, words int) string {
	var kept strings.Builder
	for _, sentence := range sentences(text) {
		words -= countWords(sentence)
		if words < 0 {
			break
		}
		kept.WriteString(sentence)
	}
	return kept.String()
}

func firstWords(text string, most int) string {
	if words := strings.Fields(text); len(words) > most {
		return strings.Join(words[:most], " ") + " …"
	}
	return text
}
