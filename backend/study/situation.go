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

// OwnRunID names a participant's run by its place, from 0. The first holds her budget.
func OwnRunID(participant string, place int) string {
	return fmt.Sprintf("%s-%d", Thread(participant), place+1)
}

func (r *Runner) copyPipelines(ctx context.Context, s *Study, source *experiment.Experiment) (*Content, error) {
	content := &Content{}
	for _, arm := range source.Arms {
		pin, err := r.store.Pin(ctx, arm.Pin)
		if err != nil {
			return nil, err
		}
		loaded, err := run.Load(r.runs.Domain(), pin.Source, pin.Setting())
		if err != nil {
			return nil, err
		}
		waits := slices.ContainsFunc(slices.Collect(loaded.All()), (*pipeline.Step).AsksPerson)
		if waits || loaded.Result == nil {
			return nil, invalid("pipeline %s cannot plan for a participant while she waits: it must name a `result`, and "+
				"have no approval step", arm.Name)
		}
		content.SavedPipelines = append(content.SavedPipelines, SavedPipeline{pin.Source, pin.Model})
	}
	s.Inventory.Summary = "Each participant describes her own situation, and the pipelines plan for it while she waits."
	if len(s.Pipelines) > 1 {
		s.Inventory.Summary += " Where two plans come out the same, she rates that one plan, and adds nothing to the comparison."
	}
	return content, nil
}

// pinPipelines fixes the study's pipelines as of today, so that a participant's plan has today's dates.
func (r *Runner) pinPipelines(ctx context.Context, s *loadedStudy) ([]*run.Pinned, error) {
	pinned := make([]*run.Pinned, len(s.SavedPipelines))
	for i, saved := range s.SavedPipelines {
		var err error
		if pinned[i], err = r.runs.Pin(ctx, saved.Source, saved.Model); err != nil {
			return nil, err
		}
	}
	return pinned, nil
}

func (r *Runner) lockParticipant(participant string) (release func()) {
	held, _ := r.locks.LoadOrStore(participant, new(sync.Mutex))
	turn := held.(*sync.Mutex)
	turn.Lock()
	return turn.Unlock
}

// submitSituation commits a participant's words together with her runs and her budget, and starts the runs.
func (r *Runner) submitSituation(ctx context.Context, s *loadedStudy, p *Participant, answer PageAnswer, text string) error {
	who, err := persona.New(text)
	if err != nil {
		return visibleError("Please describe your situation in plain text.")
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
	pinned, err := r.pinPipelines(ctx, s)
	if err != nil {
		return err
	}
	var runs []run.PinnedRun
	for place, arm := range s.ownPipelines(p.Slot) {
		summary := run.Summary{ID: OwnRunID(p.ID, place), Persona: who, Repeat: 1, Arm: s.Pipelines[arm]}
		runs = append(runs, run.PinnedRun{Pinned: pinned[arm], Run: pinned[arm].NewRun(summary, Thread(p.ID))})
	}

	defer r.lockParticipant(p.ID)()
	p.Situation, p.CostUSD = who.Text, &s.Design.Spending.EachUSD
	started, err := r.store.AddSituation(ctx, s.ID, p, answer, runs, func(taken []Enrolment) bool {
		return !to.external() || s.Design.Spending.coversAnother(taken, func(Enrolment) bool { return false })
	})
	if started {
		r.startOwnRuns(p, runs, runs)
	}
	return err
}

// resumeOwnRuns takes up a waiting participant's runs where a restart left them.
func (r *Runner) resumeOwnRuns(ctx context.Context, s *loadedStudy, p *Participant) error {
	defer r.lockParticipant(p.ID)()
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
	var runs, left []run.PinnedRun
	for place := range s.ownPipelines(p.Slot) {
		stored, err := r.store.Run(ctx, OwnRunID(p.ID, place))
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
		if runs = append(runs, run.PinnedRun{Pinned: pinned, Run: stored}); isCutOff(runs[place]) {
			left = append(left, runs[place])
		}
	}
	for _, one := range left {
		if err := r.store.ClaimRun(ctx, one.Run); err != nil {
			return err
		}
	}
	r.startOwnRuns(p, runs, left)
	return nil
}

func isCutOff(one run.PinnedRun) bool {
	return one.Run.Status == run.Interrupted || one.Run.Status == run.Cancelled
}

// startOwnRuns runs the legs that are left within her budget, then blinds and stores the plans of all.
func (r *Runner) startOwnRuns(p *Participant, runs, left []run.PinnedRun) {
	id := p.ID
	r.runs.Jobs.Go(Thread(id), func(ctx context.Context, job *run.Job) error {
		budget, err := r.store.Budget(ctx, OwnRunID(id, 0))
		if err == nil && len(left) > 0 {
			err = r.runs.WalkThread(ctx, job, budget, left)
		}
		if err != nil || slices.ContainsFunc(runs, isCutOff) {
			return err
		}
		return r.store.SettleSituation(ctx, id, r.blindOwn(id, runs), r.now())
	})
}

// blindOwn returns nil unless every run gave a plan.
func (r *Runner) blindOwn(participant string, runs []run.PinnedRun) *PlanSet {
	names, records, pins := make([]string, len(runs)), make([]*run.Run, len(runs)), map[string]*run.Pin{}
	for i, one := range runs {
		names[i], records[i], pins[one.Run.Pin] = one.Run.Arm, one.Run, one.Pinned.Pin
	}
	g := newBlinder(r.runs.Domain(), names, Thread(participant))
	g.add(records, pins)
	if sets, _ := g.blind(); len(sets) > 0 {
		return &sets[0]
	}
	return nil
}
