package api

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/model"
)

// NewExtension asks for an experiment to grow. What it has already is passed over.
type NewExtension struct {
	Pipelines []string `json:"pipelines,omitempty" maxItems:"32" doc:"The pipelines to add. Each is a name, or name@model"`
	Model     string   `json:"model,omitempty" doc:"The model of the added pipelines; the baseline's, if absent"`
	WhichPersonas
	Repeats     int        `json:"repeats,omitempty" doc:"The number of repeats in all"`
	Concurrency int        `json:"concurrency,omitempty"`
	BudgetUSD   *float64   `json:"budget_usd,omitempty" doc:"A new total, which includes what has been spent"`
	Tier        model.Tier `json:"tier,omitempty" enum:"standard,flex" doc:"The tier for the calls that are still to be made"`
}

func (s *Server) extensionRoutes() {
	handleCreate(s, "POST /api/experiments/{id}/extend", "Add personas, pipelines or repeats, and make only the new runs",
		func(ctx context.Context, in *byIDWith[NewExtension]) (*experiment.Experiment, error) {
			asked, err := s.extension(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			if _, err := s.Experiments.Extend(ctx, in.ID, asked, nil); err != nil && !errors.Is(err, experiment.ErrNothingNew) {
				return nil, err
			}
			return s.Store.Experiment(ctx, in.ID)
		})
	Handle(s, "POST /api/experiments/{id}/extend/estimate", "Estimate the new runs of an extension without calling a model",
		func(ctx context.Context, in *byIDWith[NewExtension]) (*experiment.Estimate, error) {
			asked, err := s.extension(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.Experiments.EstimateExtension(ctx, in.ID, asked)
		})
}

func (s *Server) extension(ctx context.Context, body NewExtension) (experiment.Extension, error) {
	personas, err := s.personas(ctx, body.WhichPersonas)
	if err != nil {
		return experiment.Extension{}, err
	}
	asked := experiment.Extension{
		Personas: personas, Repeats: body.Repeats, Concurrency: body.Concurrency, BudgetUSD: body.BudgetUSD, Tier: body.Tier,
	}
	for _, named := range body.Pipelines {
		name, own, _ := strings.Cut(named, "@")
		source, err := s.Library.Named(ctx, name)
		if err != nil {
			return asked, err
		}
		asked.Arms = append(asked.Arms, experiment.NewArm{Source: source, Model: cmp.Or(own, body.Model)})
	}
	return asked, nil
}
