package writeup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/report"
	"turnout/backend/run"
)

// routing lays out the trace as a tree: each step with its reason, and what came of it.
func routing(r *run.Run) []report.Line {
	// shownSpan is what a span's children need to know about it.
	type shownSpan struct {
		childDepth int
		isTask     bool
		isPanel    bool // it has merged its reviewers' findings, so they do not repeat them
		hidesAll   bool // it was skipped, so its children would say nothing new
	}
	parents := map[string]shownSpan{}
	var lines []report.Line
	for _, span := range r.Steps {
		parent := parents[span.Parent]
		depth := parent.childDepth
		parents[span.ID] = shownSpan{
			childDepth: depth + 1,
			isTask:     span.Task != nil,
			isPanel:    span.Kind == pipeline.ParallelStep && span.Output != nil,
			hidesAll:   parent.hidesAll || span.Status == orchestrator.Skipped,
		}
		if span.Kind == orchestrator.CallSpan || parent.hidesAll {
			continue
		}
		lines = append(lines, report.Line{Kind: report.Bullet, Mark: mark(span), Text: spanTitle(span), Depth: depth})
		if span.Decision != nil && span.Decision.Reason != "" && !parent.isTask {
			lines = append(lines, report.Line{Kind: report.Bullet, Mark: " ", Text: span.Decision.Reason, Depth: depth + 1})
		}
		remarks := events(span)
		if !parent.isPanel {
			remarks = append(remarks, conclusions(span)...)
		}
		for _, remark := range remarks {
			lines = append(lines, report.Line{Kind: report.Bullet, Mark: "·", Text: remark, Depth: depth + 2})
		}
	}
	return lines
}

func mark(span orchestrator.Span) string {
	switch span.Status {
	case orchestrator.Skipped, orchestrator.NotReached:
		return "○"
	case orchestrator.Failed:
		return "✗"
	default:
		return "●"
	}
}

// spanTitle names a span, and says how it ended or which model did its work.
func spanTitle(span orchestrator.Span) string {
	name, state := span.Name, strings.ReplaceAll(string(span.Status), "_", " ")
	switch {
	case span.Task != nil:
		name = "Task for " + span.Task.Member
	case span.Role == orchestrator.Picking:
		name = span.Agent + " sets the tasks"
	case span.Role == orchestrator.Checking:
		name = span.Agent + " checks it"
	case span.Role == orchestrator.SummingUp:
		name = span.Agent + " sums up"
	}
	switch {
	case span.Status != orchestrator.Succeeded:
	case span.Reported:
		state = "ran elsewhere"
	case span.Task != nil:
		state = "accepted"
	case span.Computed || span.Kind == pipeline.ToolStep:
		state = "computed, no model"
	case span.Kind == orchestrator.RoundSpan:
		return name
	default:
		state = cmp.Or(span.Model, state)
	}
	return name + " (" + state + ")"
}

// events lists what happened in a span: its rules, failures, fallbacks, challenges and notes.
func events(span orchestrator.Span) (lines []string) {
	if span.Decision != nil {
		for _, rule := range span.Decision.Rules {
			lines = append(lines, ruleText(rule))
		}
	}
	if span.Task != nil {
		lines = append(lines, span.Task.Goal)
	}
	for i, failure := range span.Failures {
		lines = append(lines, fmt.Sprintf("Attempt %d failed: %s", i+1, failure))
	}
	for _, fallback := range span.Fallbacks {
		lines = append(lines, fmt.Sprintf("Fell back from %s to %s: %s", fallback.From, fallback.To, fallback.Reason))
	}
	for _, challenge := range span.Challenges {
		lines = append(lines, fmt.Sprintf("Challenges \"%s\": %s", challenge.Premise, challenge.Reason))
	}
	isLeaf := span.Agent != "" || pipeline.IsLeaf(span.Kind)
	switch {
	case span.Question != nil && span.Question.Answer != nil:
		answer := span.Question.Answer
		decision := "A person answered " + strings.ReplaceAll(answer.Decision, "_", " ")
		lines = append(lines, joinPresent(": ", decision, answer.Comment))
	case span.Status == orchestrator.Failed && span.Note == "" && isLeaf: // a parent would repeat its child's error
		lines = append(lines, span.Error)
	}
	if span.Note != "" {
		lines = append(lines, span.Note)
	}
	return lines
}

// conclusions lists what a reviewer, a panel or a lead concluded.
func conclusions(span orchestrator.Span) (lines []string) {
	var said struct {
		Verdict, Comment string
		Findings         *[]struct {
			pipeline.Finding
			Reviewers, Messages []string
		}
		Conflicts []struct{ Issue, Resolution string }
	}
	judges := span.Role != "" && span.Role != orchestrator.Routing || span.Kind == pipeline.ParallelStep
	if !judges || json.Unmarshal(span.Output, &said) != nil {
		return nil
	}
	if said.Verdict != "" {
		lines = append(lines, strings.TrimSpace("Verdict: "+strings.ReplaceAll(said.Verdict, "_", " ")+". "+said.Comment))
	}
	for _, conflict := range said.Conflicts {
		lines = append(lines, "Conflict: "+conflict.Issue+" "+conflict.Resolution)
	}
	if said.Findings == nil {
		return lines
	}
	if len(*said.Findings) == 0 {
		return append(lines, "No findings.")
	}
	for _, f := range *said.Findings {
		about := joinPresent(" at ", f.Severity, f.Target)
		if f.Reviewers != nil {
			about += ", from " + strings.Join(f.Reviewers, " and ")
		}
		lines = append(lines, about+": "+f.Message+strings.Join(f.Messages, " "))
	}
	return lines
}

// ruleText writes whether a rule held, with the values that it read.
func ruleText(rule orchestrator.Rule) string {
	text := rule.When + ": unknown"
	if rule.Held != nil {
		text = fmt.Sprintf("%s: %t", rule.When, *rule.Held)
	}
	for _, name := range slices.Sorted(maps.Keys(rule.Values)) {
		switch value := rule.Values[name].(type) {
		case bool, float64, string:
			if name != rule.When {
				text += fmt.Sprintf(" (%s is %v)", name, value)
			}
		}
	}
	return text
}
