package comparison

import (
	"fmt"
	"slices"
	"strconv"

	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// noWorse tests whether an arm loses less than the margin. The test allows for the largest loss that a persona
// could have had, which it takes from the measure's range. So it is not made if the measure has no range,
// or if the data show that the range is wrong.
func (t *table) noWorse(arm int, group []pairs) NoWorse {
	quality, criterion := t.quality(), t.criterion
	ours, base := personaMeans(group, t.reader(quality.Name))
	if quality.LowerIsBetter {
		ours, base = base, ours
	}
	gains := stats.Differences(ours, base)
	test := NoWorse{Personas: len(gains), Planned: criterion.PlannedMeasure && criterion.PlannedMargin}
	if criterion.Margin > 0 {
		test.Margin = &criterion.Margin
	}
	if quality.Range != nil && t.outsideRange(quality, arm) == nil {
		test.NonInferiority = stats.NoWorse(gains, criterion.Margin, quality.Range.Width())
	}
	return test
}

// runsOutsideRange lists an arm's runs whose value of a measure lies outside that measure's range.
func (t *table) runsOutsideRange(m measure.Measure, arm int) []*Row {
	if m.Range == nil {
		return nil
	}
	read := t.reader(m.Name)
	return filter(t.measuredRuns(arm), func(r *Row) bool { return m.Range.Excludes(read(r)) })
}

// outsideRange returns a run of the arm or of the baseline whose value lies outside the range, or nil.
func (t *table) outsideRange(m measure.Measure, arm int) *Row {
	if outside := slices.Concat(t.runsOutsideRange(m, 0), t.runsOutsideRange(m, arm)); len(outside) > 0 {
		return outside[0]
	}
	return nil
}

func (t *table) noWorseSentence(arm int, test NoWorse) string {
	quality := t.quality()
	if quality.Name == "" {
		return ""
	}
	giveRange := fmt.Sprintf("turnout resume %s --range %q", t.ID, quality.Name+"=LOW..HIGH")
	if quality.Range == nil {
		return fmt.Sprintf("“No worse” cannot be tested, because %s has no range. Give the least and the most that "+
			"it can be, under Your measures or with: %s", quality.Name, giveRange)
	}
	if outside := t.outsideRange(quality, arm); outside != nil {
		return fmt.Sprintf("“No worse” is not tested, because %s is %s for persona %s, which is outside its range of %s. "+
			"Correct the range, under Your measures or with: %s",
			quality.Name, exactly(t.reader(quality.Name)(outside)), outside.Persona, quality.Range, giveRange)
	}
	worsened := "fell"
	if quality.LowerIsBetter {
		worsened = "rose"
	}
	claim := fmt.Sprintf("the mean %s %s by less than the margin of %s", nounFor(quality), worsened, t.marginWords())
	var text string
	switch {
	case test.Shown:
		text = fmt.Sprintf("No worse: over %s, %s.", personas(test.Personas), claim)
	case test.Fewest != nil && test.Personas < *test.Fewest:
		text = fmt.Sprintf("Not enough data to show that %s. That takes %s even if all are ties, and this has %s.",
			claim, personas(*test.Fewest), number.Count(test.Personas))
	default:
		text = fmt.Sprintf("Over %s, it is not shown that %s. That is no proof of worse.", personas(test.Personas), claim)
	}
	switch {
	case !t.criterion.PlannedMeasure:
		text += " This measure, or its range, was chosen after the experiment began."
	case !t.criterion.PlannedMargin:
		text += " This margin was chosen after the experiment began."
	}
	return text
}

// marginWords writes the margin as the user gave it, and that of a share in points too, as the sentences write shares.
func (t *table) marginWords() string {
	margin := t.criterion.Margin
	if t.quality().Unit == "share" {
		return fmt.Sprintf("%s (%s)", exactly(margin), points(exactly(100*margin)))
	}
	return exactly(margin)
}

// exactly writes a number with all of its digits, except those that are only rounding error.
func exactly(value float64) string { return strconv.FormatFloat(value, 'g', 12, 64) }
