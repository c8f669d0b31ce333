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
