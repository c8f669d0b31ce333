package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/codec"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// MaxResults is the most results that one file may have. It bounds the memory of a layout.
const MaxResults = 1_000_000

const (
	maxModels = 1000
	noRepeat  = -1
)

// layout works out the experiment that a file's results form. It keeps a few numbers of each result, and no text.
type layout struct {
	slots    []slot // one for each result, in the order of the file
	personas map[string]seenPersona
	sources  []source // in the order in which the file first names them
	sourceAt map[sourceName]int32
	repeats  map[int64]int // the index of each number that the file uses, once arrange has sorted them
	earliest time.Time
}

// slot is the place of one result.
type slot struct {
	line            int
	repeat          int64
	persona, source int32
}

type seenPersona struct {
	position     int32
	line         int
	text, labels [16]byte // hashes
}

type sourceName struct{ pipeline, model string }

// source is a pipeline on one model, as the file names it.
type source struct {
	sourceName
	resultSchema string
	outputs      []string
	arm          int // set by arrange
}

func newLayout() *layout {
	return &layout{personas: map[string]seenPersona{}, sourceAt: map[sourceName]int32{}, repeats: map[int64]int{}}
}

// add takes the next result of the file.
func (l *layout) add(r *result, line int) error {
	position, err := l.placePersona(r, line)
	if err != nil {
		return err
	}
	next := slot{line: line, repeat: noRepeat, persona: position, source: l.placeSource(r)}
	if r.Repeat != nil {
		next.repeat, l.repeats[*r.Repeat] = *r.Repeat, 0
	}
	if !r.CreatedAt.IsZero() && (l.earliest.IsZero() || r.CreatedAt.Before(l.earliest)) {
		l.earliest = r.CreatedAt
	}
	l.slots = append(l.slots, next)
	switch {
	case len(l.slots) > MaxResults:
		return fmt.Errorf("a file may have %d results; split it", MaxResults)
	case len(l.sources) > maxModels:
		return fmt.Errorf("the lines up to here name over %d pipelines and models; name each the same on every line", maxModels)
	case len(l.repeats) > experiment.MaxRepeats:
		return fmt.Errorf("the lines up to here have over %d repeats; number each persona's from 1", experiment.MaxRepeats)
	}
	return nil
}

// placePersona returns the position of a result's persona, which must be the same wherever its id is.
func (l *layout) placePersona(r *result, line int) (int32, error) {
	labels, err := codec.Marshal(r.Persona.Labels)
	if err != nil {
		return 0, err
	}
	if len(r.Persona.Labels) == 0 {
		labels = nil
	}
	now := seenPersona{int32(len(l.personas)), line, shortHash([]byte(r.Persona.Text)), shortHash(labels)}
	before, seen := l.personas[r.Persona.ID]
	switch {
	case !seen:
		l.personas[r.Persona.ID] = now
		return now.position, nil
	case before.text != now.text:
		return 0, fmt.Errorf("the persona %q has another text on line %d; give each text its own id", r.Persona.ID, before.line)
	case before.labels != now.labels:
		return 0, fmt.Errorf("the persona %q has other labels on line %d; give it the same on every line",
			r.Persona.ID, before.line)
	}
	return before.position, nil
}

func shortHash(text []byte) [16]byte {
	hash := sha256.Sum256(text)
	return [16]byte(hash[:16])
}

func (l *layout) placeSource(r *result) int32 {
	name := sourceName{r.Pipeline, r.Model}
	at, seen := l.sourceAt[name]
	if !seen {
		at = int32(len(l.sources))
		l.sourceAt[name], l.sources = at, append(l.sources, source{sourceName: name})
	}
	s := &l.sources[at]
	s.resultSchema = cmp.Or(s.resultSchema, r.ResultSchema)
	for _, step := range r.Steps {
		if step.Schema != "" && !slices.Contains(s.outputs, step.Schema) {
			s.outputs = append(s.outputs, step.Schema)
		}
	}
	return at
}

// foreignArm is an arm, with what its pin says of its pipeline.
type foreignArm struct {
	experiment.Arm
	pipeline run.ForeignPipeline
}

