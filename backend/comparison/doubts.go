package comparison

import (
	"fmt"
	"slices"

	"turnout/backend/report/number"
)

// Doubt counts the runs whose value of one measure came from another model than was asked for, or with one warning.
type Doubt struct {
	Measure             string
	OtherModel, Warning string // one of them is empty
	Runs                int
}

func (d Doubt) isOtherModel() bool { return d.OtherModel != "" }

// measuringNote says of the models that judged, marked or read what otherModelsNote and warningsNote say of pipelines.
func (t *table) measuringNote() string {
	var sentences []string
	for _, m := range t.Measures {
		doubts := filter(t.doubts, func(d Doubt) bool { return d.Measure == m.Name })
		for _, d := range filter(doubts, Doubt.isOtherModel) {
			sentences = append(sentences, fmt.Sprintf("The measure %s asked for %s, but %s answered for %s.",
				m.Name, m.Model, d.OtherModel, number.Plural(d.Runs, t.resultNoun())))
		}
		// A server may word its warning anew for each call, so only the most frequent is quoted.
		if warnings := slices.DeleteFunc(doubts, Doubt.isOtherModel); len(warnings) > 0 {
			sentences = append(sentences, fmt.Sprintf("The calls of the measure %s carried a warning for %s: “%s”",
				m.Name, number.Plural(warnings[0].Runs, t.resultNoun()), warnings[0].Warning))
			if others := len(warnings) - 1; others > 0 {
				sentences = append(sentences, "They carried "+number.Plural(others, "other warning")+" too.")
			}
		}
	}
	return joinSentences(sentences...)
}
