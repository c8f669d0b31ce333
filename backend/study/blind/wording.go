package blind

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file tells the name of a pipeline, an agent or a model from the same word in its ordinary sense.
// Every text and term here is in lower case.

// productNames mean nothing but an AI product or its maker.
var productNames = []string{"gpt", "chatgpt", "openai", "anthropic", "ollama", "qwen", "deepseek"}

// familyNames are families of models, and also a child, an animal or a company.
var familyNames = []string{"gemini", "gemma", "claude", "llama", "mistral"}

const softwareNoun = `(pipeline|model|agent|workflow|run|assistant|ai|llm|chatbot)`

var (
	// These match the end of the text before a name, or the start of the text after it.
	softwareBefore = regexp.MustCompile(`(\b((generated|made|written|produced|prepared|drafted|powered) (by|with|using)|` +
		`i am|i['’]m|` + softwareNoun + `(:|,| is| called| named)?)( the| google['’]s| meta['’]s)?|^\W*as) \W?$`)
	softwareAfter  = regexp.MustCompile(`^\W?,?( an?| the| your)? ` + softwareNoun + `\b`)
	versionAfter   = regexp.MustCompile(`^([ -]?\d+(\.\d|b\b|:)|-?\d|[ -](pro|flash|opus|sonnet|haiku|large|small)\b)`)
	ordinaryBefore = regexp.MustCompile(`\b(an?|your|my|our|his|her|their|` +
		`daughter|son|child|baby|wife|husband|partner|sister|brother|mother|father),? $`)
)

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
