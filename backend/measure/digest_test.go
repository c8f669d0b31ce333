package measure_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"turnout/backend/finance/audit"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/toolbox"
	"turnout/backend/measure"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

var table = measure.NewTable(domain.Finance{})

func succeeded(spans ...orchestrator.Span) *run.Run {
	for i := range spans {
		spans[i].ID, spans[i].Kind = spans[i].Name+string(rune('0'+i)), "agent"
		if spans[i].Status == "" {
			spans[i].Status = orchestrator.Succeeded
		}
	}
	return &run.Run{
		Summary: run.Summary{Experiment: "x", Status: run.Succeeded}, WalkOutput: run.WalkOutput{Steps: spans},
		Setting: &run.Setting{},
	}
}

func TestRouteIgnoresRoutersAndTakesAnAbsentStepAsSkipped(t *testing.T) {
	type span = orchestrator.Span
	route := func(spans ...span) []string { return table.Digest(succeeded(spans...)).Route }
	plain := route(span{Name: "a"})
	if !slices.Equal(plain, route(span{Name: "router", Role: orchestrator.Routing}, span{Name: "a"},
		span{Name: "b", Status: orchestrator.Skipped})) {
		t.Error("a router or a skipped step is on the route")
	}
	if slices.Equal(plain, route(span{Name: "a"}, span{Name: "a"})) {
		t.Error("a second round is not on the route")
	}
}

func TestAuditRefutesOnlyFindingsOnFiguresThatItCheckedInTheFinalPlan(t *testing.T) {
	review := func(targets ...string) orchestrator.Span {
		var findings []map[string]string
		for _, target := range targets {
			findings = append(findings, map[string]string{"target": target, "severity": "major", "message": "Wrong"})
		}
		output, _ := json.Marshal(map[string]any{"findings": findings})
		return orchestrator.Span{Name: "reviewer", Role: orchestrator.Reviewing, Output: output}
	}
	plan := json.RawMessage(`{"summary": "Save", "budget": [{"share": 0.5}, {"share": 0.2}, {"share": 0.3}], "goals": [{"months": 4}]}`)
	r := succeeded(
		orchestrator.Span{Name: "author", Output: json.RawMessage(`{}`)}, review("/budget/2/share"),
		orchestrator.Span{Name: "author", Output: plan},
		review("/budget/0/share", "/budget/1/share", "/goals/0/months", "/summary", "/budget/9/share"),
	)
	r.Result = plan
	r.Audit, _ = run.NewAudit(toolbox.Audit{
		Report: audit.Report{
			Findings: []audit.Finding{{Target: "/budget/0"}}, Unchecked: []audit.Unchecked{{Target: "/goals"}},
		},
	})
	if got := table.Digest(r).Findings; got != (measure.CheckedFindings{Checkable: 2, Refuted: 1}) {
		t.Errorf("the findings count as %+v", got)
	}
}

func TestPlanIsComputedIfItsBudgetIsThoughAModelWroteItsWords(t *testing.T) {
	r := succeeded(
		orchestrator.Span{Name: "optimizer", Computed: true, Output: json.RawMessage(`{"budget": [{"share": 1}]}`)},
		orchestrator.Span{Name: "adviser", Output: json.RawMessage(`{"summary": "Save"}`)},
	)
	r.Result = json.RawMessage(`{"summary":"Save","budget":[{"share":1}]}`)
	r.Audit, _ = run.NewAudit(toolbox.Audit{})
	if !table.Digest(r).ComputedResult {
		t.Error("the plan passes for a model's")
	}
}

// The store keeps a run's scores while its digest is unchanged, so even an unmeasured one must show a change.
func TestARunOfABatchIsLeftUnmeasuredButShowsAChangedResult(t *testing.T) {
	digestOf := func(result string) *measure.Digest {
		r := succeeded(orchestrator.Span{Name: "author", Output: json.RawMessage(result)})
		r.Result, r.Setting = json.RawMessage(result), nil
		r.Audit, _ = run.NewAudit(toolbox.Audit{})
		return table.Digest(r)
	}
	d := digestOf(`{"summary":"Save"}`)
	if d.Version == table.Version() || d.Values != nil || !slices.Equal(d.Route, []string{"author"}) {
		t.Errorf("the digest is %+v", d)
	}
	if !reflect.DeepEqual(d, digestOf(`{"summary":"Save"}`)) || reflect.DeepEqual(d, digestOf(`{"summary":"Spend"}`)) {
		t.Error("the digest does not follow the result")
	}
}
