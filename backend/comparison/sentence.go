package comparison

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/report/number"
)

// writeSentences puts the comparison's numbers into words.
func (t *table) writeSentences(c *Comparison) {
	var lines []string
	for i := range c.Contrasts {
		arm, contrast := i+1, &c.Contrasts[i]
		contrast.Sentence = t.sentence(c, arm, contrast)
		contrast.Headline = t.headline(c, arm, contrast)
		contrast.NoWorse.Sentence = t.noWorseSentence(arm, contrast)
		if contrast.Flat != nil {
			contrast.Flat.Sentence = fmt.Sprintf("For %s against %s, the %s",
				contrast.Pipeline, c.Baseline, t.flatClause(contrast))
		}
		lines = append(lines, contrast.Sentence)
	}
	if lines == nil {
		lines = []string{joinSentences(fmt.Sprintf("Only %s ran, so there is nothing to compare it with.", c.Baseline),
			t.otherModelsNote(0), t.warningsNote(0), t.measuringNote(), c.misroutedNote(c.Baseline))}
	}
	if c.NoModel {
		lines = append(lines, "No model ran in the pipelines: code did the work, so tokens are estimates.")
	}
	if c.Quality == "" {
		lines = append(lines, t.unmeasuredSentence())
	}
	c.Sentence = strings.Join(lines, "\n")
}

// unmeasuredSentence says how to get a measure of quality.
func (t *table) unmeasuredSentence() string {
	text := "Quality was not measured."
	isOfDomain := func(p *pipeline.Pipeline) bool { return !p.General }
	if t.audits.Reader != nil && (t.Elsewhere != nil || slices.ContainsFunc(t.pipelines, isOfDomain)) {
		text += " A model can read plans in free text (--read-plans), so that they get scores."
	}
	return text + " Add a measure under Your measures, or with: turnout resume " + t.ID + ` --measure "NAME=EXPRESSION"`
}

// sentence gives one contrast: first what failed, then what changed, and then whatever else the figures depend on.
func (t *table) sentence(c *Comparison, arm int, k *Contrast) string {
	ours, base := c.Pipelines[arm], c.Pipelines[0]
	sentences := []string{
		t.gapsSentence(arm), t.failuresSentence(c, arm, k) + t.changeSentence(c, k), c.retriesSentence(k), t.copiesNote(),
		t.otherModelsNote(0, arm), t.warningsNote(0, arm), t.unpricedNote(0, arm), t.judgingNote(arm),
		t.measuringNote(), c.misroutedNote(base.Name, ours.Name),
	}
	for _, p := range []Pipeline{base, ours} {
		if p.ranNoModel() && !c.NoModel {
			sentences = append(sentences, "No model ran for "+p.Name+".")
		}
	}
	return joinSentences(sentences...)
}

func (t *table) changeSentence(c *Comparison, k *Contrast) string {
	if k.Personas == 0 {
		return fmt.Sprintf("Not enough data: no persona has a finished run under both %s and %s.", k.Pipeline, c.Baseline)
	}
	andQuality := func(name, among string) string {
		if name == "" || k.Flat != nil && among == k.Among { // flatSentence speaks of quality then
			return ""
		}
		return ", and " + c.qualityClause(k, name, among)
	}
	if k.Among == All {
		return joinSentences(fmt.Sprintf("Over %s, %s%s.",
			personas(k.Personas), c.effortAgainstBaseline(k, All), andQuality(c.Quality, All)),
			k.routesSentence(), t.flatSentence(c, k), c.otherQualitySentence(k), onePersonaNote(k.Personas))
	}
	did := "took another route than " + c.Baseline
	switch steps := c.Difference(k.Pipeline, measure.Steps, RoutedDifferently).Mean; {
	case k.skips && *steps < -1:
		did = "skipped steps"
	case k.skips:
		did = "skipped a step"
	case k.OnlySkipped == k.RoutedDifferently:
		did = "ran fewer steps than " + c.Baseline
	}
	text := joinSentences(fmt.Sprintf("%s %s for %s of %s. For those %s%s.",
		k.Pipeline, did, number.Count(k.RoutedDifferently), personas(k.Personas),
		c.itsEffort(k, RoutedDifferently), andQuality(c.Quality, RoutedDifferently)),
		t.flatSentence(c, k), c.otherQualitySentence(k), onePersonaNote(k.RoutedDifferently))
	if alike := k.Personas - k.RoutedDifferently; alike > 0 {
		text += fmt.Sprintf(" Over all %s, with the %s routed alike, %s%s.",
			number.Count(k.Personas), number.Count(alike), c.itsEffort(k, All), andQuality(c.tellingQuality(k), All))
	}
	return text
}

func onePersonaNote(personas int) string {
	if personas > 1 {
		return ""
	}
	return "One persona is not enough data for an interval."
}

// costWords are the words for a change in a measure of cost, as in "used" 30% "fewer" " tokens".
type costWords struct {
	verb string
	direction
	noun string // starts with a space, unless it is empty
}

func wordsFor(effort measure.Measure) costWords {
	if effort.Name == measure.CostUSD {
		return costWords{"cost", direction{"less", "more"}, ""}
	}
	return costWords{"used", direction{"fewer", "more"}, " " + strings.ToLower(effort.Label)}
}

