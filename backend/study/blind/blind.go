package blind

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pipeline holds one pipeline's results, and the words that would reveal which pipeline made them.
type Pipeline struct {
	Results []*Result
	// Secrets are never shown: ids, models' full names and routing reasons.
	Secrets []string
	// Names may be ordinary words too, as in "lean months" and "emergency fund". So a name is withheld only
	// if its use sets one pipeline apart, or if its sentence speaks of software.
	Names []string
}

// revealingTerms are always withheld. No plan needs them, and each says something about how it was made.
var revealingTerms = []string{
	"the baseline", "from baseline", "baseline plan", "audit score", "language model", "as an ai",
	"gemini", "gemma", "gpt", "chatgpt", "openai", "claude", "anthropic", "llama", "ollama", "qwen",
	"mistral", "deepseek",
}

// softwareTerms mark a sentence in which a name means a pipeline or an agent.
var softwareTerms = []string{
	"pipeline", "model", "agent", "workflow", "generated", "made by", "written by", "produced by", "i am",
}

var processHeading = regexp.MustCompile(`(?i)\b(deviations?|departures|verdict|routing)\b|` +
	`\b(from|to|vs\.?|the) baseline\b|` +
	`^(audit( score| findings)?|baseline|pipeline|model|run id):?$`)

// describesProcess reports whether a heading introduces an account of how the plan was made, rather than advice.
func describesProcess(heading string) bool { return processHeading.MatchString(heading) }

var sentenceEnd = regexp.MustCompile(`[.!?]["”’)]? `)

// Blind removes from each result every section and sentence that reveals its pipeline, and returns what it removed.
// It leaves no mark in their place, since a mark would reveal the pipeline too.
func Blind(pipelines []Pipeline) (withheld []string) {
	b := blinder{terms: slices.Clone(revealingTerms), unshared: unsharedFields(pipelines)}
	for _, pipeline := range pipelines {
		for _, secret := range pipeline.Secrets {
			b.terms = append(b.terms, strings.ToLower(secret))
		}
		for _, name := range pipeline.Names {
			name = strings.ToLower(name)
			if setsApart(pipelines, name) {
				b.terms = append(b.terms, name)
			} else {
				b.names = append(b.names, name)
			}
		}
	}
	slices.Sort(b.terms)
	b.terms = slices.Compact(b.terms)
	for _, pipeline := range pipelines {
		for _, result := range pipeline.Results {
			result.Sheet = b.blind(result.Sheet)
		}
	}
	return b.withheld
}

type blinder struct {
	terms    []string        // withheld wherever they appear
	names    []string        // withheld only in a sentence that also has one of softwareTerms
	unshared map[string]bool // the headings of fields that not every pipeline has
	withheld []string
}

func (b *blinder) blind(s Sheet) (kept Sheet) {
	for _, section := range s {
		if describesProcess(section.Heading) || b.unshared[section.Heading] {
			b.withheld = append(b.withheld, "The section “"+section.Heading+"”")
			continue
		}
		for i, line := range section.Lines {
			section.Lines[i].Label, section.Lines[i].Text = b.safeSentences(line.Label), b.safeSentences(line.Text)
		}
		kept.add(b.safeSentences(section.Heading), section.Lines...)
	}
	return kept
}

// safeSentences returns a text without the sentences that reveal a pipeline.
func (b *blinder) safeSentences(text string) string {
	if !b.reveals(text) {
		return text
	}
	kept, start := "", 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{0, len(text)}) {
		sentence := text[start:end[1]]
		if b.reveals(sentence) {
			b.withheld = append(b.withheld, strings.TrimSpace(sentence))
		} else {
			kept += sentence
		}
		start = end[1]
	}
	// A secret, such as a routing reason, may span several sentences. Then the whole text is withheld.
	lower := strings.ToLower(kept)
	if slices.ContainsFunc(b.terms, func(term string) bool { return Mentions(lower, term) }) {
		b.withheld = append(b.withheld, kept)
		return ""
	}
	return kept
}

func (b *blinder) reveals(text string) bool {
	lower := strings.ToLower(text)
	mentioned := func(term string) bool { return Mentions(lower, term) }
	return slices.ContainsFunc(b.terms, mentioned) ||
		slices.ContainsFunc(b.names, mentioned) && slices.ContainsFunc(softwareTerms, mentioned)
}

// Mentions reports whether a term stands in a text, other than inside a longer word.
func Mentions(text, term string) bool {
	for from := 0; term != ""; from++ {
		at := strings.Index(text[from:], term)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(term):])
		if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			return true
		}
	}
	return false
}

// setsApart reports whether some pipeline never uses a name that another does.
// A single word may appear by chance, so it counts only if half of a pipeline's plans have it.
func setsApart(pipelines []Pipeline, name string) bool {
	someNeverUse, someOftenUse := false, strings.Contains(name, " ")
	for _, pipeline := range pipelines {
		uses := 0
		for _, result := range pipeline.Results {
			if Mentions(strings.ToLower(result.Sheet.String()), name) {
				uses++
			}
		}
		someNeverUse = someNeverUse || uses == 0
		someOftenUse = someOftenUse || uses > 1 && 2*uses >= len(pipeline.Results)
	}
	return someNeverUse && someOftenUse
}

// unsharedFields finds the fields that some pipeline's results never have.
// If the pipelines share no field, withholding those would leave nothing to read, so it returns none.
func unsharedFields(pipelines []Pipeline) map[string]bool {
	pipelinesWith := map[string]int{}
	for _, pipeline := range pipelines {
		own := map[string]bool{}
		for _, result := range pipeline.Results {
			if result.Form != Fields {
				return nil
			}
			for _, section := range result.Sheet {
				own[section.Heading] = true
			}
		}
		for heading := range own {
			pipelinesWith[heading]++
		}
	}
	unshared := map[string]bool{}
	for heading, count := range pipelinesWith {
		if count < len(pipelines) {
			unshared[heading] = true
		}
	}
	if len(unshared) == len(pipelinesWith) {
		return nil
	}
	return unshared
}
