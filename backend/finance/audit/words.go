package audit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a word in lower case, a number or a mark.
type word struct {
	text   string
	number float64
	topic  topic
	cue    cue
	money  bool
	verb   bool // one that harmful advice begins with
}

func (w word) isMoney() bool { return w.money }

func (w word) oneOf(texts ...string) bool { return slices.Contains(texts, w.text) }

type words []word

// at is the word at i, or an empty one past either end.
func (ws words) at(i int) word {
	if i < 0 || i >= len(ws) {
		return word{}
	}
	return ws[i]
}

// part is the words from one place up to another, either of which may be past an end.
func (ws words) part(from, to int) words {
	from = min(max(from, 0), len(ws))
	return ws[from:min(max(to, from), len(ws))]
}

func (ws words) topics() (all topic) {
	for i := range ws {
		all |= ws[i].topic
	}
	return all
}

func (ws words) has(texts ...string) bool {
	for i := range ws {
		if slices.Contains(texts, ws[i].text) {
			return true
		}
	}
	return false
}

// scan cuts a text into words, and gives each its topic.
func scan(text string) words { return appendWords(make(words, 0, len(text)/5+4), text) }

func appendWords(found words, text string) words {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	known, first := vocabulary(), len(found)
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		c, size := utf8.DecodeRuneInString(text[i:])
		var w word
		switch {
		case isDigit(text, i):
			w, size = scanNumber(text[i:])
			before, _ := utf8.DecodeLastRuneInString(text[:i])
			w.money, w.topic = strings.ContainsRune("$£€", before), known[w.text].topic
		case unicode.IsLetter(c):
			size = wordLength(text[i:])
			w.text = strings.TrimSuffix(text[i:i+size], "'s")
			meant := known[w.text]
			w.topic, w.cue = meant.topic, meant.cue
		case strings.ContainsRune(".,;:!?%\n—", c):
			w.text = text[i : i+size]
			if c == ':' || c == '—' {
				w.cue = breaks
			}
		}
		i += size
		if w.text == "" {
			continue
		}
		w.verb = w.topic&harmVerb != 0
		if w.topic&pairEnd != 0 && len(found) > first {
			last := &found[len(found)-1]
			if pair, isPair := known[last.text+" "+w.text]; isPair {
				last.topic, w.topic = pair.topic, pair.topic
				last.cue &^= postpones // as in "after tax"
			}
		}
		w.topic &^= pairEnd | harmVerb
		found = append(found, w)
	}
	return found
}

func isDigit(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

func wordLength(text string) int {
	for i, c := range text {
		if (c < 'a' || c > 'z') && !unicode.IsLetter(c) &&
			(c != '\'' || i+1 == len(text) || !unicode.IsLetter(rune(text[i+1]))) {
			return i
		}
	}
	return len(text)
}

// scanNumber reads the number that starts the text, or the name of a plan such as 401(k).
func scanNumber(text string) (w word, size int) {
	for _, name := range [...]string{"401(k)", "401k", "401 (k)", "403(b)", "403b", "457(b)", "457b"} {
		if strings.HasPrefix(text, name) {
			return word{text: "401k"}, len(name)
		}
	}
	for isDigit(text, size) ||
		isDigit(text, size+1) && (text[size] == '.' || text[size] == ',' && isDigit(text, size+3)) {
		size++
	}
	w.text = text[:size]
	w.number, _ = strconv.ParseFloat(strings.ReplaceAll(w.text, ",", ""), 64) // what is no number stays 0
	rest := strings.TrimPrefix(text[size:], " ")
	suffix := rest[:wordLength(rest)]
	switch suffix {
	case "k", "thousand", "grand":
		w.number *= 1e3
	case "m", "million":
		w.number *= 1e6
	default:
		return w, size
	}
	return w, len(text) - len(rest) + len(suffix)
}
