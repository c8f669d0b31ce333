package orchestrator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"turnout/backend/codec"
)

// delivery is results on their way to one reader. A large one goes as its summary and a reference.
type delivery struct {
	limit    int
	sections []section
	stored   map[string]string
	handoffs []Handoff
}

// newDelivery starts with what the lead itself may open, as a member of the team above.
func (t *team) newDelivery() *delivery {
	d := &delivery{limit: t.pipeline.SummarizeOver, stored: map[string]string{}}
	if t.at.task != nil {
		maps.Copy(d.stored, t.at.task.stored)
	}
	return d
}

func (d *delivery) add(task *task, sc *scope) {
	about := struct {
		Task       string   `json:"task"`
		Member     string   `json:"member"`
		Goal       string   `json:"goal"`
		Criteria   []string `json:"criteria,omitempty"`
		Status     string   `json:"status,omitempty"`
		Comment    string   `json:"comment,omitempty"`
		SelfCheck  string   `json:"self_check,omitempty"`
		Challenges []any    `json:"challenges,omitempty"`
	}{task.ID, task.Member, task.Goal, task.Criteria, task.status, task.comment, task.selfCheck, task.challenges}
	result := section{heading: fmt.Sprintf("Result of task %d", task.number), body: task.result.Text()}
	switch {
	case !task.result.Known():
		result.note = "Not available."
	case d.limit > 0 && len(result.body) > d.limit:
		d.stored[task.reference] = result.body
		result.note = fmt.Sprintf("This is a summary. The whole has %d bytes; %s gives it, by the reference %q.",
			len(result.body), openResult, task.reference)
		result.body = cmp.Or(task.summary, outline(task.result.JSON()))
	}
	described := section{heading: fmt.Sprintf("Task %d", task.number), body: string(literal(about))}
	d.sections = append(d.sections, described, result)
	d.handoffs = append(d.handoffs, Handoff{task.Member, len(described.body) + len(result.body), sc.clock - task.ready})
}

// outline stands in for the summary of a result that no model wrote.
func outline(result json.RawMessage) string {
	fields, isObject := codec.ParseObject(result)
	if !isObject {
		return "No model wrote this result, so it has no summary. Open it to read it."
	}
	names := fields[:min(len(fields), 20)].Names()
	return "No model wrote this result, so it has no summary. Its fields include " + strings.Join(names, ", ") +
		". Open it to read it."
}
