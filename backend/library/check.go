package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"turnout/backend/finance"
	"turnout/backend/finance/toolbox"
	"turnout/backend/pipeline"
)

// Inspect loads a pipeline's text as far as it goes, as if it were saved under a name.
func (l *Library) Inspect(ctx context.Context, name, text string, setting finance.Setting) (*pipeline.Draft, error) {
	source, err := l.Source(ctx, name+pipelineEnding, text)
	if problems, ok := errors.AsType[pipeline.Problems](err); ok {
		return pipeline.Unreadable(problems), nil
	} else if err != nil {
		return nil, err
	}
	draft := inspect(source, setting)
	draft.Problems = append(pipeline.Misnamed(source, name), draft.Problems...)
	return draft, nil
}

func inspect(source pipeline.Source, setting finance.Setting) *pipeline.Draft {
	toolbox, err := toolbox.Toolbox(source.Library, setting)
	if err != nil {
		return pipeline.Unreadable(heuristicsProblems(source.Library[heuristicsFile], err))
	}
	return pipeline.Inspect(source, toolbox)
}

// heuristicsProblems finds the line of each fault: the planner gives YAML's position, or a rule's id.
func heuristicsProblems(text string, err error) (problems pipeline.Problems) {
	if located, ok := errors.AsType[*yaml.LoadError](err); ok {
		what, _, _ := strings.Cut(located.Message, " in type ")
		what, _, _ = strings.Cut(what, " into planner.")
		message := what + "; the file is a list of rules, each with id, name, formula, when, misleads and source"
		return pipeline.Problems{{File: heuristicsFile, Line: max(1, located.Mark.Line), Column: 1, Message: message}}
	}
	for message := range strings.Lines(err.Error()) {
		p := pipeline.Problem{
			File: heuristicsFile, Line: 1, Column: 1,
			Message: strings.TrimSpace(strings.TrimPrefix(message, heuristicsFile+": ")),
		}
		var id string
		if _, err := fmt.Sscanf(p.Message, "the condition of %q", &id); err == nil {
			p.Line = pipeline.LineOf(text, "id", id, "when")
		}
		problems = append(problems, p)
	}
	return problems
}

// DocumentProblems says why a text cannot serve as agents.yaml or heuristics.yaml. Any text serves as a prompt.
func (l *Library) DocumentProblems(ctx context.Context, path, text string) (pipeline.Problems, error) {
	if path != agentsFile && path != heuristicsFile {
		return nil, nil
	}
	if problems := pipeline.SyntaxProblems(path, text); problems != nil {
		return problems, nil
	}
	documents, err := l.Documents(ctx)
	if err != nil {
		return nil, err
	}
	documents[path] = text
	toolbox, err := toolbox.Toolbox(documents, finance.Setting{})
	if err != nil {
		return heuristicsProblems(documents[heuristicsFile], err), nil
	}
	if path == heuristicsFile {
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

type breakage struct {
	pipeline.Problem
	pipeline string
}

// wouldBreak gives the faults that a change of the documents would bring to pipelines that have none.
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
		source, err := pipeline.Unpack(name+pipelineEnding, file.Text)
		if err != nil || source.Library != nil { // it is broken already, or has documents of its own
			continue
		}
		if source.Library, err = l.Documents(ctx); err != nil {
			return nil, err
		}
		if inspect(source, finance.Setting{}).Problems != nil {
			continue
		}
		change(source.Library)
		for _, problem := range inspect(source, finance.Setting{}).Problems {
			broken = append(broken, breakage{problem, name})
		}
	}
	return broken, nil
}
