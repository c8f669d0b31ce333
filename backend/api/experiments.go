package api

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/tune"
)

// NewExperiment asks for an experiment.
type NewExperiment struct {
	Name      string   `json:"name,omitempty" maxLength:"200"`
	Pipelines []string `json:"pipelines" nullable:"false" maxItems:"32" doc:"Each is a pipeline's name, or name@model. The first is the baseline"`
	Model     string   `json:"model,omitempty" doc:"The default model, if absent"`
	WhichPersonas
	Repeats     int                `json:"repeats,omitempty" default:"1"`
	Independent bool               `json:"independent,omitempty"`
	Concurrency int                `json:"concurrency,omitempty"`
	BudgetUSD   *float64           `json:"budget_usd,omitempty"`
	Tier        model.Tier         `json:"tier,omitempty" enum:"standard,flex" doc:"On flex, OpenAI and Gemini charge half, and a call may take 15 minutes"`
	Tuning      *experiment.Tuning `json:"tuning,omitempty" doc:"Find a rule for a step. Give one pipeline, which is then run both with the step and without it"`
	experiment.Measuring
}

// WhichPersonas names the personas of an experiment: a set, a part of one, or the personas themselves.
type WhichPersonas struct {
	Set      string          `json:"set,omitempty" doc:"A set of the persona library"`
	Tag      string          `json:"tag,omitempty" doc:"Takes only the set's personas with this tag"`
	Search   string          `json:"search,omitempty" doc:"Takes only the set's personas that this search finds"`
	Keys     []int64         `json:"keys,omitempty" doc:"Takes only these of the set's personas"`
	Personas []InlinePersona `json:"personas,omitempty" doc:"The personas themselves, in place of a set"`
}

var errWhichPersonas = fault.New(fault.Invalid, "give just one of set, a set's name, or personas, a list of {text}")

// personas returns nil if none are named.
func (s *Server) personas(ctx context.Context, which WhichPersonas) (iter.Seq2[persona.Persona, error], error) {
	selection := persona.Selection{Set: which.Set, Tag: which.Tag, Search: which.Search, Keys: which.Keys}
	switch {
	case which.Set != "" && len(which.Personas) > 0:
		return nil, errWhichPersonas
	case which.Set != "":
		return persona.OfMembers(s.Store.Members(ctx, selection)), nil
	case selection.Narrows():
		return nil, fault.New(fault.Invalid, "tag, search and keys go with set, a set's name")
	case len(which.Personas) > 0:
		return inlinePersonas(which.Personas, s.Domain.Labels()), nil
	}
	return nil, nil
}

// InlinePersona is a persona that is in no set.
type InlinePersona struct {
	ID     string         `json:"id,omitempty" doc:"A hash of the text, if absent"`
	Text   string         `json:"text"`
	Labels persona.Labels `json:"labels,omitempty"`
}

