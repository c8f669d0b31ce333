package measure

import (
	"cmp"
	"slices"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// Teamwork describes how a run's agents worked together. Nil is unknown, never zero.
type Teamwork struct {
	Agents    []AgentWork `json:"agents" nullable:"false" doc:"In the order of the trace"`
	Fallbacks int         `json:"fallbacks"`

	Handoffs       int      `json:"handoffs"`
	HandoffBytes   *float64 `json:"handoff_bytes" doc:"The mean size of a hand-off"`
	HandoffSeconds *float64 `json:"handoff_seconds" doc:"The mean time that an output had been ready when its reader began"`

	CoordinationTokens *int64   `json:"coordination_tokens" doc:"The tokens of leads and routers"`
	CoordinationShare  *float64 `json:"coordination_share" doc:"The coordination tokens as a share of all tokens; null if there are no tokens"`
	// EstimatedCoordinationShare is kept apart, so that an estimate is never taken for a count.
	EstimatedCoordinationShare *float64 `json:"estimated_coordination_share" doc:"The share of coordination among the estimated tokens of computed agents"`
	CachedTokens               *int64   `json:"cached_tokens"`

	Findings         []RaisedFinding `json:"findings" nullable:"false" doc:"Each reviewer's findings, without those that it repeats in later rounds"`
	Severities       map[string]int  `json:"severities" doc:"How many findings have each severity; null if no reviewer reported"`
	SecondsToFinding *float64        `json:"seconds_to_finding" doc:"The mean time at which a finding was first raised"`
	Challenges       int             `json:"challenges"`
}

// AgentWork counts one agent's spans. A lead has a span for each time that it picks, checks or sums up.
type AgentWork struct {
	Agent     string      `json:"agent"`
	Called    int         `json:"called"`
	Succeeded int         `json:"succeeded"`
	Skipped   int         `json:"skipped"`
	Fallbacks int         `json:"fallbacks"`
	Usage     model.Usage `json:"usage"`
}

// RaisedFinding is a finding, with who raised it and when.
type RaisedFinding struct {
	pipeline.Finding
	Step    string  `json:"step"`
	Span    string  `json:"span" doc:"The id of the span that first raised it"`
	Seconds float64 `json:"seconds"`
}

// teamworkOf analyses a trace, in which each span comes after its parent.
func teamworkOf(spans []orchestrator.Span) Teamwork {
	a := &traceAnalysis{
		Teamwork: Teamwork{Agents: []AgentWork{}, Findings: []RaisedFinding{}},
		all:      model.NoUsage(), coordination: model.NoUsage(),
		agentIndex: map[string]int{}, agentSpans: map[string]agentSpan{},
	}
	for _, span := range spans {
		// A team that was skipped has no spans of agents inside it, so its own span stands for its lead.
		isSkippedTeam := span.Kind == pipeline.TeamStep && span.Status == orchestrator.Skipped
		if parent, found := a.agentSpans[span.Parent]; found && span.Call != nil {
			a.addCall(parent, span.Call.Usage)
		}
		if span.Kind == pipeline.AgentStep || isSkippedTeam {
			a.addAgent(span)
		}
	}
	a.HandoffBytes = Share(a.handoffBytes, float64(a.Handoffs))
	a.HandoffSeconds = Share(a.handoffSeconds, float64(a.Handoffs))
	a.CoordinationTokens, a.CachedTokens = a.coordination.Total, a.all.Cached
	if a.all.Total != nil {
		a.CoordinationShare = Share(*a.coordination.Total, *a.all.Total)
	}
	a.EstimatedCoordinationShare = Share(a.estimatedCoordination, a.estimated)
	a.addFindings(spans)
	return a.Teamwork
}

// traceAnalysis holds the sums from which teamworkOf computes its means and shares.
type traceAnalysis struct {
	Teamwork
	agentIndex map[string]int       // by name: the agent's place in Agents
	agentSpans map[string]agentSpan // by span id

	all, coordination                model.Usage
	estimated, estimatedCoordination int
	handoffBytes, handoffSeconds     float64
}

// agentSpan says whose span it is, and whether it routes or leads in place of doing the work itself.
type agentSpan struct {
	index       int
	coordinates bool
}

func (a *traceAnalysis) addCall(parent agentSpan, usage model.Usage) {
	a.all = a.all.Plus(usage)
	a.Agents[parent.index].Usage = a.Agents[parent.index].Usage.Plus(usage)
	if parent.coordinates {
		a.coordination = a.coordination.Plus(usage)
	}
}

func (a *traceAnalysis) addAgent(span orchestrator.Span) {
	name := cmp.Or(span.Agent, span.Name)
	if _, seen := a.agentIndex[name]; !seen {
		a.agentIndex[name] = len(a.Agents)
		a.Agents = append(a.Agents, AgentWork{Agent: name, Usage: model.NoUsage()})
	}
	added := agentSpan{a.agentIndex[name], span.Role != "" && span.Role != orchestrator.Reviewing}
	a.agentSpans[span.ID] = added
	a.Agents[added.index].count(span)
	a.Fallbacks += len(span.Fallbacks)
	a.Challenges += len(span.Challenges)
	a.Handoffs += len(span.Handoffs)
	for _, handoff := range span.Handoffs {
		a.handoffBytes += float64(handoff.Bytes)
		a.handoffSeconds += handoff.Seconds
	}
	a.estimated += span.EstimatedTokens
	if added.coordinates {
		a.estimatedCoordination += span.EstimatedTokens
	}
}

func (w *AgentWork) count(span orchestrator.Span) {
	w.Fallbacks += len(span.Fallbacks)
	switch span.Status {
	case orchestrator.NotReached:
	case orchestrator.Skipped:
		w.Skipped++
	case orchestrator.Succeeded:
		w.Succeeded++
		w.Called++
	default:
		w.Called++
	}
}

// addFindings lists the reviewers' findings. One that a reviewer repeats in a later round is not listed again.
func (t *Teamwork) addFindings(spans []orchestrator.Span) {
	type subject struct{ reviewer, about string }
	firstRaisedIn := map[subject]string{}
	seconds := 0.0
	for _, span := range spans {
		if span.Role != orchestrator.Reviewing || span.Output == nil {
			continue
		}
		if t.Severities == nil {
			t.Severities = pipeline.NoFindings()
		}
		for _, finding := range pipeline.FindingsIn(span.Output) {
			key := subject{span.Name, finding.Subject()}
			firstRaisedIn[key] = cmp.Or(firstRaisedIn[key], span.ID)
			if firstRaisedIn[key] == span.ID {
				t.Findings = append(t.Findings, RaisedFinding{finding, span.Name, span.ID, span.Start + span.Seconds})
				t.Severities[finding.Severity]++
				seconds = seconds + span.Start + span.Seconds
			}
		}
	}
	slices.SortStableFunc(t.Findings, func(a, b RaisedFinding) int { return cmp.Compare(a.Seconds, b.Seconds) })
	t.SecondsToFinding = Share(seconds, float64(len(t.Findings)))
}
