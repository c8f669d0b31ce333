package comparison

import (
	"math"
	"strings"
	"testing"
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
