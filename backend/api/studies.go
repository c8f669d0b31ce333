package api

import (
	"context"
	"io"

	"turnout/backend/download"
	"turnout/backend/study"
)

// StudyView is a study, and whether this process serves it.
type StudyView struct {
	study.Overview
	URL                string `json:"url,omitempty" doc:"Where remote participants reach it, while it is switched on"`
	ProlificQuery      string `json:"prolific_query" doc:"The query string to add to the public address in Prolific's form"`
	OpenVersionAddress string `json:"open_version_address,omitempty" doc:"Where another version of it is open. Opening this one there replaces that"`
}

// ListenRequest asks for a study to be served to remote participants.
type ListenRequest struct {
	Address string `json:"address,omitempty" doc:"Such as 127.0.0.1:8080. If absent, the study's last one, or a free port on loopback"`
	Anyway  bool   `json:"anyway,omitempty" doc:"Open it even if its checklist has a flaw"`
}

// LabStart asks for a lab session.
type LabStart struct {
	PIN    string `json:"pin" doc:"4 to 12 digits. Entering them ends the lab session"`
	Anyway bool   `json:"anyway,omitempty" doc:"Start even if the study's checklist has a flaw"`
}

// Withdrawal names a participant.
type Withdrawal struct {
	Participant string `json:"participant" doc:"Her pseudonym or her Prolific id"`
}

func (s *Server) studyRoutes() {
	type ofExperiment struct {
		Experiment string `query:"experiment"`
	}
	Handle(s, "GET /api/studies", "List studies with their results, newest first",
		func(ctx context.Context, in *ofExperiment) ([]*study.Results, error) {
			return s.Studies.AllResults(ctx, in.Experiment)
		})
	handleCreate(s, "POST /api/studies", "Make a study of an experiment, with the default design",
		func(ctx context.Context, in *withBody[study.Spec]) (*study.Study, error) {
			return s.Studies.Create(ctx, in.Body)
		})
	Handle(s, "GET /api/studies/{id}", "Read a study, with its power and what could unblind it",
		func(ctx context.Context, in *byID) (*StudyView, error) {
			overview, err := s.Studies.Overview(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			otherVersion := s.Listeners.OpenVersionAddress(&overview.Study)
			return &StudyView{*overview, s.Listeners.URL(in.ID), study.ProlificQuery, otherVersion}, nil
		})
	handleCreate(s, "PUT /api/studies/{id}/design", "Change a study's design; of a frozen study, most changes make a new version",
		func(ctx context.Context, in *byIDWith[study.Design]) (*study.Study, error) {
			return s.Studies.Revise(ctx, in.ID, in.Body)
		})
	type ofSlot struct {
		ID   string `path:"id"`
		Slot int    `query:"slot" minimum:"0" maximum:"10000"`
	}
	Handle(s, "GET /api/studies/{id}/preview", "Read the pages that a participant would get",
		func(ctx context.Context, in *ofSlot) ([]study.Page, error) {
			return s.Studies.Preview(ctx, in.ID, in.Slot)
		})
	Handle(s, "GET /api/studies/{id}/results", "Read a study's results so far",
		func(ctx context.Context, in *byID) (*study.Results, error) {
			return s.Studies.Results(ctx, in.ID)
		})
	handleAction(s, "DELETE /api/studies/{id}", "Erase a study with its participants",
		func(ctx context.Context, in *byID) error {
			if err := s.Listeners.SwitchOff(ctx, in.ID); err != nil {
				return err
			}
			return s.Studies.Delete(ctx, in.ID)
		})
	type inFormat struct {
		ID     string `path:"id"`
		Format string `query:"format" default:"json" enum:"json,csv,codebook,preregistration,links,comments,transfer,situations"`
	}
	handleDownload(s, "/api/studies/{id}/export", "a study",
		func(ctx context.Context, in *inFormat) (*download.File, error) {
			file, err := s.Studies.Export(ctx, in.ID, in.Format)
			if err != nil {
				return nil, err
			}
			return &download.File{
				Name: file.FileName, MediaType: file.MediaType, Write: func(_ context.Context, w io.Writer) error {
					return file.Write(w)
				},
			}, nil
		})
	s.launchRoutes()
	s.collectionRoutes()
}

func (s *Server) collectionRoutes() {
	handleAction(s, "POST /api/studies/{id}/no-training",
		"Confirm that the study's providers do not train on participants' words",
		func(ctx context.Context, in *byID) error {
			return s.Studies.ConfirmNoTraining(ctx, in.ID)
		})
	handleAction(s, "PUT /api/studies/{id}/listener", "Serve a study to remote participants, also after a restart",
		func(ctx context.Context, in *byIDWith[ListenRequest]) error {
			if err := s.refuseFlaws(ctx, in.ID, in.Body.Anyway); err != nil {
				return err
			}
			return s.Listeners.SwitchOn(ctx, in.ID, in.Body.Address)
		})
	handleAction(s, "DELETE /api/studies/{id}/listener", "Close a study; its participants read that it has closed",
		func(ctx context.Context, in *byID) error {
			return s.Listeners.SwitchOff(ctx, in.ID)
		})
	handleAction(s, "POST /api/studies/{id}/admission", "Admit participants again, after failed plans stopped that",
		func(ctx context.Context, in *byID) error {
			return s.Studies.ResumeAdmission(ctx, in.ID)
		})
	handleAction(s, "POST /api/studies/{id}/lab",
		"Serve only the participants' pages, in place of this API, until the PIN is given",
		func(ctx context.Context, in *byIDWith[LabStart]) error {
			if err := s.refuseFlaws(ctx, in.ID, in.Body.Anyway); err != nil {
				return err
			}
			return s.Lab.Start(ctx, in.ID, in.Body.PIN)
		})
	Handle(s, "GET /api/studies/{id}/participants", "List those who consented",
		func(ctx context.Context, in *byID) ([]study.ParticipantSummary, error) {
			return s.Studies.ParticipantSummaries(ctx, in.ID)
		})
	handleAction(s, "POST /api/studies/{id}/withdrawals", "Erase a participant's answers, words and runs",
		func(ctx context.Context, in *byIDWith[Withdrawal]) error {
			return s.Studies.Withdraw(ctx, in.ID, in.Body.Participant)
		})
}
