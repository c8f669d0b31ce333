package orchestrator

import (
	"cmp"
	"slices"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Measures describe how a run's agents worked together. A measure that is unknown is nil, not zero.
type Measures struct {
	Agents    []AgentMeasures `json:"agents" nullable:"false" doc:"In the order of the trace"`
	Fallbacks int             `json:"fallbacks"`

	Handoffs       int      `json:"handoffs"`
	HandoffBytes   *float64 `json:"handoff_bytes" doc:"The mean size of a hand-off"`
	HandoffSeconds *float64 `json:"handoff_seconds" doc:"The mean time that a hand-off lay ready"`

	CoordinationTokens *int64   `json:"coordination_tokens" doc:"Those of leads and routers"`
	CoordinationShare  *float64 `json:"coordination_share" doc:"Of all tokens; null where there are none"`
	// EstimatedCoordinationShare has a field of its own, so that nobody mistakes an estimate for a count.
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

// Measure derives the measures from a trace's spans, in which parents must come before their children.
func Measure(spans []Span) Measures {
	m := Measures{Agents: []AgentMeasures{}, Findings: []Found{}}
	m.countAgents(spans)
	m.countHandoffs(spans)
	m.countTokens(spans)
	m.countFindings(spans)
	return m
}

// standsForAgent reports whether a span counts as one of an agent's. A team that ran does not, because its lead has
// spans of its own inside it. A skipped team counts as its lead being skipped.
func (s *Span) standsForAgent() bool {
	return s.Kind == pipeline.AgentStep || s.Kind == pipeline.TeamStep && s.Status == Skipped
}

func (s *Span) coordinates() bool { return s.Role != "" && s.Role != Reviewing }

func (m *Measures) countAgents(spans []Span) {
	byName, bySpan := map[string]int{}, map[string]int{} // indexes into m.Agents
	for _, s := range spans {
		if i, found := bySpan[s.Parent]; found && s.Call != nil {
			m.Agents[i].Usage = m.Agents[i].Usage.Plus(s.Call.Usage)
		}
		if !s.standsForAgent() {
			continue
		}
		name := cmp.Or(s.Agent, s.Name)
		if _, seen := byName[name]; !seen {
			byName[name] = len(m.Agents)
			m.Agents = append(m.Agents, AgentMeasures{Agent: name, Usage: model.NoUsage()})
		}
		bySpan[s.ID] = byName[name]
		m.Agents[byName[name]].count(s)
		m.Fallbacks += len(s.Fallbacks)
		m.Challenges += len(s.Challenges)
	}
}

func (m *Measures) countHandoffs(spans []Span) {
	var bytes, seconds float64
	for _, s := range spans {
		for _, handoff := range s.Handoffs {
			m.Handoffs++
			bytes += float64(handoff.Bytes)
			seconds += handoff.Seconds
		}
	}
	m.HandoffBytes = ratio(bytes, float64(m.Handoffs))
	m.HandoffSeconds = ratio(seconds, float64(m.Handoffs))
}

func (m *Measures) countTokens(spans []Span) {
	all, coordination := model.NoUsage(), model.NoUsage()
	var estimated, estimatedCoordination float64
	isCoordinator := map[string]bool{} // by span id
	for _, s := range spans {
		estimated += float64(s.EstimatedTokens)
		if s.coordinates() {
			isCoordinator[s.ID] = true
			estimatedCoordination += float64(s.EstimatedTokens)
		}
		if s.Call == nil {
			continue
		}
		all = all.Plus(s.Call.Usage)
		if isCoordinator[s.Parent] {
			coordination = coordination.Plus(s.Call.Usage)
		}
	}
	m.CoordinationTokens, m.CachedTokens = coordination.Total, all.Cached
	if all.Total != nil {
		m.CoordinationShare = ratio(float64(*coordination.Total), float64(*all.Total))
	}
	m.EstimatedCoordinationShare = ratio(estimatedCoordination, estimated)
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

// countFindings counts a reviewer's findings on a subject only in the first of its spans that raised that subject.
func (m *Measures) countFindings(spans []Span) {
	type raised struct{ reviewer, subject string }
	firstSpan := map[raised]string{}
	seconds := 0.0
	for _, s := range spans {
		if s.Role != Reviewing || s.Output == nil {
			continue
		}
		if m.Severities == nil {
			m.Severities = pipeline.NoFindings()
		}
		for _, f := range pipeline.FindingsIn(s.Output) {
			key := raised{s.Name, f.Subject()}
			firstSpan[key] = cmp.Or(firstSpan[key], s.ID)
			if firstSpan[key] != s.ID {
				continue
			}
			m.Findings = append(m.Findings, Found{Finding: f, Step: s.Name, Span: s.ID, Seconds: s.Start + s.Seconds})
			m.Severities[f.Severity]++
			seconds = seconds + s.Start + s.Seconds
		}
	}
	slices.SortStableFunc(m.Findings, func(a, b Found) int { return cmp.Compare(a.Seconds, b.Seconds) })
	m.SecondsToFinding = ratio(seconds, float64(len(m.Findings)))
}
