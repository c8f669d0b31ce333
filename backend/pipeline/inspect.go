package pipeline

import (
	"cmp"
	"slices"

	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// Inspection is all that the loader has learnt of a pipeline, which may be unfinished or faulty.
type Inspection struct {
	Source   Source
	Problems Problems
	// Pipeline must not be walked if there are problems, because any of its expressions may then be nil.
	Pipeline *Pipeline

	// SharedAgents is agents.yaml, and OwnAgents is the pipeline's agents key. Either may be nil.
	SharedAgents, OwnAgents *yamltree.Node
	// UsedAgents names the agents that the steps use or may lack, and UsedFiles names the files that their prompts
	// are made of, whether or not the library has them. Both may hold repeats.
	UsedAgents, UsedFiles []string
}

// Inspect loads a pipeline as far as it can. It finds the same problems as Load.
func Inspect(source Source, toolbox Toolbox) *Inspection {
	l := newLoader(source, toolbox)
	if !withinLimits(l.load) {
		return Unreadable(l.Problems)
	}
	slices.SortStableFunc(l.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return &l.Inspection
}

// Unreadable returns the inspection of a pipeline of which only the problems are known.
func Unreadable(problems Problems) *Inspection {
	return &Inspection{Problems: problems, Pipeline: &Pipeline{}}
}

// AgentProblems checks each agent of agents.yaml on its own. It leaves out their expressions, which can be checked
// only in a pipeline that has the steps that they read.
func AgentProblems(library map[string]string, toolbox Toolbox) Problems {
	agents, _ := yamltree.Parse(AgentsFile, library[AgentsFile])
	if agents == nil || agents.Kind != expr.ObjectKind || len(agents.Keys) > maxAgents {
		// The file as a whole is at fault, and loading any pipeline reports that.
		anyPipeline := Source{File: AgentsFile, Text: "steps: [{name: one, tool: today}]", Library: library}
		return Inspect(anyPipeline, toolbox).Problems
	}
	var problems Problems
	for _, name := range agents.Keys {
		l := newLoader(Source{Library: library}, toolbox)
		l.SharedAgents = agents
		withinLimits(func() { l.readAgent(&parsedStep{Step: &Step{Kind: AgentStep}, node: expandShorthand(name)}) })
		problems = append(problems, l.Problems...)
		if len(problems) > maxProblems {
			break
		}
	}
	return problems
}
