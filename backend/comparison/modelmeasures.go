package comparison

import (
	"cmp"
	"fmt"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/report/number"
)

// countScores counts the measured runs whose value of one of the user's measures passes a test.
func (t *table) countScores(name string, passes func(value *float64) bool) (passed, all int) {
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			passed += oneIf(passes(r.Scores[name]))
			all++
		}
	}
	return passed, all
}

func isKnown(value *float64) bool { return value != nil }

// wasRead tests a run's value of the reading, which is 0 if its result needed none.
func wasRead(value *float64) bool { return value != nil && *value == 1 }

func (t *table) checklistMethod(m experiment.Measure) string {
	origin := "A model was asked for a checklist for each persona, from the persona alone."
	if len(m.Labels) > 0 {
		origin = "Personas came with checklists; for any that had none, a model was asked for one, from the persona alone."
	}
	marked, all := t.countScores(m.Name, isKnown)
	return fmt.Sprintf("%s The judge, %s, marked %s of %s, each on its own and blind to its pipeline, and a mark counted "+
		"only if its quote was in the result. The checklist score was the share of requests met, out of 100, halved for "+
		"each broken constraint, harmful recommendation or false claim.",
		origin, m.Model, number.Count(marked), number.Plural(all, "result"))
}

func (t *table) readingMethod(m experiment.Measure) string {
	read, _ := t.countScores(m.Name, wasRead)
	known, all := t.countScores(m.Name, isKnown)
	return fmt.Sprintf("To be scored, %s of %s that came as free text or in another form were read into the typed form by %s, "+
		"and code kept only what a quote from the result supported. Those calls count as a cost of measuring, and not "+
		"of any pipeline.", number.Count(read), number.Plural(read+all-known, "result"), m.Model)
}

// changesMethod names the measures that were added, edited or removed after the experiment began.
func (t *table) changesMethod() string {
	var added []string
	for _, m := range t.Measures {
		if m.Later && !t.WasEdited(m.Name) {
			added = append(added, m.Name)
		}
	}
	if added == nil {
		return t.changesNote()
	}
	return strings.TrimSpace("These measures, or their ranges, were added after the experiment began: " +
		strings.Join(added, ", ") + ". " + t.changesNote())
}

func (t *table) changesNote() string {
	var changes []string
	for _, change := range t.Changes {
		was := "its model was " + change.Was.Model // a checklist and a reading have no other definition
		if definition := cmp.Or(change.Was.Expression, change.Was.Rubric); definition != "" {
			was = "it was “" + strings.TrimSpace(definition) + "”"
		}
		changes = append(changes, fmt.Sprintf("%s was %s (%s)", change.Was.Name, change.Action, was))
	}
	if changes == nil {
		return ""
	}
	return "After the experiment began, the measure " + strings.Join(changes, "; ") + "."
}

// addMeasuring warns of results that a model was to mark or read and did not, and of measures that were changed.
func (l *cautionList) addMeasuring() {
	for _, m := range l.Measures {
		lacking := l.runsThat(func(r *Row) bool { return r.Scores[m.Name] == nil })
		switch m.Kind {
		case experiment.ChecklistMeasure:
			l.addCounted("unmarked", "Some results have no checklist score",
				": the judge failed, or has not got to them.", lacking)
		case experiment.ReadingMeasure:
			l.addCounted("unread", "Some results have not been read", ": the model failed, or has not got to them.",
				l.runsThat(func(r *Row) bool { return r.Scores[m.Name] == nil && r.Digest.AuditVersion == 0 }))
			l.addCounted("read", "Some scores rest on a model's reading of the result",
				". What the result does not state, or the model missed, counts as missing.",
				l.runsThat(func(r *Row) bool { return wasRead(r.Scores[m.Name]) }))
		}
	}
	if note := l.changesNote(); note != "" {
		l.add("measures_changed", []string{}, "%s", note)
	}
}
