package library

import (
	"context"
	"strings"

	"turnout/backend/fault"
)

// Export gives a pipeline as one file, with the agents, prompts and heuristics that it uses.
func (l *Library) Export(ctx context.Context, name string) (string, error) {
	source, err := l.Named(ctx, name)
	if err != nil {
		return "", err
	}
	draft := l.inspect(source)
	if draft.Problems != nil {
		return "", fault.New(fault.Invalid, "mend the pipeline before you export it:\n%w", draft.Problems)
	}
	documents, err := usedDocuments(draft)
	if err != nil {
		return "", err
	}
	for tool, files := range draft.Pipeline.Toolbox.Documents {
		if !strings.Contains(source.Text, tool) && !strings.Contains(documents[agentsFile], tool) {
			continue
		}
		for _, file := range files {
			documents[file] = source.Library[file]
		}
	}
	source.Library = documents
	return Pack(source)
}
