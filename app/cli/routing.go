package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// routing prints the trace as a tree: each step with its reason, and what came of it.
func (p *page) routing(r *run.Run) {
	depths, inPanel, isTask := map[string]int{}, map[string]bool{}, map[string]bool{}
	folded := map[string]bool{} // the spans whose insides would say nothing new
	for _, span := range r.Steps {
		folded[span.ID] = folded[span.Parent] || span.Status == orchestrator.Skipped
		if span.Kind == orchestrator.CallSpan || folded[span.Parent] {
			continue
		}
		depths[span.ID], isTask[span.ID] = depths[span.Parent]+1, span.Task != nil
		indent := strings.Repeat("  ", depths[span.ID])
		mark := "● "
		switch span.Status {
		case orchestrator.Skipped, orchestrator.NotReached:
			mark = "○ "
		case orchestrator.Failed:
			mark = "✗ "
		default:
		}
		p.paragraph(indent+mark, title(span))
		if span.Decision != nil && !isTask[span.Parent] {
			p.paragraph(indent+"    ", span.Decision.Reason)
		}
		inPanel[span.ID] = span.Kind == pipeline.ParallelStep && span.Output != nil
		remarks := events(span)
		if !inPanel[span.Parent] { // a panel gives its reviewers' findings, merged
			remarks = append(remarks, judgement(span)...)
		}
		for _, remark := range remarks {
			p.paragraph(indent+"    · ", remark)
		}
	}
}

func title(span orchestrator.Span) string {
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

// events lists what the engine recorded of a span.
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
	if q := span.Question; q != nil && q.Answer != nil {
		lines = append(lines, strings.TrimSuffix("A person answered "+strings.ReplaceAll(q.Answer.Decision, "_", " ")+": "+
			q.Answer.Comment, ": "))
	} else if span.Status == orchestrator.Failed && span.Note == "" &&
		(span.Agent != "" || span.Kind == pipeline.AgentStep || span.Kind == pipeline.ToolStep) {
		lines = append(lines, span.Error)
	}
	if span.Note != "" {
		lines = append(lines, span.Note)
	}
	return lines
}

// judgement gives what a reviewer, a panel or a lead concluded.
func judgement(span orchestrator.Span) (lines []string) {
	var said struct {
		Verdict, Comment string
		Findings         *[]struct {
			orchestrator.Finding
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
		about := strings.TrimSuffix(f.Severity+" at "+f.Target, " at ")
		if f.Reviewers != nil {
			about += ", from " + strings.Join(f.Reviewers, " and ")
		}
		lines = append(lines, about+": "+f.Message+strings.Join(f.Messages, " "))
	}
	return lines
}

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