func (s *Server) experimentRoutes() {
	handleCreate(s, "POST /api/experiments", "Start an experiment",
		func(ctx context.Context, in *withBody[NewExperiment]) (*experiment.Experiment, error) {
			spec, err := s.experimentSpec(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			job, err := s.Experiments.Start(ctx, spec, nil)
			if err != nil {
				return nil, err
			}
			return s.Store.Experiment(ctx, job.ID)
		})
	Handle(s, "POST /api/experiments/estimate", "Estimate an experiment without calling a model",
		func(ctx context.Context, in *struct {
			DailyQuota int `query:"daily_quota" minimum:"0" doc:"How many requests a day the provider allows"`
			Body       NewExperiment
		},
		) (*experiment.Estimate, error) {
			spec, err := s.experimentSpec(ctx, in.Body)
			if err != nil {
				return nil, err
			}
			return s.Experiments.Estimate(ctx, spec, in.DailyQuota)
		})
	Handle(s, "POST /api/experiments/{id}/estimate", "Check more measures, and estimate their judges",
		func(ctx context.Context, in *byIDWith[experiment.Resumption]) (*experiment.Estimate, error) {
			return s.Experiments.EstimateMeasures(ctx, in.ID, in.Body)
		})
	Handle(s, "GET /api/experiments", "List experiments, newest first",
		func(ctx context.Context, _ *nothing) ([]experiment.Experiment, error) {
			return s.Store.Experiments(ctx)
		})
	Handle(s, "GET /api/experiments/{id}", "Read an experiment's design and progress",
		func(ctx context.Context, in *byID) (*experiment.Experiment, error) {
			return s.Store.Experiment(ctx, in.ID)
		})
	Handle(s, "GET /api/experiments/{id}/slow-calls", "Read which calls of a running experiment are late or failing",
		func(ctx context.Context, in *byID) (*run.SlowCalls, error) {
			return s.Store.SlowCalls(ctx, in.ID)
		})
	s.comparisonRoutes()
	s.extensionRoutes()
	s.tuningRoutes()
	handleAction(s, "POST /api/experiments/{id}/pause", "Let calls in flight finish, and start no more",
		func(_ context.Context, in *byID) error {
			return s.Runs.Jobs.Pause(in.ID)
		})
	handleAction(s, "POST /api/experiments/{id}/cancel", "Abort calls in flight, and start no more",
		func(_ context.Context, in *byID) error {
			return s.Runs.Jobs.Cancel(in.ID)
		})
	handleAction(s, "POST /api/experiments/{id}/resume", "Go on with the runs that have not ended, or take more measures",
		func(ctx context.Context, in *byIDWith[*experiment.Resumption]) error {
			_, err := s.Experiments.Resume(ctx, in.ID, *cmp.Or(in.Body, &experiment.Resumption{}), nil)
			return err
		})
	handleAction(s, "DELETE /api/experiments/{id}", "Delete an experiment and its runs",
		func(ctx context.Context, in *byID) error {
			return s.Store.DeleteExperiment(ctx, in.ID)
		})
}

func (s *Server) experimentSpec(ctx context.Context, asked NewExperiment) (experiment.Spec, error) {
	personas, err := s.personas(ctx, asked.WhichPersonas)
	if personas == nil {
		return experiment.Spec{}, cmp.Or(err, errWhichPersonas)
	}
	spec := experiment.Spec{
		Name: asked.Name, Repeats: asked.Repeats, Independent: asked.Independent,
		Concurrency: cmp.Or(asked.Concurrency, experiment.DefaultConcurrency),
		BudgetUSD:   asked.BudgetUSD, Tier: asked.Tier, Measuring: asked.Measuring,
		Personas: personas,
	}
	for _, named := range asked.Pipelines {
		name, own, _ := strings.Cut(named, "@")
		pinned, err := s.pin(ctx, name, cmp.Or(own, asked.Model))
		if err != nil {
			return spec, err
		}
		spec.Arms = append(spec.Arms, pinned)
	}
	if asked.Tuning != nil {
		return tune.Plan(ctx, s.Runs, spec, *asked.Tuning)
	}
	return spec, nil
}

func inlinePersonas(given []InlinePersona, fixed persona.FixedLabels) iter.Seq2[persona.Persona, error] {
	return func(yield func(persona.Persona, error) bool) {
		taken := map[string]bool{}
		for i, inline := range given {
			who, err := inline.persona(fixed)
			if err != nil {
				err = fault.New(fault.Invalid, "persona %d: %w", i+1, err)
			} else if taken[who.ID] {
				err = fault.New(fault.Invalid,
					"persona %d has the id, or the text, of an earlier one; use repeats to run a persona twice", i+1)
			}
			taken[who.ID] = true
			if !yield(who, err) {
				return
			}
		}
	}
}

func (given InlinePersona) persona(fixed persona.FixedLabels) (persona.Persona, error) {
	who, err := persona.New(given.Text)
	if err != nil {
		return who, err
	}
	who.ID = cmp.Or(given.ID, who.ID)
	who.Labels, err = fixed.Check(given.Labels)
	return who, err
}
