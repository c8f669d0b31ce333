package study

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// ThreadPrefix starts the thread of every participant's own runs, and of any
// fork of them. Lists and exports of runs leave such threads out.
const ThreadPrefix = "own-"

// Thread names the journal of a participant's own runs.
func Thread(participant string) string { return ThreadPrefix + participant }

// OwnRun names a participant's run by its place, from 0. The first holds her budget.
func OwnRun(participant string, place int) string {
	return fmt.Sprintf("%s-%d", Thread(participant), place+1)
}

func (r *Runner) gatherPipelines(ctx context.Context, s *Study, source *experiment.Experiment) (*Material, error) {
	material := &Material{}
	for _, arm := range source.Arms {
		pin, err := r.store.Pin(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
		loaded, err := run.Load(r.runs.Domain(), pin.Source, pin.Setting())
		if err != nil {
			return nil, err
		}
		waits := slices.ContainsFunc(slices.Collect(loaded.All()), func(step *pipeline.Step) bool {
			return step.Kind == pipeline.ApprovalStep
		})
		if waits || loaded.Result == nil {
			return nil, invalid("pipeline %s cannot plan for a participant while she waits: it must name a `result`, and "+
				"have no approval step", arm.Name)
		}
		material.Recipes = append(material.Recipes, Recipe{pin.Source, pin.Model})
	}
	s.Survey.Summary = "Each participant describes her own situation, and the pipelines plan for it while she waits."
	if len(s.Pipelines) > 1 {
		s.Survey.Summary += " Where two plans come out the same, she rates that one plan, and adds nothing to the comparison."
	}
	return material, nil
}

// pin fixes the study's pipelines as of today, so that a participant's plan has today's dates.
func (r *Runner) pin(ctx context.Context, s *loaded) ([]*run.Pinned, error) {
	pinned := make([]*run.Pinned, len(s.Recipes))
	for i, recipe := range s.Recipes {
		var err error
		if pinned[i], err = r.runs.Pin(ctx, recipe.Source, recipe.Model); err != nil {
			return nil, err
		}
	}
	return pinned, nil
}

func (r *Runner) takeTurn(participant string) (release func()) {
	held, _ := r.turns.LoadOrStore(participant, new(sync.Mutex))
	turn := held.(*sync.Mutex)
	turn.Lock()
	return turn.Unlock
}

// describe commits a participant's words together with her runs and her budget, and starts the runs.
func (r *Runner) describe(ctx context.Context, s *loaded, p *Participant, answer Answer, text string) error {
	who, err := persona.New(text)
	if err != nil {
		return slip("Please describe your situation in plain text.")
	}
	who.ID = p.ID // not a hash of her words
	to, err := r.recipients(ctx, s)
	if err != nil {
		return err
	}
	if to.ready() != nil || s.consent(to).Terms != p.Terms { // she agreed to another provider
		_, err := r.store.AddAnswer(ctx, p.ID, answer, Unserved)
		return err
	}
	pinned, err := r.pin(ctx, s)
	if err != nil {
		return err
	}
	var legs []run.PinnedRun
	for place, arm := range s.ownPipelines(p.Slot) {
		summary := run.Summary{ID: OwnRun(p.ID, place), Persona: who, Repeat: 1, Arm: s.Pipelines[arm]}
		legs = append(legs, run.PinnedRun{Pinned: pinned[arm], Run: pinned[arm].NewRun(summary, Thread(p.ID))})
	}

	defer r.takeTurn(p.ID)()
	p.Situation, p.CostUSD = who.Text, &s.Design.Spending.EachUSD
	started, err := r.store.AddSituation(ctx, s.ID, p, answer, legs, func(taken []Place) bool {
		return !to.paid() || s.Design.Spending.covers(taken, func(Place) bool { return false })
	})
	if started {
		r.walk(p, legs, legs)
	}
	return err
}

// tend takes up a waiting participant's runs where a restart left them.
func (r *Runner) tend(ctx context.Context, s *loaded, p *Participant) error {
	defer r.takeTurn(p.ID)()
	if job, _ := r.runs.Jobs.Find(Thread(p.ID)); job != nil {
		return nil
	}
	if err := r.store.NoticeDeaths(ctx); err != nil {
		return err
	}
	to, err := r.recipients(ctx, s)
	if err != nil {
		return err
	}
	var legs, left []run.PinnedRun
	for place := range s.ownPipelines(p.Slot) {
		stored, err := r.store.Run(ctx, OwnRun(p.ID, place))
		if err == nil && stored.Status == run.Running {
			return nil // in another process
		}
		var pinned *run.Pinned
		if err == nil {
			pinned, err = r.runs.Reopen(ctx, stored.Pin)
		}
		if code := fault.CodeOf(err); code == fault.Internal {
			return err
		} else if code != "" || s.consent(to).Terms != p.Terms {
			return r.store.SettleSituation(ctx, p.ID, nil, r.now())
		}
		if legs = append(legs, run.PinnedRun{Pinned: pinned, Run: stored}); cutShort(legs[place]) {
			left = append(left, legs[place])
		}
	}
	for _, leg := range left {
		if err := r.store.ClaimRun(ctx, leg.Run); err != nil {
			return err
		}
	}
	r.walk(p, legs, left)
	return nil
}

func cutShort(leg run.PinnedRun) bool {
	return leg.Run.Status == run.Interrupted || leg.Run.Status == run.Cancelled
}

// walk runs the legs that are left within her budget, then blinds and stores the plans of all.
func (r *Runner) walk(p *Participant, legs, left []run.PinnedRun) {
	id := p.ID
	r.runs.Jobs.Go(Thread(id), func(ctx context.Context, job *run.Job) error {
		budget, err := r.store.Budget(ctx, OwnRun(id, 0))
		if err == nil && len(left) > 0 {
			err = r.runs.WalkThread(ctx, job, budget, left)
		}
		if err != nil || slices.ContainsFunc(legs, cutShort) {
			return err
		}
		return r.store.SettleSituation(ctx, id, r.blindOwn(id, legs), r.now())
	})
}

// blindOwn returns nil unless every run gave a plan.
func (r *Runner) blindOwn(participant string, legs []run.PinnedRun) *Case {
	names, runs, pins := make([]string, len(legs)), make([]*run.Run, len(legs)), map[string]*run.Pin{}
	for i, leg := range legs {
		names[i], runs[i], pins[leg.Run.Pin] = leg.Run.Arm, leg.Run, leg.Pinned.Pin
	}
	g := newGathering(r.runs.Domain(), names, Thread(participant))
	g.add(runs, pins)
	if cases, _ := g.blind(); len(cases) > 0 {
		return &cases[0]
	}
	return nil
}
