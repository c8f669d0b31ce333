package comparison

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// headline is the sentence in a few words. It calls a change lower or higher only if that is clear.
func (t *table) headline(c *Comparison, arm int, k *Contrast) string {
	parts := filter([]string{t.gaps(arm), failuresHeadline(c.Pipelines[arm], c.Pipelines[0])}, isSaid)
	change := t.changeHeadline(c, arm, k)
	if parts != nil && !strings.HasPrefix(change, k.Pipeline) {
		change = strings.ToLower(change[:1]) + change[1:]
	}
	parts = append(parts, change)
	if k.Flat != nil {
		parts = append(parts, t.flatHeadline(k.Flat))
	}
	if t.otherModelsNote(0, arm) != "" || slices.ContainsFunc(t.doubts, Doubt.isOtherModel) {
		parts = append(parts, "another model answered than was asked for")
	}
	return strings.Join(parts, "; ")
}

func (t *table) changeHeadline(c *Comparison, arm int, k *Contrast) string {
	if c.Difference(k.Pipeline, k.Effort, WithFailures).Personas > 1 {
		quality := c.qualityHeadline(k, All)
		if quality != "" {
			quality += " where both finished"
		}
		opening := "In all, "
		if count := t.uncostedFailures(k.Effort, 0, arm); count > 0 {
			opening = "Without the unknown cost of " + number.Plural(count, "failed run") + ", "
		}
		return opening + k.Pipeline + " " + c.savingHeadline(k, WithFailures) + quality
	}
	quality := c.qualityHeadline(k, k.Among)
	if k.Leading().Personas < 2 || c.Difference(k.Pipeline, k.Effort, k.Among).Personas == 1 && quality == "" {
		return fmt.Sprintf("Not enough data to compare %s with %s", k.Pipeline, c.Baseline)
	}
	who := k.Pipeline
	if k.Leading().Among == RoutedDifferently {
		who = "Where it took another route, " + who
		if k.skips {
			who = "Where it skipped, " + k.Pipeline
		}
	}
	return who + " " + c.savingHeadline(k, k.Among) + quality
}

func (c *Comparison) savingHeadline(k *Contrast, among string) string {
	d, effort := c.Difference(k.Pipeline, k.Effort, among), c.Measure(k.Effort)
	words := wordsFor(effort)
	switch {
	case d.Personas < 2:
		return "made an unknown difference in cost"
	case d.isClear():
		return words.verb + " " + words.change(d, number.In(effort.Unit)) + knownFor(d)
	case k.Effort == measure.CostUSD:
		return "may cost more or less"
	}
	return "may use more or fewer" + words.noun
}

// knownFor follows a finding that leaves some of its group out.
func knownFor(d Difference) string {
	if d.Unknown == 0 {
		return ""
	}
	return fmt.Sprintf(" (known for %s of %s)", number.Count(d.Personas), personas(d.Personas+d.Unknown))
}

// qualityHeadline starts with a comma, unless it is empty.
func (c *Comparison) qualityHeadline(k *Contrast, among string) string {
	m := c.Measure(c.tellingQuality(k))
	d, name := c.Difference(k.Pipeline, m.Name, among), nounFor(m)
	butOther := func(joint string) string {
		if other := c.otherQuality(k, among); other != "" {
			return joint + c.clearChange(k, other, among)
		}
		return ""
	}
	switch {
	case d.Personas == 0 && d.Unknown > 0:
		return fmt.Sprintf(", and its %s is unknown", name) + butOther(", but it has ")
	case d.Personas < 2:
		return butOther(", with ")
	case d.isAllTies():
		return ", with the same " + name + knownFor(d) + butOther(" but ")
	case !d.isClear():
		return fmt.Sprintf(", and its %s may be lower or higher", name) + knownFor(d) + butOther(", but it has ")
	}
	return ", with " + c.clearChange(k, m.Name, among) + butOther(" but ")
}

// clearChange writes "a lower audit score".
func (c *Comparison) clearChange(k *Contrast, name, among string) string {
	m, d := c.Measure(name), c.Difference(k.Pipeline, name, among)
	return fmt.Sprintf("a %s %s%s%s", lowerOrHigher.of(*d.Mean), nounFor(m), lowerIsBetterNote(m), knownFor(d))
}

// tellingQuality names the measure of quality whose change is reported: the experiment's, or the next one if that is
// flat. It is empty if there is none.
func (c *Comparison) tellingQuality(k *Contrast) string {
	if k.Flat != nil {
		return k.Flat.Next
	}
	return c.Quality
}

// isClear reports a difference whose interval excludes 0, or that is the same for every persona.
func (d Difference) isClear() bool { return d.CILow == nil || *d.CILow > 0 || *d.CIHigh < 0 }
