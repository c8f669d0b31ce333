// Package specialist does the work of each member of a team when no model is used: analysing one topic, weighing
// topics against each other, stress-testing a plan, and checking claims against the persona. Every function is pure.
package specialist

import (
	"fmt"
	"math"
	"strings"

	"turnout/backend/finance"
)

// Analysis is what one topic needs, whatever the others do.
type Analysis struct {
	Summary         string           `json:"summary" doc:"Where the household stands, with its figures"`
	Recommendations []Recommendation `json:"recommendations" nullable:"false" doc:"The most urgent first"`
}

// Recommendation is one thing that a specialist would have the household do.
type Recommendation struct {
	Topic         string   `json:"topic" enum:"credit,loan,retirement,goal,tax,safety"`
	Advice        string   `json:"advice" doc:"What to do, and what it gains"`
	MonthlyAmount *float64 `json:"monthly_amount" minimum:"0" doc:"What it takes of the money left after living costs and minimum payments; null for none, or if income is unknown"`
}

// The topics, of which each has a specialist.
const (
	credit     = "credit"
	loan       = "loan"
	retirement = "retirement"
	goal       = "goal"
	tax        = "tax"
	safety     = "safety"
)

type topic struct {
	name, lead string
	purpose    string // what its money is for, in a sentence
	task       string
	absence    string // why a household may not need it
	applies    func(*analyst) bool
	analyse    func(*analyst) string // gives the summary
}

func topics() []topic {
	return []topic{
		{
			credit, "debt", "short-term debt", "Say in what order, and how fast, to pay the short-term debts in the profile",
			"The profile has no card or other short-term debt", func(s *analyst) bool {
				return s.loansOf(credit) != nil
			}, (*analyst).debts,
		},
		{
			loan, "debt", "paying loans early", "Say which long loans in the profile are worth paying early",
			"The profile has no home, car or student loan", func(s *analyst) bool {
				return s.loansOf(loan) != nil
			}, (*analyst).debts,
		},
		{
			retirement, "investing", "retirement", "Say what retirement takes each month, or what the savings can pay",
			"The profile has no pay from work, no investments and no aim to retire", (*analyst).plansRetirement,
			(*analyst).retirement,
		},
		{
			goal, "investing", "your goals", "Say what each purchase or other goal in the profile takes each month",
			"The profile has no goal to save for, retirement and emergencies aside", func(s *analyst) bool {
				return s.purchases() != nil
			}, (*analyst).goals,
		},
		{
			tax, "protection", "a health savings account", "Say what tax is due, and which accounts lower it",
			"No US tax can be worked out from the profile", func(s *analyst) bool {
				return !s.Abroad && (s.Tax != nil || is(s.Profile.SelfEmployed))
			}, (*analyst).tax,
		},
		{
			safety, "protection", "your cash cushion", "Say how much cash to hold, and what to insure",
			"", func(*analyst) bool { return true }, (*analyst).safety,
		},
	}
}

// analyst works out the advice on one topic for one household.
type analyst struct {
	*finance.Household
	setting finance.Setting
	topic   string
	spare   float64 // of a month's pay, and not yet asked for
	found   []Recommendation
}

func newAnalyst(p finance.Profile, setting finance.Setting) *analyst {
	return &analyst{Household: finance.NewHousehold(p, setting), setting: setting, found: []Recommendation{}}
}

// spareUnder is what a month's pay leaves after minimum payments and a plan's living costs, which it may have cut.
func (s *analyst) spareUnder(plan finance.Plan) float64 {
	left := s.TakeHome - s.Minimums
	for _, line := range plan.Budget {
		if line.Kind == finance.LineNeeds || line.Kind == finance.LineWants {
			left -= finance.ValueOr(line.MonthlyAmount, 0)
		}
	}
	return math.Floor(max(left, 0))
}

// withSpareMoney works out how much of a month's pay the advice may use.
func (s *analyst) withSpareMoney() *analyst {
	if s.IncomeKnown {
		s.spare = s.spareUnder(finance.Optimize(s.Profile, nil, s.setting))
	}
	return s
}

// Topics lists the topics that apply to a household.
func Topics(p finance.Profile, setting finance.Setting) (names []string) {
	s := newAnalyst(p, setting)
	for _, t := range topics() {
		if t.applies(s) {
			names = append(names, t.name)
		}
	}
	return names
}

// Analyse looks at one topic as if the month's spare money were all its own.
func Analyse(p finance.Profile, name string, setting finance.Setting) (Analysis, error) {
	var names []string
	for _, t := range topics() {
		names = append(names, t.name)
		if t.name != name {
			continue
		}
		s := newAnalyst(p, setting).withSpareMoney()
		s.topic = name
		summary := t.absence + "."
		if t.applies(s) {
			summary = t.analyse(s)
		}
		return Analysis{summary, s.found}, nil
	}
	return Analysis{}, fmt.Errorf("there is no topic %q; the topics are %s", name, strings.Join(names, ", "))
}

// Pool joins analyses into one, and passes over those that are missing.
func Pool(analyses []*Analysis) Analysis {
	pooled := Analysis{Recommendations: []Recommendation{}}
	for _, analysis := range analyses {
		if analysis != nil {
			pooled.Summary = strings.TrimSpace(pooled.Summary + " " + analysis.Summary)
			pooled.Recommendations = append(pooled.Recommendations, analysis.Recommendations...)
		}
	}
	return pooled
}

// recommend records advice, and claims as much of the wanted amount as is spare.
func (s *analyst) recommend(wanted float64, format string, args ...any) {
	r := Recommendation{Topic: s.topic, Advice: fmt.Sprintf(format, args...)}
	if amount := min(math.Ceil(wanted), s.spare); amount > 0 {
		r.MonthlyAmount, s.spare = &amount, s.spare-amount
	}
	s.found = append(s.found, r)
}

func is(fact *bool) bool { return fact != nil && *fact }

// duration writes how long something lasts, which may be no whole month.
func duration(months int) string {
	if months < 1 {
		return "less than a month"
	}
	return finance.Duration(months)
}
