package comparison

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/experiment"
	"turnout/backend/report/number"
)

// GrowthWords says what an extension added, as in "38 personas and the pipeline lean".
func GrowthWords(d *experiment.Design, growth int) string {
	from, to := d.Growth[growth].From, d.SizeAfter(growth)
	var added []string
	if to.Personas > from.Personas {
		added = append(added, personas(to.Personas-from.Personas))
	}
	if to.Repeats > from.Repeats {
		added = append(added, number.Plural(to.Repeats-from.Repeats, "repeat"))
	}
	for _, arm := range d.Arms[from.Pipelines:to.Pipelines] {
		added = append(added, "the pipeline "+arm.Name)
	}
	return english.WordSeries(added, "and")
}

// growthMethod says how the experiment grew, and what that does to its tests.
func (t *table) growthMethod() string {
	if t.Growth == nil {
		return ""
	}
	first := t.Growth[0].From
	sentences := []string{fmt.Sprintf("It began with %s, %s and %s.",
		personas(first.Personas), number.Plural(first.Pipelines, "pipeline"), number.Plural(first.Repeats, "repeat"))}
	for i, growth := range t.Growth {
		when := "before any run had ended"
		if growth.Seen > 0 {
			when = "after the results of " + number.Plural(growth.Seen, "run") + " had been seen"
		}
		sentences = append(sentences, fmt.Sprintf("On %s, %s, it was extended by %s.",
			growth.At.Format(time.DateOnly), when, GrowthWords(&t.Design, i)))
	}
	return joinSentences(strings.Join(sentences, " "), t.growthNote())
}

// growthNote says what it does to the tests that the experiment grew after its results were seen.
func (t *table) growthNote() string {
	looks, firstLateArm := 0, len(t.Arms)
	for i, growth := range t.Growth {
		from, to := growth.From, t.SizeAfter(i)
		if growth.Seen > 0 {
			looks += oneIf(to.Personas > from.Personas || to.Repeats > from.Repeats)
			firstLateArm = min(firstLateArm, from.Pipelines)
		}
	}
	var notes []string
	if looks > 0 {
		notes = append(notes, fmt.Sprintf("The tests and intervals take the final size as fixed beforehand, and do not allow "+
			"for %s at the results. If the results decided whether it grew, false findings, also of “no worse”, are likelier "+
			"than the stated 5%%: about twice as likely after one look, and more after each further one.",
			number.Plural(looks, "earlier look")))
	}
	var late []string
	for _, arm := range t.Arms[firstLateArm:] {
		late = append(late, arm.Name)
	}
	if late != nil {
		notes = append(notes, fmt.Sprintf("The tests of %s are exploratory: that choice was made with results in view, "+
			"and those runs were not shuffled among the earlier ones.", english.WordSeries(late, "and")))
	}
	return strings.Join(notes, " ")
}

const grewAfterResults = "The experiment grew after its results were seen."

func (l *cautionList) addGrowth() {
	if note := l.growthNote(); note != "" {
		l.add("extended", []string{}, "%s %s", grewAfterResults, note)
	}
}

// otherPromptsNote names the arms that were added after the prompts or Turnout itself had changed.
func (t *table) otherPromptsNote(arms ...int) string {
	var names []string
	for _, arm := range arms {
		if t.Growth != nil && arm >= t.Growth[0].From.Pipelines && t.hasOtherPrompts(arm) {
			names = append(names, t.Arms[arm].Name)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("The prompts or Turnout's version changed before %s joined the experiment, "+
		"so each difference from %s includes that change.", english.WordSeries(names, "and"), t.Arms[0].Name)
}

func (t *table) hasOtherPrompts(arm int) bool {
	ours, baselines := t.pins[arm], t.pins[0]
	return ours.AppVersion != baselines.AppVersion ||
		slices.ContainsFunc(slices.Collect(maps.Keys(ours.Source.Library)), func(name string) bool {
			text, inBoth := baselines.Source.Library[name]
			return inBoth && text != ours.Source.Library[name]
		})
}
