package comparison

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// noWorse tests whether an arm loses less than the margin. The test allows for the largest loss that a persona
// could have had, which it takes from the measure's range. So it is not made if the measure has no range,
// or if the data show that the range is wrong.
//
// A pipeline must not gain by failing on the hard personas. So the claim must also hold with the worst possible score
// for each of its runs that has none.
func (t *table) noWorse(arm int, g groups) NoWorse {
	quality, criterion := t.quality(), t.criterion
	gains := gainsOf(quality, g.leading(), t.reader(quality.Name))
	test := NoWorse{Personas: len(gains), Planned: criterion.PlannedMeasure && criterion.PlannedMargin}
	if criterion.Margin > 0 {
		test.Margin = &criterion.Margin
	}
	if quality.Range == nil || t.outsideRange(quality, arm) != nil {
		return test
	}
	test.NonInferiority = stats.NoWorse(gains, criterion.Margin, quality.Range.Width())
	test.Worse = isWorse(gains, criterion.Margin)
	test.beyondMargin = len(gains) > 0 && differenceOf(*stats.Describe(gains).Mean, -criterion.Margin) <= 0
	gains, runs := t.gainsAtWorst(arm, g.among)
	if runs == 0 {
		return test
	}
	atWorst := stats.NoWorse(gains, criterion.Margin, quality.Range.Width())
	test.WorstCase = &WorstCase{Runs: runs, Personas: len(gains), Mean: stats.Describe(gains).Mean, P: atWorst.P, PairsP: test.P}
	if test.P != nil {
		test.P, test.Low = new(max(*test.P, *atWorst.P)), new(min(*test.Low, *atWorst.Low))
	}
	return test
}

// isWorse reports whether the whole 95% interval of the mean gain is a loss of more than the margin.
// Gains that are all the same have no interval, so the sign test says whether there are enough of them.
func isWorse(gains []float64, margin float64) bool {
	if len(gains) == 0 {
		return false
	}
	mean, ci := meanOf(gains)
	if ci == nil {
		return differenceOf(mean, -margin) < 0 && stats.SignTest(0, len(gains)) < stats.Alpha
	}
	return ci.High < -margin
}

func gainsOf(m measure.Measure, group []pairs, read reader) []float64 {
	ours, base := personaMeans(group, read)
	if m.LowerIsBetter {
		ours, base = base, ours
	}
	return stats.Differences(ours, base)
}

// gainsAtWorst returns the gains of a group's personas, after giving the worst score to each of the arm's runs that
// failed, is absent or has no score. It also counts those runs. Their personas join the group whatever their routes.
// Where the baseline has no score, there is nothing to lose, and the pair is left out.
func (t *table) gainsAtWorst(arm int, among string) (gains []float64, runs int) {
	read := t.reader(t.quality().Name)
	lacksScore := func(p pair) bool { return math.IsNaN(read(p.run)) }
	var group []pairs
	counts := func(p pair) bool { return (p.run.ended() || t.isAbsent(p.run)) && !math.IsNaN(read(p.base)) }
	for _, ps := range t.pairsThat(arm, 0, counts) {
		lacking := len(filter(ps, lacksScore))
		runs += lacking
		if among == All || lacking > 0 || ps.routedDifferently() {
			group = append(group, ps)
		}
	}
	worst := t.worstScore()
	return gainsOf(t.quality(), group, func(r *Row) float64 {
		if math.IsNaN(read(r)) {
			return worst
		}
		return read(r)
	}), runs
}

