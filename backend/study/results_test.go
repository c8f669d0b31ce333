package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// rater answers a field of an item.
type rater func(participant int, item *Item, f Field) int

func simulate(s *loadedStudy, participants int, answer rater) *Results {
	all := make([]Participant, participants)
	for i := range all {
		p := &all[i]
		p.ID, p.Status, p.Slot = fmt.Sprint("p", i), Done, i
		for _, step := range s.Design.itemPages(s.itemsOf(i)) {
			given := PageAnswer{Item: step.item, Seconds: float64(10 + i)}
			for _, f := range step.Fields {
				if f.Options != nil {
					given.Responses = append(given.Responses,
						Response{Question: f.question, Plan: f.Plan, Number: answer(i, step.item, f)})
				}
			}
			p.Answers = append(p.Answers, given)
		}
	}
	return s.results(all, time.Now())
}

// ratersWhoPreferB returns raters who like pipeline b better by the given amount on average. The amount varies by
// participant and by persona. The raters also have a bias toward the plan on the left.
func ratersWhoPreferB(random *rand.Rand, by float64) rater {
	effects := map[any]float64{}
	effect := func(key any) float64 {
		if _, drawn := effects[key]; !drawn {
			effects[key] = 0.5 * random.NormFloat64()
		}
		return effects[key]
	}
	return func(participant int, item *Item, f Field) int {
		liking := by + effect(participant) + effect(item.Persona)
		if f.Plan > 0 {
			y := 4 + effect([1]any{participant}) + effect([1]any{item.Persona}) + 0.7*random.NormFloat64()
			y += map[string]float64{"a": -liking / 2, "b": liking / 2}[item.Plans[f.Plan-1].Pipeline]
			return int(min(max(math.Round(y), 1), 7))
		}
		if item.Plans[0].Pipeline != "b" {
			liking = -liking
		}
		if liking+leftLean+random.NormFloat64() > 0 {
			return leftPlan
		}
		return rightPlan
	}
}

const leftLean = 0.3

func TestSimulatedRatersGiveBackTheirPreference(t *testing.T) {
	// Fewer studies estimate a rate less exactly, so the bounds widen with the standard error.
	studies := 1000
	if testing.Short() {
		studies = 200
	}
	slack := math.Sqrt(1000 / float64(studies))
	normal := func(x float64) float64 { return math.Erfc(-x/math.Sqrt(2*1.5)) / 2 } // of variance 1 + 0.25 + 0.25
	for _, c := range []struct {
		task      Task
		primary   string
		by, truth float64
	}{
		{Choose, "preference", 0, 0.5},
		{Choose, "preference", 0.5, (normal(0.5+leftLean) + normal(0.5-leftLean)) / 2},
		{Choose, "trust", 0, 0},
		{Choose, "trust", 0.5, 0.5},
		{Rate, "trust", 0, 0},
		{Rate, "trust", 0.5, 0.5},
	} {
		random, covered, found := rand.New(rand.NewPCG(7, 7)), 0, 0
		s := madeUpStudy(c.task, 2, 12, 1, 6, 0)
		s.Design.Primary = c.primary
		s.Design.Questions = []SurveyQuestion{s.Design.primary()}
		for seed := range studies {
			s.Seed = uint64(seed)
			results := simulate(s, 40, ratersWhoPreferB(random, c.by))
			if ci := results.Outcomes[0].Contrasts[0].CI; ci.Low <= c.truth && c.truth <= ci.High {
				covered++
			}
			if strings.HasPrefix(results.Headline, "People favoured") {
				found++
			}
		}
		t.Logf("%s, %s, truth %.3f: covered in %d of %d, a finding in %d",
			c.task, c.primary, c.truth, covered, studies, found)
		coverage, findings := float64(covered)/float64(studies), float64(found)/float64(studies)
		if coverage < 0.95-0.02*slack || c.by == 0 && findings > 0.05+0.015*slack || c.by > 0 && findings < 0.4 {
			t.Error("that is outside what the interval promises")
		}
	}
}

func TestRatersWhoAlwaysPickTheLeftFavourNobody(t *testing.T) {
	results := simulate(madeUpStudy(Choose, 2, 8, 1, 5, 3), 20, func(int, *Item, Field) int { return leftPlan })
	if c := results.Outcomes[0].Contrasts[0]; *c.Value != 0.5 || c.Wins != 50 || results.Tallies[0].Counts[0].N != 100 {
		t.Errorf("%+v, %v", c, results.Tallies[0])
	}
}

func TestUnanimousRatersAreAFinding(t *testing.T) {
	results := simulate(madeUpStudy(Choose, 2, 8, 1, 5, 3), 20, func(_ int, item *Item, _ Field) int {
		return map[string]int{"a": leftPlan, "b": rightPlan}[item.Plans[0].Pipeline]
	})
	want := "People favoured a over b: b won 0% of the choices against a (95% interval 0% to 32%). From 20 participants."
	if results.Headline+": "+results.Detail != want {
		t.Error(results.Headline, results.Detail)
	}
}

func TestAShareWithTiesSaysHowTheyCount(t *testing.T) {
	results := simulate(madeUpStudy(Choose, 2, 8, 1, 5, 3), 20, func(participant int, item *Item, _ Field) int {
		if participant%2 == 0 {
			return neitherPlan
		}
		return map[string]int{"a": leftPlan, "b": rightPlan}[item.Plans[0].Pipeline]
	})
	if !strings.Contains(results.Detail, "b won 25%") || !strings.Contains(results.Detail, "a tie counts as half") {
		t.Error(results.Detail)
	}
}

func TestRatingsThatFollowTheAuditShowItsSlope(t *testing.T) {
	results := simulate(madeUpStudy(Rate, 2, 30, 1, 6, 3), 40, func(_ int, item *Item, _ Field) int {
		return int(math.Round(*item.Plans[0].AuditScore/10)) - 4
	})
	if o := results.Outcomes[0]; o.Audit.CI.Low > 1 || o.Audit.CI.High < 1 || o.Audit.CI.Low < 0.8 || *o.Alpha != 1 {
		t.Errorf("slope %v, alpha %v", o.Audit.CI, *o.Alpha)
	}
}

func TestTheRulesSetBeforehandExclude(t *testing.T) {
	s := madeUpStudy(Choose, 2, 8, 1, 3, 3)
	s.Design.Checks = defaultDesign(&s.Study, "").Checks
	s.Design.Exclusions = Exclusions{FailedChecks: 1, MedianSeconds: 13}
	results := simulate(s, 10, func(participant int, _ *Item, _ Field) int { return 2 - participant/9 })
	if p := results.Progress; fmt.Sprint(p.Excluded) != "[{failed attention checks 1} {too fast 3}]" || p.Analysed != 6 ||
		results.Outcomes[0].Contrasts[0].N != 18 {
		t.Errorf("%+v", p)
	}
}

func TestPowerSaysWhenOnlyMorePersonasHelp(t *testing.T) {
	few, many := madeUpStudy(Choose, 2, 3, 1, 3, 1).power(), madeUpStudy(Choose, 2, 40, 1, 6, 1).power()
	if few.Chances[1].Needed != nil || !strings.Contains(few.Summary, "more personas") || many.Chances[1].Power < 0.8 ||
		*many.Chances[1].Needed > 40 {
		t.Errorf("%+v\n%+v", few, many)
	}
}
