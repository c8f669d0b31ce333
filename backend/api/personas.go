package api

import (
	"bytes"
	"context"
	"strings"

	"turnout/backend/download"
	"turnout/backend/export"
	"turnout/backend/persona"
	"turnout/backend/store"
)

// StarterSet is the personas that come with the app.
type StarterSet struct {
	Credit   string            `json:"credit"`
	Personas []persona.Persona `json:"personas" nullable:"false"`
}

// SetName names and describes a set.
type SetName struct {
	Name string `json:"name"`
	Note string `json:"note,omitempty" maxLength:"2000"`
}

// NewPersona asks for one more persona in a set.
type NewPersona struct {
	Set string `json:"set"`
	persona.Draft
}

// CopyRequest asks for personas to be added to another set.
type CopyRequest struct {
	persona.Selection
	To string `json:"to" doc:"A set, which is made if it does not exist"`
}

// TagRequest changes the tags of personas.
type TagRequest struct {
	persona.Selection
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// Added says how many personas a set gained.
type Added struct {
	Set string `json:"set"`
	persona.Additions
	WithoutText int `json:"without_text,omitempty" doc:"How many rows of the file were passed over, because they have no text"`
}

type personasFile struct {
	File       string   `query:"file" required:"true" doc:"The file's name, whose ending gives its format"`
	Set        string   `query:"set" doc:"The set to add the personas to. By default it is named after the file"`
	TextColumn string   `query:"text_column" doc:"The column or key that holds the text. The default is text"`
	Columns    []string `query:"column,explode" doc:"HEADER=USE, where USE is text, id, tags, label, nothing or a known fact"`
	RawBody    []byte
}

func (s *Server) readingOptions(file *personasFile) persona.Options {
	return persona.Options{Fixed: s.Domain.Labels(), TextColumns: []string{file.TextColumn}, Columns: file.Columns}
}

func (s *Server) personaRoutes() {
	Handle(s, "GET /api/personas/starter", "List the personas that come with the app",
		func(context.Context, *nothing) (StarterSet, error) {
			personas, credit := s.Domain.StarterPersonas()
			return StarterSet{credit, personas}, nil
		})
	type page struct {
		persona.Selection
		Offset int `query:"offset" minimum:"0"`
		Limit  int `query:"limit" default:"50" minimum:"1" maximum:"1000"`
	}
	Handle(s, "GET /api/personas", "List or search the library's personas",
		func(ctx context.Context, in *page) (*store.PersonaPage, error) {
			return s.Store.Personas(ctx, in.Selection, in.Offset, in.Limit)
		})
	Handle(s, "POST /api/personas", "Add a persona to a set",
		func(ctx context.Context, in *withBody[NewPersona]) (Added, error) {
			member, err := in.Body.Member(s.Domain.Labels())
			if err != nil {
				return Added{}, err
			}
			return s.AddPersonas(ctx, in.Body.Set, "", []persona.Member{member})
		})
	type edit struct {
		Key  int64 `path:"key"`
		Body persona.Draft
	}
	handleAction(s, "PUT /api/personas/{key}", "Edit a persona", func(ctx context.Context, in *edit) error {
		member, err := in.Body.Member(s.Domain.Labels())
		if err != nil {
			return err
		}
		return s.Store.EditPersona(ctx, in.Key, member)
	})
	Handle(s, "POST /api/personas/copy", "Add personas to another set",
		func(ctx context.Context, in *withBody[CopyRequest]) (Added, error) {
			added, err := s.Store.CopyPersonas(ctx, in.Body.Selection, in.Body.To)
			return Added{Set: strings.TrimSpace(in.Body.To), Additions: added}, err
		})
	handleAction(s, "POST /api/personas/tag", "Add or remove tags",
		func(ctx context.Context, in *withBody[TagRequest]) error {
			return s.Store.TagPersonas(ctx, in.Body.Selection, in.Body.Add, in.Body.Remove)
		})
	handleAction(s, "POST /api/personas/delete", "Delete personas from the library",
		func(ctx context.Context, in *withBody[persona.Selection]) error {
			return s.Store.DeletePersonas(ctx, in.Body)
		})
	s.personaSourceRoutes()
	s.personaSetRoutes()
}

func (s *Server) personaSourceRoutes() {
	handlePersonasFile(s, "POST /api/personas/preview", "Say what importing a personas file would give",
		func(_ context.Context, in *personasFile) (persona.Preview, error) {
			return persona.PreviewFile(in.File, bytes.NewReader(in.RawBody), s.readingOptions(in)), nil
		})
	handlePersonasFile(s, "POST /api/personas/import", "Add a file's personas to a set: all of them, or none",
		func(ctx context.Context, in *personasFile) (Added, error) {
			members, reading, err := persona.ReadMembers(in.File, bytes.NewReader(in.RawBody), s.readingOptions(in))
			if err != nil {
				return Added{}, err
			}
			set, note := persona.SetFromFile(in.Set, in.File)
			added, err := s.AddPersonas(ctx, set, note, members)
			added.WithoutText = reading.WithoutText
			return added, err
		})
}

func (s *Server) personaSetRoutes() {
	Handle(s, "GET /api/persona-sets", "List the persona sets",
		func(ctx context.Context, _ *nothing) ([]persona.Set, error) {
			return s.Store.PersonaSets(ctx)
		})
	Handle(s, "POST /api/persona-sets", "Make an empty set, unless there is one of that name",
		func(ctx context.Context, in *withBody[SetName]) (Added, error) {
			return s.AddPersonas(ctx, in.Body.Name, in.Body.Note, nil)
		})
	type file struct {
		Name   string `path:"name"`
		Format string `query:"format" enum:"jsonl,csv,xlsx"`
	}
	handleDownload(s, "/api/persona-sets/{name}/export", "a set as a personas file",
		func(ctx context.Context, in *file) (*download.File, error) {
			return export.Personas(strings.NewReplacer("/", "-", `\`, "-").Replace(in.Name), in.Format, s.Domain.Labels(),
				s.Store.Members(ctx, persona.Selection{Set: in.Name}))
		})
	type change struct {
		Name string `path:"name"`
		Body SetName
	}
	handleAction(s, "PUT /api/persona-sets/{name}", "Rename or describe a set",
		func(ctx context.Context, in *change) error {
			return s.Store.ChangePersonaSet(ctx, in.Name, in.Body.Name, in.Body.Note)
		})
	handleAction(s, "DELETE /api/persona-sets/{name}",
		"Delete a set and its personas; the starter set returns as it came",
		func(ctx context.Context, in *byName) error {
			return s.Store.DeletePersonaSet(ctx, in.Name)
		})
}

// AddPersonas adds members to a set. A set that does not exist is made, with the note.
func (s *Server) AddPersonas(ctx context.Context, set, note string, members []persona.Member) (Added, error) {
	added, err := s.Store.AddPersonas(ctx, set, note, members)
	return Added{Set: strings.TrimSpace(set), Additions: added}, err
}

// handlePersonasFile registers a handler whose request is a personas file.
func handlePersonasFile[Out any](
	s *Server, pattern, summary string, handle func(context.Context, *personasFile) (Out, error),
) {
	op := operation(pattern, summary)
	op.MaxBodyBytes, op.BodyReadTimeout = persona.MaxFileBytes+1, -1
	register(s, op, handle)
}
