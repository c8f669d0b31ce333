package comparison

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// auditMethod describes the audit for the methods paragraph.
func (t *table) auditMethod() string {
	if !t.isAudited() {
		return ""
	}
	return t.audits.FullMethod(t.pin.DataYear) + t.auditVersionsMethod()
}

// readsAudit reports whether the audit can shape an arm's result.
// A review at the very end only comments on the result, and so does not count.
func (t *table) readsAudit(arm int) bool {
	p := t.pipelines[arm]
	isAuditTool := func(tool expr.Tool) bool { return slices.Contains(t.audits.Tools, tool.Name) }
	callsAudit := func(e *expr.Expression) bool { return e != nil && slices.ContainsFunc(t.audits.Tools, e.Calls) }
	for step := range p.All() {
		used := conditionsOf(step)
		isInResult := p.Result != nil && slices.Contains(p.Result.Variables(), step.Name)
		onlyComments := step == p.Steps[len(p.Steps)-1] && step.Must == nil && !isInResult
		if !onlyComments {
			used = append(used, workOf(step, t.Arms[arm].Model)...)
		}
		offersAudit := !onlyComments && step.Agent != nil && slices.ContainsFunc(step.Agent.Tools, isAuditTool)
		if offersAudit || slices.ContainsFunc(used, callsAudit) {
			return true
		}
	}
	return false
}

// routesByAuditNote says why the audit score is no fair measure of some arms, if the comparison is about it.
func (t *table) routesByAuditNote(arms ...int) string {
	var names []string
	for _, arm := range arms {
		if experiment.RoutesByAudit(t.pipelines[arm], t.audits.Tools) {
			names = append(names, t.Arms[arm].Name)
		}
	}
	if names == nil || t.quality().Name != measure.AuditScore {
		return ""
	}
	return "The audit decides the route of " + english.WordSeries(names, "and") +
		", so its score is no fair judge here. Choose another measure of quality."
}

// conditionsOf lists the expressions that decide whether, and how often, a step runs.
func conditionsOf(step *pipeline.Step) (conditions []*expr.Expression) {
	for _, rule := range slices.Concat(step.SkipIf, step.Must) {
		conditions = append(conditions, rule.When)
	}
	if step.Agent == nil && step.Steps != nil { // such as a loop's until
		conditions = append(conditions, step.Expressions...)
	}
	return conditions
}

// workOf lists the expressions that go into a step's output. Some of them may be nil.
func workOf(step *pipeline.Step, runModel string) []*expr.Expression {
	if step.Agent == nil {
		return step.Expressions
	}
	var work []*expr.Expression
	for _, read := range step.Agent.Reads {
		work = append(work, read.Value)
	}
	isCode := func(c pipeline.ModelChoice) bool { return model.Resolve(c.Use, runModel) == model.Builtin }
	if isCode(pipeline.ModelChoice{}) || slices.ContainsFunc(step.Agent.Models, isCode) {
		work = append(work, step.Agent.Computed)
	}
	return work
}
