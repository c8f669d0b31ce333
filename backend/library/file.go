package library

import (
	"context"
	"time"

	"turnout/backend/fault"
)

// Origin says whose text a file holds.
type Origin string

// The origins of a file.
const (
	Shipped Origin = "shipped" // the app's, as it came
	Edited  Origin = "edited"  // the app's, with the user's changes
	Own     Origin = "own"
)

// Entry is a file without its text.
type Entry struct {
	Path    string    `json:"path"`
	Origin  Origin    `json:"origin" enum:"shipped,edited,own"`
	Version int64     `json:"version" doc:"What a save names as its base; 0 for a shipped file that was never saved"`
	SavedAt time.Time `json:"saved_at,omitzero" required:"false"`
	Draft   bool      `json:"draft" doc:"A shared document with a fault: runs use its last sound version"`
}

// File is a pipeline or a document, as it is now.
type File struct {
	Entry
	Text string `json:"text"`
}

// Version is a file as it once was.
type Version struct {
	Number  int64     `json:"version" doc:"0 for the text that comes with the app"`
	Path    string    `json:"-"`
	Sitting time.Time `json:"-"` // when the saves that it stands for began
	SavedAt time.Time `json:"saved_at,omitzero" required:"false"`
	Note    string    `json:"note,omitempty"`
	Shipped bool      `json:"-"` // the app's own text, so it follows the app's updates
	Draft   bool      `json:"draft"`
	Text    string    `json:"text"`
}

// File returns a file's present text, also if that is a draft.
func (l *Library) File(ctx context.Context, path string) (File, error) {
	latest, err := l.latest(ctx, path)
	return l.fileOf(latest), err
}

func (l *Library) latest(ctx context.Context, path string) (Version, error) {
	switch latest, err := l.store.LatestVersion(ctx, path); {
	case err != nil:
		return Version{}, err
	case latest != nil:
		return *latest, nil
	}
	if _, ok := l.shippedText(path); !ok {
		return Version{}, fault.New(fault.NotFound, "the library has no file %q; it may have been renamed or deleted", path)
	}
	return Version{Path: path, Shipped: true}, nil
}

func (l *Library) fileOf(v Version) File {
	file := File{Entry{v.Path, Own, v.Number, v.SavedAt, v.Draft}, v.Text}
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
		if file, err := l.File(ctx, path); err == nil {
			entries = append(entries, file.Entry)
		} else if fault.CodeOf(err) != fault.NotFound {
			return nil, err
		}
	}
	return entries, nil
}

// Versions returns a file's history, newest first. It ends with the text that comes with the app, if any does.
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
