package export

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/checklist"
	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

// table is one table of a CSV or Excel export. Each run adds some rows to it, such as one for each call.
type table struct {
	name    string
	columns []string
	rows    func(*Run) [][]any // without the key columns
}

var (
	// keyColumns start every table, so that its rows can be grouped without a join.
	keyColumns   = strings.Fields("run_id experiment pipeline persona_id repeat")
	usageColumns = strings.Fields("calls input_tokens output_tokens thinking_tokens cached_tokens total_tokens cost_usd")
)

// tables lists the tables of runs. The first has a column for each of the given labels.
// latestAudit is the highest version of the audit among the runs.
func tables(audits run.AuditFormat, latestAudit int, fixed, open []string) []table {
	runColumns := slices.Concat(
		keyColumns, strings.Fields("model served_models status route skipped_steps skip_reasons"), usageColumns,
		strings.Fields("seconds audit_score"), audits.RunColumns, strings.Fields("error parent imported created_at pin"),
		prefixed("known_", fixed), []string{"persona_text"}, strings.Fields("audit_version older_audit_score made_elsewhere"),
		prefixed("label_", open))
	stepColumns := slices.Concat(
		keyColumns, strings.Fields("span parent_span step kind status called reason model computed"), usageColumns,
		strings.Fields("estimated_tokens seconds error"))
	callColumns := slices.Concat(
		keyColumns, strings.Fields("call_key paid_by span purpose model served_model"), usageColumns,
		strings.Fields("seconds retries failure sent_at"))
	findingColumns := slices.Concat(keyColumns, audits.FindingColumns)
	return []table{
		{"runs", runColumns, func(r *Run) [][]any { return runRow(r, audits, latestAudit, fixed, open) }},
		{"steps", stepColumns, stepRows},
		{"calls", callColumns, callRows},
		{"findings", findingColumns, func(r *Run) [][]any { return findingRows(r, audits) }},
		{"measures", slices.Concat(keyColumns, []string{"measure", "value"}), measureRows},
		{"marks", slices.Concat(keyColumns, strings.Fields("measure kind text mark quote quote_found")), markRows},
	}
}

func (t table) keyedRows(r *Run) [][]any {
	rows := t.rows(r)
	for i, row := range rows {
		rows[i] = append([]any{r.ID, r.Experiment, cmp.Or(r.Arm, r.Pipeline), r.Persona.ID, r.Repeat}, row...)
	}
	return rows
}

func usageCells(u model.Usage) []any {
	return []any{u.KnownCalls(), u.Input, u.Output, u.Thinking, u.Cached, u.Total, u.CostUSD}
}

func timeCell(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

func prefixed(prefix string, names []string) []string {
	columns := make([]string, len(names))
	for i, name := range names {
		columns[i] = prefix + name
	}
	return columns
}

func runRow(r *Run, audits run.AuditFormat, latestAudit int, fixed, open []string) [][]any {
	var reasons []string
	for _, decision := range r.RoutingDecisions {
		if !decision.Value.Called {
			reasons = append(reasons, decision.Value.Reason)
		}
	}
	audited := make([]any, len(audits.RunColumns))
	var version, score, olderScore any
	if r.Audit != nil {
		audited, version, score = audits.Summarize(r.Audit).RunCells, r.AuditVersion, r.AuditScore
	}
	if r.AuditVersion < latestAudit { // a mean of the column must never mix two versions
		score, olderScore = nil, score
	}
	const and = "; "
	return [][]any{slices.Concat(
		[]any{
			r.Model, strings.Join(writeup.ServedModels(&r.Run), and), r.Status, writeup.Route(&r.Run),
			strings.Join(r.Skipped, and), strings.Join(reasons, and),
		},
		usageCells(r.Usage), []any{r.Seconds, score}, audited,
		[]any{r.Error, r.Parent, r.Imported, timeCell(r.CreatedAt), r.Pin},
		labelCells(r.Persona.Labels, fixed), []any{r.Persona.Text, version, olderScore, r.MadeElsewhere},
		labelCells(r.Persona.Labels, open),
	)}
}

// stepRows gives each step the usage of only its own calls, so that a run's steps add up to the run's usage.
func stepRows(r *Run) (rows [][]any) {
	calls := map[string][]*model.Call{}
	for _, span := range r.Steps {
		if span.Call != nil {
			calls[span.Parent] = append(calls[span.Parent], span.Call)
		}
	}
	for _, span := range r.Steps {
		if span.Kind == orchestrator.CallSpan {
			continue
		}
		usage := model.NoUsage()
		for _, call := range calls[span.ID] {
			usage = usage.Plus(call.Usage)
		}
		var called, reason, estimated, seconds any = nil, nil, nil, span.Seconds
		if span.Reported {
			usage, seconds = model.Usage{Uncounted: true}, nil
		}
		if span.Decision != nil {
			called, reason = span.Decision.Called, span.Decision.Reason
		}
		if span.EstimatedTokens > 0 {
			estimated = span.EstimatedTokens
		}
		rows = append(rows, slices.Concat(
			[]any{span.ID, span.Parent, span.Name, span.Kind, span.Status, called, reason, span.Model, span.Computed},
			usageCells(usage), []any{estimated, seconds, span.Error},
		))
	}
	return rows
}

func callRows(r *Run) (rows [][]any) {
	add := func(call *model.Call, payer, span, purpose string) {
		rows = append(rows, slices.Concat(
			[]any{call.Key, payer, span, purpose, call.Request.Model, cmp.Or(call.Reply, &model.Reply{}).Served},
			usageCells(call.Usage),
			[]any{call.Seconds, len(call.Retries), cmp.Or(call.Failure, &model.Failure{}).Class, timeCell(call.SentAt)},
		))
	}
	for _, span := range r.Steps {
		if span.Call != nil {
			add(span.Call, cmp.Or(r.PaidBy[span.Call.Key], r.Payer()), span.Parent, span.Purpose)
		}
	}
	for _, call := range r.OtherCalls {
		add(call, r.Payer(), "", "untraced")
	}
	for _, call := range r.JudgeCalls {
		add(call, experiment.JudgePayer(r.Experiment), "", "judge")
	}
	return rows
}

func findingRows(r *Run, audits run.AuditFormat) [][]any {
	if r.Audit == nil {
		return nil
	}
	return audits.Summarize(r.Audit).Findings
}

func measureRows(r *Run) (rows [][]any) {
	for _, name := range slices.Sorted(maps.Keys(r.Measures)) {
		rows = append(rows, []any{name, r.Measures[name]})
	}
	return rows
}

// markRows lists what a run's judges said: each of their verdicts, and each of the checklist's marks and faults.
func markRows(r *Run) (rows [][]any) {
	for _, name := range slices.Sorted(maps.Keys(r.Grounds)) {
		grounds := cmp.Or(r.Grounds[name], &experiment.Grounds{})
		for _, verdict := range grounds.Verdicts {
			rows = append(rows, []any{name, verdict.First + "_first", verdict.Reason, verdict.Better, nil, nil})
		}
		add := func(kind, text string, mark any, words checklist.QuotedWords) {
			var found any
			if words.Quote != "" || words.NotFound {
				found = !words.NotFound
			}
			rows = append(rows, []any{name, kind, text, mark, words.Quote, found})
		}
		marking := cmp.Or(grounds.Checklist, &checklist.Marking{})
		for _, item := range marking.Items {
			add(item.Kind, item.Text, item.Mark, item.QuotedWords)
		}
		for _, fault := range marking.Faults {
			add(fault.Kind, fault.Why, nil, fault.QuotedWords)
		}
	}
	return rows
}