func (t *table) worstScore() float64 {
	if t.quality().LowerIsBetter {
		return t.quality().Range.High
	}
	return t.quality().Range.Low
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

func (t *table) noWorseSentence(arm int, k *Contrast) string {
	quality := t.quality()
	if quality.Name == "" {
		return ""
	}
	giveRange := fmt.Sprintf("turnout resume %s --range %q", t.ID, quality.Name+"=LOW..HIGH")
	if quality.Range == nil && !quality.Own { // a built-in measure takes no range, and its bounded form follows it
		text := fmt.Sprintf("“No worse” cannot be tested, because the %s has no bounds.", nounFor(quality))
		later := t.measures[t.index(quality.Name):]
		if at := slices.IndexFunc(later, func(m measure.Measure) bool { return m.Range != nil }); at >= 0 {
			text += fmt.Sprintf(" Compare by the %s, which has: --quality %s", nounFor(later[at]), later[at].Name)
		}
		return text
	}
	if quality.Range == nil {
		return fmt.Sprintf("“No worse” cannot be tested, because %s has no range. Give the least and the most that "+
			"it can be, under Your measures or with: %s", quality.Name, giveRange)
	}
	if outside := t.outsideRange(quality, arm); outside != nil {
		return fmt.Sprintf("“No worse” is not tested, because %s is %s for persona %s, which is outside its range of %s. "+
			"Correct the range, under Your measures or with: %s",
			quality.Name, exactly(t.reader(quality.Name)(outside)), outside.Persona, quality.Range, giveRange)
	}
	text := t.noWorseVerdict(k)
	switch {
	case !t.criterion.PlannedMeasure:
		text += " This measure, or its range, was chosen after the experiment began."
	case !t.criterion.PlannedMargin:
		text += " This margin was chosen after the experiment began."
	}
	return text
}

func (t *table) noWorseVerdict(k *Contrast) string {
	quality, test := t.quality(), k.NoWorse
	worsened := "fell"
	if quality.LowerIsBetter {
		worsened = "rose"
	}
	claim := fmt.Sprintf("the mean %s %s by less than the margin of %s", nounFor(quality), worsened, t.marginWords())
	over, atWorst := personas(test.Personas), ""
	if test.WorstCase != nil {
		atWorst = fmt.Sprintf("with the worst score, %s, for the %s of %s that %s (%s)", exactly(t.worstScore()),
			number.Plural(test.WorstCase.Runs, "run"), k.Pipeline, t.unscoredWords(), personas(test.WorstCase.Personas))
	}
	switch {
	case test.Personas == 0:
		return fmt.Sprintf("“No worse” is not tested, because no persona has a known %s under both pipelines.", nounFor(quality))
	case test.Shown && k.Flat != nil:
		return fmt.Sprintf("Over %s, %s, but only because every run that has one has the same. "+
			"That does not show that the %ss are as good.", over, claim, t.resultNoun())
	case test.Shown && atWorst != "":
		return fmt.Sprintf("No worse: over %s, %s. That also holds %s.", over, claim, atWorst)
	case test.Shown:
		return fmt.Sprintf("No worse: over %s, %s.", over, claim)
	case test.Worse:
		return fmt.Sprintf("Worse: over %s, the mean %s %s by more than the margin of %s.",
			over, nounFor(quality), worsened, t.marginWords())
	case test.beyondMargin:
		return fmt.Sprintf("Over %s, it is not shown that %s. The mean loss is the margin or more, "+
			"so more personas like these would not show it.", over, claim)
	case atWorst != "" && *test.WorstCase.P >= stats.Alpha && (*test.WorstCase.PairsP < stats.Alpha ||
		*test.WorstCase.Mean <= -t.criterion.Margin):
		return fmt.Sprintf("It is not shown that %s: that does not hold %s.", claim, atWorst)
	case len(k.Needed) > 0 && test.Fewest != nil && test.Personas < *test.Fewest:
		needed := personas(k.Needed[0].Personas) + " even if all are ties"
		if k.Needed[0].Personas > *test.Fewest {
			needed = "about " + personas(k.Needed[0].Personas) + " if they vary as these do"
		}
		return fmt.Sprintf("Not enough data to show that %s. That takes %s, and this has %s.",
			claim, needed, number.Count(test.Personas))
	}
	return fmt.Sprintf("Over %s, it is not shown that %s. Nor is it shown that it %s by more.", over, claim, worsened)
}

// unscoredWords says which runs get the worst score. It follows the words "runs that".
func (t *table) unscoredWords() string {
	if t.Elsewhere != nil {
		return "failed, got no score or had no line in the file"
	}
	return "failed or got no score"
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
