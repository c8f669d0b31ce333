package experiment

import "turnout/backend/checklist"

// Grounds are what a model's measure of one run rests on.
type Grounds struct {
	Verdicts  []JudgeVerdict     `json:"verdicts,omitempty" doc:"A judge's two answers, one for each order. There are none if the results were equal"`
	Checklist *checklist.Marking `json:"checklist,omitempty"`
	Failure   string             `json:"failure,omitempty" doc:"Why the model gave no value"`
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
