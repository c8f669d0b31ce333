package comparison

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/report/number"
)

// This file says which models answered, what their servers warned of, and so in which measure costs can be compared.

// answers sums up the calls of some runs, failed ones included.
type answers struct {
	runs     int
	models   []measure.Tally // one for each model asked for and version that answered
	warned   int             // how many runs have a warning
	warnings map[string]int  // how many runs have each warning
}

func answersOf(rows []*Row) answers {
	a := answers{runs: len(rows), warnings: map[string]int{}}
	for _, r := range rows {
		for _, version := range r.Digest.Models {
			a.models = measure.AddTally(a.models, version)
		}
		a.warned += oneIf(len(r.Digest.Warnings) > 0)
		for _, warning := range r.Digest.Warnings {
			a.warnings[warning]++
		}
	}
	return a
}

// otherModels returns the tallies of the calls that another model answered than the one that was asked for.
func (a answers) otherModels() []measure.Tally {
	return filter(a.models, func(m measure.Tally) bool { return model.IsOtherModel(m.Name, m.Served) })
}

// otherModelsNote returns a sentence on each model that answered some arms' calls in place of another.
func (t *table) otherModelsNote(arms ...int) string {
	var sentences []string
	for _, arm := range arms {
		calls := 0
		for _, m := range t.answers[arm].models {
			calls += m.Called
		}
		for _, m := range t.answers[arm].otherModels() {
			sentences = append(sentences, fmt.Sprintf("%s asked for %s, but %s answered %s of its %s.",
				t.Arms[arm].Name, m.Name, m.Served, number.Count(m.Called), number.Plural(calls, "call")))
		}
	}
	return strings.Join(sentences, " ")
}

// A server may word its warning anew for each call, so only the most frequent are quoted.
const warningsQuoted = 3

// warningsNote quotes the warnings on some arms' calls.
func (t *table) warningsNote(arms ...int) string {
	var counts []string
	runs := map[string]int{}
	for _, arm := range arms {
		a := t.answers[arm]
		if a.warned > 0 {
			counts = append(counts, fmt.Sprintf("%s of %s of %s",
				number.Count(a.warned), number.Plural(a.runs, "run"), t.Arms[arm].Name))
		}
		for warning, n := range a.warnings {
			runs[warning] += n
		}
	}
	if counts == nil {
		return ""
	}
	warnings := slices.SortedFunc(maps.Keys(runs), func(a, b string) int { return cmp.Or(runs[b]-runs[a], cmp.Compare(a, b)) })
	text := fmt.Sprintf("Calls carried warnings in %s: “%s”", english.WordSeries(counts, "and"),
		strings.Join(warnings[:min(len(warnings), warningsQuoted)], "” “"))
	if others := len(warnings) - warningsQuoted; others > 0 {
		text += " The runs' pages have " + number.Count(others) + " more."
	}
	return text
}

// modelsDiffer reports whether more than one model answered some arms' calls, be it in different pipelines or for
// different agents. A token then has no one price, so a count of tokens is no measure of cost.
func (t *table) modelsDiffer(arms ...int) bool {
	answered := map[string]bool{}
	for _, arm := range arms {
		if t.Elsewhere != nil && t.Arms[arm].Model != "" { // such runs have no calls, so the file's name for it counts
			answered[t.Arms[arm].Model] = true
		}
		for _, m := range t.answers[arm].models {
			if model.IsOtherModel(m.Name, m.Served) {
				connection, _ := model.SplitName(m.Name)
				m.Name = connection + "/" + m.Served
			}
			if m.Calls > 0 {
				answered[m.Name] = true
			}
		}
	}
	return len(answered) > 1
}

// lacksPrice reports whether any of some arms' runs has no cost, although its tokens were counted.
func (t *table) lacksPrice(arms ...int) bool {
	cost, tokens := t.spent(measure.CostUSD), t.spent(measure.TotalTokens)
	return slices.ContainsFunc(arms, func(arm int) bool {
		return slices.ContainsFunc(t.endedRuns(arm), func(r *Row) bool { return math.IsNaN(cost(r)) && !math.IsNaN(tokens(r)) })
	})
}

func (t *table) unpricedNote(arms ...int) string {
	if !t.modelsDiffer(arms...) || !t.lacksPrice(arms...) {
		return ""
	}
	return "The models differ, and not all have a price, so a count of tokens does not say which pipeline costs less."
}

// lacksModelName reports whether some arms' results were imported without their model, so that the models may differ.
func (t *table) lacksModelName(arms ...int) bool {
	return t.Elsewhere != nil && slices.ContainsFunc(arms, func(arm int) bool { return t.Arms[arm].Model == "" })
}

// effort picks the measure in which some arms' savings are reported: dollars if their models may differ and have prices,
// or if imported results give those more often than tokens; estimated tokens if no model ran; calls if the server did
// not count tokens; and otherwise tokens.
func (t *table) effort(arms ...int) string {
	shown := func(name string) bool { return t.measures[t.index(name)].Shown }
	switch {
	case t.Elsewhere != nil && t.runsWith(measure.CostUSD, arms) > t.runsWith(measure.TotalTokens, arms):
		return measure.CostUSD
	case !shown(measure.Calls) && shown(measure.EstimatedTokens):
		return measure.EstimatedTokens
	case shown(measure.Calls) && !shown(measure.TotalTokens):
		return measure.Calls
	case shown(measure.CostUSD) && (t.modelsDiffer(arms...) || t.lacksModelName(arms...)) && !t.lacksPrice(arms...):
		return measure.CostUSD
	}
	return measure.TotalTokens
}

// runsWith counts some arms' measured runs whose value of a measure is known.
func (t *table) runsWith(name string, arms []int) (count int) {
	for _, arm := range arms {
		count += len(t.measuredRuns(arm)) - t.runsWithout(name)(arm)
	}
	return count
}
