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
	var arms []string
	for _, p := range c.Pipelines {
		arms = append(arms, fmt.Sprintf("%s (on %s)", p.Name, p.Model))
	}
	making := joinSentences(
		fmt.Sprintf("On %s, Turnout %s was given %s to run through %s, with %s each.",
			m.Date, m.AppVersion, personas(t.Personas), strings.Join(arms, ", "), number.Plural(t.Repeats, "repeat")),
		t.copiesNote(),
		fmt.Sprintf("Blocks of one persona and repeat, and the pipelines within each, ran in a shuffled order (seed %d).",
			t.Seed),
		t.growthMethod(),
		t.callsMethod(c.NoModel, m.Versions),
		t.tiersMethod(),
	)
	if t.Elsewhere != nil {
		making = joinSentences(t.elsewhereMethod(c), t.copiesNote())
	}
	sentences := []string{
		making,
		t.otherModelsNote(t.allArms()...),
		t.warningsNote(t.allArms()...),
		t.effortMethod(c.Effort),
		runsMethod(c.Pipelines),
		t.inRetryNote(t.allArms()...),
		t.uncostedNote(c.Effort, t.allArms()...),
		t.auditMethod(),
		t.ownMeasuresMethod(),
		t.measuringNote(),
		t.changesMethod(),
		fmt.Sprintf("The persona was the unit: repeats measured under both pipelines were averaged, and differences "+
			"from %s were given paired t intervals of 95%%, cut off at the ends of a measure's scale. "+
			"A percentage is a share of the baseline's mean.", c.Baseline),
		fmt.Sprintf("Holm's method adjusted the p-values of %s of cost and quality; intervals were not adjusted.",
			number.Plural(m.Tests, "test")),
		t.noWorseMethod(c.Contrasts),
		flatMethod(c.Contrasts),
		peopleMethod(c.People),
	}
	m.Paragraph = joinSentences(sentences...)
	return m
}

func (t *table) copiesNote() string {
	if t.copies == 0 {
		return ""
	}
	begun := len(t.personas) + t.copies
	who := "The " + personas(begun)
	if begun < t.Personas {
		who = fmt.Sprintf("Of the %s, the %s with a run so far", personas(t.Personas), number.Count(begun))
	}
	return fmt.Sprintf("%s have %s, and copies of one text count as one persona.",
		who, number.Plural(len(t.personas), "different text"))
}

func (t *table) effortMethod(effort string) string {
	if effort == measure.CostUSD && t.modelsDiffer(t.allArms()...) {
		return "More than one model answered, so cost was compared in dollars."
	}
	return t.unpricedNote(t.allArms()...)
}

func flatMethod(contrasts []Contrast) string {
	var sentences []string
	for _, k := range filter(contrasts, func(k Contrast) bool { return k.Flat != nil }) {
		sentences = append(sentences, k.Flat.Sentence)
	}
	return joinSentences(sentences...)
}

// modelVersions lists the versions that servers named in their replies.
func (t *table) modelVersions() []string {
	versions := map[string]bool{}
	for _, a := range t.answers {
		for _, version := range a.models {
			versions[version.Served] = true
		}
	}
	delete(versions, "")
	return append([]string{}, slices.Sorted(maps.Keys(versions))...)
}

func (t *table) callsMethod(noModel bool, versions []string) string {
	if noModel {
		return "No model ran in the pipelines: code computed every step, and tokens were estimated at four bytes each."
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
	for _, a := range t.answers {
		for _, version := range a.models {
			version.Served = ""
			models = measure.AddTally(models, version)
		}
	}
	return slices.DeleteFunc(models, func(tally measure.Tally) bool { return tally.InPrompt == 0 })
}

func (t *table) ownMeasuresMethod() string {
	var sentences []string
	for _, m := range t.Measures {
		switch {
		case m.Kind == experiment.JudgeMeasure:
			sentences = append(sentences, t.judgeMethod(m))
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
	text := fmt.Sprintf("Non-inferiority of the %s was tested with Gaffke's one-sided test at 5%%, with a margin of %s, %s.",
		nounFor(quality), margin, when)
	if slices.ContainsFunc(contrasts, func(k Contrast) bool { return k.NoWorse.WorstCase != nil }) {
		text += " It had to hold both on complete pairs, and with the worst score for each run that " + t.unscoredWords() +
			", where the baseline had a score."
	}
	return text
}
