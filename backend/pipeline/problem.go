package pipeline

import (
	"fmt"
	"strings"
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

// shortened keeps both ends of a message that quotes a huge value: they say where, and what to do.
func shortened(message string) string {
	const end = 600
	if len(message) <= 2*end {
		return message
	}
	return strings.ToValidUTF8(message[:end]+" … "+message[len(message)-end:], "")
}
