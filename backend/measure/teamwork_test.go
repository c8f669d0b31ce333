package measure_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// traceOf gives each agent's span one call of ten tokens, and starts it a second after the one before.
func traceOf(agents ...orchestrator.Span) *run.Run {
	r := &run.Run{}
	for i, span := range agents {
		span.ID, span.Kind, span.Status = fmt.Sprint(i), "agent", orchestrator.Succeeded
		span.Start, span.Seconds = float64(i), 1
		usage := model.Usage{Calls: 1}
		usage.Total, usage.Cached = new(int64(10)), new(int64(2))
		call := orchestrator.Span{ID: span.ID + "#1", Parent: span.ID, Kind: "call", Call: &model.Call{Usage: usage}}
		r.Steps = append(r.Steps, span, call)
	}
	r.Derive()
	return r
}

func reviewBy(name, severity, target string) orchestrator.Span {
	output := fmt.Sprintf(`{"findings": [{"target": %q, "severity": %q, "message": "Wrong"}]}`, target, severity)
	return orchestrator.Span{Name: name, Role: orchestrator.Reviewing, Output: json.RawMessage(output)}
}

func TestTeamworkCountsEachAgentAndEachFindingOnce(t *testing.T) {
	m := table.OfRun(traceOf(
		orchestrator.Span{Name: "router", Role: orchestrator.Routing},
		reviewBy("checker", "critical", "moon"),
		orchestrator.Span{
			Name: "writer", Fallbacks: []orchestrator.Fallback{{}},
			Handoffs: []orchestrator.Handoff{{Bytes: 10, Seconds: 1}, {Bytes: 30, Seconds: 2}},
		},
		reviewBy("checker", "critical", "Moon"),
		reviewBy("editor", "minor", "moon"),
	))
	got := fmt.Sprint(m.Severities, *m.SecondsToFinding, *m.CachedTokens, *m.CoordinationShare, m.Fallbacks,
		*m.HandoffBytes, *m.HandoffSeconds, len(m.Agents), m.Agents[1].Called, *m.Agents[1].Usage.Total)
	if want := "map[critical:1 major:0 minor:1] 3.5 10 0.2 1 20 1.5 4 2 20"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMeasuresThatAreNotKnownAreNull(t *testing.T) {
	r := traceOf(orchestrator.Span{Name: "router", Role: orchestrator.Routing}, orchestrator.Span{Name: "writer"})
	r.Steps[3].Call.Usage.Total = nil
	m := table.OfRun(r)
	if m.CoordinationShare != nil || m.HandoffBytes != nil || m.Severities != nil || m.SecondsToFinding != nil {
		t.Errorf("got %+v", m)
	}
}
