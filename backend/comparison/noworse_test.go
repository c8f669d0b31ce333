package comparison

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"turnout/backend/experiment"
	"turnout/backend/measure"
)

var (
	right    = experiment.Measure{Name: "right", Kind: experiment.ExpressionMeasure, Expression: "len(persona) > 1"}
	mistakes = experiment.Measure{
		Name: "errors", Kind: experiment.ExpressionMeasure, Expression: "len(persona)", LowerIsBetter: true,
		Range: &measure.Range{Low: 0, High: 10},
	}
)

func scored(t *testing.T, personas int, m experiment.Measure, score func(persona, arm int) float64) *Comparison {
	return compared(t, personas, 1, 2, func(persona, _, arm int) outcome {
		return outcome{tokens: 100, score: score(persona, arm)}
	}, m)
}

func TestAYesOrNoKnowsItsRangeAndItsMargin(t *testing.T) {
	for personas, shown := range map[int]bool{58: false, 59: true} {
		test := scored(t, personas, right, func(int, int) float64 { return 1 }).Contrasts[0].NoWorse
		if test.Shown != shown || *test.Margin != 0.05 || *test.Fewest != 59 || !test.Planned ||
			!strings.Contains(test.Sentence, "the mean score on right fell by less than the margin of 0.05 (5 points)") {
			t.Errorf("%d ties give %+v", personas, test)
		}
	}
}

func TestNoWorseRespectsLowerIsBetter(t *testing.T) {
	for change, shown := range map[float64]bool{-2: true, 2: false} {
		c := scored(t, 100, mistakes, func(persona, arm int) float64 { return 5 + change*float64(arm*(persona%2)) })
		k := c.Contrasts[0]
		if k.NoWorse.Shown != shown || (k.Better == 50) != shown || (k.Worse == 50) == shown || *k.NoWorse.Margin != 0.5 ||
			!strings.Contains(k.NoWorse.Sentence, "score on errors rose by") || !strings.Contains(k.Headline, "lower is better") {
			t.Errorf("a change of %v gives %+v", change, k)
		}
	}
}

func TestALossBeyondTheMarginIsCalledWorseAndGetsNoSampleSize(t *testing.T) {
	const worse, hopeless = "Worse: over", "more personas like these would not show it"
	for _, row := range []struct {
		personas, lost int
		want           string
	}{
		{80, 40, worse}, {16, 8, worse}, {6, 6, worse}, {5, 5, hopeless}, {1, 1, hopeless}, {16, 2, hopeless}, {20, 1, hopeless},
		{30, 1, "That takes about"}, {200, 8, "Nor is it shown that it fell by more"},
	} {
		test := scored(t, row.personas, right, func(persona, arm int) float64 {
			return float64(oneIf(arm == 0 || persona >= row.lost))
		}).Contrasts[0].NoWorse
		if !strings.Contains(test.Sentence, row.want) || test.Worse != (row.want == worse) || test.Shown {
			t.Errorf("%+v gives %+v", row, test)
		}
	}
	for change, worse := range map[float64]bool{2: true, -2: false} {
		c := scored(t, 20, mistakes, func(persona, arm int) float64 { return 5 + change*float64(arm*(persona%2)) })
		test := c.Contrasts[0].NoWorse
		if test.Worse != worse || strings.Contains(test.Sentence, "rose by more than the margin of 0.5") != worse {
			t.Errorf("%v more errors give %+v", change, test)
		}
	}
}

func TestNoWorseIsNotTestedWithoutARangeOrOutsideIt(t *testing.T) {
	unbounded := mistakes
	unbounded.Range = nil
	test := scored(t, 100, unbounded, func(int, int) float64 { return 1 }).Contrasts[0].NoWorse
	if test.Shown || test.P != nil || test.Margin != nil || !strings.Contains(test.Sentence, `--range "errors=LOW..HIGH"`) {
		t.Errorf("without a range: %+v", test)
	}
	c := scored(t, 100, mistakes, func(persona, arm int) float64 { return 12 * float64(oneIf(persona == 7 && arm == 0)) })
	test = c.Contrasts[0].NoWorse
	if test.Shown || test.P != nil || !strings.Contains(test.Sentence, "errors is 12 for persona p7") ||
		len(c.Cautions) != 1 || c.Cautions[0].Kind != "outside_range" {
		t.Errorf("outside the range: %+v, with the cautions %+v", test, c.Cautions)
	}
	near(t, "the unclipped difference", c.Difference("lean", "errors", All).Mean, -0.12)
}

