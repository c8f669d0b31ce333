package blind

import (
	"regexp"
	"slices"
	"strings"
)

// Pipeline holds one pipeline's results, and the words that would reveal which pipeline made them.
type Pipeline struct {
	Results []*Result
	// Secrets are never shown: ids, models' full names and routing reasons.
	Secrets []string
	// Names may be ordinary words too, as in "lean months" and "emergency fund". So a name is withheld only
	// if its use sets one pipeline apart, or if it is used for software.
	Names []string
}

var processHeading = regexp.MustCompile(`(?i)\b(deviations?|departures|verdict)\b|\b(to|vs\.?) baseline\b|` +
	`^(audit( score| findings)?|routing( decisions?| reasons?)?|baseline|pipeline|model|run id):?$`)

// describesProcess reports whether a heading introduces an account of how the plan was made, rather than advice.
func describesProcess(heading string) bool {
	return processHeading.MatchString(heading) || describesMaking(strings.ToLower(heading))
}

// Blind removes from each result every section and sentence that reveals its pipeline, and returns what it removed.
// It leaves no mark in their place, since a mark would reveal the pipeline too.
func Blind(pipelines []Pipeline) (withheld []string) {
	b := blinder{
		names: slices.Concat(productNames, familyNames), telling: slices.Clone(productNames),
		unshared: unsharedFields(pipelines),
	}
	for _, pipeline := range pipelines {
		for _, secret := range pipeline.Secrets {
			b.secrets = append(b.secrets, strings.ToLower(secret))
		}
		for _, name := range pipeline.Names {
			b.names = append(b.names, strings.ToLower(name))
		}
	}
	for _, name := range b.names {
		if b.isFamilyInUse(name) || setsApart(pipelines, name) {
			b.telling = append(b.telling, name)
		}
	}
	for _, pipeline := range pipelines {
		for _, result := range pipeline.Results {
			b.persona = strings.ToLower(result.Persona)
			result.Sheet = b.blind(result.Sheet)
		}
	}
	return b.withheld
}

type blinder struct {
	secrets  []string        // withheld wherever they appear
	names    []string        // withheld where they are used for software
	telling  []string        // the names that are also withheld elsewhere, unless they are plainly ordinary words
	unshared map[string]bool // the headings of fields that not every pipeline has
	persona  string          // the text that the current result answers
	withheld []string
}

// isFamilyInUse reports whether a name is the family of a model that made some of the plans.
func (b *blinder) isFamilyInUse(name string) bool {
	return slices.Contains(familyNames, name) &&
		slices.ContainsFunc(b.secrets, func(secret string) bool { return Mentions(secret, name) })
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
	var kept strings.Builder
	for _, sentence := range sentences(text) {
		if b.reveals(strings.ToLower(sentence)) {
			b.withheld = append(b.withheld, strings.TrimSpace(sentence))
		} else {
			kept.WriteString(sentence)
		}
	}
	// A secret, such as a routing reason, may span several sentences. Then the whole text is withheld.
	if b.hasSecret(strings.ToLower(kept.String())) {
		b.withheld = append(b.withheld, kept.String())
		return ""
	}
	return kept.String()
}

func (b *blinder) hasSecret(text string) bool {
	return slices.ContainsFunc(b.secrets, func(secret string) bool { return Mentions(text, secret) })
}

// reveals reports whether a sentence tells which pipeline wrote it. A name that the persona itself uses, such as
// that of a child or an employer, tells nothing unless it is used for software.
func (b *blinder) reveals(sentence string) bool {
	return b.hasSecret(sentence) || describesMaking(sentence) ||
		slices.ContainsFunc(b.names, func(name string) bool { return namesSoftware(sentence, name) }) ||
		slices.ContainsFunc(b.telling, func(name string) bool {
			return usesAsName(sentence, name) && !Mentions(b.persona, name)
		})
}

// A name of up to this many letters, such as "lean", may well appear in a plan by chance.
const longestCommonWord = 8

// setsApart reports whether some pipeline never uses a name that another does.
// A short name counts only if half of a pipeline's plans have it.
func setsApart(pipelines []Pipeline, name string) bool {
	someNeverUse, someOftenUse := false, len(name) > longestCommonWord
	for _, pipeline := range pipelines {
		uses := 0
		for _, result := range pipeline.Results {
			if usesAsName(strings.ToLower(result.Sheet.String()), name) {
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
