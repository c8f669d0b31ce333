package comparison

import (
	"bytes"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/toolbox"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// observed is a run, with what several measures need worked out once.
type observed struct {
	*run.Run
	work     orchestrator.Measures
	author   int // the span that gave the result, or -1
	reviewed Findings
}

func observe(r *run.Run) *observed {
	o := &observed{Run: r, work: orchestrator.Measure(r.Steps), author: authorOf(r)}
	o.reviewed = o.checkFindings()
	return o
}

// authorOf finds the last agent that gave the result or, where a tool joined words to a plan, its budget.
func authorOf(r *run.Run) int {
	budgetIn := func(output json.RawMessage) any {
		var plan struct{ Budget any }
		_ = json.Unmarshal(output, &plan) // what is no plan has no budget
		return plan.Budget
	}
	lastAgent := func(gave func(output json.RawMessage) bool) int {
		for i, span := range slices.Backward(r.Steps) {
			if span.Kind == pipeline.AgentStep && span.Output != nil && gave(span.Output) {
				return i
			}
		}
		return -1
	}
	if i := lastAgent(func(output json.RawMessage) bool { return bytes.Equal(output, r.Result) }); i >= 0 {
		return i
	}
	budget := budgetIn(r.Result)
	return lastAgent(func(output json.RawMessage) bool {
		return budget != nil && reflect.DeepEqual(budgetIn(output), budget)
	})
}

// estimatedTokens is unknown once a model has run, so that no figure mixes an estimate with a count.
func (o *observed) estimatedTokens() *float64 {
	if o.Usage.Calls > 0 {
		return nil
	}
	tokens := 0
	for _, span := range o.Steps {
		if span.Kind == pipeline.AgentStep {
			tokens += span.EstimatedTokens
		}
	}
	return asFloat(&tokens)
}

func (o *observed) estimatedCoordination() *float64 {
	if o.Usage.Calls > 0 {
		return nil
	}
	return o.work.EstimatedCoordinationShare
}

func (o *observed) agentSteps() *float64 {
	steps := 0
	for _, agent := range o.work.Agents {
		steps += agent.Called
	}
	return asFloat(&steps)
}

func (o *observed) factsSetAside() *float64 {
	if o.Audit == nil {
		return nil
	}
	return asFloat(toolbox.ReadAudit(o.Audit.JSON).SetAside)
}

func (o *observed) profileAccuracy() *float64 {
	if o.Audit == nil || toolbox.ReadAudit(o.Audit.JSON).Facts == nil {
		return nil
	}
	facts := toolbox.ReadAudit(o.Audit.JSON).Facts
	return share(facts.Right, facts.Right+facts.Wrong+facts.Unknown)
}

// verdict is that of the last review, or panel of reviews, that gave one.
func (o *observed) verdict() *float64 {
	inPanel := map[string]bool{}
	var passed *float64
	for _, span := range o.Steps {
		if span.Kind != pipeline.ParallelStep && (span.Role != orchestrator.Reviewing || inPanel[span.Parent]) {
			continue
		}
		review, err := codec.Decode[struct {
			Verdict string `json:"verdict"`
		}](span.Output)
		if err != nil {
			continue
		}
		switch review.Verdict {
		case "pass":
			passed, inPanel[span.ID] = new(1.0), true
		case "revise":
			passed, inPanel[span.ID] = new(0.0), true
		}
	}
	return passed
}

func (o *observed) findings(severity string) *float64 {
	if o.work.Severities == nil {
		return nil
	}
	return new(float64(o.work.Severities[severity]))
}

// checkFindings holds the reviews of the final plan against its audit. A
// finding on an earlier draft may have been mended, so the audit says nothing of it.
func (o *observed) checkFindings() (counts Findings) {
	if o.Audit == nil || o.author < 0 || len(o.work.Findings) == 0 {
		return counts
	}
	plan, err := codec.Decode[map[string]json.RawMessage](o.Result)
	if err != nil {
		return counts
	}
	ofFinalPlan := o.work.Findings
	if slices.ContainsFunc(o.Steps[:o.author],
		func(s orchestrator.Span) bool { return s.Role == orchestrator.Reviewing }) {
		ofFinalPlan = orchestrator.Measure(o.Steps[o.author:]).Findings
	}
	for _, found := range ofFinalPlan {
		touches := func(target string) bool { return within(found.Target, target) || within(target, found.Target) }
		if _, isFigure := pointAt(plan, found.Target).(float64); !isFigure ||
			slices.ContainsFunc(toolbox.ReadAudit(o.Audit.JSON).Unchecked, func(u audit.Unchecked) bool { return touches(u.Target) }) {
			continue
		}
		counts.Checkable++
		if !slices.ContainsFunc(toolbox.ReadAudit(o.Audit.JSON).Findings, func(f audit.Finding) bool { return touches(f.Target) }) {
			counts.Refuted++
		}
	}
	return counts
}

func within(pointer, outer string) bool { return strings.HasPrefix(pointer+"/", outer+"/") }

// pointAt follows a JSON Pointer into a plan, whose keys need no escapes.
func pointAt(plan map[string]json.RawMessage, pointer string) any {
	keys := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	value, _ := codec.Decode[any](plan[keys[0]]) // a field that is absent is nil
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

// numbersRead yields what a threshold could be set on: each number that a rule read, and each list's length.
func numbersRead(rule orchestrator.Rule) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for expression, value := range rule.Values {
			amount, isNumber := value.(float64)
			if list, isList := value.([]any); isList {
				expression, amount, isNumber = "len("+expression+")", float64(len(list)), true
			}
			if isNumber && !yield(expression, amount) {
				return
			}
		}
	}
}
