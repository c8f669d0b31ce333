package study

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/stats"
	"turnout/backend/study/blind"
)

const (
	withheldExamples = 10
	scannedPersonas  = 200 // the most that are searched for wording that gives a pipeline away
)

// Inventory describes a study's plans, so that the researcher can check them before anyone rates them.
type Inventory struct {
	Summary   string `json:"summary"`
	Personas  int    `json:"personas" doc:"How many personas the experiment has"`
	Sampled   int    `json:"sampled" doc:"How many of the personas were sampled"`
	Complete  int    `json:"complete" doc:"How many sampled personas have a plan from every pipeline"`
	Differing int    `json:"differing" doc:"How many of the complete personas have plans that differ, as a participant sees them"`
	Shown     int    `json:"shown" doc:"How many personas the study shows: those whose plans differ or, if none do, all the complete ones"`
	Repeats   int    `json:"repeats" doc:"The sets of plans for each persona that is shown, on average and rounded down"`

	Plans    []PipelinePlans `json:"plans,omitempty" doc:"How each pipeline's plans look to a participant"`
	Withheld int             `json:"withheld" doc:"How many sentences and sections were removed because they tell how a plan was made"`
	Examples []string        `json:"examples,omitempty" doc:"Some of the texts that were withheld"`
	Names    []string        `json:"names,omitempty" doc:"The names of the pipelines and models. The study's own texts should not use them"`
}

// PipelinePlans describes how the plans of one pipeline look to a participant.
type PipelinePlans struct {
	Pipeline  string           `json:"pipeline"`
	Form      string           `json:"form"`
	MeanWords float64          `json:"mean_words"`
	MinWords  int              `json:"min_words"`
	MaxWords  int              `json:"max_words"`
	Scanned   int              `json:"scanned" doc:"How many plans were searched for giveaways, one for each persona"`
	Giveaways []blind.Giveaway `json:"giveaways" nullable:"false"`
}

// takeInventory describes the sets of plans, and returns those to show: the sets whose plans differ, or all if none
// do.
func takeInventory(sets []PlanSet, forms, withheld []string) ([]PlanSet, Inventory) {
	s := Inventory{Complete: len(firstOfEach(sets)), Withheld: len(withheld)}
	differing := slices.DeleteFunc(slices.Clone(sets), func(c PlanSet) bool { return !c.differs() })
	if len(differing) > 0 {
		sets, s.Differing = differing, len(firstOfEach(differing))
	}
	firsts := firstOfEach(sets)
	s.Shown, s.Repeats = len(firsts), len(sets)/len(firsts)
	for _, text := range withheld {
		if len(s.Examples) < withheldExamples && !slices.Contains(s.Examples, text) {
			s.Examples = append(s.Examples, text)
		}
	}

	scanned := make([][]blind.Sheet, len(forms))
	for _, c := range firsts[:min(len(firsts), scannedPersonas)] {
		for i, plan := range c.Plans {
			scanned[i] = append(scanned[i], plan.Sheet)
		}
	}
	for i, giveaways := range blind.Giveaways(scanned) {
		words := make([]float64, len(sets))
		for j, c := range sets {
			words[j] = float64(c.Plans[i].Sheet.Words())
		}
		s.Plans = append(s.Plans, PipelinePlans{
			Pipeline: sets[0].Plans[i].Pipeline, Form: forms[i], Scanned: len(scanned[i]), Giveaways: giveaways,
			MeanWords: *stats.Describe(words).Mean, MinWords: int(slices.Min(words)), MaxWords: int(slices.Max(words)),
		})
	}
	return sets, s
}

// firstOfEach returns the first set of each persona.
func firstOfEach(sets []PlanSet) []PlanSet {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(sets), func(c PlanSet) bool {
		again := seen[c.Persona]
		seen[c.Persona] = true
		return again
	})
}

func (s *Study) inventorySummary() string {
	if s.Kind == OwnSituation {
		return s.ownSituationSummary()
	}
	return s.Inventory.summary(len(s.Pipelines), s.Design.ResultNoun())
}

func (s *Study) ownSituationSummary() string {
	work := "plan for it"
	if s.Design.General {
		work = "answer it"
	}
	text := "Each participant describes her own situation, and the pipelines " + work + " while she waits."
	if len(s.Pipelines) > 1 {
		text += fmt.Sprintf(" Where two %[1]ss come out the same, she rates that one %[1]s, and adds nothing to the comparison.",
			s.Design.ResultNoun())
	}
	return text
}

func (s Inventory) summary(pipelines int, noun string) string {
	var text string
	complete := english.Plural(s.Complete, "persona", "")
	switch {
	case pipelines == 1:
		text = fmt.Sprintf("There is one pipeline, so people rate its %ss for %s, and nothing is compared.", noun, complete)
	case s.Differing == 0:
		text = fmt.Sprintf("The %[1]ss differ for 0 of %[2]s: once blinded, every pipeline gave the same %[1]s. "+
			"People can rate these %[1]ss, but no rating can tell the pipelines apart.", noun, complete)
	default:
		text = fmt.Sprintf("The %ss differ for %d of %s. Only those are shown, and the results hold for them.",
			noun, s.Differing, complete)
	}
	if s.Sampled < s.Personas {
		text += fmt.Sprintf(" They are from a random %d of the experiment's %d.", s.Sampled, s.Personas)
	}
	if lost := s.Sampled - s.Complete; lost > 0 {
		text += fmt.Sprintf(" Left out, for want of a finished %s from every pipeline: %s.",
			noun, english.Plural(lost, "persona", ""))
	}
	return text
}
