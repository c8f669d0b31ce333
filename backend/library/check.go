package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/yamltree"
)

// Inspect loads as much of a pipeline's text as it can, and lists the problems that it would have under this name.
func (l *Library) Inspect(ctx context.Context, name, text string) (*pipeline.Inspection, error) {
	source, err := l.Source(ctx, name+pipelineExtension, text)
	if problems, ok := errors.AsType[pipeline.Problems](err); ok {
		return pipeline.Unreadable(problems), nil
	}
	if err != nil {
		return nil, err
	}
	inspection := l.inspect(source)
	inspection.Problems = append(checkStatedName(source, name), inspection.Problems...)
	return inspection, nil
}

func (l *Library) inspect(source pipeline.Source) *pipeline.Inspection {
	toolbox, err := l.toolbox(source.Library)
	if err != nil {
		return pipeline.Unreadable(problemsIn(source.File, err))
	}
	return pipeline.Inspect(source, toolbox)
}

// problemsIn returns the problems that an error wraps. Any other error becomes a problem of the given file.
func problemsIn(file string, err error) pipeline.Problems {
	if problems, ok := errors.AsType[pipeline.Problems](err); ok {
		return problems
	}
	return pipeline.Problems{{File: file, Line: 1, Column: 1, Message: err.Error()}}
}

// DocumentProblems says why a text cannot serve as agents.yaml, or as a YAML file that the domain's tools read.
// Any text serves as a prompt.
func (l *Library) DocumentProblems(ctx context.Context, path, text string) (pipeline.Problems, error) {
	if _, isPipeline := pipelineName(path); isPipeline || !strings.HasSuffix(path, ".yaml") {
		return nil, nil
	}
	if problems := syntaxProblems(path, text); problems != nil {
		return problems, nil
	}
	documents, err := l.Documents(ctx)
	if err != nil {
		return nil, err
	}
	documents[path] = text
	toolbox, err := l.toolbox(documents)
	if err != nil {
		return problemsIn(path, err), nil
	}
	if path != pipeline.AgentsFile {
		return nil, nil
	}
	if problems := pipeline.AgentProblems(documents, toolbox); problems != nil {
		return problems, nil
	}
	broken, err := l.wouldBreak(ctx, func(changed map[string]string) { changed[path] = text })
	var problems pipeline.Problems
	for _, b := range broken {
		if b.File != path {
			b.Problem = pipeline.Problem{
				File: path, Line: 1, Column: 1,
				Message: fmt.Sprintf("this breaks the pipeline %s at its line %d: %s", b.pipeline, b.Line, b.Message),
			}
		}
		if !slices.Contains(problems, b.Problem) {
			problems = append(problems, b.Problem)
		}
	}
	return problems, err
}

// syntaxProblems reports a shared document that is not YAML, or is empty.
func syntaxProblems(file, text string) pipeline.Problems {
	root, syntax := yamltree.Parse(file, text)
	switch {
	case syntax != nil:
		return pipeline.Problems{pipeline.SyntaxProblem(syntax)}
	case root == nil:
		return pipeline.Problems{{File: file, Line: 1, Column: 1, Message: "the file is empty"}}
	}
	return nil
}

// breakage is a problem that a change to the shared documents would cause in a pipeline.
type breakage struct {
	pipeline.Problem
	pipeline string
}

// wouldBreak lists the problems that a change to the shared documents would cause in pipelines that have none now.
func (l *Library) wouldBreak(
	ctx context.Context, change func(documents map[string]string),
) (broken []breakage, err error) {
	names, err := l.Names(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		file, err := l.File(ctx, PipelinePath(name))
		if err != nil {
			return nil, err
		}
		source, err := Unpack(name+pipelineExtension, file.Text)
		if err != nil || source.Library != nil { // it is broken already, or has documents of its own
			continue
		}
		source.Library, err = l.Documents(ctx)
		if err != nil {
			return nil, err
		}
		if l.inspect(source).Problems != nil {
			continue
		}
		change(source.Library)
		for _, problem := range l.inspect(source).Problems {
			broken = append(broken, breakage{problem, name})
		}
	}
	return broken, nil
}
