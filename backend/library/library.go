// Package library owns the pipelines and prompts that runs are started from.
package library

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// DefaultPipeline runs where none is named.
const DefaultPipeline = "hierarchical"

const (
	pipelinesFolder = "pipelines"
	pipelineEnding  = ".yaml"
)

// Library is the pipelines, and the documents that they draw on: agents, prompts and heuristics.
type Library struct {
	shipped fs.FS
	store   Store
}

// Store is what the library needs of storage.
type Store any

// New returns a library of the files that come with the app.
func New(shipped fs.FS, store Store) *Library { return &Library{shipped, store} }

// Names lists the pipelines.
func (l *Library) Names(context.Context) ([]string, error) {
	entries, err := fs.ReadDir(l.shipped, pipelinesFolder)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), pipelineEnding)
	}
	return names, err
}

// Named returns the source of one of the library's pipelines.
func (l *Library) Named(ctx context.Context, name string) (pipeline.Source, error) {
	names, err := l.Names(ctx)
	if err != nil {
		return pipeline.Source{}, err
	}
	if !slices.Contains(names, name) {
		return pipeline.Source{}, fault.New(fault.NotFound, "there is no pipeline %q; the pipelines are %s", name, strings.Join(names, ", "))
	}
	text, err := fs.ReadFile(l.shipped, path.Join(pipelinesFolder, name+pipelineEnding))
	if err != nil {
		return pipeline.Source{}, err
	}
	return l.Source(ctx, name+pipelineEnding, string(text))
}

// Source joins any pipeline's text with the library's documents.
func (l *Library) Source(ctx context.Context, file, text string) (pipeline.Source, error) {
	documents, err := l.Documents(ctx)
	return pipeline.Source{File: file, Text: text, Library: documents}, err
}

// Documents returns the agents, prompts and heuristics, by file name.
func (l *Library) Documents(context.Context) (map[string]string, error) {
	entries, err := fs.ReadDir(l.shipped, ".")
	if err != nil {
		return nil, err
	}
	documents := map[string]string{}
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		text, err := fs.ReadFile(l.shipped, entry.Name())
		if err != nil {
			return nil, err
		}
		documents[entry.Name()] = string(text)
	}
	return documents, nil
}
