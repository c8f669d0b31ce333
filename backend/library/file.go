package library

import (
	"context"
	"time"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// Origin says whose text a file holds.
type Origin string

// The origins of a file.
const (
	Shipped Origin = "shipped" // it comes with the app, and is unchanged
	Edited  Origin = "edited"  // it comes with the app, and the user has changed it
	Own     Origin = "own"     // the user created it
)

// Entry is a file without its text.
type Entry struct {
	Path    string    `json:"path"`
	Origin  Origin    `json:"origin" enum:"shipped,edited,own"`
	Version int64     `json:"version" doc:"The number to send as base with the next save; 0 for a shipped file that was never saved"`
	SavedAt time.Time `json:"saved_at,omitzero" required:"false"`
	Broken  bool      `json:"draft" doc:"The file is a shared document with a fault, so runs use its last valid version"`
}

// File is a pipeline or a document, as it is now.
type File struct {
	Entry
	Text string `json:"text"`
}

// Version is one entry in a file's history. Saves that follow each other closely form an editing session, of which
// only the last save is kept.
type Version struct {
	Number       int64     `json:"version" doc:"The version's number; 0 for the text that comes with the app"`
	Path         string    `json:"-"`
	SessionStart time.Time `json:"-"` // identifies the editing session
	SavedAt      time.Time `json:"saved_at,omitzero" required:"false"`
	Note         string    `json:"note,omitempty"`
	Shipped      bool      `json:"-"`     // the text is the shipped one, so an update of the app replaces it
	Broken       bool      `json:"draft"` // as in Entry
	Text         string    `json:"text"`
	SetAside     string    `json:"-"` // as in Edit
}

// The notes that Turnout gives to versions. A version with a note is never replaced by a later save.
const (
	RanNote      = "As it was when a run started"
	SetAsideNote = "Set aside for another window's changes"
)

// IsIn reports whether a run's source holds this version's text.
func (v Version) IsIn(source pipeline.Source) bool {
	if _, isPipeline := pipelineName(v.Path); isPipeline {
		own, _ := cutPack(v.Text)
		return v.Path == pipelinesFolder+source.File && own == source.Text
	}
	text, exists := source.Library[v.Path]
	return exists && text == v.Text
}

// File returns a file's latest text, even if that is broken.
func (l *Library) File(ctx context.Context, path string) (File, error) {
	latest, err := l.latest(ctx, path)
	return l.fileOf(latest), err
}

func (l *Library) latest(ctx context.Context, path string) (Version, error) {
	latest, err := l.store.LatestVersion(ctx, path)
	if err != nil {
		return Version{}, err
	}
	if latest != nil {
		return *latest, nil
	}
	if _, ok := l.shippedText(path); !ok {
		return Version{}, fault.New(fault.NotFound, "the library has no file %q; it may have been renamed or deleted", path)
	}
	return Version{Path: path, Shipped: true}, nil
}

func (l *Library) fileOf(v Version) File {
	file := File{Entry{v.Path, Own, v.Number, v.SavedAt, v.Broken}, v.Text}
	if text, ok := l.shippedText(v.Path); ok && v.Shipped {
		file.Origin, file.Text = Shipped, text
	} else if ok {
		file.Origin = Edited
	}
	return file
}

// Entries lists every pipeline and document.
func (l *Library) Entries(ctx context.Context) ([]Entry, error) {
	paths, err := l.paths(ctx)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, path := range paths {
		file, err := l.File(ctx, path)
		if fault.CodeOf(err) == fault.NotFound {
			continue // another window has just deleted it
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, file.Entry)
	}
	return entries, nil
}

// Versions returns a file's history, newest first. The history of a shipped file ends with the shipped text.
func (l *Library) Versions(ctx context.Context, path string) ([]Version, error) {
	if _, err := l.latest(ctx, path); err != nil {
		return nil, err
	}
	versions, err := l.store.Versions(ctx, path)
	if text, ok := l.shippedText(path); ok {
		versions = append(versions, Version{Note: "As it comes with Turnout", Text: text})
	}
	return versions, err
}
