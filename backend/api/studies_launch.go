package api

import (
	"context"

	"turnout/backend/study"
	"turnout/backend/study/participant"
)

// AddressTest names the public address to test.
type AddressTest struct {
	Address string `json:"address" doc:"Such as https://study.example.org"`
}

func (s *Server) launchRoutes() {
	type withDesign struct {
		ID   string `path:"id"`
		Slot int    `query:"slot" minimum:"0" maximum:"10000"`
		Body study.Design
	}
	Handle(s, "POST /api/studies/{id}/draft", "Read the time, cost and pages of a design, without saving it",
		func(ctx context.Context, in *withDesign) (*study.Draft, error) {
			return s.Studies.Draft(ctx, in.ID, in.Body, in.Slot)
		})
	type atAddress struct {
		ID      string `path:"id"`
		Address string `query:"address" doc:"The public address, for the link"`
	}
	Handle(s, "GET /api/studies/{id}/prolific-form", "Read what to enter in Prolific's form",
		func(ctx context.Context, in *atAddress) ([]study.FormField, error) {
			return s.Studies.ProlificForm(ctx, in.ID, in.Address)
		})
	Handle(s, "POST /api/studies/{id}/address-test", "Test that a public address reaches this study",
		func(ctx context.Context, in *byIDWith[AddressTest]) (study.ChecklistPoint, error) {
			if _, err := s.Studies.Overview(ctx, in.ID); err != nil {
				return study.ChecklistPoint{}, err
			}
			return participant.TestAddress(ctx, in.ID, in.Body.Address)
		})
	Handle(s, "GET /api/studies/{id}/payments", "List whom to approve on Prolific, and whom to look at; it holds their ids",
		func(ctx context.Context, in *byID) (*study.Payments, error) {
			return s.Studies.Payments(ctx, in.ID)
		})
}

// refuseFlaws returns an error if a study's design cannot work, unless the researcher wants it opened anyway.
func (s *Server) refuseFlaws(ctx context.Context, id string, anyway bool) error {
	overview, err := s.Studies.Overview(ctx, id)
	if err != nil || anyway {
		return err
	}
	return overview.RefuseFlaws(`send "anyway": true`)
}
