package measure

import (
	"cmp"
	"math"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// observed is what a formula reads: a run, and the analyses that several formulas share.
type observed struct {
	*run.Run
	teamwork Teamwork
	audit    run.AuditReading // empty for a run with no audit
	findings CheckedFindings
}

// CheckedFindings counts what reviewers raised about the final result, as far as its audit can judge that.
type CheckedFindings struct {
	Checkable int `json:"checkable" doc:"How many findings are about a figure that the audit checked"`
	Refuted   int `json:"refuted" doc:"How many of the checkable findings are about a figure that the audit found correct"`
}

func (t *Table) observe(r *run.Run) *observed {
	o := &observed{Run: r, teamwork: teamworkOf(r.Steps), audit: run.AuditReading{Author: -1}}
	if r.Audit != nil {
		o.audit = t.domain.ReadAudit(r.AsRead())
		o.findings = o.checkFindings()
	}
	return o
}

// checkFindings compares the reviews of the final result with its audit. A finding on an earlier draft
// may have been fixed since, so the audit says nothing about it.
func (o *observed) checkFindings() (counts CheckedFindings) {
	author := o.audit.Author
	if author < 0 {
		return counts
	}
	findings := o.teamwork.Findings
	if slices.ContainsFunc(o.Steps[:author], func(s orchestrator.Span) bool { return s.Role == orchestrator.Reviewing }) {
		findings = teamworkOf(o.Steps[author:]).Findings
	}
	for _, found := range findings {
		checked, faulty := o.audit.Check(found.Target)
		if checked {
			counts.Checkable++
		}
		if checked && !faulty {
			counts.Refuted++
		}
	}
	return counts
}

func calls(o *observed) *float64          { return asFloat(o.Usage.KnownCalls()) }
func totalTokens(o *observed) *float64    { return asFloat(o.Usage.Total) }
func inputTokens(o *observed) *float64    { return asFloat(o.Usage.Input) }
func outputTokens(o *observed) *float64   { return asFloat(o.Usage.Output) }
func thinkingTokens(o *observed) *float64 { return asFloat(o.Usage.Thinking) }
func cachedTokens(o *observed) *float64   { return asFloat(o.Usage.Cached) }
func costUSD(o *observed) *float64        { return o.Usage.CostUSD }
func seconds(o *observed) *float64        { return o.Seconds }

// OfUsage returns what some calls add to a measure of cost. It is NaN if that is unknown.
func OfUsage(name string, usage model.Usage) float64 {
	amount, adds := map[string]*float64{
		Calls: asFloat(&usage.Calls), TotalTokens: asFloat(usage.Total), CostUSD: usage.CostUSD,
	}[name]
	if !adds {
		return 0
	}
	return *cmp.Or(amount, new(math.NaN()))
}

func coordinationShare(o *observed) *float64 { return o.teamwork.CoordinationShare }
func handoffs(o *observed) *float64          { return asFloat(&o.teamwork.Handoffs) }
func handoffBytes(o *observed) *float64      { return o.teamwork.HandoffBytes }
func handoffSeconds(o *observed) *float64    { return o.teamwork.HandoffSeconds }
func secondsToFinding(o *observed) *float64  { return o.teamwork.SecondsToFinding }
func fallbacks(o *observed) *float64         { return asFloat(&o.teamwork.Fallbacks) }
func challenges(o *observed) *float64        { return asFloat(&o.teamwork.Challenges) }
func refutedShare(o *observed) *float64      { return Share(o.findings.Refuted, o.findings.Checkable) }

// estimatedTokens is unknown once a model has run, so that no figure mixes an estimate with a count.
func estimatedTokens(o *observed) *float64 {
	if o.Usage.Calls > 0 {
		return nil
	}
	tokens := 0
	for _, span := range o.Steps {
		if span.Kind == pipeline.AgentStep {
			tokens += span.EstimatedTokens
		}
	}
	return asFloat(&tokens)
}

func estimatedCoordinationShare(o *observed) *float64 {
	if o.Usage.Calls > 0 {
		return nil
	}
	return o.teamwork.EstimatedCoordinationShare
}

// agentSteps counts each time that an agent was called, so a loop counts every round.
func agentSteps(o *observed) *float64 {
	steps := 0
	for _, agent := range o.teamwork.Agents {
		steps += agent.Called
	}
	return asFloat(&steps)
}

// lastVerdict is 1 if the last review that gave a verdict passed the result, and 0 if it asked for a revision.
// A panel of reviewers counts as one review.
func lastVerdict(o *observed) *float64 {
	panels := map[string]bool{}
	var passed *float64
	for _, span := range o.Steps {
		isLoneReview := span.Role == orchestrator.Reviewing && !panels[span.Parent]
		if span.Kind != pipeline.ParallelStep && !isLoneReview {
			continue
		}
		review, err := codec.Decode[struct {
			Verdict string `json:"verdict"`
		}](span.Output)
		if value, isVerdict := verdictValues[review.Verdict]; err == nil && isVerdict {
			passed = &value
			panels[span.ID] = true
		}
	}
	return passed
}

var verdictValues = map[string]float64{"pass": 1, "revise": 0}

// findingsOf returns the formula that counts the findings of one severity. It is unknown if nobody reviewed.
func findingsOf(severity string) func(*observed) *float64 {
	return func(o *observed) *float64 {
		if o.teamwork.Severities == nil {
			return nil
		}
		return new(float64(o.teamwork.Severities[severity]))
	}
}

func asFloat[N int | int64](n *N) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

// Share divides a part by its whole. It is unknown if the whole is 0.
func Share[N int | int64 | float64](part, whole N) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
