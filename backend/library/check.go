package library

import (
	"context"
	"errors"
	"fmt"
	"regexp"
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

// userOf names a pipeline that uses a document, even if that pipeline is unfinished, or else agents.yaml if it names the
// document. It returns "" if nothing does. A list of mistakes is in use only where it is named.
func (l *Library) userOf(ctx context.Context, document string) (string, error) {
	names, err := l.Names(ctx)
	if err != nil {
		return "", err
	}
	named := regexp.MustCompile(`(^|[^\pL\pN_-])` + regexp.QuoteMeta(document))
	for _, name := range names {
		file, err := l.File(ctx, PipelinePath(name))
		if err != nil {
			return "", err
		}
		if _, packed := cutPack(file.Text); packed != "" { // it has documents of its own
			continue
		}
		in, err := l.Inspect(ctx, name, file.Text)
		if err != nil {
			return "", err
		}
		uses := slices.Contains(in.UsedFiles, document) && !strings.HasPrefix(document, "MISTAKES-")
		if in.Problems != nil { // the loader may not have reached the step that uses it
			uses = uses || isRoleIn(file.Text, document)
		}
		if uses || named.MatchString(comments.ReplaceAllString(file.Text, "")) {
			return "the pipeline " + name, nil
		}
	}
	agents, err := l.File(ctx, pipeline.AgentsFile)
	if named.MatchString(agents.Text) {
		return pipeline.AgentsFile, nil
	}
	return "", err
}

var (
	comments = regexp.MustCompile(`(?m)^\s*#.*`)
	words    = regexp.MustCompile(`[\pL\pN_]+`)
)

// isRoleIn reports whether a document is the default prompt of an agent that a text mentions.
func isRoleIn(text, document string) bool {
	return slices.ContainsFunc(words.FindAllString(text, -1), func(word string) bool {
		return pipeline.RoleFile(word) == document
	})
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
