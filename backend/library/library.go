// Package library owns the pipelines that runs start from, and the documents that pipelines share: agents, prompts
// and the domain's YAML files. Some files ship with the app. The user's edits are stored as versions, and the latest
// version of a file takes the place of the shipped text.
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

// DefaultPipeline is the pipeline that runs when the user names none.
const DefaultPipeline = "hierarchical"

const (
	pipelinesFolder   = "pipelines/"
	pipelineExtension = ".yaml"
)

// Library reads and changes the pipelines and the shared documents.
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

// PipelinePath returns the path of a pipeline's file. A document's path is its name.
func PipelinePath(name string) string { return pipelinesFolder + name + pipelineExtension }

// pipelineName is the inverse of PipelinePath. It returns false for the path of a document.
func pipelineName(file string) (name string, ok bool) {
	name, inFolder := strings.CutPrefix(file, pipelinesFolder)
	name, hasEnding := strings.CutSuffix(name, pipelineExtension)
	return name, inFolder && hasEnding
}

// paths lists the shipped files and the user's, sorted.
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

// Names lists the pipelines, including those that have problems.
func (l *Library) Names(ctx context.Context) ([]string, error) {
	paths, err := l.paths(ctx)
	var names []string
	for _, file := range paths {
		if name, ok := pipelineName(file); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// Named returns the source of one of the library's pipelines.
func (l *Library) Named(ctx context.Context, name string) (pipeline.Source, error) {
	file, err := l.pipelineFile(ctx, name)
	if err != nil {
		return pipeline.Source{}, err
	}
	source, err := l.Source(ctx, name+pipelineExtension, file.Text)
	if err == nil && file.Origin != Shipped {
		if problems := checkStatedName(source, name); problems != nil {
			err = fault.New(fault.Invalid, "%w", problems)
		}
	}
	return source, err
}

func (l *Library) pipelineFile(ctx context.Context, name string) (File, error) {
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

// Source pairs a pipeline's text with the documents that it may read. If the text carries its own documents, as an
// export does, it gets those and the shipped ones, but none of the user's.
func (l *Library) Source(ctx context.Context, file, text string) (pipeline.Source, error) {
	source, err := Unpack(file, text)
	if err != nil {
		return source, err
	}
	if carried := source.Library; carried != nil {
		source.Library, err = l.shippedDocuments()
		if err != nil {
			return source, err
		}
		maps.Copy(source.Library, carried)
		return source, nil
	}
	source.Library, err = l.Documents(ctx)
	// A run stores its source, and exports of the run include it. So the user's unrelated documents, which may be
	// private, are left out.
	maps.DeleteFunc(source.Library, func(name, _ string) bool {
		_, isShipped := l.shippedText(name)
		return !isShipped && !mayUse(source, name)
	})
	return source, err
}

// Documents returns the shared documents by file name. If a document's latest version is broken, it returns the last
// version that was not.
func (l *Library) Documents(ctx context.Context) (map[string]string, error) {
	documents, err := l.shippedDocuments()
	if err != nil {
		return nil, err
	}
	versions, err := l.store.LatestDocuments(ctx)
	for _, v := range versions {
		if !v.Broken {
			documents[v.Path] = l.fileOf(v).Text
		}
	}
	return documents, err
}

// BrokenDocuments names the shared documents whose latest version has a problem, and so is not used by runs.
func (l *Library) BrokenDocuments(ctx context.Context) ([]string, error) {
	versions, err := l.store.LatestDocuments(ctx)
	broken := map[string]bool{}
	for _, v := range versions { // oldest first, so the latest version of a document decides
		if v.Broken {
			broken[v.Path] = true
		} else {
			delete(broken, v.Path)
		}
	}
	return slices.Sorted(maps.Keys(broken)), err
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
