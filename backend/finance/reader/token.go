package reader

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a phrase of the vocabulary, a number with its unit, or a mark.
type token struct {
	word       string // lower case
	start, end int    // bytes of the text
	tags       tag
	kind       string
	plural     bool
	possessive bool // ended in 's, which may also be "is"

	unit   unit
	value  float64
	scale  float64 // 1,000 for a number that ends in "k"
	ranged bool

	clause int
	mood   mood
	who    person
	used   bool // an amount has claimed this noun
}

// tokens is a text in order. Reading past either end gives an empty token.
type tokens []token

var nothing token

func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return &nothing
	}
	return &ts[i]
}

func (t *token) is(tags tag) bool { return t.tags&tags != 0 }

func (t *token) oneOf(words ...string) bool { return slices.Contains(words, t.word) }

func (t *token) isWord() bool {
	first, _ := utf8.DecodeRuneInString(t.word)
	return t.unit == noUnit && unicode.IsLetter(first)
}

func (t *token) isZero() bool { return (t.unit == plain || t.unit == money) && t.value == 0 }

// scan cuts text into words, runs of digits and marks.
func scan(text string) []token {
	tokens := make([]token, 0, len(text)/4+1)
	for i := 0; i < len(text); {
		c, size := utf8.DecodeRuneInString(text[i:])
		t := token{start: i, end: i + size}
		switch {
		case isDigit(text, i):
			t.end = i + len(digitRun.FindString(text[i:]))
			t.word = text[i:t.end]
		case strings.EqualFold(text[i:min(i+4, len(text))], "http"): // a link's words state nothing
			t.end = i + len(leading(text[i:], func(c rune) bool { return !unicode.IsSpace(c) }))
		case unicode.IsLetter(c):
			t.end = i + len(strings.TrimRight(leading(text[i:], isInWord), "'’"))
			t.word, t.possessive = spell(text[i:t.end])
		case strings.ContainsRune("-–‑", c) && isHyphen(text, i, t.end):
		case strings.ContainsRune("-–‑—", c):
			t.word = "-"
		case c == '…' || strings.HasPrefix(text[i:], ".."):
			t.word, t.end = "-", len(text)-len(strings.TrimLeft(text[i:], ".…"))
		case c == '\r' && !strings.HasPrefix(text[t.end:], "\n"):
			t.word = "\n"
		case c == '\n' || !unicode.IsSpace(c) && !strings.ContainsRune("\"“”'‘’*_#`\uFEFF", c):
			t.word = text[i:t.end]
		}
		if t.word != "" {
			tokens = append(tokens, t)
		}
		i = t.end
	}
	return tokens
}

func leading(text string, f func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, f))]
}

func isInWord(c rune) bool { return unicode.IsLetter(c) || c == '\'' || c == '’' }

func isDigit(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

// isHyphen tells "part-time" and "4-year-old" from a dash and from "40-50k".
func isHyphen(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	if unicode.IsDigit(after) {
		return unicode.IsLetter(before) && unicode.ToLower(before) != 'k'
	}
	return unicode.IsLetter(after) && (unicode.IsLetter(before) || unicode.IsDigit(before))
}

// digitRun matches 1.450,00, then 1,450.00 and 3,50,000, then 450,50, then any other run.
var digitRun = regexp.MustCompile(
	`^(\d{1,3}(\.\d{3})+,\d\d?\b|\d+(,\d\d){0,3}(,\d{3})+(\.\d+)?|\d{3,},\d\d\b|\d+(\.\d+)*)`)

// spell normalizes a word by dropping its apostrophe, since many people type without one.
func spell(raw string) (word string, possessive bool) {
	word = strings.ReplaceAll(strings.ToLower(raw), "’", "'")
	stem, ending, found := strings.Cut(word, "'")
	switch {
	case !found || word == "we're":
		return word, false
	case ending == "s":
		return stem, true
	case ending == "ll":
		return "will", false
	}
	return stem + ending, false
}

// tagPhrases joins tokens into the vocabulary's longest phrases, in place.
func tagPhrases(tokens []token) []token {
	entries, out := vocabulary(), tokens[:0]
	var key []byte
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		isSum := isDigit(t.word, 0) && len(out) > 0 && out[len(out)-1].is(currency) // $529 is no college account
		key = key[:0]
		for j := i; j < len(tokens) && !isSum; j++ {
			key = append(key, tokens[j].word...)
			e := entries[string(key)]
			longer, plural := e.begins, false
			if last := len(key) - 1; e.tags == 0 && last > 1 && key[last] == 's' {
				e, plural = entries[string(key[:last])], true
			}
			if e.tags != 0 && (!plural || e.tags&(writer|link|filler|pronoun|negation|present|owner|gig) == 0) {
				t.word = string(key)
				t.tags = e.tags
				t.kind = e.kind
				t.plural = plural
				t.end = tokens[j].end
				i = j
			}
			if !longer {
				break
			}
			key = append(key, ' ')
		}
		out = append(out, t)
	}
	return out
}
