package blind

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Maker is one pipeline's plans, with the words that would tell who made them.
type Maker struct {
	Results []*Result
	// Secrets are never shown: ids, models' full names and routing reasons.
	Secrets []string
	// Names may be ordinary words too, as in "lean months" and "emergency fund". One is
	// withheld where its use sets a pipeline apart, or its sentence speaks of software.
	Names []string
}

// No plan needs these, and each speaks of how it was made.
var tells = []string{
	"the baseline", "from baseline", "baseline plan", "audit score", "language model", "as an ai",
	"gemini", "gemma", "gpt", "chatgpt", "openai", "claude", "anthropic", "llama", "ollama", "qwen",
	"mistral", "deepseek",
}

var software = []string{
	"pipeline", "model", "agent", "workflow", "generated", "made by", "written by", "produced by", "i am",
}

var makingHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(deviations?|departures|verdict|routing)\b|\b(from|to|vs\.?|the) baseline\b|^(audit( score| findings)?|baseline|pipeline|model|run id):?$`)
})

// describesProcess reports whether a heading opens an account of the plan, in place of advice.
func describesProcess(heading string) bool { return makingHeading().MatchString(heading) }

var sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.!?]["”’)]? `) })

// Blind takes out of each result every section and sentence that tells its
// maker, and returns what it took. It leaves no mark, since a mark would tell too.
func Blind(makers []Maker) (withheld []string) {
	b := blinder{terms: slices.Clone(tells), unshared: unsharedFields(makers)}
	for _, maker := range makers {
		for _, secret := range maker.Secrets {
			b.terms = append(b.terms, strings.ToLower(secret))
		}
		for _, name := range maker.Names {
			if name = strings.ToLower(name); setsApart(makers, name) {
				b.terms = append(b.terms, name)
			} else {
				b.names = append(b.names, name)
			}
		}
	}
	slices.Sort(b.terms)
	b.terms = slices.Compact(b.terms)
	for _, maker := range makers {
		for _, result := range maker.Results {
			result.Sheet = b.blind(result.Sheet)
		}
	}
	return b.withheld
}

type blinder struct {
	terms    []string
	names    []string // that tell only beside a word for software
	unshared map[string]bool
	withheld []string
}

func (b *blinder) blind(s Sheet) (kept Sheet) {
	for _, section := range s {
		if describesProcess(section.Heading) || b.unshared[section.Heading] {
			b.withheld = append(b.withheld, "The section “"+section.Heading+"”")
			continue
		}
		for i, line := range section.Lines {
			section.Lines[i].Label, section.Lines[i].Text = b.sentences(line.Label), b.sentences(line.Text)
		}
		kept.add(b.sentences(section.Heading), section.Lines...)
	}
	return kept
}

// sentences returns those of a text that tell nothing.
func (b *blinder) sentences(text string) string {
	if !b.tells(text) {
		return text
	}
	kept, start := "", 0
	for _, end := range append(sentenceEnd().FindAllStringIndex(text, -1), []int{0, len(text)}) {
		if sentence := text[start:end[1]]; b.tells(sentence) {
			b.withheld = append(b.withheld, strings.TrimSpace(sentence))
		} else {
			kept += sentence
		}
		start = end[1]
	}
	// A reason of several sentences.
	if lower := strings.ToLower(kept); slices.ContainsFunc(b.terms,
		func(term string) bool { return Mentions(lower, term) }) {
		b.withheld, kept = append(b.withheld, kept), ""
	}
	return kept
}

func (b *blinder) tells(text string) bool {
	lower := strings.ToLower(text)
	mentioned := func(term string) bool { return Mentions(lower, term) }
	return slices.ContainsFunc(b.terms, mentioned) ||
		slices.ContainsFunc(b.names, mentioned) && slices.ContainsFunc(software, mentioned)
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
// A single word may be chance, unless it stands in half of a pipeline's plans.
func setsApart(makers []Maker, name string) bool {
	unused, habit := false, strings.Contains(name, " ")
	for _, maker := range makers {
		uses := 0
		for _, result := range maker.Results {
			if Mentions(strings.ToLower(result.Sheet.String()), name) {
				uses++
			}
		}
		unused, habit = unused || uses == 0, habit || uses > 1 && 2*uses >= len(maker.Results)
	}
	return unused && habit
}

// unsharedFields finds the fields that some pipeline's results never have. Where
// the results share no field, there is nothing to keep, and it finds none.
func unsharedFields(makers []Maker) map[string]bool {
	users := map[string]int{}
	for _, maker := range makers {
		own := map[string]bool{}
		for _, result := range maker.Results {
			if result.Form != Fields {
				return nil
			}
			for _, section := range result.Sheet {
				own[section.Heading] = true
			}
		}
		for heading := range own {
			users[heading]++
		}
	}
	unshared := map[string]bool{}
	for heading, count := range users {
		if count < len(makers) {
			unshared[heading] = true
		}
	}
	if len(unshared) == len(users) {
		return nil
	}
	return unshared
}
