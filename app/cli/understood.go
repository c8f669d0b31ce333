package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"turnout/backend/finance/evidence"
	"turnout/backend/finance/understood"
	"turnout/backend/run"
)

// These limits keep a large household's facts from pushing its plan out of sight.
const (
	mostFactLines = 14
	mostQuestions = 4
	mostUnused    = 10
)

// understood prints the facts that a run's plan rests on, and how to mend them.
func (p *page) understood(r *run.Run) {
	summary, err := r.Understood()
	if err != nil {
		return // a plan is printed only once its profile has been read
	}
	p.heading("What was understood")
	lines := linesForEach(summary.Topics)
	for _, topic := range summary.Topics {
		p.topic(topic, lines)
	}
	p.setAside(summary.Questions)
	p.unused(summary.Unused)
	switch {
	case summary.FromReader:
		p.paragraph("  ", "This pipeline makes no profile, so the built-in reader read these for the audit. "+
			"To change them, reword the persona and run it again.")
	case r.Imported:
	case r.Audit != nil && r.Audit.Confirmed:
		p.paragraph("  ", "A person has confirmed these facts.")
	default:
		p.paragraph("  ", `To correct or confirm these, start "turnout" and open this run under Runs.`)
	}
}

// linesForEach returns how many lines a topic may take, so that all together keep to mostFactLines.
func linesForEach(topics []understood.Topic) int {
	for each := mostFactLines; each > 1; each-- {
		total := 0
		for _, topic := range topics {
			total += min(len(topic.Facts), each)
		}
		if total <= mostFactLines {
			return each
		}
	}
	return 1
}

func label(name string) string { return fmt.Sprintf("  %-11s", name) }

// topic gives each fact a line with its quote. Where lines run out, the last holds the other facts, without quotes.
func (p *page) topic(topic understood.Topic, lines int) {
	lead := label(topic.Name)
	for i, fact := range topic.Facts {
		if i == lines-1 && len(topic.Facts) > lines {
			p.paragraph(lead, joinFacts(topic.Facts[i:]))
			break
		}
		p.paragraph(lead, withQuote(fact, pageWidth-len(lead)))
		lead = label("")
	}
}

func joinFacts(facts []understood.Fact) string {
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.Text
	}
	return strings.Join(texts, "; ")
}

// withQuote cuts the quote to the room that the fact leaves on its line. Where that is too little, the line wraps.
func withQuote(fact understood.Fact, width int) string {
	const leastRoom = 24
	if fact.Corrected {
		return fact.Text + " (corrected)"
	}
	if fact.Quote == "" {
		return fact.Text
	}
	room := width - utf8.RuneCountInString(fact.Text+` ("")`)
	return fact.Text + ` ("` + excerpt(fact.Quote, max(room, leastRoom)) + `")`
}

// excerpt shortens a quote to so many characters, and keeps its first number in sight.
func excerpt(quote string, most int) string {
	letters := []rune(quote)
	if len(letters) <= most {
		return quote
	}
	start := min(max(slices.IndexFunc(letters, unicode.IsDigit)-most/2, 0), len(letters)-most)
	kept := letters[start : start+most]
	if start > 0 {
		kept[0] = '…'
	}
	if start+most < len(letters) {
		kept[most-1] = '…'
	}
	return string(kept)
}

func (p *page) setAside(questions []understood.Question) {
	lead := label("Set aside")
	for _, question := range questions[:min(len(questions), mostQuestions)] {
		p.paragraph(lead, question.Why+" "+question.Text)
		lead = label("")
	}
	if len(questions) > mostQuestions {
		p.paragraph(lead, fmt.Sprintf("and %d more", len(questions)-mostQuestions))
	}
}

// unused quotes a few amounts. Of many, it gives the amounts alone.
func (p *page) unused(amounts []evidence.Amount) {
	const mostQuoted = 3
	lead := label("Not used")
	if len(amounts) <= mostQuoted {
		for _, amount := range amounts {
			p.paragraph(lead, withQuote(understood.Fact{Text: amount.Words, Quote: amount.Quote}, pageWidth-len(lead)))
			lead = label("")
		}
		return
	}
	var written []string
	for _, amount := range amounts[:min(len(amounts), mostUnused)] {
		written = append(written, amount.Words)
	}
	if len(amounts) > mostUnused {
		written = append(written, fmt.Sprintf("and %d more", len(amounts)-mostUnused))
	}
	p.paragraph(lead, strings.Join(written, "; "))
}
