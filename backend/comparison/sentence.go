package comparison

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/report/number"
)

// tell writes the sentences, from the numbers alone.
func (c *Comparison) tell() {
	var lines []string
	for i := range c.Contrasts {
		contrast := &c.Contrasts[i]
		contrast.Sentence = c.sentence(contrast) + c.failures(c.Pipelines[i+1])
		for _, p := range []Pipeline{c.Pipelines[0], c.Pipelines[i+1]} {
			if p.ranNoModel() && !c.NoModel {
				contrast.Sentence += " No model ran for " + p.Name + "."
			}
		}
		contrast.Headline = c.headline(contrast)
		contrast.NoWorse.Sentence = contrast.NoWorse.sentence()
		lines = append(lines, contrast.Sentence)
	}
	if lines == nil {
		lines = []string{fmt.Sprintf("Only %s ran, so there is nothing to compare it with.", c.Baseline)}
	}
	if c.NoModel {
		lines = append(lines, "No model ran: the built-in planner did the work, so tokens are estimates.")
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
		return fmt.Sprintf("Over %s, %s %s than %s, and %s. The two %s.%s", personas(k.Personas), k.Pipeline,
			c.effortClause(k, All), c.Baseline, c.qualityClause(k, All), routes, tooFew(k.Personas))
	}
	did := "took another route than " + c.Baseline
	if k.OnlySkipped == k.RoutedDifferently {
		did = "skipped a step"
		if steps := c.Difference(k.Pipeline, Steps, RoutedDifferently).Mean; *steps < -1 {
			did = "skipped steps"
		}
	}
	text := fmt.Sprintf("%s %s for %s of %s. For those it %s, and %s.%s",
		k.Pipeline, did, number.Count(k.RoutedDifferently), personas(k.Personas),
		c.effortClause(k, RoutedDifferently), c.qualityClause(k, RoutedDifferently), tooFew(k.RoutedDifferently))
	if alike := k.Personas - k.RoutedDifferently; alike > 0 {
		text += fmt.Sprintf(" Over all %s, with the %s routed alike, it %s, and %s.",
			number.Count(k.Personas), number.Count(alike), c.effortClause(k, All), c.qualityClause(k, All))
	}
	return text
}

// headline calls a change lower or higher only if its interval, or its being the same for all, bears that out.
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
	if !effort.clear() {
		saving = "may use more or fewer " + strings.ToLower(c.Measure(c.Effort).Label)
	}
	switch name := c.qualityWords(); {
	case quality.Personas < 2:
		return fmt.Sprintf("%s %s", who, saving)
	case *quality.SD == 0 && *quality.Mean == 0:
		return fmt.Sprintf("%s %s, with the same %s", who, saving, name)
	case !quality.clear():
		return fmt.Sprintf("%s %s, and its %s may be lower or higher", who, saving, name)
	default:
		return fmt.Sprintf("%s %s, with a %s %s", who, saving, direction{"lower", "higher"}.of(*quality.Mean), name)
	}
}

func (d Difference) clear() bool { return d.CILow == nil || *d.CILow**d.CIHigh > 0 }

func tooFew(personas int) string {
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
	// The estimate takes its interval's decimals, or rounding could put it outside.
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
	if ci != nil {
		notes = append(notes, "95% interval "+fewer.interval(ci.Low, ci.High, percent))
	}
	if steps := c.Difference(k.Pipeline, Steps, among).Mean; c.NoModel && among == k.Among && *steps != 0 {
		notes = append(notes, fmt.Sprintf("agent steps: %s %s a persona",
			number.Significant(math.Abs(*steps), 1), fewer.of(*steps)))
	}
	return clause + bracketed(d, notes)
}

func (c *Comparison) qualityWords() string {
	quality := c.Measure(c.Quality)
	if quality.Own {
		return quality.Label
	}
	return strings.ToLower(quality.Label)
}

func (c *Comparison) qualityClause(k *Contrast, among string) string {
	d, quality := c.Difference(k.Pipeline, c.Quality, among), c.Measure(c.Quality)
	if d.Mean == nil {
		return "there is not enough data on its " + c.qualityWords()
	}
	lower := direction{"lower", "higher"}
	change := number.In(quality.Unit)(math.Abs(*d.Mean)) + " " + lower.of(*d.Mean)
	if *d.Mean == 0 {
		change = "the same"
	}
	var notes []string
	switch {
	case d.CILow != nil:
		notes = append(notes, lower.interval(*d.CILow, *d.CIHigh, number.In(quality.Unit)))
		if *d.CILow**d.CIHigh > 0 {
			notes[0] += " " + lower.of(*d.Mean)
		}
	case d.Personas > 1:
		change += " for each"
	}
	return fmt.Sprintf("its %s was %s%s", c.qualityWords(), change, bracketed(d, notes))
}

func bracketed(d Difference, notes []string) string {
	if d.Unknown > 0 {
		notes = append(notes, "unknown for "+personas(d.Unknown))
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}

func (n NoWorse) sentence() string {
	claim := "the mean audit score fell by less than the margin of " + number.Rounded(n.Margin, 2)
	var text string
	switch {
	case n.Shown:
		text = fmt.Sprintf("No worse: over %s, %s.", personas(n.Personas), claim)
	case n.Fewest != nil && n.Personas < *n.Fewest:
		text = fmt.Sprintf("Not enough data to show that %s. That takes %s even if all are ties, and this has %s.",
			claim, personas(*n.Fewest), number.Count(n.Personas))
	default:
		text = fmt.Sprintf("Over %s, it is not shown that %s. That is no proof of worse.", personas(n.Personas), claim)
	}
	if !n.Planned {
		text += " This margin was chosen after the experiment began."
	}
	return text
}
