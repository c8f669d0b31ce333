package library

import (
	"context"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
)

// Export returns a pipeline as one file, with the agents, prompts and heuristics that it uses.
func (l *Library) Export(ctx context.Context, name string) (string, error) {
	source, err := l.Named(ctx, name)
	if err != nil {
		return "", err
	}
	return l.packed(source)
}

// Standalone returns a pipeline as a file. If the library's documents are no longer those that it came with, the file
// carries its own.
func (l *Library) Standalone(ctx context.Context, source pipeline.Source) (string, error) {
	now, err := l.Source(ctx, source.File, source.Text)
	if err != nil {
		return "", err
	}
	then, err := l.packed(source)
	if today, _ := l.packed(now); today == then { // a pipeline that no longer loads has changed too
		return source.Text, err
	}
	return then, err
}

func (l *Library) packed(source pipeline.Source) (string, error) {
	inspection := l.inspect(source)
	if inspection.Problems != nil {
		return "", fault.New(fault.Invalid, "mend the pipeline before you export it:\n%w", inspection.Problems)
	}
	documents, err := usedDocuments(inspection)
	if err != nil {
		return "", err
	}
	// A tool may read documents too. They go along if the pipeline or its agents mention the tool.
	for tool, files := range inspection.Pipeline.Toolbox.Documents {
		if !strings.Contains(source.Text, tool) && !strings.Contains(documents[pipeline.AgentsFile], tool) {
			continue
		}
		for _, file := range files {
			documents[file] = source.Library[file]
		}
	}
	source.Library = documents
	return Pack(source)
}
