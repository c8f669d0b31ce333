package run_test

import (
	"testing"

	"turnout/backend/finance/generate"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func TestAPinHasThePricesOfItsOwnConnectionsAlone(t *testing.T) {
	const gemini = "gemini/gemini-3.5-flash-lite"
	r := newRig(t)
	r.hook.Store(new(modeltest.Hook(func(modeltest.Request) modeltest.Response { return modeltest.Response{} })))
	alone := r.pin("steps: [{agent: opener, instructions: First.}]")
	withFallback := r.pin("steps: [{agent: opener, instructions: First., fallback: " + gemini + "}]")
	for name, want := range map[string][2]bool{
		"openai/gpt-6-sol": {true, true}, gemini: {false, true}, "anthropic/claude-haiku-5-5": {false, false},
	} {
		_, inAlone := alone.Pin.Prices.Of(name)
		_, inWithFallback := withFallback.Pin.Prices.Of(name)
		if got := [2]bool{inAlone, inWithFallback}; got != want {
			t.Errorf("%s is priced: %v, want %v", name, got, want)
		}
	}

	parent := r.wait(r.runner.Start(t.Context(), alone, generate.Starter()[0], nil))
	fork := r.wait(r.runner.Fork(t.Context(), parent.ID, run.Change{Model: gemini}))
	if cost := fork.Usage.CostUSD; fork.Status != run.Succeeded || cost == nil || *cost == 0 {
		t.Errorf("a fork on another connection is %s, and costs %v", fork.Status, cost)
	}
}
