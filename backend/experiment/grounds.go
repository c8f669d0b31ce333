package experiment

import (
	"slices"

	"turnout/backend/checklist"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// Grounds are what a model's measure of one run rests on.
type Grounds struct {
	Verdicts  []JudgeVerdict     `json:"verdicts,omitempty" doc:"A judge's two answers, one for each order. There are none if the results were equal"`
	Checklist *checklist.Marking `json:"checklist,omitempty"`
	Failure   string             `json:"failure,omitempty" doc:"Why the model gave no value"`

	OtherModels []string `json:"other_models,omitempty" doc:"The models that answered in place of the measure's own"`
	Warnings    []string `json:"warnings,omitempty" doc:"Those of the calls that gave the value, each once"`
}

// noteCalls keeps what casts doubt on the calls among some spans.
func (g *Grounds) noteCalls(spans []orchestrator.Span) {
	for _, span := range spans {
		if span.Call == nil || span.Call.Reply == nil {
			continue
		}
		if served := span.Call.Reply.Served; model.IsOtherModel(span.Model, served) {
			g.OtherModels = append(g.OtherModels, served)
		}
		g.Warnings = append(g.Warnings, span.Call.Warnings...)
	}
	slices.Sort(g.OtherModels)
	slices.Sort(g.Warnings)
	g.OtherModels, g.Warnings = slices.Compact(g.OtherModels), slices.Compact(g.Warnings)
}

// JudgeVerdict is a judge's answer for one order of two results.
type JudgeVerdict struct {
	First  string `json:"first" enum:"pipeline,baseline" doc:"The result that the judge was shown first, and that its reason calls so"`
	Better string `json:"better" enum:"pipeline,baseline,tie"`
	Reason string `json:"reason"`
}

// Scored holds a run's values of the user's measures.
type Scored struct {
	Scores Scores
	// Grounds are by measure. When they are saved, those of other measures stay.
	Grounds map[string]*Grounds
}

// judgement is a model's value for one run. Both fields are nil if the work stopped before the model answered.
type judgement struct {
	value   *float64
	grounds *Grounds
}

func failed(failure string) judgement {
	if failure == "" {
		return judgement{}
	}
	return judgement{grounds: &Grounds{Failure: failure}}
}
