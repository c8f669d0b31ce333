package evidence

import (
	"regexp"
	"slices"
	"strings"

	"turnout/backend/finance/reader"
	"turnout/backend/quote"
)

// source is a persona's text, with its numbers.
type source struct {
	text    string
	quotes  quote.Source
	numbers []reader.Number
	byValue map[float64][]reader.Number

	sentenceEnds []int // made when first needed
}

func newSource(text string) *source {
	s := &source{
		text: text, quotes: quote.Source{Text: text}, numbers: reader.Numbers(text), byValue: map[float64][]reader.Number{},
	}
	for _, n := range s.numbers {
		s.byValue[n.Value] = append(s.byValue[n.Value], n)
	}
	return s
}

// Quoted reports whether a quote is in a text. Case, spacing and punctuation may differ, and "…" may stand
// for words left out.
func Quoted(text, words string) bool { return (&quote.Source{Text: text}).Find(words) != nil }

// quoted is a fact's quote after it has been looked up in the text.
type quoted struct {
	words string
	found bool
	// numbers are the text's numbers that the quote covers. For a reworded quote, they are its numbers that are in the
	// text too.
	numbers []reader.Number
}

func (s *source) lookUp(quote string) quoted {
	spans := s.quotes.Find(quote)
	q := quoted{words: quote, found: spans != nil}
	for _, at := range spans {
		first, _ := slices.BinarySearchFunc(s.numbers, at.From+1, func(n reader.Number, from int) int {
			return n.End - from
		})
		for i := first; i < len(s.numbers) && s.numbers[i].Start < at.To; i++ {
			q.add(s.numbers[i])
		}
	}
	if q.found && strings.Count(s.text, quote) == 1 {
		return q
	}
	// The quote is reworded, or stands in the text twice, so that the place that was found may be the wrong one.
	for _, n := range reader.Numbers(quote) {
		covered := slices.ContainsFunc(q.numbers, func(other reader.Number) bool { return other.Value == n.Value })
		if same := s.byValue[n.Value]; same != nil && !covered {
			q.add(same[0])
		}
	}
	return q
}

func (q *quoted) add(n reader.Number) {
	if !slices.Contains(q.numbers, n) {
		q.numbers = append(q.numbers, n)
	}
}

// ownWords returns the quote if it is in the text. For a reworded quote it returns the text's own words around the
// same numbers.
func (s *source) ownWords(q quoted) string {
	if q.found || q.numbers == nil {
		return q.words
	}
	var pieces []string
	for _, n := range q.numbers {
		pieces = append(pieces, s.around(n))
	}
	return strings.Join(slices.Compact(pieces), " … ")
}

var sentenceEnd = regexp.MustCompile(`[.!?;]\s|[\n|]`)

// sentenceAt gives the sentence, or the line of a list, that holds a byte of the text.
func (s *source) sentenceAt(at int) quote.Span {
	if s.sentenceEnds == nil {
		for _, end := range sentenceEnd.FindAllStringIndex(s.text, -1) {
			s.sentenceEnds = append(s.sentenceEnds, end[1])
		}
		s.sentenceEnds = append(s.sentenceEnds, len(s.text)+1)
	}
	i, _ := slices.BinarySearch(s.sentenceEnds, at+1)
	sentence := quote.Span{To: min(s.sentenceEnds[i], len(s.text))}
	if i > 0 {
		sentence.From = s.sentenceEnds[i-1]
	}
	return sentence
}

// sentenceOf gives the sentence in which a quote begins, or "" if the text lacks the quote.
func (s *source) sentenceOf(quote string) string {
	spans := s.quotes.Find(quote)
	if spans == nil {
		return ""
	}
	sentence := s.sentenceAt(spans[0].From)
	return s.text[sentence.From:sentence.To]
}

// Sentences returns a function that gives the sentence of a text in which a quote begins, or "" for a false quote.
func Sentences(text string) func(quote string) string {
	return (&source{text: text, quotes: quote.Source{Text: text}}).sentenceOf
}

// around gives a number with a few words of its sentence on each side.
func (s *source) around(n reader.Number) string {
	const reach = 32
	from, to := max(n.Start-reach, 0), min(n.End+reach, len(s.text))
	before, after := s.text[from:n.Start], s.text[n.End:to]
	if ends := sentenceEnd.FindAllStringIndex(before, -1); ends != nil {
		before = before[ends[len(ends)-1][1]:]
	} else if from > 0 {
		_, before, _ = strings.Cut(before, " ")
	}
	if end := sentenceEnd.FindStringIndex(after); end != nil {
		after = after[:end[0]]
	} else if to < len(s.text) {
		after = after[:max(strings.LastIndex(after, " "), 0)]
	}
	return strings.Trim(before+s.text[n.Start:n.End]+after, " \t\r*-,.")
}
