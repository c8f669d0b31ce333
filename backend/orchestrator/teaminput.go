package orchestrator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"turnout/backend/codec"
)

// teamInput collects what a team shows its lead or one member in one query, such as the results of tasks.
type teamInput struct {
	summarizeOver int
	sections      []section
	openable      map[string]string // the whole results behind the summaries, by reference
	handoffs      []Handoff
}

func (t *team) newInput() *teamInput {
	return &teamInput{summarizeOver: t.pipeline.SummarizeOver, openable: map[string]string{}}
}

// newLeadInput starts the input of one of the lead's queries. If the team is a member of another, its lead can still
// open the results that came with its own task.
func (t *team) newLeadInput() *teamInput {
	in := t.newInput()
	if t.at.task != nil {
		maps.Copy(in.openable, t.at.task.openable)
	}
	return in
}

// addResult adds a task and its result. A large result is shown as its summary, with a reference to open it by.
func (in *teamInput) addResult(task *runningTask, sc *scope) {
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
	described := section{heading: fmt.Sprintf(taskHeading, task.number), body: string(literal(about))}
	result := section{heading: fmt.Sprintf(resultHeading, task.number), body: task.result.Text()}
	switch {
	case !task.result.Known():
		result.note = notAvailable
	case in.summarizeOver > 0 && len(result.body) > in.summarizeOver:
		in.openable[task.reference] = result.body
		result.note = fmt.Sprintf(summaryNote, len(result.body), task.reference)
		result.body = cmp.Or(task.summary, outline(task.result.JSON()))
	}
	in.sections = append(in.sections, described, result)
	in.handoffs = append(in.handoffs,
		Handoff{From: task.Member, Bytes: len(described.body) + len(result.body), Seconds: sc.clock - task.readyAt})
}

// outline describes a result briefly. It is used where a result has no summary, because code computed it or a person
// edited it.
func outline(result json.RawMessage) string {
	const maxNames = 20
	fields, isObject := codec.ParseObject(result)
	if !isObject {
		return noSummary
	}
	return fmt.Sprintf(noSummaryWithFields, strings.Join(fields[:min(len(fields), maxNames)].Names(), ", "))
}
