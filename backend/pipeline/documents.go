package pipeline

import "turnout/backend/pipeline/expr"

// SyntaxProblems reports a shared document that is not YAML, or is empty.
func SyntaxProblems(file, text string) Problems {
	switch parsed := parse(file, text); {
	case parsed.problem != nil:
		return Problems{*parsed.problem}
	case parsed.root == nil:
		return Problems{{File: file, Line: 1, Column: 1, Message: "the file is empty"}}
	}
	return nil
}

// AgentProblems checks each agent of agents.yaml as the one step of a pipeline. Its expressions can be
// checked only in a real one.
func AgentProblems(library map[string]string, toolbox Toolbox) (problems Problems) {
	agents := parse(agentsFile, library[agentsFile]).root
	if agents == nil || agents.kind != expr.ObjectKind || len(agents.keys) > maxAgents {
		return Inspect(Source{File: agentsFile, Text: "steps: [{name: one, tool: today}]", Library: library},
			toolbox).Problems
	}
	for _, name := range agents.keys {
		l := newLoader(Source{Library: library}, toolbox)
		l.library = agents
		l.readAlone(name)
		if problems = append(problems, l.problems...); len(problems) > maxProblems {
			break
		}
	}
	return problems
}

func (l *loader) readAlone(name *node) {
	defer func() {
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	step := &node{
		file: name.file, line: name.line, column: name.column, kind: expr.ObjectKind, keys: []*node{{text: AgentStep}},
		items: []*node{name},
	}
	l.readAgent(&Step{Kind: AgentStep}, &draft{node: step})
}

// LineOf finds, in a YAML list of maps, the item whose key has a value, and gives the line of another of its keys.
func LineOf(text, key, value, other string) int {
	for _, item := range parse("", text).root.list() {
		if at := item.get(key); at != nil && at.text == value {
			if wanted := item.get(other); wanted != nil {
				return wanted.line
			}
			return at.line
		}
	}
	return 1
}
