package comparison

import (
	"math"
	"strings"
	"testing"

	"turnout/backend/experiment"
)

func TestNoPercentageSavesMoreThanEverything(t *testing.T) {
	c := compared(t, 2, 1, 2, func(persona, _, arm int) outcome {
		return outcome{tokens: float64(1000 - 260*arm*persona), score: 90}
	})
	if want := "13% fewer tokens (95% interval 1,782 fewer to 1,522 more tokens a persona)"; !strings.Contains(c.Sentence, want) {
		t.Errorf("the sentence is %q", c.Sentence)
	}
}

func TestEstimateIsNeverRoundedOutOfItsInterval(t *testing.T) {
	c := compared(t, 8, 1, 2, func(persona, _, arm int) outcome {
		return outcome{tokens: float64(10000 - arm*(3560+5*persona)), score: 90, skips: arm == 1}
	})
	if want := "35.8% fewer tokens (95% interval 35.7 to 35.9)"; !strings.Contains(c.Sentence, want) {
		t.Errorf("the sentence is %q", c.Sentence)
	}
}

func TestRunsOfUnknownUsageAreNamed(t *testing.T) {
	c := compared(t, 3, 1, 2, func(persona, _, arm int) outcome {
		if persona == 0 && arm == 1 {
			return outcome{tokens: math.NaN(), score: 90}
		}
		return outcome{tokens: 100, score: 90}
	})
	if len(c.Cautions) != 1 || c.Cautions[0].Kind != "unknown_usage" ||
		!strings.Contains(c.Cautions[0].Message, "(lean: 1 of 3)") {
		t.Errorf("the cautions are %+v", c.Cautions)
	}
}

// Where every persona saves the same share, the percentage has no interval, though the table's may contain zero.
func TestAPercentageWithNoIntervalGivesTheIntervalInTokens(t *testing.T) {
	for personas, want := range map[int]string{
		2: "50% fewer tokens (95% interval 785 fewer to 485 more tokens a persona)",
		5: "50% fewer tokens (95% interval 104 to 496 fewer tokens a persona)",
	} {
		c := compared(t, personas, 1, 2, func(persona, _, arm int) outcome {
			return outcome{tokens: float64((2 - arm) * 100 * (persona + 1)), score: 90}
		})
		if !strings.Contains(c.Sentence, want) {
			t.Errorf("the sentence is %q", c.Sentence)
		}
	}
}

func TestAPipelineThatLacksAStepIsNotSaidToSkipIt(t *testing.T) {
	c := compared(t, 8, 1, 2, func(persona, _, arm int) outcome {
		return outcome{tokens: float64(1000 - arm*(300+persona)), score: 90, lacksStep: arm == 1}
	})
	said := c.Contrasts[0].Headline + " " + c.Contrasts[0].Sentence
	if strings.Contains(said, "skipped") || !strings.Contains(said, "lean ran fewer steps than full for 8 of 8 personas") {
		t.Errorf("it says %q", said)
	}
}

func TestAClearLossInAnotherMeasureIsNamed(t *testing.T) {
	for name, row := range map[string]struct {
		change func(persona int) float64 // of the audit score
		named  bool
	}{
		"all tie":       {func(int) float64 { return 0 }, true},
		"one differs":   {func(persona int) float64 { return -5 * float64(oneIf(persona == 0)) }, true},
		"unknown":       {func(int) float64 { return math.NaN() }, true},
		"a clear gain":  {func(persona int) float64 { return float64(1 + persona%2) }, true},
		"a loss itself": {func(persona int) float64 { return -float64(1 + persona%2) }, false},
	} {
		k := compared(t, 80, 1, 2, func(persona, _, arm int) outcome {
			if arm == 0 {
				return outcome{tokens: 100, score: float64(80 + persona%9), others: map[string]float64{"outcome_dollars": 0}}
			}
			return outcome{
				tokens: 70, score: float64(80+persona%9) + row.change(persona),
				others: map[string]float64{"outcome_dollars": float64(-60000 - persona)},
			}
		}).Contrasts[0]
		if strings.Contains(k.Headline, "a lower outcome") != row.named ||
			strings.Contains(k.Sentence, "Another measure differed: under lean, its outcome was $60,0") != row.named {
			t.Errorf("%s: it says %q and %q", name, k.Headline, k.Sentence)
		}
	}
}

func TestAMeasureWithOneValueSaysWhereItIsUnknown(t *testing.T) {
	k := scored(t, 20, right, func(persona, arm int) float64 {
		if arm == 1 && persona < 9 {
			return math.NaN()
		}
		return 1
	}).Contrasts[0]
	for _, said := range []string{k.Headline, k.Sentence, k.Flat.Sentence} {
		if !strings.Contains(said, "is unknown for 9 of 20 pairs of results") || strings.Contains(said, "every run") {
			t.Errorf("it says %q", said)
		}
	}
}

func TestCopiesAmongThePersonasThatHaveBegunAreNotTakenForAll(t *testing.T) {
	begun := &table{
		Experiment: &experiment.Experiment{Design: experiment.Design{Personas: 60}}, personas: make([]personaRuns, 8), copies: 15,
	}
	if note := begun.copiesNote(); !strings.HasPrefix(note, "Of the 60 personas, the 23 with a run so far have 8 different") {
		t.Errorf("it says %q", note)
	}
}
