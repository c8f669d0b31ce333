package comparison

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/report/number"
)

func (t *table) methods(c *Comparison) Methods {
	m := Methods{
		AppVersion: t.pin.AppVersion, Date: t.pin.Date, TaxYear: t.pin.DataYear, Tests: c.Methods.Tests,
		Versions: t.modelVersions(),
	}
	var arms, counts []string
	for _, p := range c.Pipelines {
		arms = append(arms, fmt.Sprintf("%s (on %s)", p.Name, p.Model))
		counts = append(counts, fmt.Sprintf("%s %s measured, %s failed and %s unfinished", p.Name,
			number.Count(p.Runs.Measured()), number.Count(p.Runs.Failed), number.Count(p.Runs.Unfinished+p.Runs.Waiting)))
	}
	sentences := []string{
		fmt.Sprintf("On %s, Turnout %s was given %s to run through %s, with %s each.",
			m.Date, m.AppVersion, personas(t.Personas), strings.Join(arms, ", "), number.Plural(t.Repeats, "repeat")),
		fmt.Sprintf("Blocks of one persona and repeat, and the pipelines within each, ran in a shuffled order (seed %d).",
			t.Seed),
		t.callsMethod(c.NoModel, m.Versions),
		fmt.Sprintf("Of the runs, %s.", strings.Join(counts, "; ")),
		t.auditMethod(),
		t.ownMeasuresMethod(),
		t.changesMethod(),
		fmt.Sprintf("The persona was the unit: repeats measured under both pipelines were averaged, and differences "+
			"from %s were given paired t intervals of 95%%, or Fieller's for relative changes.", c.Baseline),
		fmt.Sprintf("Holm's method adjusted the p-values of %s of cost and quality; intervals were not adjusted.",
			number.Plural(m.Tests, "test")),
		t.noWorseMethod(c.Contrasts),
	}
	m.Paragraph = strings.Join(filter(sentences, func(s string) bool { return s != "" }), " ")
	return m
}

// modelVersions lists the versions that servers named in their replies.
func (t *table) modelVersions() []string {
	versions := map[string]bool{}
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			for _, version := range r.Digest.Models {
				versions[version.Served] = true
			}
		}
	}
	delete(versions, "")
	return append([]string{}, slices.Sorted(maps.Keys(versions))...)
}

func (t *table) callsMethod(noModel bool, versions []string) string {
	if noModel {
		return "No model ran: code computed every step, and tokens were estimated at four bytes each."
	}
	text := "Within a block, identical calls were sent once and shared, and each run was charged what it would " +
		"have cost alone."
	if t.Independent {
		text = "No call was shared between runs."
	}
	if len(versions) > 0 {
		text += " The model versions that answered were " + strings.Join(versions, ", ") + "."
	}
	for _, tally := range t.modelsWithSchemasInPrompt() {
		text += fmt.Sprintf(" The server of %s refused or ignored schemas, so they were written into the prompt.", tally.Name)
	}
	return text
}

// modelsWithSchemasInPrompt sums, over all pipelines, the calls of each model that had a schema in some prompt.
func (t *table) modelsWithSchemasInPrompt() (models []measure.Tally) {
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			for _, version := range r.Digest.Models {
				version.Served = ""
				models = measure.AddTally(models, version)
			}
		}
	}
	return slices.DeleteFunc(models, func(tally measure.Tally) bool { return tally.InPrompt == 0 })
}

func (t *table) ownMeasuresMethod() string {
	var sentences []string
	for _, m := range t.Measures {
		switch {
		case m.Kind == experiment.JudgeMeasure:
			sentences = append(sentences, fmt.Sprintf(
				"For the measure %s, %s judged each result beside the baseline's, blind and in both orders.", m.Name, m.Model))
		case m.Kind == experiment.ChecklistMeasure:
			sentences = append(sentences, t.checklistMethod(m))
		case m.Kind == experiment.ReadingMeasure:
			sentences = append(sentences, t.readingMethod(m))
		case m.Name == t.quality().Name:
			sentences = append(sentences, fmt.Sprintf("Quality was the measure %s, computed for each run as “%s”%s.",
				m.Name, strings.TrimSpace(m.Expression), lowerIsBetterNote(t.quality())))
		}
	}
	return strings.Join(sentences, " ")
}

func (t *table) noWorseMethod(contrasts []Contrast) string {
	at := slices.IndexFunc(contrasts, func(k Contrast) bool { return k.NoWorse.P != nil || k.NoWorse.Fewest != nil })
	if at < 0 {
		return ""
	}
	quality, margin, when := t.quality(), t.marginWords(), "fixed beforehand"
	if quality.Unit == "points" {
		margin = points(margin)
	}
	if quality.Own {
		margin += fmt.Sprintf(" on a range of %s to %s", exactly(quality.Range.Low), exactly(quality.Range.High))
	}
	if !contrasts[at].NoWorse.Planned {
		when = "chosen afterwards"
	}
	return fmt.Sprintf("Non-inferiority of the %s was tested with Gaffke's one-sided test at 5%%, with a margin of %s, %s.",
		nounFor(quality), margin, when)
}
