package study

import (
	"context"
	"fmt"
	"slices"
	"time"

	"turnout/backend/stats"
)

// Results is what a study has found so far.
type Results struct {
	Study     string    `json:"study"`
	Name      string    `json:"name"`
	Version   int       `json:"version"`
	Pipelines []string  `json:"pipelines" nullable:"false"`
	Headline  string    `json:"headline"`
	Interim   bool      `json:"interim" doc:"The quota is not met. Stopping because of what is seen now would make false findings more likely"`
	Progress  Progress  `json:"progress"`
	Outcomes  []Outcome `json:"outcomes" nullable:"false" doc:"The primary one first"`
	Tallies   []Tally   `json:"tallies" nullable:"false" doc:"Of the background questions, the other choices, and the sides"`
}

// Progress counts a study's participants.
type Progress struct {
	Quota        int     `json:"quota"`
	Done         int     `json:"done" doc:"Those who count toward the quota"`
	UnderWay     int     `json:"under_way"`
	DroppedOut   int     `json:"dropped_out" doc:"Those who have not answered for 30 minutes"`
	FailedChecks int     `json:"failed_checks" doc:"Those who finished with that completion code"`
	Unserved     int     `json:"unserved" doc:"Those whose own plans could not be made"`
	Refused      int     `json:"refused"`
	Withdrawn    int     `json:"withdrawn"`
	Excluded     []Count `json:"excluded" nullable:"false" doc:"Those who finished and are left out, by rule"`
	Analysed     int     `json:"analysed"`
	SamePlans    int     `json:"same_plans" doc:"Those analysed whose own two plans came out the same"`
	SpentUSD     float64 `json:"spent_usd" doc:"On participants' own runs, with the whole budget of those that are running"`
}

// Count is a number of things of one kind.
type Count struct {
	Label string `json:"label"`
	N     int    `json:"n"`
}

// Tally counts the options picked for a question.
type Tally struct {
	Prompt string  `json:"prompt"`
	Counts []Count `json:"counts" nullable:"false"`
}

// Standing is a participant as the researcher's list shows her.
type Standing struct {
	ID string `json:"id"`
	Place
	Source       string `json:"source,omitempty"`
	Items        int    `json:"items" doc:"Those that she has answered"`
	FailedChecks int    `json:"failed_checks"`
	Exclusion    string `json:"exclusion,omitempty" doc:"Why the analysis leaves her out"`
}

// The reasons for which the analysis leaves out someone who finished.
const (
	failedAttention = "failed attention checks"
	tooFast         = "too fast"
)

func (d Design) standing(p Participant, now time.Time) Standing {
	s := Standing{ID: p.ID, Place: p.Place, Source: p.Source, FailedChecks: d.failedChecks(p.Answers)}
	var seconds []float64
	for _, answer := range p.Answers {
		if answer.Item != nil {
			seconds = append(seconds, answer.Seconds)
		}
	}
	slices.Sort(seconds)
	s.Items = len(seconds)
	switch rules := d.Exclusions; {
	case p.underWay(now):
		s.Exclusion = "under way"
	case p.Status == Active:
		s.Exclusion = "dropped out"
	case !p.finished() || s.Items == 0:
		s.Exclusion = string(p.Status)
	case rules.FailedChecks > 0 && s.FailedChecks >= rules.FailedChecks:
		s.Exclusion = failedAttention
	case (seconds[(s.Items-1)/2]+seconds[s.Items/2])/2 < float64(rules.MedianSeconds):
		s.Exclusion = tooFast
	}
	return s
}

func (p Place) finished() bool { return p.Status == Done || p.Status == FailedChecks }

// Standings lists those who consented, in order of arrival.
func (r *Runner) Standings(ctx context.Context, id string) ([]Standing, error) {
	s, participants, err := r.read(ctx, id)
	standings := []Standing{}
	for _, p := range participants {
		if p.Status != Refused {
			standings = append(standings, s.Design.standing(p, r.now()))
		}
	}
	return standings, err
}

// Results analyses a study as it stands.
func (r *Runner) Results(ctx context.Context, id string) (*Results, error) {
	s, participants, err := r.read(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.results(participants, r.now()), nil
}

// AllResults analyses each study of an experiment or, given none, every study. The newest is first.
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
		Outcomes: []Outcome{s.outcome(s.Design.primary(), analysed)},
	}
	for _, q := range s.Design.Questions {
		if q.measures() && q.ID != s.Design.Primary {
			results.Outcomes = append(results.Outcomes, s.outcome(q, analysed))
		}
	}
	adjust(results.Outcomes[:1])
	adjust(results.Outcomes[1:])
	results.Headline = s.headline(results)
	return results
}

