package blind

import (
	"regexp"
	"strings"
	"sync"
)

// This file tells a sentence about how a plan was made from advice that happens to use the same words.
// Every text here is in lower case.

const (
	// commonAdvice is what a pipeline with several steps starts from.
	commonAdvice = `(rules?[ -]of[ -]thumb|heuristics?|50[/-]30[/-]20|the baseline (plan|split|advice)|the \d+% guideline|` +
		`(standard|usual|typical|conventional|traditional|textbook|generic|one-size-fits-all) ` +
		`(split|advice|rules?|guidelines?|guidance|formula|approach|wisdom|recommendations?))`
	// earlierPlan may also be an insurer's or a lender's, so it counts only where it is treated as advice.
	earlierPlan = `the (original|earlier|initial|draft|starting) plan`
	departure   = `(unlike|(depart|deviat|differ|diverg|stray|break|chang|adjust|mov)\w*( \w+)? from|instead of|rather than|` +
		`break\w* with|relative to|in place of|compared (to|with)|in contrast (to|with)|contrary to|versus|vs\.?|` +
		`(goes|going|went) (against|beyond)|counter to|improve[sd] on|beats|than under|` +
		`(overrid|overrod|overrul|replac|ignor|abandon|revis)\w*|(not|n['’]t) (follow|us|apply|match)\w*)`
	// author is how a plan speaks of itself or of its writer.
	author = `(i|we|(this|my|our) (plan|budget))`
	// reviser is an agent that works on another's plan.
	reviser = `(reviewer|strategist|optimi[sz]er|profiler|(control|review|audit) step|(earlier|previous) agent)`
	// toldOf is what a plan says that an earlier plan or another agent did.
	toldOf = `(said|says|had|kept|gave|gives|puts?|saves|called for|calls for|found|caught|left out|missed|` +
		`(suggest|propos|recommend|assum|allocat|flagg)(ed|e?s))`
	// reworked is what has been done to a plan. Advice on the same is in another tense: "review this plan each year".
	reworked = `(was|were|has been|have been)( not| \w+ly)? ` +
		`(adjusted|changed|revised|corrected|overridden|skipped|dropped|set aside|reviewed|checked|audited|optimi[sz]ed)`
	fewWords = `( [^ ,;:]+){0,3}`
)

// makingWords lists the ways in which a sentence tells how its plan was made. A baseline counts only where it is
// treated as a plan, because a household can have one too, such as its slowest month.
var makingWords = []string{
	// The writer is software: "As an AI", "The profile that I was given"
	`language model|as an ai(, \w+| i| model| assistant)|i(['’]m| am) an ai|my (training data|instructions|prompt)`,
	`(i was|we were) (given|told|instructed|handed)|tool returned`,

	// The plan had drafts: "The first version missed it", "This revised plan", "The earlier analysis"
	`(the|an|my|our) (original|earlier|previous|initial|first|second) (draft|pass|version of (this|the|your) plan)`,
	`(the|my|our) (original|earlier|previous|initial) (analysis|recommendations?|figures?|calculations?)`,
	`this (revised|corrected|optimi[sz]ed|improved) (plan|budget)|in this (version|revision|draft)`,
	`^(this|the) (plan|budget) ` + reworked,
	`(i|we)( have|['’]ve)? (corrected|revised|optimi[sz]ed)`,

	// The plan had steps and checks: "The tax step was skipped", "The reviewer flagged it"
	`(step|stage|review|specialist) (was|were) (skipped|not run)|no( \w+)? (review|specialist|audit) was (needed|run)`,
	`(output|findings) (of|from) the` + fewWords + ` (step|stage|agent)`,
	`(second|another|several|multiple|other) agents? (reviewed|checked|worked on|contributed)`,
	`audit score|quality (check|control|review) (found|passed|flagged|caught)|^(after review,|the audit (found|flagged))`,
	`the` + fewWords + ` ` + reviser + `(['’]s| \w+ed| ` + toldOf + `)`,

	// It is set against common advice: "Unlike the standard split", "I set aside the rules of thumb"
	departure + fewWords + ` ` + commonAdvice,
	departure + ` ` + earlierPlan + `(,|\.|$)`,
	`(than|` + departure + `) the baseline`,
	author + `\b.*\b(` + commonAdvice + `|` + earlierPlan + `|(the|no) baseline)`,
	`(` + commonAdvice + `|` + earlierPlan + `|the baseline)\b.*\b` + author,

	// Common advice is found wanting: "The 50/30/20 rule does not fit you", "The usual advice is three months, but"
	commonAdvice + fewWords + ` ((does|do|is|are|would)( not|n['’]t) (fit|apply|suit|work|right)|(is|are) too|` + reworked + `)`,
	commonAdvice + fewWords + ` (is|say|suggest|assume|would|` + toldOf + `)\b.*\b(but|however|instead|whereas|which you)`,
	`(rules of thumb|heuristics|wisdom|generic (plan|advice)|the baseline|` + earlierPlan + `) would`,

	// An earlier plan is quoted: "The baseline saves less", "Deviation: no saving yet"
	`(the baseline|` + earlierPlan + `|rule-of-thumb plan)(['’]s| ` + toldOf + `)`,
	`(the baseline|heuristic) (plan|draft)|from baseline|no baseline was|^deviations?:`,
}

var (
	// makingWording is compiled on first use, because that would add a millisecond to the start of every command.
	makingWording = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(` + strings.Join(makingWords, "|") + `)(\W|$)`)
	})

	// ownBaseline marks a sentence that sets or uses a household's own baseline.
	ownBaseline = regexp.MustCompile(
		`\b((slow|lean|low|worst)\w* (\w+ )?months?|as (the|a) baseline|(if|when|whenever) you (earn|make|spend))\b`)
	// advising matches words that look like an account of the making, and only introduce advice.
	advising = regexp.MustCompile(`\b((i|we)( would|['’]d)? (suggest|recommend|advise)|(i|we)( would|['’]d) (use|try|follow)|` +
		`a( \w+)? rule of thumb)\b`)
)

// describesMaking reports whether a text tells how the plan was made, or sets it against advice that came before it.
func describesMaking(text string) bool {
	if ownBaseline.MatchString(text) {
		text = strings.ReplaceAll(text, "baseline", "level")
	}
	return makingWording().MatchString(advising.ReplaceAllString(text, "consider"))
}
