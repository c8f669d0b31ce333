package study

import (
	"fmt"
	"maps"
	"slices"

	"turnout/backend/stats"
)

// evenShare is a pipeline's share of the choices if nobody prefers either pipeline.
const evenShare = 0.5

// A slope is reported as the change for this many points of audit score.
const auditStep = 10

// QuestionResult is the analysis of one preference or scale question.
type QuestionResult struct {
	Question  string            `json:"question"`
	Kind      string            `json:"kind" enum:"preference,scale"`
	Prompt    string            `json:"prompt"`
	Points    int               `json:"points,omitempty"`
	Means     []Mean            `json:"means" nullable:"false" doc:"Each pipeline's mean rating, for a scale"`
	Contrasts []Contrast        `json:"contrasts" nullable:"false" doc:"Each other pipeline against the baseline"`
	Alpha     *float64          `json:"alpha" doc:"Krippendorff's alpha: nominal for a preference, and ordinal for a scale"`
	Agreement *float64          `json:"agreement" doc:"The chance that another rater of the same plans gives the same answer"`
	Audit     ClusteredEstimate `json:"audit" doc:"The change in the rating, or in a plan's share of the choices, for 10 more points of audit score"`
}

// ClusteredEstimate is a figure whose interval allows for the many answers from one participant, or about one persona.
type ClusteredEstimate struct {
	Value *float64        `json:"value"`
	CI    *stats.Interval `json:"ci" doc:"The 95% confidence interval, not adjusted for multiple tests"`
	P     *float64        `json:"p"`
	N     int             `json:"n" doc:"The number of answers"`
}

// Mean is a pipeline's mean rating. It has no p value, because it is not tested against anything.
type Mean struct {
	Pipeline string `json:"pipeline"`
	ClusteredEstimate
}

// Contrast compares a pipeline with the baseline. For a scale, it is the difference of their ratings. For a
// preference, it is the pipeline's share of the choices, where "no preference" counts as half.
type Contrast struct {
	Pipeline string `json:"pipeline"`
	ClusteredEstimate
	PHolm  *float64 `json:"p_holm" doc:"The p-value after Holm's correction. The primary outcome's contrasts are one family of tests, and all others are a second"`
	Wins   int      `json:"wins"`
	Ties   int      `json:"ties"`
	Losses int      `json:"losses"`
}

func estimate(c stats.Clustered, ratings []stats.Rating) ClusteredEstimate {
	return ClusteredEstimate{c.Estimate, c.CI, c.P, len(ratings)}
}

// within clips the interval to the values that are possible.
func (e ClusteredEstimate) within(low, high float64) ClusteredEstimate {
	if e.CI != nil {
		e.CI = &stats.Interval{Low: max(e.CI.Low, low), High: min(e.CI.High, high)}
	}
	return e
}

func (s *Study) analyse(q SurveyQuestion, analysed []Participant) QuestionResult {
	answers := slices.DeleteFunc(responsesTo(q.ID, analysed), func(r attributedResponse) bool { return r.item.Control })
	o := QuestionResult{
		Question: q.ID, Kind: q.Kind, Prompt: q.Prompt, Points: q.Points, Means: []Mean{}, Contrasts: []Contrast{},
	}
	if q.Kind == Preference {
		s.preferences(&o, answers)
	} else {
		s.ratings(&o, answers)
	}
	return o
}

func (r attributedResponse) rating(y, x float64) stats.Rating {
	return stats.Rating{Participant: r.participant, Persona: r.item.Persona, Y: y, X: x}
}

// preferences analyses choices. A choice is coded as 1 for the other pipeline, -1 for the baseline and 0 for neither.
func (s *Study) preferences(o *QuestionResult, answers []attributedResponse) {
	choices, units := map[string][]stats.Rating{}, agreementUnits{}
	var audited []stats.Rating
	for _, r := range answers {
		other, baseline := r.item.Plans[0], r.item.Plans[1]
		y := map[int]float64{leftPlan: 1, rightPlan: -1}[r.Number]
		if other.Pipeline == s.Pipelines[0] {
			other, baseline, y = baseline, other, -y
		}
		choices[other.Pipeline] = append(choices[other.Pipeline], r.rating(y, 0))
		units.add(r, other, y)
		if other.AuditScore != nil && baseline.AuditScore != nil {
			audited = append(audited, r.rating(y/2, (*other.AuditScore-*baseline.AuditScore)/auditStep))
		}
	}
	for _, name := range s.Pipelines[1:] {
		o.Contrasts = append(o.Contrasts, share(name, choices[name]))
	}
	agreement := units.agreement()
	o.Alpha, o.Agreement = agreement.Nominal, agreement.Raw
	o.Audit = estimate(stats.ClusteredSlope(audited), audited)
}