// isShown reports whether the test of no worse succeeds on a yes-or-no measure, when the given numbers of personas
// gained and lost, and the rest tied.
func isShown(personas, gains, losses int) bool {
	yesOrNo := measure.Measure{Name: "right", Range: &measure.Range{High: 1}}
	study := &table{measures: []measure.Measure{yesOrNo}, criterion: experiment.Criterion{Measure: yesOrNo, Margin: 0.05}}
	row := func(isRight bool) *Row {
		return &Row{Digest: &measure.Digest{}, values: []float64{float64(oneIf(isRight))}}
	}
	for i := range personas {
		study.personas = append(study.personas, personaRuns{{row(i >= personas-losses), row(i < gains)}})
	}
	study.Experiment = &experiment.Experiment{Design: experiment.Design{Arms: make([]experiment.Arm, 2)}}
	study.listRuns()
	return study.noWorse(1, groups{all: study.paired(1, 0, everyPair), among: All}).Shown
}

// In each population, the share that turns from yes to no exceeds the reverse share by just the margin.
// The counts of gains and losses are binomial, so the chance of a false claim can be summed exactly.
func TestAYesOrNoAtTheMarginIsSeldomCalledNoWorse(t *testing.T) {
	highest := 0.0
	for _, personas := range []int{59, 60, 93, 124, 150, 200} {
		// fewestToFail has, for each count of gains, the fewest losses at which no worse is not shown.
		fewestToFail, losses := make([]int, personas+1), 0
		for gains := range fewestToFail {
			for gains+losses <= personas && isShown(personas, gains, losses) {
				losses++
			}
			fewestToFail[gains] = losses
		}
		for _, gained := range []float64{1e-9, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.45} {
			chance := 0.0
			for gains, failsAt := range fewestToFail {
				lossesAmongTheRest := distuv.Binomial{N: float64(personas - gains), P: (gained + 0.05) / (1 - gained)}
				chance += distuv.Binomial{N: float64(personas), P: gained}.Prob(float64(gains)) *
					lossesAmongTheRest.CDF(float64(failsAt-1))
			}
			highest = max(highest, chance)
			if chance > 0.05 {
				t.Errorf("%v gained, %d personas: no worse is claimed with a chance of %v", gained, personas, chance)
			}
		}
	}
	t.Logf("the highest chance of a false claim is %.2f%%", 100*highest)
	if highest < 0.03 {
		t.Errorf("the test is needlessly strict: it claims no worse with a chance of at most %v", highest)
	}
}

func TestWithoutAnAuditNothingSpeaksOfOne(t *testing.T) {
	rule := experiment.Measure{Name: "short", Kind: experiment.RuleMeasure, Expression: "len(persona) < 9"}
	c := compared(t, 5, 1, 3, func(persona, _, arm int) outcome {
		return outcome{tokens: 100, score: float64(persona * arm % 2), skips: arm > 0}
	}, right, rule)
	text, err := json.Marshal(c)
	if found := regexp.MustCompile(`(?i).{20}(audit|\bplans?\b|planner).{20}`).Find(text); found != nil || err != nil {
		t.Errorf("the comparison says %q, %v", found, err)
	}
	if c.Quality != "right" || c.Thresholds == nil || len(c.CostQuality.Points) != 3 {
		t.Errorf("the comparison is about %q, with %+v", c.Quality, c.CostQuality)
	}
}

// A measure that is misspelt makes every persona a tie, which would pass for no worse.
func TestAYesOrNoThatIsAlwaysWrongIsDoubted(t *testing.T) {
	wrong := right
	wrong.LowerIsBetter = true
	for _, row := range []struct {
		measure     experiment.Measure
		first, rest float64
		doubted     bool
	}{{right, 0, 0, true}, {right, 1, 0, false}, {right, 1, 1, false}, {wrong, 1, 1, true}, {wrong, 0, 0, false}} {
		c := scored(t, 60, row.measure, func(persona, _ int) float64 {
			if persona == 0 {
				return row.first
			}
			return row.rest
		})
		if doubted := len(c.Cautions) == 1 && c.Cautions[0].Kind == "always_wrong"; doubted != row.doubted {
			t.Errorf("%+v gives the cautions %+v", row, c.Cautions)
		}
	}
}
