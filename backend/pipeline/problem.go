package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/pipeline/yamltree"
)

// Problem is one fault in a pipeline or in an agent that it uses.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Step    string `json:"step,omitempty" doc:"The step that it belongs to, if any"`
	Message string `json:"message"`
}

// Problems is every fault that Load found, by file and line.
type Problems []Problem

func (problems Problems) Error() string {
	lines := make([]string, len(problems))
	for i, p := range problems {
		lines[i] = fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
	}
	return strings.Join(lines, "\n")
}

// SyntaxProblem reports that a file could not be parsed.
func SyntaxProblem(f *yamltree.Fault) Problem {
	return Problem{File: f.File, Line: f.Line, Column: f.Column, Message: f.Message}
}

// problem records a fault at a node. A fault in an agent that several steps use is recorded for the first only.
func (l *loader) problem(at *yamltree.Node, format string, args ...any) {
	l.reported++
	if l.reported > maxProblems {
		panic(limitPassed{})
	}
	p := l.problemAt(at, fmt.Sprintf(format, args...))
	isRepeat := slices.ContainsFunc(l.Problems, func(known Problem) bool {
		known.Step = p.Step
		return known == p
	})
	if !isRepeat {
		l.Problems = append(l.Problems, p)
	}
}

func (l *loader) problemAt(at *yamltree.Node, message string) Problem {
	p := Problem{File: at.File, Line: at.Line, Column: at.Column, Message: shortened(message)}
	if l.current != nil {
		p.Step = l.current.Name
	}
	return p
}

// shortened cuts the middle out of a message that quotes a huge value. Its start says where the fault is, and its
// end says what to do.
func shortened(message string) string {
	const kept = 600
	if len(message) <= 2*kept {
		return message
	}
	return strings.ToValidUTF8(message[:kept]+" … "+message[len(message)-kept:], "")
}