// change writes "30% fewer tokens", or an amount if the baseline's mean is 0. The difference must be known.
func (w costWords) change(d Difference, write number.Format) string {
	switch {
	case *d.Mean == 0:
		return "no more" + w.noun
	case d.Relative.Change == nil:
		return fmt.Sprintf("%s %s%s a persona", write(math.Abs(*d.Mean)), w.of(*d.Mean), w.noun)
	}
	return fmt.Sprintf("%s%% %s%s", percentOf(d)(math.Abs(*d.Relative.Change)), w.of(*d.Mean), w.noun)
}

// percentOf returns the format of a difference's percentages. They get a decimal if the interval needs one to show two
// different ends, since rounding could otherwise put the estimate outside it; and if a saving would be rounded to 100%.
func percentOf(d Difference) number.Format {
	whole := func(share float64) string { return number.Significant(100*math.Abs(share), 0) }
	ci, change := d.ShareCI, d.Relative.Change
	if ci != nil && whole(ci.Low) == whole(ci.High) || change != nil && whole(*change) == whole(1) {
		return func(share float64) string { return number.Significant(100*share, 1) }
	}
	return whole
}

// effortAgainstBaseline writes "lean used 30% fewer tokens than full".
func (c *Comparison) effortAgainstBaseline(k *Contrast, among string) string {
	if c.Difference(k.Pipeline, k.Effort, among).Mean == nil {
		return fmt.Sprintf("the cost of %s against %s is unknown", k.Pipeline, c.Baseline)
	}
	return fmt.Sprintf("%s %s than %s", k.Pipeline, c.effortClause(k, among), c.Baseline)
}

// itsEffort writes "it used 30% fewer tokens".
func (c *Comparison) itsEffort(k *Contrast, among string) string {
	if c.Difference(k.Pipeline, k.Effort, among).Mean == nil {
		return "the difference in cost is unknown"
	}
	return "it " + c.effortClause(k, among)
}

// effortClause writes "used 30% fewer tokens", with its notes. The difference must be known.
func (c *Comparison) effortClause(k *Contrast, among string) string {
	effort := c.Measure(k.Effort)
	d, words, write := c.Difference(k.Pipeline, k.Effort, among), wordsFor(effort), number.In(effort.Unit)
	var notes []string
	switch {
	case d.ShareCI != nil:
		notes = append(notes, "95% interval "+words.interval(d.ShareCI.Low, d.ShareCI.High, percentOf(d)))
	case d.CILow != nil: // the percentage has no interval, but must not read as certain
		ends := words.interval(*d.CILow, *d.CIHigh, write)
		if d.isClear() {
			ends += " " + words.of(*d.Mean)
		}
		notes = append(notes, "95% interval "+ends+words.noun+" a persona")
	}
	if tokens := c.Difference(k.Pipeline, measure.TotalTokens, among); k.Effort == measure.CostUSD && tokens.Mean != nil {
		notes = append(notes, fmt.Sprintf("%s a run against %s, for %s", write(*d.PipelineMean), write(*d.BaselineMean),
			wordsFor(c.Measure(measure.TotalTokens)).change(tokens, number.In("tokens"))))
	}
	if steps := c.Difference(k.Pipeline, measure.Steps, among).Mean; c.NoModel && among == k.Among && *steps != 0 {
		notes = append(notes, fmt.Sprintf("agent steps: %s %s a persona",
			number.Significant(math.Abs(*steps), 1), words.of(*steps)))
	}
	return words.verb + " " + words.change(d, write) + inBrackets(d, notes)
}

// qualityClause writes the change in a measure of quality, as in "its audit score was 1.6 lower (0.7 to 2.5 lower)".
func (c *Comparison) qualityClause(k *Contrast, name, among string) string {
	d, quality := c.Difference(k.Pipeline, name, among), c.Measure(name)
	if d.Mean == nil {
		return "its " + nounFor(quality) + " is unknown"
	}
	write := number.In(quality.Unit)
	size := write(math.Abs(*d.Mean))
	if quality.Unit == "share" { // "5% lower" could be read as a relative change
		write = func(share float64) string { return number.Significant(100*share, 1) }
		size = points(write(math.Abs(*d.Mean)))
	}
	change := size + " " + lowerOrHigher.of(*d.Mean)
	if *d.Mean == 0 {
		change = "the same"
	}
	var notes []string
	switch {
	case d.CILow != nil:
		notes = append(notes, lowerOrHigher.interval(*d.CILow, *d.CIHigh, write))
		if d.isClear() {
			notes[0] += " " + lowerOrHigher.of(*d.Mean)
		}
	case d.Personas > 1:
		change += " for each"
	}
	if quality.LowerIsBetter && *d.Mean != 0 {
		notes = append(notes, "lower is better")
	}
	return fmt.Sprintf("its %s was %s%s", nounFor(quality), change, inBrackets(d, notes))
}

// inBrackets joins the notes on a difference, and adds how many personas it leaves out.
func inBrackets(d Difference, notes []string) string {
	if d.Unknown > 0 {
		notes = append(notes, "unknown for "+personas(d.Unknown))
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}
