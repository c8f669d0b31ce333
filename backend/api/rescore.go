package api

import (
	"context"

	"turnout/backend/experiment"
)

// AuditStanding says how many runs a rescore would bring up to date.
type AuditStanding struct {
	Version int  `json:"version" doc:"The version of today's audit"`
	Runs    int  `json:"runs" doc:"How many of the runs have an audit"`
	Other   int  `json:"other" doc:"How many of them were scored by another version"`
	Mixed   bool `json:"mixed" doc:"Several versions scored them, so their comparison leaves the scores out"`
}

// RescoreResult says what a rescore did.
type RescoreResult struct {
	experiment.Rescored
	Sentence string `json:"sentence"`
}

func (s *Server) rescoreRoutes() {
	Handle(s, "GET /api/rescore/{id}", "Count the runs of an experiment, or one run, that another audit scored",
		func(ctx context.Context, in *byID) (AuditStanding, error) {
			versions, err := s.Store.AuditVersions(ctx, in.ID)
			standing := AuditStanding{Version: s.Domain.AuditFormat().Version, Mixed: len(versions) > 1}
			for _, runs := range versions {
				standing.Runs += runs
			}
			standing.Other = standing.Runs - versions[standing.Version]
			return standing, err
		})
	Handle(s, "POST /api/rescore/{id}", "Measure an experiment's runs, or one run, with today's audit; call no model",
		func(ctx context.Context, in *byID) (RescoreResult, error) {
			done, err := s.Experiments.Rescore(ctx, in.ID, nil)
			return RescoreResult{done, done.String()}, err
		})
}
