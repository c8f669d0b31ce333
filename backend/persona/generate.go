package persona

import (
	"iter"

	"turnout/backend/fault"
)

// Mix says which personas to generate.
type Mix struct {
	Count              int     `json:"count" minimum:"1" doc:"How many personas"`
	Seed               int64   `json:"seed" required:"false" doc:"The same seed and mix give the same personas"`
	FireShare          float64 `json:"fire_share" required:"false" minimum:"0" maximum:"1" doc:"The share that aim to retire before 55"`
	GigShare           float64 `json:"gig_share" required:"false" minimum:"0" maximum:"1" doc:"The share whose main income is freelance or gig work"`
	FewHeuristicsShare float64 `json:"few_heuristics_share" required:"false" minimum:"0" maximum:"1" doc:"The share to whom fewer than 3 rules of thumb apply"`
}

// Generate makes households with known facts.
func Generate(options Mix) (iter.Seq[Persona], error) {
	return nil, fault.New(fault.Internal, "the generator is not built yet")
}
