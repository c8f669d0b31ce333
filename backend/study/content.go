package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	"turnout/backend/study/blind"
)

// No study has the raters for more. Past these, a seeded sample stands for the experiment.
const (
	maxPersonas = 1000
	maxRepeats  = 5
)

// Content is what a study shows: plans that are blinded already, or the pipelines that will make them.
type Content struct {
	PlanSets       []PlanSet       `json:"cases,omitempty"`
	SavedPipelines []SavedPipeline `json:"recipes,omitempty"`
}

// SavedPipeline is a pipeline with its prompts, and the model that it runs on.
type SavedPipeline struct {
	Source pipeline.Source `json:"source"`
	Model  string          `json:"model"`
}

// PlanSet is one persona and repeat, with a plan from each pipeline in the study's order.
type PlanSet struct {
	Persona string `json:"persona"`
	Text    string `json:"text"`
	Repeat  int    `json:"repeat"`
	Plans   []Plan `json:"plans"`
}

// Plan is a run's result, blinded.
type Plan struct {
	Origin
	Sheet blind.Sheet `json:"sheet"`
}

// Origin is what a participant is never told of a plan.
type Origin struct {
	Pipeline   string   `json:"pipeline"`
	Run        string   `json:"run"`
	AuditScore *float64 `json:"audit_score"`
}

func (c PlanSet) differs() bool {
	return slices.ContainsFunc(c.Plans, func(p Plan) bool { return !p.Sheet.Equal(c.Plans[0].Sheet) })
}

func (r *Runner) copyPlans(ctx context.Context, s *Study, source *experiment.Experiment) (*Content, error) {
	if source.Status == run.Running {
		return nil, fault.New(fault.Conflict,
			"experiment %s is still running; let it finish, or pause it, and then make the study", source.ID)
	}
	blocks, err := r.sampleBlocks(ctx, source, s.Seed)
	if err != nil {
		return nil, err
	}
	g := newBlinder(r.runs.Domain(), s.Pipelines, source.ID)
	pins := map[string]*run.Pin{}
	for _, ids := range blocks {
		runs := make([]*run.Run, len(ids))
		for i, id := range ids {
			if runs[i], err = r.store.Run(ctx, id); err != nil {
				return nil, err
			}
			if pin := runs[i].Pin; pins[pin] == nil {
				if pins[pin], err = r.store.Pin(ctx, pin); err != nil {
					return nil, err
				}
			}
		}
		g.add(runs, pins)
	}
	sets, withheld := g.blind()
	if len(sets) == 0 {
		return nil, invalid("experiment %s has no persona with a result from each of its pipelines, so there is "+
			"nothing to rate; "+
			"finish or retry its runs, and see that each pipeline names a `result`", source.ID)
	}
	sets, s.Inventory = takeInventory(sets, g.forms(), withheld)
	s.Inventory.Personas, s.Inventory.Sampled = source.Personas, min(source.Personas, maxPersonas)
	s.Inventory.Names = g.identity
	s.Inventory.Summary = s.Inventory.summary(len(s.Pipelines))
	return &Content{PlanSets: sets}, nil
}

// sampleBlocks returns, for each persona and repeat in which every run succeeded, the runs' ids by pipeline.
func (r *Runner) sampleBlocks(ctx context.Context, source *experiment.Experiment, seed uint64) ([][]string, error) {
	statuses, err := r.store.RunStatuses(ctx, source.ID)
	if err != nil {
		return nil, err
	}
	positions := rand.New(rand.NewPCG(seed, 0)).Perm(source.Personas)[:min(source.Personas, maxPersonas)]
	slices.Sort(positions)
	byPlace := map[int]string{}
	for id, status := range statuses {
		if status == run.Succeeded {
			byPlace[source.Place(id)] = id
		}
	}
	var blocks [][]string
	for _, position := range positions {
		for repeat := range min(source.Repeats, maxRepeats) {
			ids := make([]string, len(source.Arms))
			for arm := range ids {
				ids[arm] = byPlace[(position*source.Repeats+repeat)*len(ids)+arm]
			}
			if !slices.Contains(ids, "") {
				blocks = append(blocks, ids)
			}
		}
	}
	return blocks, nil
}
