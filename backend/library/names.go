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
	documentEnding = ".md"
	longestName    = 64
)

// slug makes of any words a name that a file, a URL and a command can hold.
func slug(words string) (string, error) {
	name := []rune(strings.Join(strings.FieldsFunc(words, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "-"))
	if len(name) == 0 || len(name) > longestName {
		return "", fault.New(fault.Invalid, "give it a name of up to %d letters and digits", longestName)
	}
	return string(name), nil
}

// isTaken ignores letter case, as some file systems and most people do.
func isTaken(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return strings.EqualFold(other, path) })
}

// create stores a new file under the first free name of name, name-2, name-3….
func (l *Library) create(
	ctx context.Context, words, note string, fileFor func(name string) (path, text string),
) (File, error) {
	wanted, err := slug(words)
	if err != nil {
		return File{}, err
	}
	paths, err := l.paths(ctx)
	if err != nil {
		return File{}, err
	}
	for name, n := wanted, 2; ; name, n = fmt.Sprintf("%s-%d", wanted, n), n+1 {
		if path, text := fileFor(name); !isTaken(paths, path) {
			if file, err := l.saveOver(ctx, Version{Path: path}, Edit{Text: text, Note: note}); !errors.Is(err,
				ErrOvertaken) {
				return file, err
			}
		}
	}
}

// AddPipeline stores a new pipeline, however unfinished, and overwrites nothing.
func (l *Library) AddPipeline(ctx context.Context, name, text string) (File, error) {
	return l.create(ctx, name, "Created", func(name string) (string, string) {
		return PipelinePath(name), WithStatedName(text, name)
	})
}

// ImportPipeline adds a file under the name that it states, or else its own. It refuses one that has no steps at all.
func (l *Library) ImportPipeline(ctx context.Context, file, text string) (File, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	source, err := l.Source(ctx, file, text)
	if err != nil {
		return File{}, err
	}
	if draft := l.inspect(source); draft.Pipeline.Steps == nil {
		return File{}, fault.New(fault.Invalid, "%s is not a pipeline:\n%w", file, draft.Problems[:1])
	}
	return l.AddPipeline(ctx,
		cmp.Or(statedName(text), strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))), text)
}

// AddDocument stores a new prompt or document, and overwrites nothing.
func (l *Library) AddDocument(ctx context.Context, name, text string) (File, error) {
	return l.create(ctx, strings.TrimSuffix(name, documentEnding), "Created", func(name string) (string, string) {
		return name + documentEnding, text
	})
}

// RenamePipeline keeps a pipeline's history. Past runs keep the name that they ran under.
func (l *Library) RenamePipeline(ctx context.Context, name, words string) (File, error) {
	latest, err := l.own(ctx, PipelinePath(name), "renamed")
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
	next := l.follow(latest, Edit{Text: WithStatedName(latest.Text, newName), Note: "Renamed from " + name})
	if err := l.store.MoveVersions(ctx, PipelinePath(name), next, latest.Number); err != nil {
		return File{}, err
	}
	return l.File(ctx, next.Path)
}

// Delete erases one of the user's own files, with its history. It refuses a document that a pipeline needs.
func (l *Library) Delete(ctx context.Context, path string) error {
	if _, err := l.own(ctx, path, "deleted"); err != nil {
		return err
	}
	if _, isPipeline := pipelineAt(path); !isPipeline {
		broken, err := l.wouldBreak(ctx, func(documents map[string]string) { delete(documents, path) })
		if err != nil {
			return err
		}
		if broken != nil {
			return fault.New(fault.Conflict, "the pipeline %s needs %s; take it out there first", broken[0].pipeline, path)
		}
	}
	return l.store.DeleteVersions(ctx, path)
}

func (l *Library) own(ctx context.Context, path, done string) (Version, error) {
	if _, ok := l.shippedText(path); ok {
		return Version{}, fault.New(fault.Conflict,
			"%s comes with Turnout, so it cannot be %s; copy it, or restore it from its history", path, done)
	}
	return l.latest(ctx, path)
}
