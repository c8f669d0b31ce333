package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"turnout/backend/fault"
)

const (
	documentExtension = ".md"
	maxNameLength     = 64
)

// slug turns any words into a name that is safe in a file name, a URL and a command line.
func slug(words string) (string, error) {
	name := []rune(strings.Join(strings.FieldsFunc(words, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "-"))
	if len(name) == 0 || len(name) > maxNameLength {
		return "", fault.New(fault.Invalid, "give it a name of up to %d letters and digits", maxNameLength)
	}
	return string(name), nil
}

// isTaken ignores letter case, as some file systems and most people do.
func isTaken(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return strings.EqualFold(other, path) })
}

// create stores a new file under the first name that is free among name, name-2, name-3 and so on.
func (l *Library) create(
	ctx context.Context, words string, fileFor func(name string) (path, text string),
) (File, error) {
	wanted, err := slug(words)
	if err != nil {
		return File{}, err
	}
	paths, err := l.paths(ctx)
	if err != nil {
		return File{}, err
	}
	for n := 1; ; n++ {
		name := wanted
		if n > 1 {
			name = fmt.Sprintf("%s-%d", wanted, n)
		}
		path, text := fileFor(name)
		if isTaken(paths, path) {
			continue
		}
		file, err := l.saveOver(ctx, Version{Path: path}, Edit{Text: text, Note: "Created"})
		if errors.Is(err, ErrChangedElsewhere) {
			continue // another window has just taken the name
		}
		return file, err
	}
}

// AddPipeline stores a new pipeline, even if it has problems. If the name is taken, it adds a number.
func (l *Library) AddPipeline(ctx context.Context, name, text string) (File, error) {
	return l.create(ctx, name, func(name string) (string, string) {
		return PipelinePath(name), WithStatedName(text, name)
	})
}

// AddPipelineOnce adds a pipeline under the name that its text states, unless the library has it under any name.
func (l *Library) AddPipelineOnce(ctx context.Context, text string) (File, error) {
	names, err := l.Names(ctx)
	if err != nil {
		return File{}, err
	}
	for _, name := range names {
		if file, err := l.File(ctx, PipelinePath(name)); err != nil || file.Text == WithStatedName(text, name) {
			return file, err
		}
	}
	return l.AddPipeline(ctx, statedName(text), text)
}

// ImportPipeline adds a pipeline under the name that its text states, or else under the name of its file.
// It refuses a text that has no steps at all.
func (l *Library) ImportPipeline(ctx context.Context, file, text string) (File, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	source, err := l.Source(ctx, file, text)
	if err != nil {
		return File{}, err
	}
	if inspection := l.inspect(source); inspection.Pipeline.Steps == nil {
		return File{}, fault.New(fault.Invalid, "%s is not a pipeline:\n%w", file, inspection.Problems[:1])
	}
	fileName := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return l.AddPipeline(ctx, cmp.Or(statedName(text), fileName), text)
}

// AddDocument stores a new prompt or other document. If the name is taken, it adds a number.
func (l *Library) AddDocument(ctx context.Context, name, text string) (File, error) {
	return l.create(ctx, strings.TrimSuffix(name, documentExtension), func(name string) (string, string) {
		return name + documentExtension, text
	})
}

// RenamePipeline renames one of the user's own pipelines, with its history. Past runs keep the name that they ran under.
func (l *Library) RenamePipeline(ctx context.Context, name, words string) (File, error) {
	latest, err := l.latestOwn(ctx, PipelinePath(name), "renamed")
	if err != nil {
		return File{}, err
	}
	newName, err := slug(words)
	if err != nil || newName == name {
		return l.fileOf(latest), err
	}
	paths, err := l.paths(ctx)
	if err != nil {
		return File{}, err
	}
	if isTaken(paths, PipelinePath(newName)) && !strings.EqualFold(name, newName) {
		return File{}, fault.New(fault.Conflict, "there is already a pipeline %q; choose another name", newName)
	}
	latest.Path = PipelinePath(newName)
	next := l.nextVersion(latest, Edit{Text: WithStatedName(latest.Text, newName), Note: "Renamed from " + name})
	if err := l.store.MoveVersions(ctx, PipelinePath(name), next, latest.Number); err != nil {
		return File{}, err
	}
	return l.File(ctx, next.Path)
}

// Delete erases one of the user's own files, with its history. It refuses a document that is in use.
func (l *Library) Delete(ctx context.Context, path string) error {
	if _, err := l.latestOwn(ctx, path, "deleted"); err != nil {
		return err
	}
	if _, isPipeline := pipelineName(path); !isPipeline {
		user, err := l.userOf(ctx, path)
		if err != nil {
			return err
		}
		if user != "" {
			return fault.New(fault.Conflict, "%s needs %s; take it out there first", user, path)
		}
	}
	return l.store.DeleteVersions(ctx, path)
}

// latestOwn is like latest, but refuses a shipped file. The action goes into the error message, and is a word such
// as "renamed".
func (l *Library) latestOwn(ctx context.Context, path, action string) (Version, error) {
	if _, ok := l.shippedText(path); ok {
		return Version{}, fault.New(fault.Conflict,
			"%s comes with Turnout, so it cannot be %s; copy it, or restore it from its history", path, action)
	}
	return l.latest(ctx, path)
}
