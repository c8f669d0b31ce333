package study

import (
	"slices"
	"time"

	"turnout/backend/comparison"
)

// Picks returns what the analysed participants chose between two of the experiment's results. It returns false if the
// study asks for no such choice: each participant rates one plan alone, or gets plans for her own situation.
func (s *Study) Picks(participants []Participant, now time.Time) (comparison.StudyPicks, bool) {
	if s.Kind != ExperimentPersonas || s.Design.Task != Choose {
		return comparison.StudyPicks{}, false
	}
	q := s.Design.pickQuestion()
	_, analysed := s.Design.progress(participants, now)
	found := comparison.StudyPicks{Study: s.ID, Name: s.Design.Name, Question: q.Prompt}
	for _, p := range analysed {
		for _, answer := range p.Answers {
			if answer.Item == nil || answer.Item.Control || len(answer.Item.Plans) != 2 {
				continue
			}
			left, right := answer.Item.Plans[0].Run, answer.Item.Plans[1].Run
			lead, answered := leadOfLeftPlan(q, answer.Responses)
			if lead < 0 {
				left, right = right, left
			}
			if answered {
				found.Picks = append(found.Picks,
					comparison.Pick{Participant: p.ID, Picked: left, Other: right, Undecided: lead == 0})
			}
		}
	}
	return found, true
}

// pickQuestion returns the question whose answers count as picks: the primary one, unless that is a scale and another
// question asks for a preference outright.
func (d Design) pickQuestion() SurveyQuestion {
	at := slices.IndexFunc(d.Questions, func(q SurveyQuestion) bool { return q.Kind == Preference })
	if d.primary().Kind == Preference || at < 0 {
		return d.primary()
	}
	return d.Questions[at]
}

// leadOfLeftPlan is above 0 if a page's responses favour its left plan, and below 0 if they favour the right one.
func leadOfLeftPlan(q SurveyQuestion, responses []Response) (lead int, answered bool) {
	responses = slices.DeleteFunc(slices.Clone(responses), func(r Response) bool { return r.Question != q.ID })
	if q.Kind == Preference && len(responses) == 1 {
		return map[int]int{leftPlan: 1, rightPlan: -1}[responses[0].Number], true
	}
	for _, r := range responses {
		lead += map[int]int{1: r.Number, 2: -r.Number}[r.Plan]
	}
	return lead, len(responses) == 2
}
