package study

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"turnout/backend/spreadsheet"
)

// row is one response, together with everything that the CSV export says about it.
type row struct {
	study    *Study
	summary  ParticipantSummary
	answer   PageAnswer
	item     Item // zero for a background question
	question SurveyQuestion
	Response
}

type column struct {
	name, meaning string
	value         func(row) any
}

func answerColumns() []column {
	return []column{
		{"study", "The study's id", func(r row) any { return r.study.ID }},
		{"participant", "A random pseudonym", func(r row) any { return r.summary.ID }},
		{"source", "How she came: prolific, link or lab", func(r row) any { return r.summary.Source }},
		{"status", "active, done, failed_checks or unserved", func(r row) any { return string(r.summary.Status) }},
		{
			"analysed", "Whether the results count her",
			func(r row) any { return strconv.FormatBool(r.summary.Exclusion == "") },
		},
		{"exclusion", "Why they do not", func(r row) any { return r.summary.Exclusion }},
		{"failed_checks", "The attention checks that she failed", func(r row) any { return r.summary.FailedChecks }},
		{"slot", "Her place in the counterbalanced design, from 0", func(r row) any { return r.summary.Slot }},
		{"answered_at", "When the page was answered, in UTC", func(r row) any { return r.answer.At.Format(time.RFC3339) }},
		{"seconds", "The time spent on the page", func(r row) any { return r.answer.Seconds }},
		{
			"item", "The item's position, from 1; empty for a background question",
			func(r row) any { return positive(r.item.Position) },
		},
		{
			"control", "Whether both plans were the same on purpose; the results leave such items out",
			func(r row) any { return strconv.FormatBool(r.item.Control) },
		},
		{
			"persona", "The persona's id; in a study of own situations, the pseudonym",
			func(r row) any { return r.item.Persona },
		},
		{"repeat", "The experiment's repeat that the plans are from", func(r row) any { return positive(r.item.Repeat) }},
		{"pipeline_a", "The pipeline of Plan A, or of the only plan", func(r row) any { return r.plan(leftPlan).Pipeline }},
		{"pipeline_b", "The pipeline of Plan B", func(r row) any { return r.plan(rightPlan).Pipeline }},
		{
			"same_as", "Another pipeline whose plan read the same as the only one shown",
			func(r row) any { return append(slices.Clone(r.item.SameAs), Origin{})[0].Pipeline },
		},
		{"audit_a", "Plan A's audit score, 0 to 100", func(r row) any { return r.plan(leftPlan).AuditScore }},
		{"audit_b", "Plan B's audit score", func(r row) any { return r.plan(rightPlan).AuditScore }},
		{"question", "The question's id; see its own rows here", func(r row) any { return r.Question }},
		{"kind", "preference, scale, choice or text", func(r row) any { return r.question.Kind }},
		{
			"pipeline", "The pipeline whose plan was rated or chosen; empty for no preference",
			func(r row) any { return r.subject().Pipeline },
		},
		{"run", "That plan's run", func(r row) any { return r.subject().Run }},
		{"value", "The scale's point or the option's number, from 1", func(r row) any { return positive(r.Number) }},
		{
			"text", "The option's label. What she wrote is only in the private export of comments, with a leading ' " +
				"where a spreadsheet would see a formula",
			row.label,
		},
	}
}

func (r row) plan(place int) Origin {
	if place < 1 || place > len(r.item.Plans) {
		return Origin{}
	}
	return r.item.Plans[place-1]
}

// subject returns the plan that was rated or chosen.
func (r row) subject() Origin {
	switch {
	case r.question.Kind == Preference:
		return r.plan(r.Number)
	case len(r.item.Plans) == 1:
		return r.plan(leftPlan)
	}
	return r.plan(r.Plan)
}

func (r row) label() any {
	if r.question.Kind == Preference || r.question.Kind == Choice {
		return r.question.options()[r.Number-1]
	}
	return r.Text
}

// positive returns an empty cell for 0.
func positive(n int) any {
	if n == 0 {
		return ""
	}
	return n
}

func (e *Export) writeAnswers(w io.Writer) error {
	columns, asked := answerColumns(), e.study.Design.allQuestions()
	names, values := make([]string, len(columns)), make([]any, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	file := spreadsheet.NewCSV(w, names)
	for _, p := range e.participants {
		summary := e.study.Design.summarize(p, e.now)
		for _, answer := range p.Answers {
			r := row{study: &e.study.Study, summary: summary, answer: answer}
			if answer.Item != nil {
				r.item = *answer.Item
			}
			for _, response := range answer.Responses {
				r.Response = response
				r.question, _ = asked.find(r.Question)
				for i, c := range columns {
					values[i] = c.value(r)
				}
				_ = file.Add(values) // Close reports it
			}
		}
	}
	return file.Close()
}

func (e *Export) writeCodebook(w io.Writer) error {
	var rows [][]any
	for _, c := range answerColumns() {
		rows = append(rows, []any{"column", c.name, c.meaning, ""})
	}
	for _, q := range e.study.Design.allQuestions() {
		rows = append(rows, []any{"question", q.ID, q.Prompt, q.values(q.options())})
	}
	for _, c := range e.study.Design.attentionChecks() {
		rows = append(rows, []any{"pass", c.ID, "The options that pass this attention check", strings.Join(c.pass, "; ")})
	}
	for _, c := range e.study.Design.comprehensionChecks() {
		rows = append(rows, []any{"pass", c.ID, "The right answers to this comprehension question", strings.Join(c.pass, "; ")})
	}
	return writeCSV(w, rows, "entry", "name", "meaning", "values")
}

// values says how a question's answers are coded, with the given labels for its options.
func (q SurveyQuestion) values(options []string) string {
	switch q.Kind {
	case Text:
		return "free text"
	case Scale:
		return fmt.Sprintf("1 = %s, to %d = %s", q.Low, q.Points, q.High)
	}
	var coded []string
	for i, option := range options {
		coded = append(coded, fmt.Sprintf("%d = %s", i+1, option))
	}
	return strings.Join(coded, "; ")
}

func (e *Export) writeLinks(w io.Writer) error {
	var rows [][]any
	for _, p := range e.participants {
		if link := p.Prolific; link.Participant != "" {
			code := ""
			if p.Status != Active {
				code = e.study.finalPage(&p).Code
			}
			rows = append(rows, []any{
				p.ID, link.Participant, link.Study, link.Submission, string(p.Status),
				e.study.Design.failedChecks(p.Answers), code,
			})
		}
	}
	return writeCSV(w, rows, "participant", "PROLIFIC_PID", "STUDY_ID", "SESSION_ID", "status",
		"failed_checks", "completion_code")
}

func writeCSV(w io.Writer, rows [][]any, columns ...string) error {
	file := spreadsheet.NewCSV(w, columns)
	for _, row := range rows {
		_ = file.Add(row) // Close reports it
	}
	return file.Close()
}