func (d Design) progress(participants []Participant, now time.Time) (progress Progress, analysed []Participant) {
	statuses, exclusions := map[Status]int{}, map[string]int{}
	for _, p := range participants {
		exclusion := d.standing(p, now).Exclusion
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
	progress.Quota, progress.Analysed, progress.DroppedOut = d.Quota, len(analysed), statuses[Active]-progress.UnderWay
	progress.Done, progress.FailedChecks, progress.Unserved = statuses[Done], statuses[FailedChecks], statuses[Unserved]
	progress.Refused, progress.Withdrawn = statuses[Refused], statuses[Withdrawn]
	progress.Excluded = []Count{{failedAttention, exclusions[failedAttention]}, {tooFast, exclusions[tooFast]}}
	return progress, analysed
}

// given is one response, with who gave it and to what.
type given struct {
	Response
	participant string
	item        *Item // nil for a background question
}

func responsesTo(question string, participants []Participant) (found []given) {
	for _, p := range participants {
		for _, answer := range p.Answers {
			for _, response := range answer.Responses {
				if response.Question == question {
					found = append(found, given{response, p.ID, answer.Item})
				}
			}
		}
	}
	return found
}

func (d Design) tallies(analysed []Participant) []Tally {
	tallies := []Tally{}
	add := func(prompt string, q Question, control bool) {
		tally := Tally{Prompt: prompt}
		for _, option := range q.options() {
			tally.Counts = append(tally.Counts, Count{Label: option})
		}
		for _, g := range responsesTo(q.ID, analysed) {
			if control == (g.item != nil && g.item.Control) {
				tally.Counts[g.Number-1].N++
			}
		}
		tallies = append(tallies, tally)
	}
	for i, q := range slices.Concat(d.Questions, d.Background) {
		switch {
		case q.Kind == Preference:
			if add(q.Prompt+" (by side)", q, false); d.Control {
				add(q.Prompt+" (between identical plans, the control)", q, true)
			}
		case q.Kind == Choice, q.Kind == Scale && i >= len(d.Questions):
			add(q.Prompt, q, false)
		}
	}
	return tallies
}

func (s *Study) headline(results *Results) string {
	primary, raters := results.Outcomes[0], count(results.Progress.Analysed, "participant")
	switch {
	case results.Progress.Analysed == 0 && results.Progress.Done+results.Progress.FailedChecks > 0:
		return "Everyone who has finished so far is excluded by the study's rules."
	case results.Progress.Analysed == 0:
		return "Nobody has finished yet."
	case len(s.Pipelines) == 1:
		return fmt.Sprintf("%s rated the plans %.1f of %d on “%s”", raters, *primary.Means[0].Value, primary.Points, primary.Prompt)
	case !slices.ContainsFunc(primary.Contrasts, func(c Contrast) bool { return c.N > 0 }):
		return raters + " rated plans, but none that differ between pipelines, so nothing is compared."
	}
	text := ""
	for _, contrast := range primary.Contrasts {
		if contrast.Value != nil {
			text += contrast.sentence(primary.Kind, s.Pipelines[0]) + " "
		}
	}
	return text + "From " + raters + "."
}

func (c Contrast) sentence(kind, baseline string) string {
	text := fmt.Sprintf("%s was rated %+.2f points against %s", c.Pipeline, *c.Value, baseline)
	bounds := func(ci stats.Interval) string { return fmt.Sprintf("%+.2f to %+.2f", ci.Low, ci.High) }
	if kind == Preference {
		text = fmt.Sprintf("%s won %.0f%% of the choices against %s", c.Pipeline, 100**c.Value, baseline)
		bounds = func(ci stats.Interval) string { return fmt.Sprintf("%.0f%% to %.0f%%", 100*ci.Low, 100*ci.High) }
	}
	switch {
	case c.CI == nil || c.PHolm == nil:
		return "Too few or too alike to test: " + text + "."
	case *c.PHolm >= stats.Alpha:
		return fmt.Sprintf("No clear difference: %s (95%% interval %s).", text, bounds(*c.CI))
	}
	winner := baseline
	if *c.Value > map[string]float64{Preference: evenShare}[kind] {
		winner = c.Pipeline
	}
	return fmt.Sprintf("People favoured %s: %s (95%% interval %s).", winner, text, bounds(*c.CI))
}
