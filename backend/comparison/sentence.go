package comparison

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// writeSentences puts the comparison's numbers into words.
func (t *table) writeSentences(c *Comparison) {
	var lines []string
	for i := range c.Contrasts {
		arm, contrast := i+1, &c.Contrasts[i]
		contrast.Sentence = c.sentence(contrast) + c.failures(c.Pipelines[arm])
		for _, p := range []Pipeline{c.Pipelines[0], c.Pipelines[arm]} {
			if p.ranNoModel() && !c.NoModel {
				contrast.Sentence += " No model ran for " + p.Name + "."
			}
		}
		contrast.Headline = c.headline(contrast)
		contrast.NoWorse.Sentence = t.noWorseSentence(arm, contrast.NoWorse)
		lines = append(lines, contrast.Sentence)
	}
	if lines == nil {
		lines = []string{fmt.Sprintf("Only %s ran, so there is nothing to compare it with.", c.Baseline)}
	}
	if c.NoModel {
		lines = append(lines, "No model ran: code did the work, so tokens are estimates.")
	}
	if c.Quality == "" {
		lines = append(lines, "Quality was not measured. Add a measure under Your measures, or with: "+
			"turnout resume "+c.ID+` --measure "NAME=EXPRESSION"`)
	}
	c.Sentence = strings.Join(lines, "\n")
}

func (c *Comparison) sentence(k *Contrast) string {
	if k.Personas == 0 {
		return fmt.Sprintf("Not enough data: no persona has a finished run under both %s and %s.", k.Pipeline, c.Baseline)
	}
	if k.Among == All {
		routes := "routed every persona alike"
		if k.RoutedDifferently > 0 {
			routes = "took different routes for " + number.Count(k.RoutedDifferently) + " of them"
		}
		return fmt.Sprintf("Over %s, %s %s than %s%s. The two %s.%s", personas(k.Personas), k.Pipeline,
			c.effortClause(k, All), c.Baseline, c.qualityClause(k, All), routes, onePersonaNote(k.Personas))
	}
	did := "took another route than " + c.Baseline
	if k.OnlySkipped == k.RoutedDifferently {
		did = "skipped a step"
		if steps := c.Difference(k.Pipeline, measure.Steps, RoutedDifferently).Mean; *steps < -1 {
			did = "skipped steps"
		}
	}
	text := fmt.Sprintf("%s %s for %s of %s. For those it %s%s.%s",
		k.Pipeline, did, number.Count(k.RoutedDifferently), personas(k.Personas),
		c.effortClause(k, RoutedDifferently), c.qualityClause(k, RoutedDifferently), onePersonaNote(k.RoutedDifferently))
	if alike := k.Personas - k.RoutedDifferently; alike > 0 {
		text += fmt.Sprintf(" Over all %s, with the %s routed alike, it %s%s.",
			number.Count(k.Personas), number.Count(alike), c.effortClause(k, All), c.qualityClause(k, All))
	}
	return text
}

// headline is the sentence in a few words. It calls a change lower or higher only if that is clear.
func (c *Comparison) headline(k *Contrast) string {
	effort, quality := c.Difference(k.Pipeline, c.Effort, k.Among), c.Difference(k.Pipeline, c.Quality, k.Among)
	if effort.Personas < 2 {
		return fmt.Sprintf("Not enough data to compare %s with %s", k.Pipeline, c.Baseline)
	}
	who := k.Pipeline
	if k.Among == RoutedDifferently && k.RoutedDifferently < k.Personas {
		who = "Where it took another route, " + who
		if k.OnlySkipped == k.RoutedDifferently {
			who = "Where it skipped, " + k.Pipeline
		}
	}
	saving, _, _ := strings.Cut(c.effortClause(k, k.Among), " (")
	if !effort.isClear() {
		saving = "may use more or fewer " + strings.ToLower(c.Measure(c.Effort).Label)
	}
	name := nounFor(c.Measure(c.Quality))
	switch {
	case quality.Personas < 2:
		return fmt.Sprintf("%s %s", who, saving)
	case *quality.SD == 0 && *quality.Mean == 0:
		return fmt.Sprintf("%s %s, with the same %s", who, saving, name)
	case !quality.isClear():
		return fmt.Sprintf("%s %s, and its %s may be lower or higher", who, saving, name)
	default:
		return fmt.Sprintf("%s %s, with a %s %s%s", who, saving, lowerOrHigher.of(*quality.Mean), name,
			lowerIsBetterNote(c.Measure(c.Quality)))
	}
}

