package writeup

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/orchestrator"
	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/run"
	"turnout/backend/stats"
)

// A report shows this many runs one by one, and only counts the rest.
const mostShown = 100

// Route says whether a run skipped a step. It is empty for a run that ended before that was settled, or that
// came from elsewhere without its decisions.
func Route(r *run.Run) string {
	switch {
	case len(r.Skipped) > 0:
		return "skipped"
	case measure.Measurable(r) && !r.RouteUnknown():
		return "full"
	}
	return ""
}

// ServedModels returns the model versions that answered a run's calls.
func ServedModels(r *run.Run) (versions []string) {
	for i := range r.Steps {
		if call := r.Steps[i].Call; call != nil && call.Reply != nil && call.Reply.Served != "" {
			versions = append(versions, call.Reply.Served)
		}
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// measures returns the columns of the table of runs. The domain's score is one of them once any run has a score.
func (rs *Runs) measures() []measure.Column {
	measures := measure.Costs()
	if !rs.anyScored {
		return measures
	}
	score := measure.Column{Label: rs.domain.AuditFormat().Label, Unit: "points", Of: rs.score}
	return append(measures, score)
}

// score is unknown for a run that an older audit scored than some others, so that no mean mixes two versions.
func (rs *Runs) score(r *run.Run) *float64 {
	if r.AuditVersion != rs.latestAudit {
		return nil
	}
	return r.AuditScore
}

// Runs collects runs that are in no comparison, one at a time, for a report on all of them.
type Runs struct {
	domain run.Domain
	pins   map[string]*run.Pin
	all    runTotals
	groups map[groupKey]*runTotals
	served map[string]bool // the model versions that answered
	shown  []report.Document

	warned   int      // how many runs have a warning
	warnings []string // the first few that differ

	total, skipping, computed, calls int
	anyScored                        bool

	latestAudit                      int
	olderAudits, rescored, elsewhere int // runs
}

type groupKey struct{ pipeline, route string }

// runTotals counts some runs by how they ended, and holds the known values of those that gave a result.
type runTotals struct {
	measured, failed, unfinished int
	values                       map[string][]float64 // by the measure's label
}

// NewRuns starts a report on runs that have the given pins. latestAudit is the highest version of the audit among them.
func NewRuns(domain run.Domain, pins []*run.Pin, latestAudit int) *Runs {
	runs := &Runs{
		domain: domain, latestAudit: latestAudit,
		pins: map[string]*run.Pin{}, groups: map[groupKey]*runTotals{}, served: map[string]bool{},
	}
	for _, pin := range pins {
		runs.pins[pin.ID] = pin
	}
	return runs
}

// Add counts a run. It keeps only a few figures of it, so a report on many runs needs little memory.
func (rs *Runs) Add(r *run.Run) {
	rs.total++
	rs.calls += r.Usage.Calls
	rs.anyScored = rs.anyScored || r.AuditScore != nil
	if len(r.Skipped) > 0 {
		rs.skipping++
	}
	if r.Audit != nil && r.AuditVersion != rs.latestAudit {
		rs.olderAudits++
	}
	if len(r.EarlierScores) > 0 {
		rs.rescored++
	}
	if r.MadeElsewhere {
		rs.elsewhere++
	}
	if slices.ContainsFunc(r.Steps, func(s orchestrator.Span) bool { return s.Computed }) {
		rs.computed++
	}
	for _, version := range ServedModels(r) {
		rs.served[version] = true
	}
	rs.addWarnings(r)
	rs.all.count(r)
	pipeline := r.Pipeline + " on " + cmp.Or(r.Model, "an unknown model")
	if r.MadeElsewhere {
		pipeline += ", made elsewhere"
	}
	rs.group(pipeline, comparison.All).add(r, rs.measures())
	if measure.Measurable(r) && !r.RouteUnknown() {
		rs.group(pipeline, Route(r)).add(r, rs.measures())
	}
	if len(rs.shown) < mostShown {
		rs.shown = append(rs.shown, Run(rs.domain, r, rs.pins[r.Pin]))
	}
}

// A server may word its warning anew for each call, so a report quotes only a few.
const warningsQuoted = 3

func (rs *Runs) addWarnings(r *run.Run) {
	if len(r.Warnings) > 0 {
		rs.warned++
	}
	for _, warning := range r.Warnings {
		if len(rs.warnings) < warningsQuoted && !slices.Contains(rs.warnings, warning) {
			rs.warnings = append(rs.warnings, warning)
		}
	}
}

func (rs *Runs) warningsNote() string {
	if rs.warned == 0 {
		return ""
	}
	return fmt.Sprintf("There were warnings in %s of %s, such as: “%s”",
		number.Count(rs.warned), number.Plural(rs.total, "run"), strings.Join(rs.warnings, "” “"))
}

func (rs *Runs) group(pipeline, route string) *runTotals {
	key := groupKey{pipeline, route}
	if rs.groups[key] == nil {
		rs.groups[key] = &runTotals{values: map[string][]float64{}}
	}
	return rs.groups[key]
}

func (t *runTotals) count(r *run.Run) {
	switch {
	case r.Status == run.Failed:
		t.failed++
	case measure.Measurable(r):
		t.measured++
	default:
		t.unfinished++
	}
}

// add counts a run, and keeps its values if it gave a result.
func (t *runTotals) add(r *run.Run, measures []measure.Column) {
	t.count(r)
	if !measure.Measurable(r) {
		return
	}
	for _, m := range measures {
		if value := m.Of(r); value != nil {
			t.values[m.Label] = append(t.values[m.Label], *value)
		}
	}
}

// Document lays out the report on the runs that were added.
func (rs *Runs) Document() report.Document {
	document := report.Document{Title: "Runs"}
	if rs.total == 0 {
		document.Add(report.Section{Style: report.Lead, Lines: report.Lines(report.Paragraph, "There are no runs to report.")})
		return document
	}
	answer := fmt.Sprintf("%s of %s skipped a step. %s gave a result, %s failed and %s did not finish.",
		number.Count(rs.skipping), number.Plural(rs.total, "run"),
		number.Count(rs.all.measured), number.Count(rs.all.failed), number.Count(rs.all.unfinished))
	document.Add(report.Section{Style: report.Lead, Lines: report.Lines(report.Paragraph, answer)})
	if rs.total > len(rs.shown) {
		note := fmt.Sprintf("The table counts every run, and the first %d are shown below it. "+
			"A CSV or JSON export has them all.", len(rs.shown))
		document.Add(report.Section{Lines: report.Lines(report.Paragraph, note)})
	}
	if rs.warned > 0 {
		document.Add(cautions(rs.warningsNote()))
	}
	if rs.olderAudits > 0 {
		document.Add(cautions(fmt.Sprintf("An older version of the audit scored %s, and those scores are in no mean. "+
			"To score them with today's, give their id or their batch's to: turnout rescore",
			number.Plural(rs.olderAudits, "run"))))
	}
	if len(rs.pipelines()) > 1 {
		document.Add(cautions("These runs are not paired, so a difference between two pipelines may come from their " +
			"personas. An experiment pairs them."))
	}
	document.Add(
		report.Section{Heading: meansHeading, Table: rs.table()},
		methods(rs.methodsParagraph()),
		report.Section{Heading: "Run by run", Parts: rs.shown},
	)
	return document
}

// pipelines returns the name of each pipeline with its model, in order.
func (rs *Runs) pipelines() []string {
	var names []string
	for key := range rs.groups {
		if key.route == comparison.All {
			names = append(names, key.pipeline)
		}
	}
	slices.Sort(names)
	return names
}

func (rs *Runs) table() *report.Table {
	table := &report.Table{
		Note:   "n counts runs, not personas. Failed and unfinished runs are in no mean.",
		Caveat: rs.warningsNote(),
		Columns: []report.Column{
			{Name: "Pipeline"}, {Name: "Route"}, {Name: "n", Numeric: true},
			{Name: "Failed runs", Numeric: true}, {Name: "Unfinished runs", Numeric: true},
		},
	}
	for _, m := range rs.measures() {
		table.Columns = append(table.Columns, report.Column{Name: m.Label, Numeric: true})
	}
	keys := slices.SortedFunc(maps.Keys(rs.groups), func(a, b groupKey) int {
		return cmp.Or(strings.Compare(a.pipeline, b.pipeline), strings.Compare(a.route, b.route))
	})
	for _, key := range keys {
		group := rs.groups[key]
		failed, unfinished := "", "" // such a run has no route, so only the row of all runs counts it
		if key.route == comparison.All {
			failed, unfinished = number.Count(group.failed), number.Count(group.unfinished)
		}
		row := []string{key.pipeline, key.route, number.Count(group.measured), failed, unfinished}
		for _, m := range rs.measures() {
			row = append(row, meanAndSD(number.In(m.Unit), stats.Describe(group.values[m.Label]), group.measured))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// distinct returns the different values that the pins have for one field, in order.
func (rs *Runs) distinct(field func(*run.Pin) string) []string {
	var values []string
	for _, pin := range rs.pins {
		values = append(values, field(pin))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func (rs *Runs) methodsParagraph() string {
	dates := rs.distinct(func(p *run.Pin) string { return p.Date })
	when := "On " + dates[0]
	if len(dates) > 1 {
		when = "From " + dates[0] + " to " + dates[len(dates)-1]
	}
	versions := rs.distinct(func(p *run.Pin) string { return cmp.Or(p.AppVersion, "(version not known)") })
	sentences := []string{fmt.Sprintf("%s, Turnout %s made %s, each of one persona, through %s.",
		when, strings.Join(versions, " and "), number.Plural(rs.total, "run"), strings.Join(rs.pipelines(), ", "))}
	switch {
	case rs.elsewhere > 0:
		sentences = []string{fmt.Sprintf("This report has %s, each of one persona, through %s. Of them, %s came from "+
			"another program, with usage, times and routes as it reported them.",
			number.Plural(rs.total, "run"), strings.Join(rs.pipelines(), "; "), number.Count(rs.elsewhere))}
	case rs.calls == 0:
		sentences = append(sentences, "No model gave a reply.")
	default:
		sentences = append(sentences, "Each run was charged what it would have cost alone at list price.")
	}
	if len(rs.served) > 0 {
		served := strings.Join(slices.Sorted(maps.Keys(rs.served)), ", ")
		sentences = append(sentences, "The model versions that answered were "+served+".")
	}
	if rs.computed > 0 {
		sentences = append(sentences, "In "+number.Plural(rs.computed, "run")+", code computed steps in place of a model.")
	}
	if rs.anyScored {
		years := rs.distinct(func(p *run.Pin) string { return fmt.Sprint(p.DataYear) })
		sentences = append(sentences, rs.domain.AuditFormat().ShortMethod(strings.Join(years, " and ")))
	}
	if rs.rescored > 0 {
		sentences = append(sentences, fmt.Sprintf("Version %d of the audit rescored %s afterwards.",
			rs.latestAudit, number.Plural(rs.rescored, "run")))
	}
	sentences = append(sentences,
		"Means and standard deviations are over the "+number.Plural(rs.all.measured, "run")+
			" that gave a result, and no test was made.")
	return strings.Join(sentences, " ")
}