// arrange numbers the repeats and forms the arms, the baseline first. The slots are then ready for place.
func (l *layout) arrange(file *Source, baseline string) ([]foreignArm, error) {
	for i, number := range slices.Sorted(maps.Keys(l.repeats)) {
		l.repeats[number] = i
	}
	onSeveralModels := l.pipelinesOnSeveralModels()
	armName := func(s source) string {
		if onSeveralModels[s.pipeline] && s.model != "" {
			return s.pipeline + "@" + s.model
		}
		return s.pipeline
	}
	var names []string
	for _, s := range l.sources {
		if !slices.Contains(names, armName(s)) {
			names = append(names, armName(s))
		}
	}
	if len(names) > experiment.MaxArms {
		return nil, fault.New(fault.Invalid, "%s names %d pipelines, and an experiment may have %d; split it",
			file.name, len(names), experiment.MaxArms)
	}
	at := slices.Index(names, cmp.Or(baseline, names[0]))
	if at < 0 {
		return nil, fault.New(fault.Invalid, "%s has no pipeline %.200q to be the baseline; it has %s",
			file.name, baseline, strings.Join(names, ", "))
	}
	names = slices.Concat(names[at:at+1], names[:at], names[at+1:])
	for i, s := range l.sources {
		l.sources[i].arm = slices.Index(names, armName(s))
	}
	arms := make([]foreignArm, len(names))
	for i, name := range names {
		arms[i] = l.arm(i, name)
	}
	return arms, l.checkPlaces(file, names)
}

// pipelinesOnSeveralModels finds the pipelines that have results of one persona and repeat from two models. Each of
// their models is an arm. Any other pipeline is one arm, even if different models answered different personas.
func (l *layout) pipelinesOnSeveralModels() map[string]bool {
	type place struct {
		pipeline        string
		persona, repeat int
	}
	modelsOf := map[string]int{}
	for _, s := range l.sources {
		modelsOf[s.pipeline]++
	}
	several, modelAt := map[string]bool{}, map[place]string{}
	for _, one := range l.slots {
		s := l.sources[one.source]
		if modelsOf[s.pipeline] == 1 || s.model == "" {
			continue
		}
		at := place{s.pipeline, int(one.persona), l.repeats[one.repeat]}
		if other, taken := modelAt[at]; taken && other != s.model {
			several[s.pipeline] = true
		}
		modelAt[at] = s.model
	}
	return several
}

// arm joins the sources of one arm.
func (l *layout) arm(index int, name string) foreignArm {
	const mostNamed = 5
	arm := foreignArm{Arm: experiment.Arm{Name: name}}
	var models, outputs []string
	for _, s := range l.sources {
		if s.arm != index {
			continue
		}
		arm.Pipeline, arm.pipeline.Name = s.pipeline, s.pipeline
		arm.pipeline.ResultSchema = cmp.Or(arm.pipeline.ResultSchema, s.resultSchema)
		outputs = append(outputs, s.outputs...)
		if s.model != "" {
			models = append(models, s.model)
		}
	}
	slices.Sort(models)
	slices.Sort(outputs)
	arm.Model, arm.pipeline.Outputs = strings.Join(models[:min(len(models), mostNamed)], " or "), slices.Compact(outputs)
	if len(models) > mostNamed {
		arm.Model += fmt.Sprintf(" or %d more", len(models)-mostNamed)
	}
	return arm
}

func (l *layout) repeatCount() int { return max(len(l.repeats), 1) }

// place returns where a result belongs, each counted from 0. A result with no repeat is of the first.
func (l *layout) place(s slot) (position, repeat, arm int) {
	return int(s.persona), l.repeats[s.repeat], l.sources[s.source].arm
}

// checkPlaces refuses two results in one place, and an experiment with too many places.
func (l *layout) checkPlaces(file *Source, arms []string) error {
	if places := len(l.personas) * l.repeatCount() * len(arms); places > experiment.MaxRuns {
		return fault.New(fault.Invalid, "%s has %d personas, %d pipelines and %d repeats, which would make %d runs; the "+
			"limit is %d", file.name, len(l.personas), len(arms), l.repeatCount(), places, experiment.MaxRuns)
	}
	lines := make(map[int]int, len(l.slots))
	for _, s := range l.slots {
		position, repeat, arm := l.place(s)
		at := (position*l.repeatCount()+repeat)*len(arms) + arm
		if earlier, taken := lines[at]; taken {
			return file.errorAt(s.line, fmt.Errorf(`line %d has a result of %s for this persona already; delete one, or `+
				`give each its own "repeat"`, earlier, arms[arm]))
		}
		lines[at] = s.line
	}
	return nil
}
