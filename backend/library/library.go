// Package library owns the pipelines and prompts that runs are started from: the
// files that come with the app, and the user's versions, which lie over them.
package library

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// DefaultPipeline runs where none is named.
const DefaultPipeline = "hierarchical"

const (
	pipelinesFolder = "pipelines/"
	pipelineEnding  = ".yaml"
	agentsFile      = "agents.yaml"
)

// Library is the pipelines, and the documents that they draw on: agents, prompts and heuristics.
type Library struct {
	shipped fs.FS
	store   Store
	toolbox ToolboxFunc
}

// ToolboxFunc builds the tools and schemas that a pipeline is checked against, given the documents that they may read.
type ToolboxFunc func(documents map[string]string) (pipeline.Toolbox, error)

// Store is what the library needs of storage.
type Store interface {
	LibraryPaths(ctx context.Context) ([]string, error)
	LatestDocuments(ctx context.Context) ([]Version, error)
	LatestVersion(ctx context.Context, path string) (*Version, error)
	Versions(ctx context.Context, path string) ([]Version, error)
	AddVersion(ctx context.Context, v Version, base int64) (int64, error)
	MoveVersions(ctx context.Context, from string, v Version, base int64) error
	DeleteVersions(ctx context.Context, path string) error
}

// New returns a library of the files that come with the app, and of the user's versions.
func New(shipped fs.FS, store Store, toolbox ToolboxFunc) *Library {
	return &Library{shipped, store, toolbox}
}

// PipelinePath gives the path of a pipeline's file. A document's path is its name.
func PipelinePath(name string) string { return pipelinesFolder + name + pipelineEnding }

func pipelineAt(file string) (name string, ok bool) {
	name, inFolder := strings.CutPrefix(file, pipelinesFolder)
	name, hasEnding := strings.CutSuffix(name, pipelineEnding)
	return name, inFolder && hasEnding
}

// paths lists every file, in order.
func (l *Library) paths(ctx context.Context) ([]string, error) {
	paths, err := l.store.LibraryPaths(ctx)
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(l.shipped, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, file)
		}
		return err
	})
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// Names lists the pipelines, unfinished ones too.
func (l *Library) Names(ctx context.Context) ([]string, error) {
	paths, err := l.paths(ctx)
	var names []string
	for _, file := range paths {
		if name, ok := pipelineAt(file); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// Named returns the source of one of the library's pipelines.
func (l *Library) Named(ctx context.Context, name string) (pipeline.Source, error) {
	file, err := l.pipeline(ctx, name)
	if err != nil {
		return pipeline.Source{}, err
	}
	source, err := l.Source(ctx, name+pipelineEnding, file.Text)
	if err == nil && file.Origin != Shipped {
		if problems := checkStatedName(source, name); problems != nil {
			err = fault.New(fault.Invalid, "%w", problems)
		}
	}
	return source, err
}

func (l *Library) pipeline(ctx context.Context, name string) (File, error) {
	file, err := l.File(ctx, PipelinePath(name))
	if fault.CodeOf(err) != fault.NotFound {
		return file, err
	}
	names, err := l.Names(ctx)
	if err != nil {
		return File{}, err
	}
	return File{}, fault.New(fault.NotFound, "there is no pipeline %q; the pipelines are %s",
		name, strings.Join(names, ", "))
}

// Source joins any pipeline's text with the library's documents. A text that
// carries its own, as an export does, gets none of the user's.
func (l *Library) Source(ctx context.Context, file, text string) (pipeline.Source, error) {
	source, err := Unpack(file, text)
	if err != nil {
		return source, err
	}
	if carried := source.Library; carried != nil {
		if source.Library, err = l.shippedDocuments(); err == nil {
			maps.Copy(source.Library, carried)
		}
		return source, err
	}
	source.Library, err = l.Documents(ctx)
	// A run pins its source, and an export hands that on, so the user's other documents stay out.
	maps.DeleteFunc(source.Library, func(name, _ string) bool {
		_, isShipped := l.shippedText(name)
		return !isShipped && !mayUse(source, name)
	})
	return source, err
}

// Documents returns the agents, prompts and heuristics, by file name. Of a
// document that is a draft, it has the last sound version.
func (l *Library) Documents(ctx context.Context) (map[string]string, error) {
	documents, err := l.shippedDocuments()
	if err != nil {
		return nil, err
	}
	versions, err := l.store.LatestDocuments(ctx)
	for _, v := range versions {
		if !v.Draft {
			documents[v.Path] = l.fileOf(v).Text
		}
	}
	return documents, err
}

// Drafts names the shared documents whose latest edit has a fault, and so is not in use.
func (l *Library) Drafts(ctx context.Context) ([]string, error) {
	versions, err := l.store.LatestDocuments(ctx)
	drafts := map[string]bool{}
	for _, v := range versions {
		if drafts[v.Path] = true; !v.Draft {
			delete(drafts, v.Path)
		}
	}
	return slices.Sorted(maps.Keys(drafts)), err
}

func (l *Library) shippedDocuments() (map[string]string, error) {
	entries, err := fs.ReadDir(l.shipped, ".")
	documents := map[string]string{}
	for _, entry := range entries {
		if text, ok := l.shippedText(entry.Name()); ok {
			documents[entry.Name()] = text
		}
	}
	return documents, err
}

func (l *Library) shippedText(file string) (string, bool) {
	text, err := fs.ReadFile(l.shipped, file)
	return string(text), err == nil
}
