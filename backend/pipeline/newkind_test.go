package pipeline_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/editor"
)

// These tests use the kind "first", which firstkind_test.go adds with one file and one row.

func TestANewKindIsCheckedLikeAnyOther(t *testing.T) {
	for text, want := range map[string]string{
		"steps: [{frist: [helper]}]":                                     `did you mean "first"?`,
		"steps: [{first: [helper], treis: 1}]":                           `did you mean "tries"?`,
		"result: first.stpe\nsteps: [{first: [helper]}]":                 `did you mean "step"?`,
		"steps: [{first: [adviser, helper]}]":                            "which comes later",
		"steps: [{first: [{agent: helper, required: true}]}]":            `first could leave out "helper"`,
		"steps: [{first: [helper, {approval: Good?, back_to: helper}]}]": "no earlier step",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", text, err, want)
		}
	}
}

func TestAStepThatANewKindLeavesOutIsSkippedAndLosesItsOutput(t *testing.T) {
	p := mustLoad(t, `
result: "[choice.step, slow]"
steps:
  - max: 2
    loop:
      - name: choice
        first:
          - {name: quick, tool: round, must: quick > 1}
          - {name: slow, tool: round}`)
	trace := orchestrator.Walk(t.Context(), p, orchestrator.Input{Model: model.Builtin})
	var route []string
	for _, span := range trace.Spans {
		if pipeline.IsLeaf(span.Kind) {
			route = append(route, span.ID+"="+string(span.Status))
		}
	}
	want := []string{"quick@1=failed", "slow@1=succeeded", "quick@2=succeeded", "slow@2=skipped"}
	if !slices.Equal(route, want) || string(trace.Result) != `["quick",null]` {
		t.Fatalf("the route is %v, and the result %s (%v)", route, trace.Result, trace.Err)
	}
	if reason := trace.Spans[len(trace.Spans)-1].Decision.Reason; reason != "choice did not need it" {
		t.Errorf("the reason is %q", reason)
	}
}

func TestANewKindWaitsForAPersonInsideIt(t *testing.T) {
	p := mustLoad(t, "steps: [{first: [{approval: Good?}, {name: other, tool: '1'}]}]")
	if trace := orchestrator.Walk(t.Context(), p, orchestrator.Input{}); trace.Status != orchestrator.Waiting {
		t.Errorf("the run is %s: %v", trace.Status, trace.Err)
	}
}

func TestANewKindIsInTheEditorsHelpAndInTheListOfSpanKinds(t *testing.T) {
	format, err := editor.FormatSchema()
	if err != nil {
		t.Fatal(err)
	}
	if written, _ := json.Marshal(format); !strings.Contains(string(written), "The most steps to try") {
		t.Error("the format's schema lacks the kind's key")
	}
	source := pipeline.Source{Text: "steps: [{first: [reader]}, helper]", Library: library}
	facts := editor.DetailOf(pipeline.Inspect(source, toolbox), "helper").Facts
	if !slices.ContainsFunc(facts, func(fact editor.Fact) bool { return fact.Expression == "first.step" }) {
		t.Errorf("a later step is offered only %v", facts)
	}
	if !slices.Contains(orchestrator.SpanKinds(), "first") {
		t.Errorf("the kinds of span are %v", orchestrator.SpanKinds())
	}
}
