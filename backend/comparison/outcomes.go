package comparison

import (
	"context"
	"slices"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
)

// Outcomes gives the runs of an experiment persona by persona, for an analysis of two arms that is not a comparison.
type Outcomes struct {
	Experiment *experiment.Experiment
	Pipelines  []*pipeline.Pipeline // one for each arm
	Criterion  experiment.Criterion

	table *table
}

// Outcome is one run. Its values are NaN if they are unknown, as a failed run's quality is. Row is nil if it has not ended.
type Outcome struct {
	*Row
	Quality, Effort float64
}

// OutcomesOf reads an experiment's runs.
func OutcomesOf(ctx context.Context, store Store, id string, choice experiment.QualityChoice) (*Outcomes, error) {
	t, err := readTable(ctx, store, id, Options{Quality: choice.Quality, Margin: choice.Margin})
	if err != nil {
		return nil, err
	}
	return &Outcomes{Experiment: t.Experiment, Pipelines: t.pipelines, Criterion: t.criterion, table: t}, nil
}

// Effort returns the measure in which to count what one of two arms saves. Every measured run of both has it.
func (o *Outcomes) Effort(a, b int) measure.Measure {
	t := o.table
	name := t.effort(a, b)
	if t.runsWithout(name)(a)+t.runsWithout(name)(b) > 0 {
		name = measure.Calls
	}
	return t.measures[t.index(name)]
}

// Pairs returns, for each persona and each of its repeats, the runs of two arms.
func (o *Outcomes) Pairs(a, b int) (personas [][][2]Outcome) {
	quality, effort := o.table.reader(o.Criterion.Measure.Name), o.table.spent(o.Effort(a, b).Name)
	outcome := func(r *Row) Outcome {
		if !r.ended() || r.InRetry {
			return Outcome{}
		}
		return Outcome{r, quality(r), effort(r)}
	}
	for _, who := range o.table.personas {
		var repeats [][2]Outcome
		for _, block := range who {
			repeats = append(repeats, [2]Outcome{outcome(block[a]), outcome(block[b])})
		}
		personas = append(personas, repeats)
	}
	return personas
}

// Doubts lists the reasons to doubt the runs of two arms, whatever is made of them.
func (o *Outcomes) Doubts(a, b int) []string {
	t := o.table
	notes := []string{t.otherModelsNote(a, b), t.otherPromptsNote(a, b), t.warningsNote(a, b), t.unpricedNote(a, b)}
	if note := t.growthNote(); note != "" {
		notes = append(notes, grewAfterResults+" "+note)
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

// Method says for a methods paragraph how the runs of two arms were made and measured.
func (o *Outcomes) Method(a, b int) string {
	t := o.table
	sentences := []string{t.copiesNote(), t.callsMethod(o.Effort(a, b).Name == measure.EstimatedTokens, t.modelVersions())}
	if !t.quality().Own {
		sentences = append(sentences, t.auditMethod())
	}
	return joinSentences(append(sentences, t.tiersMethod(), t.ownMeasuresMethod(), t.changesMethod(), t.growthMethod())...)
}

// QualityNoun names the measure of quality within a sentence.
func (o *Outcomes) QualityNoun() string { return nounFor(o.Criterion.Measure) }

// MarginWords writes the margin as a comparison's sentences do.
func (o *Outcomes) MarginWords() string { return o.table.marginWords() }
