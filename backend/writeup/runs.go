package writeup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/finance"
	"turnout/backend/finance/toolbox"
	"turnout/backend/finance/understood"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
	"turnout/backend/stats"
)

// A report shows this many runs one by one, and counts the rest.
const mostShown = 100

// Route says whether a run skipped a step. It is empty for a run that ended before that was settled.
func Route(r *run.Run) string {
	switch {
	case len(r.Skipped) > 0:
		return "skipped"
	case experiment.Measurable(r):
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

// runMeasures are the measures that every run has, in the order of valuesOf.
func runMeasures() []comparison.Measure {
	return []comparison.Measure{
		{Label: "Model calls", Unit: "count"}, {Label: "Tokens", Unit: "tokens"}, {Label: "Cost", Unit: "usd"},
		{Label: "Time", Unit: "seconds"}, {Label: "Audit score", Unit: "points"},
	}
}

func valuesOf(r *run.Run) []*float64 {
	var tokens *float64
	if r.Usage.Total != nil {
		tokens = new(float64(*r.Usage.Total))
	}
	return []*float64{new(float64(r.Usage.Calls)), tokens, r.Usage.CostUSD, &r.Seconds, r.AuditScore}
}

func spent(u model.Usage) string {
	parts := []string{english.Plural(u.Calls, "call", ""), "tokens not known", "cost not known"}
	if u.Total != nil {
		parts[1] = english.Plural(int(*u.Total), "token", "")
	}
	if u.CostUSD != nil {
		parts[2] = comparison.Measure{Unit: "usd"}.Amount(*u.CostUSD)
	}
	return strings.Join(parts, ", ")
}

// Runs gathers runs that are in no comparison. Its zero value is ready to use.
type Runs struct {
	total, skipping, calls, computed int
	groups                           map[[2]string]*group // by pipeline and route
	served                           map[string]bool
	shown                            []Run
}

type group struct {
	measured, failed, unfinished int
	values                       [5][]float64
}

// Run is one run as the report shows it.
type Run struct {
	run.Summary
	Decisions  run.ByStep[*orchestrator.Decision]
	Spent      string
	Plan       *finance.Plan
	Understood understood.Summary
	Result     string // where it is no plan
	Audit      *toolbox.Audit
}

// Add counts a run.
func (rs *Runs) Add(r *run.Run) {
	if rs.total++; rs.groups == nil {
		rs.groups, rs.served = map[[2]string]*group{}, map[string]bool{}
	}
	rs.calls += r.Usage.Calls
	if len(r.Skipped) > 0 {
		rs.skipping++
	}
	if slices.ContainsFunc(r.Steps, func(s orchestrator.Span) bool { return s.Computed }) {
		rs.computed++
	}
	for _, version := range ServedModels(r) {
		rs.served[version] = true
	}
	pipeline := r.Pipeline + " on " + r.Model
	rs.count(r, pipeline, comparison.All)
	if experiment.Measurable(r) {
		rs.count(r, pipeline, Route(r))
	}
	if len(rs.shown) < mostShown {
		rs.shown = append(rs.shown, shown(r))
	}
}

func (rs *Runs) count(r *run.Run, pipeline, route string) {
	g := cmp.Or(rs.groups[[2]string{pipeline, route}], &group{})
	rs.groups[[2]string{pipeline, route}] = g
	switch {
	case r.Status == run.Failed:
		g.failed++
	case !experiment.Measurable(r):
		g.unfinished++
	default:
		g.measured++
		for i, value := range valuesOf(r) {
			if value != nil {
				g.values[i] = append(g.values[i], *value)
			}
		}
	}
}

func shown(r *run.Run) Run {
	one := Run{Summary: r.Summary, Decisions: r.RoutingDecisions, Spent: "computed, no model", Audit: r.Audit}
	if r.Usage.Calls > 0 || r.Model != model.Builtin {
		one.Spent = spent(r.Usage)
	}
	isPlan := r.ResultSchema == toolbox.PlanSchema || r.ResultSchema == toolbox.BaselineSchema
	if isPlan && json.Unmarshal(r.Result, &one.Plan) == nil {
		one.Understood, _ = r.Understood() // a profile that cannot be read leaves it empty, and the plan is still shown
		return one
	}
	if one.Plan = nil; json.Unmarshal(r.Result, &one.Result) != nil {
		one.Result = string(r.Result)
	}
	return one
}

// Section reports on the runs, given what they pinned.
func (rs *Runs) Section(pins []*run.Pin) Section {
	if rs.total == 0 {
		return Section{Title: "Runs", Answer: []string{"There are no runs to report."}}
	}
	table, all := rs.table()
	s := Section{Title: "Runs", Tables: []Table{table}, Runs: rs.shown, Methods: rs.methods(pins, all), Answer: []string{
		fmt.Sprintf("%s of %s skipped a step. %s gave a result, %s failed and %s did not finish.",
			count(rs.skipping), english.Plural(rs.total, "run", ""), count(all.measured), count(all.failed),
			count(all.unfinished)),
	}}
	if rs.total > len(rs.shown) {
		s.Notes = []string{
			fmt.Sprintf("The table counts every run, and the first %d are shown below it. A CSV or JSON export has them all.",
				len(rs.shown)),
		}
	}
	if len(table.Rows) > 0 && table.Rows[0][0] != table.Rows[len(table.Rows)-1][0] {
		s.Cautions = []string{
			"These runs are not paired, so a difference between two pipelines may come from their personas. " +
				"An experiment pairs them.",
		}
	}
	return s
}

func (rs *Runs) table() (t Table, all group) {
	t = Table{
		Title: "Mean (SD) by pipeline and route", Words: 2,
		Note:   "n counts runs, not personas. Failed and unfinished runs are in no mean.",
		Header: append([]string{"Pipeline", "Route", "n", "Failed runs", "Unfinished runs"}, labels(runMeasures())...),
	}
	for _, key := range slices.SortedFunc(maps.Keys(rs.groups), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		g := rs.groups[key]
		row := []string{key[0], key[1], count(g.measured), "", ""}
		if key[1] == comparison.All {
			row[3], row[4] = count(g.failed), count(g.unfinished)
			all.measured, all.failed, all.unfinished = all.measured+g.measured, all.failed+
				g.failed, all.unfinished+g.unfinished
		}
		for i, m := range runMeasures() {
			row = append(row, meanAndSD(m, stats.Describe(g.values[i]), g.measured))
		}
		t.Rows = append(t.Rows, row)
	}
	return t, all
}

func (rs *Runs) methods(pins []*run.Pin, all group) string {
	each := func(of func(*run.Pin) string) (values []string) {
		for _, pin := range pins {
			values = append(values, of(pin))
		}
		slices.Sort(values)
		return slices.Compact(values)
	}
	dates := each(func(p *run.Pin) string { return p.Date })
	when := "On " + dates[0]
	if len(dates) > 1 {
		when = "From " + dates[0] + " to " + dates[len(dates)-1]
	}
	var pipelines []string
	for key := range rs.groups {
		if key[1] == comparison.All {
			pipelines = append(pipelines, key[0])
		}
	}
	slices.Sort(pipelines)
	versions := each(func(p *run.Pin) string { return cmp.Or(p.AppVersion, "(version not known)") })
	text := fmt.Sprintf("%s, Turnout %s made %s, each of one persona, through %s. ",
		when, strings.Join(versions, " and "), english.Plural(rs.total, "run", ""), strings.Join(pipelines, ", "))
	if rs.calls == 0 {
		text += "No model gave a reply. "
	} else {
		text += "Each run was charged what it would have cost alone at list price. "
	}
	if len(rs.served) > 0 {
		text += "The model versions that answered were " + strings.Join(slices.Sorted(maps.Keys(rs.served)), ", ") + ". "
	}
	if rs.computed > 0 {
		text += "In " + english.Plural(rs.computed, "run", "") + ", code computed steps in place of a model. "
	}
	return text + fmt.Sprintf("Where a run made a plan, code audited it from 0 to 100, by the tax figures of %s; "+
		"that measures correctness, not helpfulness. "+
		"Means and standard deviations are over the %s that gave a result, and no test was made.",
		strings.Join(each(func(p *run.Pin) string { return fmt.Sprint(p.TaxYear) }), " and "),
		english.Plural(all.measured, "run", ""))
}
