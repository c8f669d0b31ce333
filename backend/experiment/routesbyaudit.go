package experiment

import (
	"slices"

	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// RoutesByAudit reports whether a pipeline has the audit's findings at hand when a rule skips a step or picks a model.
// Such a pipeline keeps just the results that the audit likes, so the audit's score cannot tell whether it chose well.
func RoutesByAudit(p *pipeline.Pipeline, auditTools []string) bool {
	callsAudit := func(e *expr.Expression) bool { return e != nil && slices.ContainsFunc(auditTools, e.Calls) }
	audited := false
	for step := range p.All() {
		var conditions []*expr.Expression
		for _, rule := range step.SkipIf {
			conditions = append(conditions, rule.When)
		}
		if step.Agent != nil {
			for _, choice := range step.Agent.Models {
				conditions = append(conditions, choice.When)
			}
		}
		if slices.ContainsFunc(conditions, func(e *expr.Expression) bool { return e != nil && (audited || callsAudit(e)) }) {
			return true
		}
		audited = audited || step.Kind == pipeline.ToolStep && slices.ContainsFunc(step.Expressions, callsAudit)
	}
	return false
}

// qualityBesidesAudit names the measure that replaces the audit score as the default, if any of the pipelines routes by
// the audit. It is the first other measure of quality that has a range. Otherwise the name is empty.
func (x *execution) qualityBesidesAudit(pipelines []*pipeline.Pipeline) string {
	tools := x.runs.Domain().AuditFormat().Tools
	routes := slices.ContainsFunc(pipelines, func(p *pipeline.Pipeline) bool { return RoutesByAudit(p, tools) })
	if !routes && (x.Tuning == nil || !x.Tuning.ReadsAudit) {
		return ""
	}
	for _, m := range x.allMeasures() {
		if m.Kind == measure.Quality && m.Range != nil && m.Name != measure.AuditScore {
			return m.Name
		}
	}
	return ""
}
