package comparison

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/report/number"
)

func (t *table) cautions(c *Comparison, pipelines []*pipeline.Pipeline) []Caution {
	cautions := []Caution{}
	// warn names each pipeline that has any such runs, with their number.
	warn := func(kind, format string, count func(arm int) int) {
		caution := Caution{Kind: kind}
		var counts []string
		everyRun := true
		for arm, p := range c.Pipelines {
			n := count(arm)
			if everyRun = everyRun && n == p.Runs.Planned; n > 0 {
				caution.Pipelines = append(caution.Pipelines, p.Name)
				counts = append(counts, fmt.Sprintf("%s: %s of %s", p.Name, number.Count(n), number.Count(p.Runs.Planned)))
			}
		}
		if everyRun {
			counts = []string{"every run"}
		}
		if counts != nil {
			caution.Message = fmt.Sprintf(format, strings.Join(counts, "; "))
			cautions = append(cautions, caution)
		}
	}
	runsThat := func(are func(*Row) bool) func(int) int {
		return func(arm int) int { return len(where(t.measuredRuns(arm), are)) }
	}
	fellBack, score := t.reader(fallbacks), t.reader(c.Quality)

	warn("failed", "Runs failed (%s). They are in no mean, which flatters a pipeline that fails on hard personas.",
		func(arm int) int { return c.Pipelines[arm].Runs.Failed })
	warn("unfinished", "Runs have not finished (%s), so the figures will change. "+
		"Stopping once they look good makes false findings.",
		func(arm int) int { return c.Pipelines[arm].Runs.Unfinished + c.Pipelines[arm].Runs.Waiting })
	warn("unapproved", "Runs wait for approval at their last step (%s), and are measured as they stand.",
		func(arm int) int { return c.Pipelines[arm].Runs.Unapproved })
	warn("unknown_score", "Runs have no "+strings.ReplaceAll(c.qualityWords(), "%", "%%")+
		" (%s), and are left out of its figures.",
		runsThat(func(r *Row) bool { return math.IsNaN(score(r)) }))
	if tokens := t.reader(TotalTokens); !c.NoModel {
		warn("unknown_usage", "A server did not report all the tokens of some runs (%s). "+
			"Means of tokens and cost leave those out, and so may cover other personas for each pipeline.",
			runsThat(func(r *Row) bool { return math.IsNaN(tokens(r)) }))
	}
	warn("cut_prompt", "A server may have cut prompts (%s), going by its count of tokens. "+
		"Those runs are measured as they stand. Give it a larger context, and compare again.",
		runsThat(func(r *Row) bool { return r.Digest.CutSuspected }))
	warn("fallbacks", "A fallback model stepped in (%s).", runsThat(func(r *Row) bool { return fellBack(r) > 0 }))
	warn("computed_plan", "Code computed the plan (%s), so its audit score says nothing of any model.",
		runsThat(func(r *Row) bool { return r.Digest.ComputedPlan }))
	warn("reads_audit", "The pipeline reads the audit that scores it (%s), so a high score proves less.",
		func(arm int) int {
			return tally(readsAudit(pipelines[arm], t.Arms[arm].Model)) * c.Pipelines[arm].Runs.Measured()
		})
	warn("own_profile", "Plans were audited against the run's own profile (%s), so a misread fact costs no points. "+
		"Known facts in the personas file close that gap.",
		runsThat(func(r *Row) bool { return r.Digest.OwnProfile }))
	warn("upgraded", "Another version of Turnout finished runs of this experiment (%s). "+
		"They kept its prompts, schemas and finished steps, "+
		"but all other figures are that version's.", runsThat(func(r *Row) bool { return r.Digest.Upgraded }))
	if versions := t.auditVersions(); len(versions) > 1 {
		latest := slices.Max(versions)
		warn("audit_versions",
			"Two versions of the audit scored these runs, and the means mix them: an earlier one scored some (%s). "+
				"Where one persona's runs have both, their scores are left out. For one scale, run the experiment anew.",
			runsThat(func(r *Row) bool { return r.Digest.AuditVersion != 0 && r.Digest.AuditVersion < latest }))
	}

	if !c.NoModel && (t.Cuts > 0 || t.Status.CutOff()) {
		cautions = append(cautions,
			Caution{"cut_off", []string{}, "The experiment was cancelled or interrupted on its way. " +
				"Calls in flight then left no reply, so what is billed here leaves them out, and the provider may still " +
				"charge for them."})
	}
	for i, contrast := range c.Contrasts {
		both := []string{c.Baseline, contrast.Pipeline}
		if contrast.MixedVersions > 0 {
			cautions = append(cautions,
				Caution{"mixed_versions", both, fmt.Sprintf("For %s, %s and %s were served by different versions of one model.",
					personas(contrast.MixedVersions), c.Baseline, contrast.Pipeline)})
		}
		if t.Arms[i+1].Pin == t.Arms[0].Pin && !t.Independent && !c.NoModel {
			cautions = append(cautions, Caution{"shared_twin", both,
				fmt.Sprintf("%s and %s are the same pipeline and share every call, so they cannot differ. "+
					"Independent runs would show the model's own noise.", c.Baseline, contrast.Pipeline)})
		}
	}
	for _, p := range c.Pipelines {
		if i := slices.IndexFunc(c.Rules, func(r Rule) bool { return r.Pipeline == p.Name && r.OtherSteps != nil }); i >= 0 {
			rule := c.Rules[i]
			cautions = append(cautions, Caution{"other_steps", []string{p.Name, rule.Against}, fmt.Sprintf(
				"%s and %s differ in more than skipping (%s), so the figures for a rule include those steps' cost and effect.",
				p.Name, rule.Against, strings.Join(rule.OtherSteps, ", "))})
		}
	}
	return cautions
}

// auditTools are the tools whose results come from the audit.
var auditTools = []string{"audit", "review"}

// readsAudit reports whether the audit can shape the plan. A computed review at the very end only comments on it.
func readsAudit(p *pipeline.Pipeline, runModel string) bool {
	for step := range p.All() {
		var used []*expr.Expression
		for _, rule := range slices.Concat(step.SkipIf, step.Must) {
			used = append(used, rule.When)
		}
		comments := step == p.Steps[len(p.Steps)-1] && step.Must == nil &&
			(p.Result == nil || !slices.Contains(p.Result.Variables(), step.Name))
		if step.Agent == nil && (!comments || step.Steps != nil) {
			used = append(used, step.Expressions...)
		}
		if agent := step.Agent; agent != nil && !comments {
			for _, read := range agent.Reads {
				used = append(used, read.Value)
			}
			if slices.ContainsFunc(agent.Tools,
				func(tool expr.Tool) bool { return slices.Contains(auditTools, tool.Name) }) {
				return true
			}
			if runModel == model.Builtin ||
				slices.ContainsFunc(agent.Models, func(c pipeline.Choice) bool { return c.Use == model.Builtin }) {
				used = append(used, agent.Computed)
			}
		}
		if slices.ContainsFunc(used,
			func(e *expr.Expression) bool { return e != nil && slices.ContainsFunc(auditTools, e.Calls) }) {
			return true
		}
	}
	return false
}
