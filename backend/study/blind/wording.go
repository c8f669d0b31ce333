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
	earlierAdvice = `(rules?[ -]of[ -]thumb|heuristics?|50[/-]30[/-]20|the baseline (plan|split|advice)|` +
		`(standard|usual|typical|conventional|textbook|generic) ` +
		`(split|advice|rules?|guidelines?|guidance|formula|approach|wisdom|recommendations?))`
	earlierDraft = `the (original|earlier|initial|draft) plan`
	departure    = `(unlike|(depart|deviat|differ|diverg|stray|break|chang|adjust|mov)\w*( \w+)? from|instead of|rather than|` +
		`break\w* with|relative to|in place of|compared (to|with)|in contrast (to|with)|contrary to|versus|vs\.?|` +
		`(overrid|overrod|overrul|replac|ignor|abandon|revis)\w*|(not|n['’]t) (follow|us|apply)\w*)`
	// author is how a plan speaks of itself or of its writer.
	author = `(i|we|(this|my|our) (plan|budget))`
	// toldOf is what a plan says that an earlier plan or another agent did.
	toldOf = `(said|says|had|kept|gave|gives|puts?|saves|called for|calls for|found|caught|` +
		`(suggest|propos|recommend|assum|allocat|flagg)(ed|e?s))`
	fewWords     = `( [^ ,;:]+){0,3}`
	softwareNoun = `(pipeline|model|agent|workflow|run|assistant|ai|llm|chatbot)`
)

// makingWords lists the ways in which a sentence tells how its plan was made. A baseline counts only where it is
// treated as a plan, because a household can have one too, such as its slowest month.
var makingWords = []string{
	`audit score|language model|as an ai(, \w+| i| model| assistant)|i(['’]m| am) an ai`,
	`the (original|earlier|previous|initial|first) draft|(second|another) agent (reviewed|checked)`,
	// "Unlike the standard split"
	departure + fewWords + ` ` + earlierAdvice,
	departure + ` ` + earlierDraft + `(,|\.|$)`,
	// "I set aside the rules of thumb", "Where the rule of thumb says 15%, this plan uses 25%"
	author + `\b.*\b(` + earlierAdvice + `|` + earlierDraft + `|(the|no) baseline)`,
	`(` + earlierAdvice + `|` + earlierDraft + `|the baseline)\b.*\b` + author,
	// "The 50/30/20 rule does not fit you"
	earlierAdvice + fewWords + ` ((does|do|is|are|would)( not|n['’]t) (fit|apply|suit|work|right)|` +
		`(was|were|has been|have been) (adjusted|changed|revised|overridden|skipped|set aside))`,
	// "The rules of thumb say three months, but you need six"
	earlierAdvice + fewWords + ` (say|suggest|would|` + toldOf + `)\b.*\b(but|however|instead)`,
	`(rules of thumb|heuristics|the baseline|` + earlierDraft + `) would`,
	// "The baseline saves less", "The reviewer flagged the tax"
	`(the baseline|` + earlierDraft + `|(earlier|previous) agent|rule-of-thumb plan|the` + fewWords +
		` (reviewer|strategist|optimi[sz]er|(control|review|audit) step))(['’]s| ` + toldOf + `)`,
	`(the baseline|heuristic) (plan|draft)|(than|` + departure + `) the baseline|from baseline|no baseline was`,
}

var (
	makingWording = regexp.MustCompile(`\b(` + strings.Join(makingWords, "|") + `)(\W|$)`)

	// ownBaseline marks a sentence that sets or uses a household's own baseline.
	ownBaseline = regexp.MustCompile(
		`\b((slow|lean|low|worst)\w* (\w+ )?months?|as (the|a) baseline|(if|when|whenever) you (earn|make|spend))\b`)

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
	if ownBaseline.MatchString(text) {
		text = strings.ReplaceAll(text, "baseline", "level")
	}
	return makingWording.MatchString(strings.ReplaceAll(text, "a rule of thumb", "a guide"))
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
