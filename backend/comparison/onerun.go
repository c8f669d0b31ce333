package comparison

import (
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// RunMeasures describe how one run's agents worked together, by the methods that a comparison uses.
type RunMeasures struct {
	orchestrator.Measures
	Audited      Findings `json:"audited" doc:"The reviewers' findings on the final plan, held against its audit"`
	RefutedShare *float64 `json:"refuted_share" doc:"Null where the audit could check none of them"`
}

// OfRun measures one run, as far as it has come.
func OfRun(r *run.Run) *RunMeasures {
	o := observe(r)
	measures := &RunMeasures{o.work, o.reviewed, share(o.reviewed.Refuted, o.reviewed.Checkable)}
	measures.EstimatedCoordinationShare = o.estimatedCoordination()
	return measures
}
