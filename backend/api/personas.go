package api

import (
	"context"

	"turnout/backend/persona"
)

// StarterSet is the personas that come with the app.
type StarterSet struct {
	Credit   string            `json:"credit"`
	Personas []persona.Persona `json:"personas" nullable:"false"`
}

func (s *server) personaRoutes() {
	answer(s, "GET /api/personas/starter", "List the personas that come with the app", func(context.Context, *nothing) (StarterSet, error) {
		return StarterSet{persona.StarterCredit, persona.Starter()}, nil
	})
}
