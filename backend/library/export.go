package library

import (
	"context"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/finance"
)

// Export gives a pipeline as one file, with the agents, prompts and heuristics that it uses.
func (l *Library) Export(ctx context.Context, name string) (string, error) {
	source, err := l.Named(ctx, name)
	if err != nil {
		return "", err
	}
	draft := inspect(source, finance.Setting{})
	if draft.Problems != nil {
		return "", fault.New(fault.Invalid, "mend the pipeline before you export it:\n%w", draft.Problems)
	}
	documents, err := draft.Documents()
	if err != nil {
		return "", err
	}
	// These two tools are all that reads the heuristics.
	if slices.ContainsFunc([]string{"heuristics", "baseline"}, func(tool string) bool {
		return strings.Contains(source.Text, tool) || strings.Contains(documents[agentsFile], tool)
	}) {
		documents[heuristicsFile] = source.Library[heuristicsFile]
	}
	return draft.Pack(documents)
}
