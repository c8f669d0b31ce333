package orchestrator

import (
	"encoding/json"
	"fmt"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// StackedPrompt returns an agent's system prompt without its constraints. This is what an override replaces.
func StackedPrompt(agent *pipeline.Agent) string {
	if agent.Prompt.Mistakes == "" {
		return agent.Prompt.Text
	}
	return pipeline.JoinParagraphs(agent.Prompt.Text, mistakesHeading, agent.Prompt.Mistakes)
}

// SystemPrompt returns an agent's whole system prompt on a date (YYYY-MM-DD).
func SystemPrompt(agent *pipeline.Agent, date string) string {
	list := ""
	for _, constraint := range agent.Prompt.Constraints {
		if constraint.AppliesOn(date) {
			list += "\n- " + constraint.Text
		}
	}
	if list == "" {
		return StackedPrompt(agent)
	}
	return StackedPrompt(agent) + "\n\n" + constraintsHeading + "\n" + list
}

// section is one part of the user message. The heading and the note are the engine's words.
// The body may have been written by anyone, so it is put in a Markdown fence.
type section struct {
	heading string
	note    string
	body    string
}

// partsOf writes sections as the parts of a message. Each body is a part of its own, so that the store can keep one
// copy of a text that several requests contain.
func partsOf(sections []section) []string {
	var parts []string
	between := ""
	for _, s := range sections {
		between += "## " + s.heading + "\n"
		if s.note != "" {
			between += s.note + "\n"
		}
		if s.body != "" {
			fence := fenceFor(s.body)
			parts = append(parts, between+fence+"\n", s.body)
			between = "\n" + fence + "\n"
		}
		between += "\n"
	}
	if between == "" {
		return []string{emptyMessage}
	}
	return append(parts, strings.TrimRight(between, "\n"))
}

// fenceFor returns a fence that is longer than any run of backticks in a text, so that the text cannot close it.
func fenceFor(text string) string {
	longest := 2
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			return strings.Repeat("`", longest+1)
		}
		rest := strings.TrimLeft(text[start:], "`")
		longest = max(longest, len(text)-start-len(rest))
		text = rest
	}
}

// readSections evaluates what the agent reads. If a value is unknown, the agent is told so, but not why.
func (q *query) readSections(sc *scope) ([]section, error) {
	sections := make([]section, len(q.agent.Reads))
	q.reads = make([]json.RawMessage, len(q.agent.Reads))
	size := 0
	for i, read := range q.agent.Reads {
		datum, err := read.Value.Datum(sc.values)
		if err != nil {
			return nil, fmt.Errorf("reads: %w", err)
		}
		size += len(datum.JSON())
		if size > maxOutputBytes {
			return nil, fault.New(fault.Failed, "it reads more than %d MB; let it read less", maxOutputBytes>>20)
		}
		body, err := read.Text(datum)
		if err != nil {
			return nil, fmt.Errorf("reads: %w", err)
		}
		q.reads[i] = datum.JSON()
		sections[i] = section{heading: read.Label, body: body}
		if datum == nil {
			sections[i].note = notAvailable
			continue
		}
		q.recordHandoff(read.Value, len(body), sc)
	}
	return sections, nil
}

// recordHandoff counts a read as a hand-off. If it reads several steps, it is from the one that finished last.
func (q *query) recordHandoff(read *expr.Expression, size int, sc *scope) {
	from := ""
	for _, name := range read.Variables() {
		if sc.get(name) != nil && (from == "" || sc.ready[name] > sc.ready[from]) {
			from = name
		}
	}
	if from != "" {
		q.handoffs = append(q.handoffs, Handoff{From: from, Bytes: size, Seconds: sc.clock - sc.ready[from]})
	}
}

// contextSections tell an agent of its round, its task, and any feedback on its last answer.
func (a attempt) contextSections() []section {
	var sections []section
	if a.at.round > 0 {
		sections = append(sections, section{heading: roundHeading, note: fmt.Sprintf(roundNote, a.at.round)})
	}
	if a.at.task != nil {
		sections = append(sections, a.at.task.sections...)
	}
	var findings []pipeline.Finding
	if a.Reviews() && a.failedCheck == "" && a.lastOutput.Known() {
		findings = pipeline.FindingsIn(a.lastOutput.JSON())
	}
	hasFeedback := a.failedCheck != "" || a.at.comments != nil
	if findings != nil {
		sections = append(sections, section{openFindingsHeading, openFindingsNote, string(literal(findings))})
	} else if hasFeedback && a.lastOutput.Known() {
		sections = append(sections, section{heading: lastAnswerHeading, body: a.lastOutput.Text()})
	}
	if a.failedCheck != "" {
		sections = append(sections, section{failedCheckHeading, failedCheckNote, a.failedCheck})
	}
	if a.at.comments != nil {
		sections = append(sections, section{personsCommentHeading, personsCommentNote, strings.Join(a.at.comments, "\n\n")})
	}
	return sections
}
