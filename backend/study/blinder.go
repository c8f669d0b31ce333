package study

import (
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/run"
	"turnout/backend/study/blind"
)

// blinder collects runs and blinds their plans. It needs them all at once, because it compares the pipelines' plans to
// find the wording that would give one away.
type blinder struct {
	domain    run.Domain
	names     []string
	pipelines []blind.Pipeline
	sets      []PlanSet
	noted     map[string]bool
	revealing []string // the pipelines' and models' names that cannot be ordinary words
}

func newBlinder(domain run.Domain, pipelines []string, secretID string) *blinder {
	b := &blinder{
		domain: domain, names: pipelines, pipelines: make([]blind.Pipeline, len(pipelines)), noted: map[string]bool{},
	}
	b.pipelines[0].Secrets = []string{secretID}
	return b
}

// add takes the runs of one persona and repeat. It ignores them all if any has no result to show.
func (b *blinder) add(runs []*run.Run, pins map[string]*run.Pin) {
	results := make([]*blind.Result, len(runs))
	for i, r := range runs {
		result, err := b.resultOf(r, pins[r.Pin])
		if err != nil || r.Status != run.Succeeded {
			return
		}
		result.Persona = r.Persona.Text
		results[i] = &result
	}
	c := PlanSet{Persona: runs[0].Persona.ID, Text: runs[0].Persona.Text, Repeat: runs[0].Repeat}
	for i, r := range runs {
		c.Plans = append(c.Plans, Plan{Origin: Origin{b.names[i], r.ID, r.AuditScore}})
		b.pipelines[i].Results = append(b.pipelines[i].Results, results[i])
		b.noteNames(&b.pipelines[i], r)
	}
	b.sets = append(b.sets, c)
}

func (b *blinder) resultOf(r *run.Run, pin *run.Pin) (blind.Result, error) {
	document, err := b.domain.Document(r, pin.Setting())
	if document == nil {
		return blind.FromJSON(r.Result), err
	}
	return blind.FromDocument(*document), err
}

// A name of letters alone, up to this length, is so likely to be an ordinary word that a design's texts may use it.
const longestOrdinaryName = 8

// noteNames records the words in a run that would reveal its pipeline: the names of the pipeline, its models and its
// steps, and the reasons for skipping.
func (b *blinder) noteNames(p *blind.Pipeline, r *run.Run) {
	note := func(list *[]string, term string) {
		if !b.noted[term] {
			b.noted[term] = true
			*list = append(*list, term)
		}
	}
	identify := func(name string) {
		isWord := strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz") == ""
		if !b.noted[name] && (!isWord || len(name) > longestOrdinaryName) {
			b.revealing = append(b.revealing, name)
		}
		if isWord {
			note(&p.Names, name)
		} else {
			note(&p.Secrets, name)
		}
	}
	identify(r.Pipeline)
	for _, span := range r.Steps {
		if _, id := model.SplitName(span.Model); id != "" {
			identify(id)
		}
		if span.Decision == nil {
			continue
		}
		if strings.Contains(span.Name, "_") {
			note(&p.Secrets, span.Name)
			note(&p.Names, strings.ReplaceAll(span.Name, "_", " "))
		}
		reason := strings.TrimRight(span.Decision.Reason, ".")
		if !span.Decision.Called && strings.Count(reason, " ") > 2 {
			note(&p.Secrets, reason)
		}
	}
}

// blind blinds the plans. It returns the sets in which every plan still has some text, and the texts that it withheld.
func (b *blinder) blind() ([]PlanSet, []string) {
	withheld := blind.Blind(b.pipelines)
	for i, c := range b.sets {
		for j := range c.Plans {
			c.Plans[j].Sheet = b.pipelines[j].Results[i].Sheet
		}
	}
	return slices.DeleteFunc(b.sets, func(c PlanSet) bool {
		return slices.ContainsFunc(c.Plans, func(p Plan) bool { return len(p.Sheet) == 0 })
	}), withheld
}

// forms returns how each pipeline's plans are laid out.
func (b *blinder) forms() []string {
	forms := make([]string, len(b.pipelines))
	for i, p := range b.pipelines {
		forms[i] = p.Results[0].Form
	}
	return forms
}
