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

// ThreadPrefix starts the thread id of the runs for a participant's own situation, and of their forks. Lists and
// exports of runs leave these threads out.
const ThreadPrefix = "own-"

// Thread returns the id of the thread that holds a participant's own runs.
func Thread(participant string) string { return ThreadPrefix + participant }

// OwnRunID returns the id of a participant's run by its position, from 0. Her budget is stored under the first.
func OwnRunID(participant string, place int) string {
	return fmt.Sprintf("%s-%d", Thread(participant), place+1)
}

// copyPipelines saves an experiment's pipelines for a study of participants' own situations.
func (r *Runner) copyPipelines(ctx context.Context, _ *Study, source *experiment.Experiment) (*Content, error) {
	if source.Elsewhere != nil {
		return nil, invalid("the runs of experiment %s were made elsewhere, so Turnout has no pipeline to run for a "+
			"participant; let people rate the experiment's own personas", source.ID)
	}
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
			return nil, invalid("pipeline %s cannot run for a participant while she waits: it must name a `result`, and "+
				"have no approval step", arm.Name)
		}
		content.SavedPipelines = append(content.SavedPipelines, SavedPipeline{pin.Source, pin.Model})
	}
	return content, nil
}

// pinPipelines pins the study's pipelines as of today, so that a participant's plan has current dates.
func (r *Runner) pinPipelines(ctx context.Context, s *loadedStudy) ([]*run.Pinned, error) {
	pinned := make([]*run.Pinned, len(s.SavedPipelines))
	for i, saved := range s.SavedPipelines {
		var err error
		pinned[i], err = r.runs.Pin(ctx, saved.Source, saved.Model)
		if err != nil {
			return nil, err
		}
	}
	return pinned, nil
}

// lockParticipant keeps a participant's runs from being started and erased at the same time.
func (r *Runner) lockParticipant(participant string) (unlock func()) {
	stored, _ := r.locks.LoadOrStore(participant, new(sync.Mutex))
	mutex := stored.(*sync.Mutex)
	mutex.Lock()
	return mutex.Unlock
}

// submitSituation stores a participant's description of her situation, her runs and her budget in one transaction, and
// then starts the runs.
func (r *Runner) submitSituation(ctx context.Context, s *loadedStudy, p *Participant, answer PageAnswer, text string) error {
	who, err := persona.New(text)
	if err != nil {
		return visibleError("Please describe your situation in plain text.")
	}
	who.ID = p.ID // the usual id is a hash of the text, and ids appear in the shared exports
	to, err := r.recipients(ctx, s)
	if err != nil {
		return err
	}
	if to.ready() != nil || s.consent(to).Terms != p.Terms { // the providers have changed since she consented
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
		r.startOwnRuns(s, p, runs, runs)
	}
	return err
}

// resumeIfCutOff resumes the runs of a waiting participant if a restart has cut them off. It does nothing while they
// are running.
func (s *Session) resumeIfCutOff(ctx context.Context) error {
	r, id := s.runner, s.participant.ID
	defer r.lockParticipant(id)()
	if job, _ := r.runs.Jobs.Find(Thread(id)); job != nil {
		return nil
	}
	// Her runs may have ended since this request read her record. Settling them again would count one failure twice.
	if err := s.refresh(ctx); err != nil || !s.UnderWay() || s.participant.Plans != nil {
		return err
	}
	return r.resumeOwnRuns(ctx, s.study, s.participant)
}

func (r *Runner) resumeOwnRuns(ctx context.Context, s *loadedStudy, p *Participant) error {
	if err := r.store.MarkInterrupted(ctx); err != nil {
		return err
	}
	to, err := r.recipients(ctx, s)
	if err != nil {
		return err
	}
	var runs, unfinished []run.PinnedRun
	for place := range s.ownPipelines(p.Slot) {
		stored, err := r.store.Run(ctx, OwnRunID(p.ID, place))
		if err == nil && stored.Status == run.Running {
			return nil // another process is running it
		}
		var pinned *run.Pinned
		if err == nil {
			pinned, err = r.runs.Reopen(ctx, stored.Pin)
		}
		if fault.CodeOf(err) == fault.Internal {
			return err
		}
		if err != nil || s.consent(to).Terms != p.Terms {
			return r.store.SettleSituation(ctx, p.ID, nil, r.now())
		}
		runs = append(runs, run.PinnedRun{Pinned: pinned, Run: stored})
		if isCutOff(runs[place]) {
			unfinished = append(unfinished, runs[place])
		}
	}
	for _, one := range unfinished {
		if err := r.store.ClaimRun(ctx, one.Run); err != nil {
			return err
		}
	}
	r.startOwnRuns(s, p, runs, unfinished)
	return nil
}

func isCutOff(one run.PinnedRun) bool {
	return one.Status.CutOff()
}

// startOwnRuns walks the unfinished runs in the background, within the participant's budget. Then it blinds and stores
// the plans of all her runs.
func (r *Runner) startOwnRuns(s *loadedStudy, p *Participant, runs, unfinished []run.PinnedRun) {
	id := p.ID
	r.runs.Jobs.Go(Thread(id), func(ctx context.Context, job *run.Job) error {
		budget, err := r.store.Budget(ctx, OwnRunID(id, 0))
		if err == nil && len(unfinished) > 0 {
			err = r.runs.WalkThread(ctx, job, budget, unfinished)
		}
		if err != nil || slices.ContainsFunc(runs, isCutOff) {
			return err
		}
		return r.settle(ctx, s, id, r.blindOwn(id, runs), job)
	})
}

// blindOwn blinds a participant's plans. It returns nil unless every run gave a plan.
func (r *Runner) blindOwn(participant string, runs []run.PinnedRun) *PlanSet {
	names, records, pins := make([]string, len(runs)), make([]*run.Run, len(runs)), map[string]*run.Pin{}
	for i, one := range runs {
		names[i], records[i] = one.Arm, one.Run
		pins[one.Pin] = one.Pinned.Pin
	}
	b := newBlinder(r.runs.Domain(), names, Thread(participant))
	b.add(records, pins)
	if sets, _ := b.blind(); len(sets) > 0 {
		return &sets[0]
	}
	return nil
}
