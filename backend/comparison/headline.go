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
	parts := []string{failuresHeadline(c.Pipelines[arm], c.Pipelines[0]), t.changeHeadline(c, arm, k)}
	if k.Flat != nil {
		parts = append(parts, fmt.Sprintf("the %s could not tell the %ss apart", nounFor(t.quality()), t.resultNoun()))
	}
	if t.otherModelsNote(0, arm) != "" || slices.ContainsFunc(t.doubts, Doubt.isOtherModel) {
		parts = append(parts, "another model answered than was asked for")
	}
	if parts[0] != "" && !strings.HasPrefix(parts[1], k.Pipeline) {
		parts[1] = strings.ToLower(parts[1][:1]) + parts[1][1:]
	}
	return strings.Join(filter(parts, func(part string) bool { return part != "" }), "; ")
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
	switch other := c.beyondTies(k, among); {
	case d.Personas == 0 && d.Unknown > 0:
		return fmt.Sprintf(", and its %s is unknown", name)
	case d.Personas < 2:
		return ""
	case d.isAllTies() && other != "":
		return ", with the same " + name + knownFor(d) + " but " + c.clearChange(k, other, among)
	case d.isAllTies():
		return ", with the same " + name + knownFor(d)
	case !d.isClear():
		return fmt.Sprintf(", and its %s may be lower or higher", name)
	}
	return ", with " + c.clearChange(k, m.Name, among)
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
