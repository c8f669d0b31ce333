package api

import (
	"context"

	"turnout/backend/connection"
	"turnout/backend/model"
	"turnout/backend/run"
)

// ConnectionWithKey is a connection as the user enters it.
type ConnectionWithKey struct {
	connection.Connection
	Key string `json:"key,omitempty" writeOnly:"true" doc:"If absent, the saved key is kept, but goes to no other server without move_key"`
}

// ModelChoice names a model.
type ModelChoice struct {
	Model string `json:"model"`
}

// ModelPriced says whether a model's calls have a known cost.
type ModelPriced struct {
	Known bool `json:"known" doc:"The model has a list price or one that the user entered, or it runs locally"`
}

type byModel struct {
	Model string `query:"model" required:"true"`
}

func (s *Server) connectionRoutes() {
	Handle(s, "GET /api/connections", "List the connections",
		func(ctx context.Context, _ *nothing) ([]connection.Connection, error) {
			return s.Connections.List(ctx)
		})
	Handle(s, "POST /api/connections", "Add or change a connection",
		func(ctx context.Context, in *withBody[ConnectionWithKey]) (connection.Connection, error) {
			return s.Connections.Save(ctx, in.Body.Connection, in.Body.Key)
		})
	handleAction(s, "DELETE /api/connections/{name}", "Delete a connection and its key",
		func(ctx context.Context, in *byName) error {
			return s.Connections.Delete(ctx, in.Name)
		})
	handleAction(s, "DELETE /api/connections/{name}/key", "Forget a connection's key",
		func(ctx context.Context, in *byName) error {
			return s.Connections.ForgetKey(ctx, in.Name)
		})
	type byModelID struct {
		Name string `path:"name"`
		ID   string `query:"id" doc:"A model's id; absent for all the connection's models"`
	}
	handleAction(s, "DELETE /api/connections/{name}/learnt", "Forget which form of request a connection's models need",
		func(ctx context.Context, in *byModelID) error {
			return s.Connections.ForgetLearnt(ctx, in.Name, in.ID)
		})
	Handle(s, "GET /api/connections/{name}/models", "Test a connection, by listing its models' ids",
		func(ctx context.Context, in *byName) ([]string, error) {
			return s.Connections.Models(ctx, in.Name)
		})
	handleCreate(s, "POST /api/test-call", "Test a model with one tiny real call, which may cost money",
		func(ctx context.Context, in *withBody[ModelChoice]) (connection.Trial, error) {
			return s.Connections.Try(ctx, in.Body.Model)
		})
	handleAction(s, "PUT /api/default-model", "Pick the model of runs that name none",
		func(ctx context.Context, in *withBody[ModelChoice]) error {
			return s.Connections.SetDefaultModel(ctx, in.Body.Model)
		})

	Handle(s, "GET /api/prices", "List today's prices", func(ctx context.Context, _ *nothing) (model.Prices, error) {
		return s.Connections.Prices(ctx, run.Today())
	})
	Handle(s, "GET /api/price", "Say whether a model has a price",
		func(ctx context.Context, in *byModel) (ModelPriced, error) {
			prices, err := s.Connections.Prices(ctx, run.Today())
			_, known := prices.Of(in.Model)
			return ModelPriced{known}, err
		})
	type priced struct {
		Model string `query:"model" required:"true"`
		Body  model.Price
	}
	handleAction(s, "PUT /api/prices", "Enter a model's price", func(ctx context.Context, in *priced) error {
		return s.Connections.SetPrice(ctx, in.Model, &in.Body)
	})
	handleAction(s, "DELETE /api/prices", "Remove an entered price", func(ctx context.Context, in *byModel) error {
		return s.Connections.SetPrice(ctx, in.Model, nil)
	})
}
