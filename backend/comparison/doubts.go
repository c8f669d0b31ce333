package comparison

import (
	"fmt"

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
		quoted := 0
		for _, d := range filter(t.doubts, func(d Doubt) bool { return d.Measure == m.Name }) {
			results := number.Plural(d.Runs, t.resultNoun())
			switch {
			case d.isOtherModel():
				sentences = append(sentences,
					fmt.Sprintf("The measure %s asked for %s, but %s answered for %s.", m.Name, m.Model, d.OtherModel, results))
			case quoted < warningsQuoted:
				sentences = append(sentences,
					fmt.Sprintf("The calls of the measure %s carried a warning for %s: “%s”", m.Name, results, d.Warning))
				quoted++
			}
		}
	}
	return joinSentences(sentences...)
}
