package comparison

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// cautionList collects the cautions of one comparison.
type cautionList struct {
	*table
	c        *Comparison
	cautions []Caution
}

func (t *table) cautions(c *Comparison) []Caution {
	l := &cautionList{t, c, []Caution{}}
	l.addMajor()
	l.addUnreported()
	l.addMissingData()
	l.addGrowth()
	l.addTiers()
	l.addDoubtfulRuns()
	l.addDoubtfulMeasures()
	l.addMeasuring()
	if t.isAudited() {
		l.addWeakAudits()
	}
	l.addUpgrades()
	l.addUnfairPairs()
	return l.cautions
}

// addCounted adds a caution if the count is above 0 for any pipeline.
// The pipelines and their counts stand in brackets between the two halves of the message.
func (l *cautionList) addCounted(kind, before, after string, count func(arm int) int) {
	var names, counts []string
	everyRun := true
	for arm, p := range l.c.Pipelines {
		n := count(arm)
		everyRun = everyRun && n == p.Runs.Planned
		if n > 0 {
			names = append(names, p.Name)
			counts = append(counts, fmt.Sprintf("%s: %s of %s", p.Name, number.Count(n), number.Count(p.Runs.Planned)))
		}
	}
	if names == nil {
		return
	}
	if everyRun {
		counts = []string{"every run"}
	}
	l.add(kind, names, "%s (%s)%s", before, strings.Join(counts, "; "), after)
}

func (l *cautionList) add(kind string, pipelines []string, format string, args ...any) {
	l.cautions = append(l.cautions, Caution{Kind: kind, Pipelines: pipelines, Message: fmt.Sprintf(format, args...)})
}

// runsThat returns a function that counts the measured runs of an arm for which a test holds.
func (t *table) runsThat(test func(*Row) bool) func(arm int) int {
	return func(arm int) int { return len(filter(t.measuredRuns(arm), test)) }
}

func (t *table) runsWithout(name string) func(arm int) int {
	read := t.reader(name)
	return t.runsThat(func(r *Row) bool { return math.IsNaN(read(r)) })
}

// addMajor adds the cautions without which a figure would be misread. It must come first.
func (l *cautionList) addMajor() {
	l.addAuditVersions()
	l.addElsewhere()
	l.addCounted("failed", "Runs failed", ". Only the figures “with failed attempts” count them. "+
		"The others flatter a pipeline that fails on hard personas.",
		func(arm int) int { return l.c.Pipelines[arm].Runs.Failed })
	l.addNote("uncosted_failures", func(arms ...int) string { return l.uncostedNote(l.c.Effort, arms...) })
	l.addCounted("retried", "Runs failed at first, and were retried", ". Their cost includes the failed attempts.",
		func(arm int) int { return l.c.Pipelines[arm].Runs.Retried })
	l.addNote("in_retry", l.inRetryNote)
	l.addNote("other_model", l.otherModelsNote)
	l.addNote("routes_by_audit", l.routesByAuditNote)
	l.addNote("other_prompts", l.otherPromptsNote)
	l.addOtherFacts()
	l.addNote("warnings", l.warningsNote)
	l.addNote("no_verdict", l.judgingNote)
	if note := l.measuringNote(); note != "" {
		l.add("measuring_calls", []string{}, "%s", note)
	}
	if note := l.unpricedNote(l.allArms()...); note != "" {
		l.add("unpriced", []string{}, "%s", note)
	}
	if l.copies > 0 {
		l.add("copies", []string{}, "%s", l.copiesNote())
	}
	for i := range l.cautions {
		l.cautions[i].Major = true
	}
}

// addNote adds a note as a caution, if it has something to say about any pipeline.
func (l *cautionList) addNote(kind string, note func(arms ...int) string) {
	var names []string
	for arm := range l.Arms {
		if note(arm) != "" {
			names = append(names, l.Arms[arm].Name)
		}
	}
	if names != nil {
		l.add(kind, names, "%s", note(l.allArms()...))
	}
}

func (l *cautionList) addMissingData() {
	runs := func(arm int) RunCounts { return l.c.Pipelines[arm].Runs }
	l.addCounted("unfinished", "Runs have not finished",
		", so the figures will change. Stopping once they look good makes false findings.",
		func(arm int) int { return runs(arm).Unfinished + runs(arm).Waiting })
	l.addCounted("unapproved", "Runs wait for approval at their last step", ", and are measured as they stand.",
		func(arm int) int { return runs(arm).Unapproved })
	if l.c.Quality != "" {
		l.addCounted("unknown_score", "Runs have no "+nounFor(l.quality()), ", and are left out of its figures.",
			l.runsWithout(l.c.Quality))
	}
	if !l.c.NoModel && l.Elsewhere == nil {
		l.addCounted("unknown_usage", "A server did not report all the tokens of some runs",
			". Means of tokens and cost leave those out, and so may cover other personas for each pipeline.",
			l.runsWithout(measure.TotalTokens))
	}
}

func (l *cautionList) addDoubtfulRuns() {
	for _, m := range l.measures {
		l.addCounted("outside_range", fmt.Sprintf("Values of %s lie outside its range of %v", m.Name, m.Range),
			". They count as they are in every mean, and “no worse” is not tested on them.",
			func(arm int) int { return len(l.runsOutsideRange(m, arm)) })
	}
	l.addCounted("cut_prompt", "A server may have cut prompts",
		", going by its count of tokens. Those runs are measured as they stand. Give it a larger context, and compare again.",
		l.runsThat(func(r *Row) bool { return r.Digest.CutSuspected }))
	fallbacks := l.reader(measure.Fallbacks)
	l.addCounted("fallbacks", "A fallback model stepped in", ".", l.runsThat(func(r *Row) bool { return fallbacks(r) > 0 }))
}

