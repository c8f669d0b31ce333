package blind

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	longestPhrase  = 5 // words
	shortestPhrase = 7 // bytes; no reader notices a word as short as "into"
	fewestPlans    = 3
	mostGiveaways  = 6
)

// Giveaway is wording by which a reader could learn to tell one pipeline's plans.
type Giveaway struct {
	Phrase string `json:"phrase"`
	Plans  int    `json:"plans" doc:"How many of the pipeline's plans have it"`
}

// Giveaways finds, for each pipeline, the phrases that half of its plans have,
// and that the other pipelines use at most a tenth as often.
func Giveaways(byPipeline [][]Sheet) [][]Giveaway {
	counts, all := make([]map[string]int, len(byPipeline)), map[string]int{}
	for i, sheets := range byPipeline {
		counts[i] = map[string]int{}
		for _, s := range sheets {
			for phrase := range s.phrases() {
				counts[i][phrase]++
				all[phrase]++
			}
		}
	}
	found := make([][]Giveaway, len(byPipeline))
	for i, own := range counts {
		var candidates []Giveaway
		for phrase, plans := range own {
			others := all[phrase] - plans
			commonHere := plans >= fewestPlans && 2*plans >= len(byPipeline[i])
			rareElsewhere := len(counts) > 1 && 10*others <= plans*(len(counts)-1)
			if len(phrase) >= shortestPhrase && commonHere && rareElsewhere {
				candidates = append(candidates, Giveaway{phrase, plans})
			}
		}
		found[i] = distinct(candidates)
	}
	return found
}

// distinct drops each phrase that shares half of its words with commoner or longer phrases.
func distinct(candidates []Giveaway) []Giveaway {
	slices.SortFunc(candidates, func(a, b Giveaway) int {
		return cmp.Or(b.Plans-a.Plans, len(b.Phrase)-len(a.Phrase), strings.Compare(a.Phrase, b.Phrase))
	})
	kept, said := []Giveaway{}, map[string]bool{}
	for _, candidate := range candidates {
		words := strings.Fields(candidate.Phrase)
		fresh := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return said[word] })
		if 2*len(fresh) > len(words) && len(kept) < mostGiveaways {
			kept = append(kept, candidate)
			for _, word := range words {
				said[word] = true
			}
		}
	}
	return kept
}

// phrases returns every run of up to longestPhrase words within a clause of the sheet, in lower case.
func (s Sheet) phrases() map[string]bool {
	phrases := map[string]bool{}
	for text := range s.texts() {
		for clause := range strings.FieldsFuncSeq(strings.ToLower(text), endsClause) {
			words := strings.Fields(clause)
			for start := range words {
				for end := start + 1; end <= min(start+longestPhrase, len(words)); end++ {
					phrases[strings.Join(words[start:end], " ")] = true
				}
			}
		}
	}
	return phrases
}

func endsClause(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" '’-—", r) }
