package domain

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/outcome"
	"turnout/backend/finance/toolbox"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// judged is what the formulas read of a run.
type judged struct {
	*toolbox.Audit
	outcome outcome.Outcome // empty if it was not worked out
}

// measures are finance's rows of the table of measures.
var measures = []struct {
	run.AuditMeasure
	formula func(judged) *float64
}{
	{run.AuditMeasure{
		Name: measure.AuditScore, Label: "Audit score", Kind: measure.Quality, Unit: "points", High: 100,
		After: measure.Steps,
	}, func(j judged) *float64 { return j.Score }},
	{run.AuditMeasure{
		Name: "outcome_dollars", Label: "Outcome", Kind: measure.Quality, Unit: "dollars", After: measure.AuditScore,
		AnyVersion: true,
	}, outcomeDollars},
	{run.AuditMeasure{
		Name: "outcome_score", Label: "Outcome score", Kind: measure.Quality, Unit: "points",
		Low: -outcome.MostScore, High: outcome.MostScore, After: "outcome_dollars", AnyVersion: true,
	}, func(j judged) *float64 { return j.outcome.Score }},
	{run.AuditMeasure{
		Name: "profile_accuracy", Label: "Profile accuracy", Kind: measure.Quality, Unit: "share", High: 1,
		After: "outcome_score",
	}, profileAccuracy},
	{run.AuditMeasure{
		Name: "facts_set_aside", Label: "Facts set aside", Kind: measure.Process, Unit: "count", After: "challenges",
	}, factsSetAside},
}

// outcomeDollars is unknown for money of another currency, which no mean may mix with dollars.
func outcomeDollars(j judged) *float64 {
	if j.outcome.Currency != "USD" {
		return nil
	}
	return j.outcome.Dollars
}

// profileAccuracy is the share of the persona's known facts that the run's profile has right.
func profileAccuracy(a judged) *float64 {
	if a.Facts == nil {
		return nil
	}
	return measure.Share(a.Facts.Right, a.Facts.Right+a.Facts.Wrong+a.Facts.Unknown)
}

func factsSetAside(a judged) *float64 {
	if a.SetAside == nil {
		return nil
	}
	return new(float64(*a.SetAside))
}

// Measures describes the measures that come from a plan's audit.
func (Finance) Measures() []run.AuditMeasure {
	described := make([]run.AuditMeasure, len(measures))
	for i, m := range measures {
		described[i] = m.AuditMeasure
	}
	return described
}

// ReadAudit takes the measures of a run that has an audit.
func (Finance) ReadAudit(r *run.Run) run.AuditReading {
	audited := toolbox.ReadAudit(r.Audit.JSON)
	plan := sync.OnceValue(func() codec.RawObject { return fieldsOf(r.Result) })
	reading := run.AuditReading{
		Values:   make(map[string]*float64, len(measures)),
		Author:   authorOf(r),
		OwnFacts: audited.Against == toolbox.AgainstOwnProfile,
		Check:    func(pointer string) (bool, bool) { return checkFigure(plan(), audited, pointer) },
	}
	read := judged{Audit: audited}
	if r.Setting != nil {
		// The audit read the same outputs, so they decode. If an import's do not, the outcome is unknown.
		if played, err := OutputsOf(r, *r.Setting).Outcome(); err == nil {
			read.outcome = played.Outcome
		}
	}
	for _, m := range measures {
		reading.Values[m.Name] = m.formula(read)
	}
	return reading
}

// authorOf finds the last agent whose output is the plan. Where a tool joined one agent's words to another's
// figures, no output is the plan, and the agent that made the budget counts as its author.
func authorOf(r *run.Run) int {
	lastAgent := func(matches func(output json.RawMessage) bool) int {
		for i, span := range slices.Backward(r.Steps) {
			if span.Kind == pipeline.AgentStep && span.Output != nil && matches(span.Output) {
				return i
			}
		}
		return -1
	}
	if i := lastAgent(func(output json.RawMessage) bool { return bytes.Equal(output, r.Result) }); i >= 0 {
		return i
	}
	budget := pointAt(fieldsOf(r.Result), "/budget")
	return lastAgent(func(output json.RawMessage) bool {
		return budget != nil && reflect.DeepEqual(pointAt(fieldsOf(output), "/budget"), budget)
	})
}

func checkFigure(plan codec.RawObject, audited *toolbox.Audit, pointer string) (checked, faulty bool) {
	overlaps := func(other string) bool { return isWithin(pointer, other) || isWithin(other, pointer) }
	_, isFigure := pointAt(plan, pointer).(float64)
	if !isFigure || slices.ContainsFunc(audited.Unchecked, func(u audit.Unchecked) bool { return overlaps(u.Target) }) {
		return false, false
	}
	return true, slices.ContainsFunc(audited.Findings, func(f audit.Finding) bool { return overlaps(f.Target) })
}

func isWithin(pointer, outer string) bool { return strings.HasPrefix(pointer+"/", outer+"/") }

// fieldsOf splits an output into its fields. One that is not an object has none.
func fieldsOf(output json.RawMessage) codec.RawObject {
	fields, _ := codec.ParseObject(output)
	return fields
}

// pointAt follows a JSON Pointer into a plan, whose keys need no escapes. It returns nil if nothing is there.
func pointAt(plan codec.RawObject, pointer string) any {
	keys := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	field, _ := plan.Get(keys[0])
	value, _ := codec.Decode[any](field)
	for _, key := range keys[1:] {
		switch inner := value.(type) {
		case map[string]any:
			value = inner[key]
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(inner) {
				return nil
			}
			value = inner[i]
		default:
			return nil
		}
	}
	return value
}
