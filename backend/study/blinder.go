package study

import (
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/run"
	"turnout/backend/study/blind"
)

// blinder collects runs, so that their plans are blinded together.
type blinder struct {
	domain    run.Domain
	pipelines []string
	makers    []blind.Pipeline
	sets      []PlanSet
	noted     map[string]bool
	identity  []string // the pipelines' and models' names that are no ordinary words
}

func newBlinder(domain run.Domain, pipelines []string, secretID string) *blinder {
	g := &blinder{
		domain: domain, pipelines: pipelines, makers: make([]blind.Pipeline, len(pipelines)), noted: map[string]bool{},
	}
	g.makers[0].Secrets = []string{secretID}
	return g
}

// add takes the runs of one persona and repeat, unless one of them has nothing to show.
func (g *blinder) add(runs []*run.Run, pins map[string]*run.Pin) {
	drafts := make([]*blind.Result, len(runs))
	for i, r := range runs {
		draft, err := g.resultOf(r, pins[r.Pin])
		if err != nil || r.Status != run.Succeeded {
			return
		}
		drafts[i] = &draft
	}
	c := PlanSet{Persona: runs[0].Persona.ID, Text: runs[0].Persona.Text, Repeat: runs[0].Repeat}
	for i, r := range runs {
		c.Plans = append(c.Plans, Plan{Origin: Origin{g.pipelines[i], r.ID, r.AuditScore}})
		g.makers[i].Results = append(g.makers[i].Results, drafts[i])
		g.noteNames(&g.makers[i], r)
	}
	g.sets = append(g.sets, c)
}

func (g *blinder) resultOf(r *run.Run, pin *run.Pin) (blind.Result, error) {
	document, err := g.domain.Document(r, pin.Setting())
	if document == nil {
		return blind.FromJSON(r.Result), err
	}
	return blind.FromDocument(*document), err
}

// A name this short, and of letters alone, may be an ordinary word.
const longestOrdinaryName = 8

func (g *blinder) noteNames(maker *blind.Pipeline, r *run.Run) {
	note := func(list *[]string, term string) {
		if !g.noted[term] {
			g.noted[term], *list = true, append(*list, term)
		}
	}
	identify := func(name string) {
		switch {
		case len(name) <= longestOrdinaryName && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz") == "":
			note(&maker.Names, name)
		case !g.noted[name]:
			g.identity = append(g.identity, name)
			note(&maker.Secrets, name)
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
			note(&maker.Secrets, span.Name)
			note(&maker.Names, strings.ReplaceAll(span.Name, "_", " "))
		}
		if reason := strings.TrimRight(span.Decision.Reason, "."); !span.Decision.Called && strings.Count(reason, " ") > 2 {
			note(&maker.Secrets, reason)
		}
	}
}

// blind returns the cases in which each plan still has something to read, and what it withheld.
func (g *blinder) blind() ([]PlanSet, []string) {
	withheld := blind.Blind(g.makers)
	for i, c := range g.sets {
		for j := range c.Plans {
			c.Plans[j].Sheet = g.makers[j].Results[i].Sheet
		}
	}
	return slices.DeleteFunc(g.sets, func(c PlanSet) bool {
		return slices.ContainsFunc(c.Plans, func(p Plan) bool { return len(p.Sheet) == 0 })
	}), withheld
}

func (g *blinder) forms() []string {
	forms := make([]string, len(g.makers))
	for i, maker := range g.makers {
		forms[i] = maker.Results[0].Form
	}
	return forms
}
