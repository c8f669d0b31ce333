package search

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	shortestWord = 3 // bytes; a shorter one is mostly found inside other words
	longestToken = 24
	fewestTexts  = 5
)

// The classes of character. A run is a stretch of characters of one class.
const (
	space = iota
	letter
	digit
	mark
)

func classOf(r rune) int {
	switch {
	case unicode.IsLetter(r):
		return letter
	case unicode.IsDigit(r):
		return digit
	case r == '\n' || r != ' ' && unicode.IsPrint(r):
		return mark
	}
	return space
}

// runsOf yields the words, numbers and stretches of punctuation in a text.
func runsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, class := 0, space
		for i, r := range text {
			next := classOf(r)
			if next == class {
				continue
			}
			if class != space && !yield(text[start:i]) {
				return
			}
			start, class = i, next
		}
		if class != space {
			yield(text[start:])
		}
	}
}

// tokensOf lists the tokens that a run suggests: itself, and each of its marks.
func tokensOf(run string) (tokens []string) {
	first, _ := utf8.DecodeRuneInString(run)
	if classOf(first) == mark {
		tokens = strings.Split(run, "")
	}
	if len(run) <= longestToken && (classOf(first) != letter || len(run) >= shortestWord) {
		tokens = append(tokens, run)
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

// runIndex has each distinct run of some texts in lower case, and the rows in which it stands, once for each time.
type runIndex map[string]*[]int32

func indexOf(t text) runIndex {
	index := runIndex{}
	for row, value := range t.values {
		prose, _ := value.(string)
		for run := range runsOf(strings.ToLower(prose)) {
			rows := index[run]
			if rows == nil {
				rows = new([]int32)
				index[run] = rows
			}
			*rows = append(*rows, int32(row))
		}
	}
	return index
}

// commonTokens returns the tokens that stand in most texts, leaving out those in under a hundredth of them.
func (index runIndex) commonTokens(texts, most int) []string {
	frequency := map[string]int{}
	for run, rows := range index {
		distinct := len(slices.Compact(slices.Clone(*rows)))
		for _, token := range tokensOf(run) {
			frequency[token] += distinct
		}
	}
	maps.DeleteFunc(frequency, func(_ string, n int) bool { return n < max(fewestTexts, texts/100) })
	tokens := slices.SortedFunc(maps.Keys(frequency), func(a, b string) int {
		return cmp.Or(frequency[b]-frequency[a], strings.Compare(a, b))
	})
	return tokens[:min(len(tokens), most)]
}

// count gives what occurrences(lower(text), token) would, for each token and text. A token is of one class, so it can
// only stand inside a run, and each distinct run needs to be searched just once.
func (index runIndex) count(t text, tokens []string) map[string][]float64 {
	none := make([]float64, len(t.values))
	for row, value := range t.values {
		if value == nil {
			none[row] = math.NaN()
		}
	}
	counts := make(map[string][]float64, len(tokens))
	for _, token := range tokens {
		counts[token] = slices.Clone(none)
	}
	for run, rows := range index {
		counted := map[string]bool{}
		for start := range run {
			for end := start + 1; end <= min(len(run), start+longestToken); end++ {
				token := run[start:end]
				if column := counts[token]; column != nil && !counted[token] {
					counted[token] = true
					times := float64(strings.Count(run, token))
					for _, row := range *rows {
						column[row] += times
					}
				}
			}
		}
	}
	return counts
}

// tokenFeature counts a token in a text. Its rank says how many tokens are more common. Among thousands of tokens,
// some go with the loss by chance, so the rarer a token is, the more evidence it needs.
func tokenFeature(path, token string, rank int) *feature {
	searched, quoted := path, strconv.Quote(token)
	if strings.ContainsFunc(token, func(r rune) bool { return r >= utf8.RuneSelf || unicode.IsLetter(r) }) {
		searched = "lower(" + path + ")"
	}
	f := number("occurrences("+searched+", "+quoted+")", "the count of "+quoted+" in "+path)
	const fieldsOfAnOutput = 20
	f.doubt = math.Log(fieldsOfAnOutput+float64(rank))/math.Log(fieldsOfAnOutput) - 1
	contains := searched + " contains " + quoted
	f.presence = flag(contains, path+" contains "+quoted, "!("+contains+")", path+" does not contain "+quoted)
	return f
}
