package comparison

import (
	"fmt"
	"strings"

	"turnout/backend/measure"
)

// headline is the sentence in a few words. It calls a change lower or higher only if that is clear.
func (t *table) headline(c *Comparison, arm int, k *Contrast) string {
	parts := []string{failuresHeadline(c.Pipelines[arm], c.Pipelines[0]), c.changeHeadline(k)}
	if k.Flat != nil {
		parts = append(parts, fmt.Sprintf("the %s could not tell the %ss apart", nounFor(t.quality()), t.resultNoun()))
	}
	if t.otherModelsNote(0, arm) != "" {
		parts = append(parts, "another model answered than was asked for")
	}
	if parts[0] != "" && !strings.HasPrefix(parts[1], k.Pipeline) {
		parts[1] = strings.ToLower(parts[1][:1]) + parts[1][1:]
	}
	return strings.Join(filter(parts, func(part string) bool { return part != "" }), "; ")
}

func (c *Comparison) changeHeadline(k *Contrast) string {
	if c.Difference(k.Pipeline, k.Effort, WithFailures).Personas > 1 {
		quality := c.qualityHeadline(k, All)
		if quality != "" {
			quality += " where both finished"
		}
		return "In all, " + k.Pipeline + " " + c.savingHeadline(k, WithFailures) + quality
	}
	if c.Difference(k.Pipeline, k.Effort, k.Among).Personas < 2 {
		if c.Difference(k.Pipeline, c.tellingQuality(k), All).Personas > 1 && k.Among == All {
			return k.Pipeline + " ran at an unknown cost" + c.qualityHeadline(k, All)
		}
		return fmt.Sprintf("Not enough data to compare %s with %s", k.Pipeline, c.Baseline)
	}
	who := k.Pipeline
	if k.Leading().Among == RoutedDifferently {
		who = "Where it took another route, " + who
		if k.OnlySkipped == k.RoutedDifferently {
			who = "Where it skipped, " + k.Pipeline
		}
	}
	return who + " " + c.savingHeadline(k, k.Among) + c.qualityHeadline(k, k.Among)
}

func (c *Comparison) savingHeadline(k *Contrast, among string) string {
	switch {
	case c.Difference(k.Pipeline, k.Effort, among).isClear():
		saving, _, _ := strings.Cut(c.effortClause(k, among), " (")
		return saving
	case k.Effort == measure.CostUSD:
		return "may cost more or less"
	}
	return "may use more or fewer " + strings.ToLower(c.Measure(k.Effort).Label)
}

// qualityHeadline starts with a comma, unless it is empty.
func (c *Comparison) qualityHeadline(k *Contrast, among string) string {
	m := c.Measure(c.tellingQuality(k))
	d, name := c.Difference(k.Pipeline, m.Name, among), nounFor(m)
	switch {
	case d.Personas == 0 && d.Unknown > 0:
		return fmt.Sprintf(", and its %s is unknown", name)
	case d.Personas < 2:
		return ""
	case *d.SD == 0 && *d.Mean == 0:
		return ", with the same " + name
	case !d.isClear():
		return fmt.Sprintf(", and its %s may be lower or higher", name)
	}
	return fmt.Sprintf(", with a %s %s%s", lowerOrHigher.of(*d.Mean), name, lowerIsBetterNote(m))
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
