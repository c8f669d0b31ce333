package blind

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file tells a sentence about how a plan was made from advice that happens to use the same words.
// Every text and term here is in lower case.

// productNames mean nothing but an AI product or its maker.
var productNames = []string{"gpt", "chatgpt", "openai", "anthropic", "ollama", "qwen", "deepseek"}

// familyNames are families of models, and also a child, an animal or a company.
var familyNames = []string{"gemini", "gemma", "claude", "llama", "mistral"}

const (
	// earlierAdvice is what a pipeline with several steps starts from.
	earlierAdvice = `(rules?[ -]of[ -]thumb|heuristics?|50[/-]30[/-]20|baseline (plan|split|advice)|` +
		`(standard|usual|conventional|textbook|generic) (split|advice|rules?|guidelines?|guidance|formula)|` +
		`the (original|earlier|previous|initial|first|draft) (plan|draft))`
	departure = `(unlike|(depart|deviat|differ|diverg|stray|break|chang|adjust)\w*( \w+)? from|instead of|rather than|` +
		`in place of|compared (to|with)|in contrast (to|with)|contrary to|versus|vs\.?|` +
		`(overrid|overrod|overrul|replac|ignor|abandon|revis)\w*|(not|n['’]t) (follow|us|apply)\w*)`
	softwareNoun = `(pipeline|model|agent|workflow|run|assistant|ai|llm|chatbot)`
)

var (
	processWording = regexp.MustCompile(`\b(audit score|language model|as an ai|i(['’]m| am) an ai|from baseline|` +
		`(baseline|heuristic) (plan|draft)|(earlier|previous) (agent|draft) (said|suggested|proposed|had)|` +
		departure + `( [^ ,;:]+){0,3} ` + earlierAdvice + `|` +
		earlierAdvice + `( \w+){0,2} (would|(does not|do not|doesn['’]t|don['’]t) (fit|apply|suit|work)|` +
		`(was|were|has been|have been) (adjusted|changed|revised|overridden|set aside)))\b`)

	// ownBaseline is a level that the household measures itself against, such as its slowest month.
	ownBaseline = regexp.MustCompile(`\b(as|is|be|becomes?|above|below|over|under|beyond|sets?|covers?|it|that) the baseline\b|` +
		`\bthe baseline (for|of|income|pay|month|amount|costs?|expenses|spending|bills|rate)\b`)

	// These match the end of the text before a name, or the start of the text after it.
	softwareBefore = regexp.MustCompile(`(\b((generated|made|written|produced|prepared|drafted|powered) (by|with|using)|` +
		`i am|i['’]m|` + softwareNoun + `(:|,| is| called| named)?)( the| google['’]s| meta['’]s)?|^\W*as) \W?$`)
	softwareAfter  = regexp.MustCompile(`^\W?,?( an?| the| your)? ` + softwareNoun + `\b`)
	versionAfter   = regexp.MustCompile(`^([ -]?\d+(\.\d|b\b|:)|-?\d|[ -](pro|flash|opus|sonnet|haiku|large|small)\b)`)
	ordinaryBefore = regexp.MustCompile(`\b(an?|your|my|our|his|her|their|` +
		`daughter|son|child|baby|wife|husband|partner|sister|brother|mother|father),? $`)
)

// describesMaking reports whether a text tells how the plan was made, or sets it against advice that came before it.
func describesMaking(text string) bool {
	return processWording.MatchString(text) || Mentions(ownBaseline.ReplaceAllString(text, ""), "the baseline")
}

// namesSoftware reports whether a text uses a name for software, as in "the lean pipeline" or "written by Gemma".
func namesSoftware(text, name string) bool {
	return anyMention(text, name, func(before, after string) bool {
		return softwareBefore.MatchString(before) || softwareAfter.MatchString(after) ||
			slices.Contains(familyNames, name) && versionAfter.MatchString(after)
	})
}

// usesAsName reports whether a text has a name other than as an ordinary word, as in "a tax specialist" or
// "your daughter Gemma".
func usesAsName(text, name string) bool {
	return anyMention(text, name, func(before, _ string) bool { return !ordinaryBefore.MatchString(before) })
}

// Mentions reports whether a term stands in a text, other than inside a longer word.
func Mentions(text, term string) bool {
	return anyMention(text, term, func(_, _ string) bool { return true })
}

// nearby is how many bytes before a mention can say what it means.
const nearby = 60

// anyMention reports whether the texts before and after some mention of a term meet a condition.
func anyMention(text, term string, holds func(before, after string) bool) bool {
	for from := 0; term != ""; from++ {
		at := strings.Index(text[from:], term)
		if at < 0 {
			break
		}
		from += at
		before, after := text[max(from-nearby, 0):from], text[from+len(term):]
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !unicode.IsLetter(last) && !unicode.IsLetter(next) && holds(before, after) {
			return true
		}
	}
	return false
}
