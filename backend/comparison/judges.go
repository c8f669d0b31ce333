package comparison

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/report/number"
)

// Judging counts what one judge did with one pipeline's results, each of which it gets beside the baseline's.
type Judging struct {
	Measure  string `json:"measure"`
	Pipeline string `json:"pipeline"`
	Judged   int    `json:"judged" doc:"How many pairs of results it gave a verdict on"`
	Equal    int    `json:"equal" doc:"How many pairs were equal, and so tie without a call"`
	Unknown  int    `json:"unknown" doc:"How many pairs have no verdict, because its calls failed or have not been made"`
}

// countJudging counts each judge's work. Where a judge was needed and gave no verdict at all, it makes the measure
// unknown for that pipeline. Otherwise the equal results, which tie without it, would pass for its verdict.
func (t *table) countJudging() {
	t.judging = []Judging{}
	for _, m := range t.Measures {
		if m.Kind != experiment.JudgeMeasure {
			continue
		}
		read, hasVerdicts := t.reader(m.Name), false
		for arm := 1; arm < len(t.Arms); arm++ {
			counts := Judging{Measure: m.Name, Pipeline: t.Arms[arm].Name}
			for _, p := range slices.Concat(t.paired(arm, 0, everyPair)...) {
				switch {
				case math.IsNaN(read(p.run)):
					counts.Unknown++
				case p.run.Digest.Judged == p.base.Digest.Judged:
					counts.Equal++
				default:
					counts.Judged++
				}
			}
			t.judging = append(t.judging, counts)
			if counts.Judged == 0 && counts.Unknown > 0 {
				t.forget(m.Name, t.measuredRuns(arm))
			} else {
				hasVerdicts = true
			}
		}
		if !hasVerdicts {
			t.forget(m.Name, t.measuredRuns(0))
		}
	}
}

// judgingNote names each judge that left some of the arms' results without a verdict.
func (t *table) judgingNote(arms ...int) string {
	var sentences []string
	for _, j := range t.judging {
		if j.Unknown == 0 || !slices.ContainsFunc(arms, func(arm int) bool { return t.Arms[arm].Name == j.Pipeline }) {
			continue
		}
		consequence := "which are left out, while equal results count as ties"
		if j.Judged == 0 {
			consequence = "so that measure is unknown"
		}
		sentences = append(sentences, fmt.Sprintf(
			"The judge %s gave no verdict on %s of the %s of %s that it was to judge, %s.",
			j.Measure, number.Count(j.Unknown), number.Plural(j.Unknown+j.Judged, t.resultNoun()), j.Pipeline, consequence))
	}
	return strings.Join(sentences, " ")
}

func (t *table) judgeMethod(m experiment.Measure) string {
	var counts []string
	for _, j := range filter(t.judging, func(j Judging) bool { return j.Measure == m.Name }) {
		counts = append(counts, fmt.Sprintf("it judged %s of %s of %s (%s equal to the baseline's, and tied without a call; "+
			"%s left without a verdict)", number.Count(j.Judged), number.Plural(j.Judged+j.Equal+j.Unknown, t.resultNoun()),
			j.Pipeline, number.Count(j.Equal), number.Count(j.Unknown)))
	}
	return fmt.Sprintf("For the measure %s, %s was asked to compare %ss with the baseline's, blind and in both orders: %s.",
		m.Name, m.Model, t.resultNoun(), strings.Join(counts, "; "))
}