// share turns choices that are coded 1, 0 and -1 into a share.
func share(pipeline string, choices []stats.Rating) Contrast {
	fit := stats.ClusteredMean(choices)
	c := Contrast{Pipeline: pipeline, ClusteredEstimate: estimate(fit, choices)}
	if c.Value == nil {
		return c
	}
	coded := make([]float64, len(choices))
	for i, choice := range choices {
		coded[i] = choice.Y
	}
	c.Wins, c.Ties, c.Losses = stats.Signs(coded)
	c.Value = new(evenShare + *c.Value/2)
	if c.CI != nil {
		c.CI = &stats.Interval{Low: evenShare + c.CI.Low/2, High: evenShare + c.CI.High/2}
	}
	// Unanimous choices do not vary, so a t test is not possible. Fall back on a sign test, whose trials are the
	// participants or the personas, whichever are fewer.
	if trials := fit.DF + 1; trials > 1 && max(c.Wins, c.Losses) == c.N {
		won := trials * c.Wins / c.N
		c.CI, c.P = stats.Wilson(won, trials), new(stats.SignTest(won, trials-won))
	}
	c.ClusteredEstimate = c.within(0, 1)
	return c
}

// ratings analyses the answers on a scale.
func (s *Study) ratings(o *QuestionResult, answers []attributedResponse) {
	all, units := map[string][]stats.Rating{}, agreementUnits{}
	gaps := map[string][]stats.Rating{} // the differences between the ratings of two plans on one page
	var audited []stats.Rating
	for i, r := range answers {
		plan, y := r.item.Plans[r.Plan-1], float64(r.Number)
		for _, same := range append([]Origin{plan}, r.item.SameAs...) {
			all[same.Pipeline] = append(all[same.Pipeline], r.rating(y, 0))
		}
		if i > 0 && answers[i-1].item == r.item {
			other, gap := plan.Pipeline, y-float64(answers[i-1].Number)
			if other == s.Pipelines[0] {
				other, gap = r.item.Plans[answers[i-1].Plan-1].Pipeline, -gap
			}
			gaps[other] = append(gaps[other], r.rating(gap, 0))
		}
		units.add(r, plan, y)
		if plan.AuditScore != nil {
			audited = append(audited, r.rating(y, *plan.AuditScore/auditStep))
		}
	}
	for i, name := range s.Pipelines {
		mean := estimate(stats.ClusteredMean(all[name]), all[name]).within(1, float64(o.Points))
		mean.P = nil
		o.Means = append(o.Means, Mean{name, mean})
		switch {
		case i == 0 || !s.canChoose():
		case s.Design.Task == Choose:
			o.Contrasts = append(o.Contrasts,
				Contrast{Pipeline: name, ClusteredEstimate: estimate(stats.ClusteredMean(gaps[name]), gaps[name])})
		default:
			contrast := Contrast{Pipeline: name, ClusteredEstimate: between(all[name], all[s.Pipelines[0]])}
			o.Contrasts = append(o.Contrasts, contrast)
		}
	}
	agreement := units.agreement()
	o.Alpha, o.Agreement = agreement.Ordinal, agreement.Raw
	o.Audit = estimate(stats.ClusteredSlope(audited), audited)
}

// between estimates the mean of a minus the mean of b, for plans that were rated one at a time.
func between(a, b []stats.Rating) ClusteredEstimate {
	both := slices.Concat(a, b)
	for i := range a {
		both[i].X = 1
	}
	return estimate(stats.ClusteredSlope(both), both)
}

// agreementUnits groups the answers that different participants gave about the same plan, or the same pair of plans.
type agreementUnits map[string][]float64

func (u agreementUnits) add(r attributedResponse, plan Origin, y float64) {
	key := fmt.Sprint(r.item.Persona, "\x00", r.item.Repeat, "\x00", plan.Pipeline)
	u[key] = append(u[key], y)
}

func (u agreementUnits) agreement() stats.Agreement {
	var units [][]float64
	for _, key := range slices.Sorted(maps.Keys(u)) { // sorted, so that the sum's last digit is always the same
		units = append(units, u[key])
	}
	return stats.Krippendorff(units)
}

// adjustByHolm adjusts the p values of the questions' contrasts as one family of tests.
func adjustByHolm(outcomes []QuestionResult) {
	var contrasts []*Contrast
	var ps []*float64
	for _, o := range outcomes {
		for i := range o.Contrasts {
			contrasts = append(contrasts, &o.Contrasts[i])
			ps = append(ps, o.Contrasts[i].P)
		}
	}
	for i, p := range stats.Holm(ps) {
		contrasts[i].PHolm = p
	}
}
