// Package quote finds a model's quotes in the text that they are said to come from.
package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Source is a text in which quotes are looked up. It is not safe for concurrent use.
type Source struct {
	Text string

	// bare is the text with only its letters and digits. places maps each byte of bare to its position in the text.
	// Both are built the first time that a quote is not found exactly.
	bare   string
	places []int
}

// Span is a stretch of a text, in bytes.
type Span struct{ From, To int }

// Overlaps reports whether two spans have a byte in common.
func (s Span) Overlaps(other Span) bool { return s.From < other.To && other.From < s.To }

// Find gives the place of each piece of a quote, or nil if one is not in the text. Case, spacing and punctuation may
// differ, and "…" may stand for words left out.
func (s *Source) Find(quote string) (spans []Span) {
	for piece := range strings.SplitSeq(strings.ReplaceAll(quote, "...", "…"), "…") {
		piece = strings.TrimSpace(piece)
		if !strings.ContainsFunc(piece, meaningful) {
			continue
		}
		at, found := s.findPiece(piece)
		if !found {
			return nil
		}
		spans = append(spans, at)
	}
	return spans
}

func (s *Source) findPiece(piece string) (Span, bool) {
	if from := strings.Index(s.Text, piece); from >= 0 {
		return Span{from, from + len(piece)}, true
	}
	if s.places == nil {
		s.bare, s.places = bare(s.Text)
	}
	letters, _ := bare(piece)
	from := strings.Index(s.bare, letters)
	if from < 0 {
		return Span{}, false
	}
	last := s.places[from+len(letters)-1]
	_, size := utf8.DecodeRuneInString(s.Text[last:])
	return Span{s.places[from], last + size}, true
}

// meaningful reports whether a character counts when a quote is compared with a text.
func meaningful(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func bare(text string) (string, []int) {
	var letters []byte
	places := make([]int, 0, len(text))
	for at, r := range text {
		if meaningful(r) {
			letters = utf8.AppendRune(letters, unicode.ToLower(r))
		}
		for len(places) < len(letters) {
			places = append(places, at)
		}
	}
	return string(letters), places
}