// isClear reports a difference whose interval excludes 0, or that is the same for every persona.
func (d Difference) isClear() bool { return d.CILow == nil || *d.CILow > 0 || *d.CIHigh < 0 }

func onePersonaNote(personas int) string {
	if personas > 1 {
		return ""
	}
	return " One persona is not enough data for an interval."
}

func (c *Comparison) failures(p Pipeline) string {
	if base := c.Pipelines[0]; p.Runs.Failed+base.Runs.Failed > 0 {
		return fmt.Sprintf(" Left out: %s of %s, and %s of %s.",
			english.Plural(p.Runs.Failed, "failed run", ""), p.Name, number.Count(base.Runs.Failed), base.Name)
	}
	return ""
}

func (c *Comparison) effortClause(k *Contrast, among string) string {
	d, noun := c.Difference(k.Pipeline, c.Effort, among), strings.ToLower(c.Measure(c.Effort).Label)
	fewer := direction{"fewer", "more"}
	percent := func(share float64) string { return number.Significant(100*share, 0) }
	ci := d.Relative.CI
	// If the interval needs a decimal to show two different ends, the estimate gets one too.
	// Otherwise rounding could put the estimate outside its interval.
	if ci != nil && percent(math.Abs(ci.Low)) == percent(math.Abs(ci.High)) {
		percent = func(share float64) string { return number.Significant(100*share, 1) }
	}
	var clause string
	switch {
	case d.Mean == nil:
		return "used an unknown number of " + noun
	case *d.Mean == 0:
		clause = "used no more " + noun
	case d.Relative.Change == nil:
		clause = fmt.Sprintf("used %s %s %s a persona",
			number.In(c.Measure(c.Effort).Unit)(math.Abs(*d.Mean)), fewer.of(*d.Mean), noun)
	default:
		clause = fmt.Sprintf("used %s%% %s %s", percent(math.Abs(*d.Relative.Change)), fewer.of(*d.Mean), noun)
	}
	var notes []string
	switch {
	case ci != nil:
		notes = append(notes, "95% interval "+fewer.interval(ci.Low, ci.High, percent))
	case d.CILow != nil: // the percentage has no interval, but must not read as certain
		ends := fewer.interval(*d.CILow, *d.CIHigh, number.In(c.Measure(c.Effort).Unit))
		if d.isClear() {
			ends += " " + fewer.of(*d.Mean)
		}
		notes = append(notes, "95% interval "+ends+" "+noun+" a persona")
	}
	if steps := c.Difference(k.Pipeline, measure.Steps, among).Mean; c.NoModel && among == k.Among && *steps != 0 {
		notes = append(notes, fmt.Sprintf("agent steps: %s %s a persona",
			number.Significant(math.Abs(*steps), 1), fewer.of(*steps)))
	}
	return clause + inBrackets(d, notes)
}

// qualityClause starts with ", and". It is empty if the experiment has no measure of quality.
func (c *Comparison) qualityClause(k *Contrast, among string) string {
	if c.Quality == "" {
		return ""
	}
	d, quality := c.Difference(k.Pipeline, c.Quality, among), c.Measure(c.Quality)
	if d.Mean == nil {
		return ", and there is not enough data on its " + nounFor(quality)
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
	return fmt.Sprintf(", and its %s was %s%s", nounFor(quality), change, inBrackets(d, notes))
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
