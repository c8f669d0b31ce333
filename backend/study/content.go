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

// No study has enough participants to rate more than this. Of a larger experiment, a study takes a seeded sample.
const (
	maxPersonas = 1000
	maxRepeats  = 5
)

// Content is what a study shows. It holds either plans that are blinded already, or the pipelines that will make plans
// for participants' own situations.
type Content struct {
	PlanSets       []PlanSet       `json:"cases,omitempty"`
	SavedPipelines []SavedPipeline `json:"recipes,omitempty"`
}

// SavedPipeline is a pipeline with its prompts, and the model that it runs on.
type SavedPipeline struct {
	Source pipeline.Source `json:"source"`
	Model  string          `json:"model"`
}

// PlanSet holds the plans for one persona and repeat: one from each pipeline, in the study's order.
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

// Origin says where a plan came from. It is never sent to a participant.
type Origin struct {
	Pipeline   string   `json:"pipeline"`
	Run        string   `json:"run"`
	AuditScore *float64 `json:"audit_score"`
}

// differs reports whether a participant could tell any two of the plans apart.
func (c PlanSet) differs() bool {
	return slices.ContainsFunc(c.Plans, func(p Plan) bool { return !p.Sheet.Equal(c.Plans[0].Sheet) })
}

// copyPlans blinds the plans of an experiment for a study, and fills in the study's inventory.
func (r *Runner) copyPlans(ctx context.Context, s *Study, source *experiment.Experiment) (*Content, error) {
	if source.Status == run.Running {
		return nil, fault.New(fault.Conflict,
			"experiment %s is still running; let it finish, or pause it, and then make the study", source.ID)
	}
	blocks, err := r.sampleBlocks(ctx, source, s.Seed)
	if err != nil {
		return nil, err
	}
	b := newBlinder(r.runs.Domain(), s.Pipelines, source.ID)
	pins, audits := map[string]*run.Pin{}, map[int]bool{}
	for _, ids := range blocks {
		runs := make([]*run.Run, len(ids))
		for i, id := range ids {
			runs[i], err = r.store.Run(ctx, id)
			if err != nil {
				return nil, err
			}
			if runs[i].Audit != nil {
				audits[runs[i].AuditVersion] = true
			}
			if pin := runs[i].Pin; pins[pin] == nil {
				pins[pin], err = r.store.Pin(ctx, pin)
				if err != nil {
					return nil, err
				}
			}
		}
		b.add(runs, pins)
	}
	if len(audits) > 1 {
		return nil, fault.New(fault.Conflict, "several versions of the audit scored experiment %s, and a study would keep "+
			"their scores side by side; first run: turnout rescore %[1]s", source.ID)
	}
	sets, withheld := b.blind()
	if len(sets) == 0 {
		return nil, invalid("experiment %s has no persona with a result from each of its pipelines, so there is "+
			"nothing to rate; finish or retry its runs, and see that each pipeline names a `result`", source.ID)
	}
	sets, s.Inventory = takeInventory(sets, b.forms(), withheld)
	s.Inventory.Personas, s.Inventory.Sampled = source.Personas, min(source.Personas, maxPersonas)
	s.Inventory.Names = b.revealing
	return &Content{PlanSets: sets}, nil
}

// isGeneral reports whether none of an experiment's pipelines is about the domain.
func (r *Runner) isGeneral(ctx context.Context, source *experiment.Experiment) (bool, error) {
	for _, arm := range source.Arms {
		pin, err := r.store.Pin(ctx, arm.Pin)
		if err != nil {
			return false, err
		}
		loaded, err := run.Load(r.runs.Domain(), pin.Source, pin.Setting())
		if err != nil || !loaded.General {
			return false, err
		}
	}
	return true, nil
}

// sampleBlocks samples the experiment's personas and repeats. For each in which every run succeeded, it returns the
// ids of the runs, in the order of the pipelines.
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