// addDoubtfulMeasures names the user's measures that may not mean what she thinks.
func (l *cautionList) addDoubtfulMeasures() {
	for _, m := range l.measures {
		if m.Own && m.Kind == measure.Quality && m.Unit == "share" && l.isAlwaysWorst(m) {
			l.add("always_wrong", []string{}, "Every run has the worse of the two values of %s, so the pipelines cannot "+
				"differ in it. Check the measure: texts are equal only if their spelling and their capitals are.", m.Name)
		}
	}
	for _, m := range l.Measures {
		if m.Kind == experiment.RuleMeasure && len(m.Labels) > 0 {
			l.add("rule_reads_label", []string{}, "The rule %s reads a label (%s). No pipeline can see a label, "+
				"so its figures show only what hindsight would save.", m.Name, strings.Join(m.Labels, ", "))
		}
	}
}

// isAlwaysWorst reports whether a yes-or-no measure has values, and none of them is the better one.
func (t *table) isAlwaysWorst(m measure.Measure) bool {
	read, worst := t.reader(m.Name), float64(oneIf(m.LowerIsBetter))
	found := false
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			if read(r) == 1-worst {
				return false
			}
			found = found || read(r) == worst
		}
	}
	return found
}

// addOtherFacts warns where only one run of a pair has a profile, since the two were then scored on different facts.
func (l *cautionList) addOtherFacts() {
	for arm := 1; arm < len(l.Arms); arm++ {
		differing := l.paired(arm, 0, func(p pair) bool {
			ours, base := p.run.Digest, p.base.Digest
			return ours.AuditVersion > 0 && base.AuditVersion > 0 && ours.OwnFacts != base.OwnFacts
		})
		if len(differing) > 0 {
			l.add("other_facts", []string{l.c.Baseline, l.Arms[arm].Name},
				"For %s, only one of %s and %s has a profile, and the other was scored on facts that code read from the text. "+
					"So even the same result can get two scores.", personas(len(differing)), l.c.Baseline, l.Arms[arm].Name)
		}
	}
}

// addWeakAudits names the reasons why a high audit score may prove little.
func (l *cautionList) addWeakAudits() {
	l.addCounted("computed_plan", "Code computed the result", ", so its audit score says nothing of any model.",
		l.runsThat(func(r *Row) bool { return r.Digest.ComputedResult }))
	l.addCounted("reads_audit", "The pipeline reads the audit that scores it", ", so a high score proves less.",
		func(arm int) int { return oneIf(l.readsAudit(arm)) * l.c.Pipelines[arm].Runs.Measured() })
	l.addCounted("own_profile", "Results were audited against facts that the run itself had read",
		", so a misread fact costs no points. Known facts in the personas file close that gap.",
		l.runsThat(func(r *Row) bool { return r.Digest.OwnFacts }))
}

func (l *cautionList) addUpgrades() {
	l.addCounted("upgraded", "Another version of Turnout finished runs of this experiment",
		". They kept its prompts, schemas and finished steps, but all other figures are that version's.",
		l.runsThat(func(r *Row) bool { return r.Digest.Upgraded }))
	if !l.c.NoModel && (l.CutOffs > 0 || l.LostCalls()) {
		l.add("cut_off", []string{}, "The experiment was cancelled or interrupted on its way. Calls in flight then left "+
			"no reply, so the cost that is billed here leaves them out, and the provider may still charge for them.")
	}
}

// addUnfairPairs names the pairs of pipelines that differ in more, or in less, than the reader would think.
func (l *cautionList) addUnfairPairs() {
	c := l.c
	for i, contrast := range c.Contrasts {
		both := []string{c.Baseline, contrast.Pipeline}
		if contrast.MixedVersions > 0 {
			different := "versions of one model"
			if l.otherModelsNote(0, i+1) != "" {
				different = "models or versions, though they asked for the same"
			}
			l.add("mixed_versions", both, "For %s, %s and %s were served by different %s.",
				personas(contrast.MixedVersions), c.Baseline, contrast.Pipeline, different)
		}
		if l.Arms[i+1].Pin == l.Arms[0].Pin && !l.Independent && !c.NoModel {
			l.add("shared_twin", both, "%s and %s are the same pipeline and share every call, so they cannot differ. "+
				"Independent runs would show the model's own noise.", c.Baseline, contrast.Pipeline)
		}
	}
	for _, tally := range l.modelsWithSchemasInPrompt() {
		if tally.Enforced > 0 {
			l.add("mixed_forms", []string{}, "%s turned out to need schemas in the prompt after it had answered %s "+
				"without. The other %d had them there, which takes more tokens. A new experiment uses one form throughout.",
				tally.Name, number.Plural(tally.Enforced, "call"), tally.InPrompt)
		}
	}
	for _, p := range c.Pipelines {
		at := slices.IndexFunc(c.Rules, func(r Rule) bool { return r.Pipeline == p.Name && r.OtherSteps != nil })
		if at < 0 {
			continue
		}
		rule := c.Rules[at]
		l.add("other_steps", []string{p.Name, rule.Against},
			"%s and %s differ in more than skipping (%s), so the figures for a rule include those steps' cost and effect.",
			p.Name, rule.Against, strings.Join(rule.OtherSteps, ", "))
	}
}
