package orchestrator

import (
	"encoding/json"
	"fmt"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// section is one part of the user's message. The engine writes its heading
// and its note; its body is anyone's text, and so stands in a fence.
type section struct {
	heading string
	note    string
	body    string
}

// partsOf keeps each body as a part of its own, so that the store holds it once.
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
		return []string{"Begin."} // providers refuse an empty message
	}
	return append(parts, strings.TrimRight(between, "\n"))
}

// fenceFor is longer than any run of backticks in a text, so the text cannot close it.
func fenceFor(text string) string {
	longest, run := 2, 0
	for i := strings.IndexByte(text, '`'); i >= 0 && i < len(text); i++ {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

// read evaluates what the agent reads. It learns that a thing is absent, never why.
func (j *job) read(sc *scope) ([]section, error) {
	sections := make([]section, len(j.agent.Reads))
	j.reads = make([]json.RawMessage, len(j.agent.Reads))
	size := 0
	for i, read := range j.agent.Reads {
		datum, err := read.Value.Datum(sc.values)
		if err != nil {
			return nil, fmt.Errorf("reads: %w", err)
		}
		if size += len(datum.JSON()); size > maxOutputBytes {
			return nil, fault.New(fault.Failed, "it reads more than %d MB; let it read less", maxOutputBytes>>20)
		}
		body, err := read.Text(datum)
		if err != nil {
			return nil, fmt.Errorf("reads: %w", err)
		}
		j.reads[i], sections[i] = datum.JSON(), section{heading: read.Label, body: body}
		if datum == nil {
			sections[i].note = "Not available."
			continue
		}
		j.handOver(read.Value, len(sections[i].body), sc)
	}
	return sections, nil
}

// handOver counts a read as a hand-off from the last step that it waited for.
func (j *job) handOver(read *expr.Expression, size int, sc *scope) {
	from := ""
	for _, name := range read.Variables() {
		if sc.get(name).Datum != nil && (from == "" || sc.ready[name] > sc.ready[from]) {
			from = name
		}
	}
	if from != "" {
		j.handoffs = append(j.handoffs, Handoff{from, size, sc.clock - sc.ready[from]})
	}
}

// circumstances are the sections that an agent's place adds. A plain step has none.
func (a attempt) circumstances() []section {
	var sections []section
	if a.at.round > 0 {
		sections = append(sections, section{heading: "Round", note: fmt.Sprintf("This is round %d.", a.at.round)})
	}
	if a.at.task != nil {
		sections = append(sections, a.at.task.sections...)
	}
	var findings []Finding
	if a.Reviews() && a.unmet == "" && a.last.Known() {
		findings = findingsIn(a.last.JSON())
	}
	if findings != nil {
		sections = append(sections, section{
			"Your open findings", "You raised these last time. Report again each that still holds, and drop each " +
				"that is mended.", string(literal(findings)),
		})
	} else if a.last.Known() && (a.unmet != "" || a.at.comments != nil) {
		sections = append(sections, section{heading: "Your last answer", body: a.last.Text()})
	}
	if a.unmet != "" {
		sections = append(sections, section{"The check that it failed", "Answer again so that it passes.", a.unmet})
	}
	if a.at.comments != nil {
		sections = append(sections,
			section{"A person sent the work back", "Take the comment into account.", strings.Join(a.at.comments, "\n\n")})
	}
	return sections
}
