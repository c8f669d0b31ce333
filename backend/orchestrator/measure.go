package orchestrator

import (
	"cmp"
	"slices"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Measures describe how a run's agents worked together. Nil is unknown, never zero.
type Measures struct {
	Agents    []AgentMeasures `json:"agents" nullable:"false" doc:"In the order of the trace"`
	Fallbacks int             `json:"fallbacks"`

	Handoffs       int      `json:"handoffs"`
	HandoffBytes   *float64 `json:"handoff_bytes" doc:"The mean size of a hand-off"`
	HandoffSeconds *float64 `json:"handoff_seconds" doc:"The mean time that a hand-off lay ready"`

	CoordinationTokens *int64   `json:"coordination_tokens" doc:"Those of leads and routers"`
	CoordinationShare  *float64 `json:"coordination_share" doc:"Of all tokens; null where there are none"`
	// EstimatedCoordinationShare is kept apart, so that an estimate is never taken for a count.
	EstimatedCoordinationShare *float64 `json:"estimated_coordination_share" doc:"The same, over the estimated tokens of computed agents"`
	CachedTokens               *int64   `json:"cached_tokens"`

	Findings         []Found        `json:"findings" nullable:"false" doc:"Each reviewer's, without those that it repeats in later rounds"`
	Severities       map[string]int `json:"severities" doc:"How many findings have each; null where no reviewer reported"`
	SecondsToFinding *float64       `json:"seconds_to_finding" doc:"The mean time at which a finding was first raised"`
	Challenges       int            `json:"challenges"`
}

// AgentMeasures count one agent's spans. A lead has one for each time that it picks, checks or sums up.
type AgentMeasures struct {
	Agent     string      `json:"agent"`
	Called    int         `json:"called"`
	Succeeded int         `json:"succeeded"`
	Skipped   int         `json:"skipped"`
	Fallbacks int         `json:"fallbacks"`
	Usage     model.Usage `json:"usage"`
}

// Found is a finding, with who raised it and when.
type Found struct {
	pipeline.Finding
	Step    string  `json:"step"`
	Span    string  `json:"span" doc:"The id of the span that first raised it"`
	Seconds float64 `json:"seconds"`
}

// Measure derives the measures from a trace, whose parents come first.
func Measure(spans []Span) Measures {
	m := Measures{Agents: []AgentMeasures{}, Findings: []Found{}}
	type owner struct {
		agent       int
		coordinates bool
	}
	owners, agents := map[string]owner{}, map[string]int{}
	all, coordination := model.NoUsage(), model.NoUsage()
	var estimated, estimatedCoordination, handoffBytes, handoffSeconds float64
	for _, s := range spans {
		if o, ok := owners[s.Parent]; ok && s.Call != nil {
			all, m.Agents[o.agent].Usage = all.Plus(s.Call.Usage), m.Agents[o.agent].Usage.Plus(s.Call.Usage)
			if o.coordinates {
				coordination = coordination.Plus(s.Call.Usage)
			}
		}
		if s.Kind != pipeline.AgentStep && (s.Kind != pipeline.TeamStep || s.Status != Skipped) {
			continue
		}
		name := cmp.Or(s.Agent, s.Name)
		if _, seen := agents[name]; !seen {
			agents[name], m.Agents = len(m.Agents), append(m.Agents, AgentMeasures{Agent: name, Usage: model.NoUsage()})
		}
		o := owner{agents[name], s.Role != "" && s.Role != Reviewing}
		owners[s.ID] = o
		m.Agents[o.agent].count(s)
		m.Fallbacks, m.Challenges, m.Handoffs = m.Fallbacks+len(s.Fallbacks), m.Challenges+
			len(s.Challenges), m.Handoffs+len(s.Handoffs)
		for _, h := range s.Handoffs {
			handoffBytes, handoffSeconds = handoffBytes+float64(h.Bytes), handoffSeconds+h.Seconds
		}
		if estimated += float64(s.EstimatedTokens); o.coordinates {
			estimatedCoordination += float64(s.EstimatedTokens)
		}
	}
	m.HandoffBytes, m.HandoffSeconds = ratio(handoffBytes, float64(m.Handoffs)), ratio(handoffSeconds,
		float64(m.Handoffs))
	m.CoordinationTokens, m.CachedTokens = coordination.Total, all.Cached
	if all.Total != nil {
		m.CoordinationShare = ratio(float64(*coordination.Total), float64(*all.Total))
	}
	m.EstimatedCoordinationShare = ratio(estimatedCoordination, estimated)
	m.countFindings(spans)
	return m
}

func ratio(part, whole float64) *float64 {
	if whole == 0 {
		return nil
	}
	return new(part / whole)
}

func (a *AgentMeasures) count(s Span) {
	a.Fallbacks += len(s.Fallbacks)
	switch s.Status {
	case NotReached:
	case Skipped:
		a.Skipped++
	case Succeeded:
		a.Succeeded++
		a.Called++
	default:
		a.Called++
	}
}

func (m *Measures) countFindings(spans []Span) {
	raisedIn, seconds := map[[2]string]string{}, 0.0
	for _, s := range spans {
		if s.Role != Reviewing || s.Output == nil {
			continue
		}
		if m.Severities == nil {
			m.Severities = pipeline.NoFindings()
		}
		for _, f := range pipeline.FindingsIn(s.Output) {
			key := [2]string{s.Name, f.Subject()}
			if raisedIn[key] = cmp.Or(raisedIn[key], s.ID); raisedIn[key] == s.ID {
				m.Findings, seconds = append(m.Findings, Found{f, s.Name, s.ID, s.Start + s.Seconds}), seconds+s.Start+s.Seconds
				m.Severities[f.Severity]++
			}
		}
	}
	slices.SortStableFunc(m.Findings, func(a, b Found) int { return cmp.Compare(a.Seconds, b.Seconds) })
	m.SecondsToFinding = ratio(seconds, float64(len(m.Findings)))
}
