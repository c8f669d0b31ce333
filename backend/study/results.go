package study

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Results is what a study has found so far.
type Results struct {
	Study     string           `json:"study"`
	Name      string           `json:"name"`
	Version   int              `json:"version"`
	Pipelines []string         `json:"pipelines" nullable:"false"`
	Headline  string           `json:"headline" doc:"What the primary outcome shows, in a few words"`
	Detail    string           `json:"detail" doc:"The figures behind the headline"`
	Interim   bool             `json:"interim" doc:"The quota is not met. Stopping because of what is seen now would make false findings more likely"`
	Progress  Progress         `json:"progress"`
	Outcomes  []QuestionResult `json:"outcomes" nullable:"false" doc:"The primary one first"`
	Tallies   []Tally          `json:"tallies" nullable:"false" doc:"How often each option was picked, for the background questions, the other choices, and the left and right side"`
}

// Progress counts a study's participants.
type Progress struct {
	Quota        int     `json:"quota"`
	Done         int     `json:"done" doc:"Those who count toward the quota"`
	UnderWay     int     `json:"under_way"`
	DroppedOut   int     `json:"dropped_out" doc:"Those who have not answered for 30 minutes"`
	FailedChecks int     `json:"failed_checks" doc:"Those who finished with the completion code for failed checks"`
	Unserved     int     `json:"unserved" doc:"Those whose own plans could not be made"`
	Refused      int     `json:"refused"`
	Withdrawn    int     `json:"withdrawn"`
	Excluded     []Count `json:"excluded" nullable:"false" doc:"Those who finished and are left out, by rule"`
	Analysed     int     `json:"analysed"`
	SamePlans    int     `json:"same_plans" doc:"How many participants in the analysis got two identical plans for their own situation"`
	SpentUSD     float64 `json:"spent_usd" doc:"What participants' own runs have cost. A participant whose runs are in progress counts with her whole budget"`
}

// Count is a number of things of one kind.
type Count struct {
	Label string `json:"label"`
	N     int    `json:"n"`
}

// Tally counts how often each option of a question was picked.
type Tally struct {
	Prompt string  `json:"prompt"`
	Counts []Count `json:"counts" nullable:"false"`
}

// Results analyses the answers that a study has so far.
func (r *Runner) Results(ctx context.Context, id string) (*Results, error) {
	s, participants, err := r.loadWithParticipants(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.results(participants, r.now()), nil
}

// AllResults analyses each study of an experiment, newest first. If the id is empty, it analyses every study.
func (r *Runner) AllResults(ctx context.Context, experiment string) ([]*Results, error) {
	studies, err := r.store.Studies(ctx)
	all := []*Results{}
	for _, s := range studies {
		if experiment != "" && s.Experiment != experiment {
			continue
		}
		participants, err := r.store.Participants(ctx, s.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, s.results(participants, r.now()))
	}
	return all, err
}

func (s *Study) results(participants []Participant, now time.Time) *Results {
	progress, analysed := s.Design.progress(participants, now)
	results := &Results{
		Study: s.ID, Name: s.Design.Name, Version: s.Version, Pipelines: s.Pipelines,
		Interim: progress.Done < progress.Quota, Progress: progress, Tallies: s.Design.tallies(analysed),
		Outcomes: []QuestionResult{s.analyse(s.Design.primary(), analysed)},
	}
	for _, q := range s.Design.Questions {
		if q.comparesPipelines() && q.ID != s.Design.Primary {
			results.Outcomes = append(results.Outcomes, s.analyse(q, analysed))
		}
	}
	adjustByHolm(results.Outcomes[:1])
	adjustByHolm(results.Outcomes[1:])
	results.Headline, results.Detail = s.headline(results)
	results.Detail = strings.TrimSpace(results.Detail + " " + s.QuotaChange())
	return results
}

// progress counts the participants, and returns those whom the analysis includes.
func (d Design) progress(participants []Participant, now time.Time) (progress Progress, analysed []Participant) {
	statuses, exclusions := map[Status]int{}, map[string]int{}
	for _, p := range participants {
		exclusion := d.summarize(p, now).Exclusion
		statuses[p.Status]++
		exclusions[exclusion]++
		if p.CostUSD != nil {
			progress.SpentUSD += *p.CostUSD
		}
		if p.underWay(now) {
			progress.UnderWay++
		}
		if exclusion != "" {
			continue
		}
		analysed = append(analysed, p)
		if last := p.Answers[len(p.Answers)-1].Item; last != nil && len(last.SameAs) > 0 {
			progress.SamePlans++
		}
	}
	progress.Quota, progress.Analysed = d.Quota, len(analysed)
	progress.DroppedOut = statuses[Active] - progress.UnderWay
	progress.Done, progress.FailedChecks, progress.Unserved = statuses[Done], statuses[FailedChecks], statuses[Unserved]
	progress.Refused, progress.Withdrawn = statuses[Refused], statuses[Withdrawn]
	progress.Excluded = []Count{{failedAttention, exclusions[failedAttention]}, {tooFast, exclusions[tooFast]}}
	if len(d.Comprehension) > 0 {
		progress.Excluded = append(progress.Excluded, Count{misunderstood, exclusions[misunderstood]})
	}
	return progress, analysed
}

// attributedResponse is a response together with its participant and its item.
type attributedResponse struct {
	Response
	participant string
	item        *Item // nil for a background question
}

func responsesTo(question string, participants []Participant) (found []attributedResponse) {
	for _, p := range participants {
		for _, answer := range p.Answers {
			for _, response := range answer.Responses {
				if response.Question == question {
					found = append(found, attributedResponse{response, p.ID, answer.Item})
				}
			}
		}
	}
	return found
}

func (d Design) tallies(analysed []Participant) []Tally {
	tallies := []Tally{}
	add := func(prompt string, q SurveyQuestion, control bool) {
		tally := Tally{Prompt: prompt}
		for _, option := range d.shownOptions(q) {
			tally.Counts = append(tally.Counts, Count{Label: option})
		}
		for _, response := range responsesTo(q.ID, analysed) {
			if control == (response.item != nil && response.item.Control) {
				tally.Counts[response.Number-1].N++
			}
		}
		tallies = append(tallies, tally)
	}
	for i, q := range slices.Concat(d.Questions, d.Background) {
		switch {
		case q.Kind == Preference:
			add(q.Prompt+" (by side)", q, false)
			if d.Control {
				add(q.Prompt+" (between identical "+d.ResultNoun()+"s, the control)", q, true)
			}
		case q.Kind == Choice, q.Kind == Scale && i >= len(d.Questions):
			add(q.Prompt, q, false)
		}
	}
	return tallies
}
