package experiment

import (
	"context"
	"iter"
	"regexp"
	"slices"
	"unicode/utf8"

	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
)

const maxMeasures = 20

const longestMeasureName = 40 // characters

var measureName = regexp.MustCompile(`^\pL[\pL\pN _-]*$`)

// Measuring holds the user's settings for measures: new measures, their ranges, and the measure of quality. It is
// given when an experiment is started or resumed.
type Measuring struct {
	Measures []Measure                `json:"measures,omitempty" doc:"Your own measures, which are computed for every run"`
	Ranges   map[string]measure.Range `json:"ranges,omitempty" doc:"The range of each of your own measures, by its name"`
	Remove   []string                 `json:"remove_measures,omitempty" doc:"The names of measures to remove, with their values. To edit one, also give its new form under measures"`
	QualityChoice
}

// IsEmpty reports whether nothing is asked for.
func (m Measuring) IsEmpty() bool {
	return len(m.Measures)+len(m.Ranges)+len(m.Remove) == 0 && m.QualityChoice == QualityChoice{}
}

// addMeasures removes and adds the measures that are asked for, and then prepares all of the experiment's measures.
// What the new ones read is checked by settleMeasures, once the personas' labels are known.
func (x *execution) addMeasures(ctx context.Context, asked Measuring) error {
	if err := x.removeMeasures(asked); err != nil {
		return err
	}
	for _, m := range asked.Measures {
		m = m.named()
		m.Pin, m.WriterPin, m.Labels, m.YesOrNo, m.Later = "", "", nil, false, x.resumed // a client does not set these
		if err := x.addMeasure(m); err != nil {
			return err
		}
	}
	return x.prepareMeasures(ctx)
}

func (x *execution) addMeasure(m Measure) error {
	old := x.measureNamed(m.Name)
	switch {
	case old != nil && slices.Contains(x.forgotten, m.Name) && !slices.Contains(x.added, m.Name):
		*old = m
	case old != nil && m.isSwitch() && old.Kind == m.Kind && (m.Model == "" || m.Model == old.Model):
		return nil // it is on already, as when a command that was interrupted is given again
	case old != nil && x.resumed && !slices.Contains(x.added, m.Name):
		return fault.New(fault.Invalid, "there is a measure %q already; choose another name, or edit that one "+
			"(in a command, add --remove-measure %[1]q)", m.Name)
	case old != nil || measure.NewTable(x.runs.Domain()).Position(m.Name) >= 0:
		return fault.New(fault.Invalid, "there is a measure %q already; choose another name", m.Name)
	case len(x.Measures) == maxMeasures:
		return fault.New(fault.Invalid, "an experiment may have %d measures of your own", maxMeasures)
	case !measureName.MatchString(m.Name) || utf8.RuneCountInString(m.Name) > longestMeasureName:
		return fault.New(fault.Invalid,
			"%.60q is no name for a measure; start with a letter, and use up to 40 letters, digits, spaces, - and _", m.Name)
	default:
		x.Measures = append(x.Measures, m)
	}
	x.added = append(x.added, m.Name)
	return nil
}

// survey notes a persona's labels. If the checklist is being added, it refuses a checklist that cannot be read.
func (x *execution) survey(labels persona.Survey, who persona.Persona) error {
	labels.Add(who)
	if !slices.Contains(x.added, ChecklistMeasure) {
		return nil
	}
	return x.checkChecklist(who)
}

// settleMeasures checks the new measures against the personas' labels, and stores the ranges and the choice of quality.
func (x *execution) settleMeasures(asked Measuring, labels persona.Survey) error {
	for _, f := range x.formulas {
		if !slices.Contains(x.added, f.name) {
			continue // a stored measure is never refused, or its experiment could not be resumed
		}
		if err := x.checkReads(x.measureNamed(f.name), f, labels); err != nil {
			return err
		}
	}
	if err := x.setRanges(asked.Ranges); err != nil {
		return err
	}
	return x.choose(asked.QualityChoice)
}

// personasThenSettle yields the personas of a new experiment, and calls settleMeasures after the last one. If that
// fails, the sequence ends with the error, so nothing is stored and no call is made.
func (x *execution) personasThenSettle(spec Spec) iter.Seq2[persona.Persona, error] {
	return func(yield func(persona.Persona, error) bool) {
		labels := persona.Survey{}
		for p, err := range spec.Personas {
			if err == nil {
				err = x.survey(labels, p)
			}
			if !yield(p, err) || err != nil {
				return
			}
		}
		if err := x.settleMeasures(spec.Measuring, labels); err != nil {
			yield(persona.Persona{}, err)
		}
	}
}

// remeasure adds the measures, ranges and choice of quality that were given when a stored experiment was resumed.
func (x *execution) remeasure(ctx context.Context, asked Measuring) error {
	x.resumed = true
	if err := x.addMeasures(ctx, asked); err != nil || asked.IsEmpty() {
		return err
	}
	labels := persona.Survey{}
	if len(x.added) > 0 {
		if err := x.eachPersona(ctx, func(who persona.Persona) error { return x.survey(labels, who) }); err != nil {
			return err
		}
	}
	return x.settleMeasures(asked, labels)
}

func (x *execution) pipelines() []*pipeline.Pipeline {
	pipelines := make([]*pipeline.Pipeline, len(x.arms))
	for i, arm := range x.arms {
		pipelines[i] = arm.Pipeline
	}
	return pipelines
}

func (x *execution) allMeasures() []measure.Measure {
	return x.AllMeasures(measure.NewTable(x.runs.Domain()), x.pipelines())
}
