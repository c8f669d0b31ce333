package pipeline

import (
	"regexp"
	"slices"
	"strings"

	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// A prompt file can hold different text for the domain's pipelines and for all others. A line such as
// "<!-- finance -->" or "<!-- general -->" starts the text for one audience, and "<!-- all -->" the text for both.
// A remark may follow the name, after a colon. A file without such lines is sent to every pipeline as it is.
const (
	generalAudience = "general"
	everyAudience   = "all"
)

var audienceLine = regexp.MustCompile(`^<!-- *(\w+) *(?::.*)?-->\s*$`)

// readStack reads the stack key, which is true, false, or the audience to write the prompts for.
func (l *loader) readStack(root *yamltree.Node) {
	n, domain := root.Get("stack"), l.Pipeline.Toolbox.Domain
	if n == nil {
		l.stack = true
		return
	}
	stack, isBoolean := parseBoolean(n.Text)
	switch {
	case isBoolean:
		l.stack = stack
	case n.Text == generalAudience || n.Text == domain && domain != "":
		l.stack, l.audience = true, n.Text
	default:
		l.problem(n, "stack must be true, false, %s or %s", generalAudience, domain)
	}
}

// noteToolCalls records whether an expression calls one of the domain's tools.
func (l *loader) noteToolCalls(e *expr.Expression) {
	isCalled := func(tool expr.Tool) bool { return e.Calls(tool.Name) }
	if e != nil && slices.ContainsFunc(l.Pipeline.Toolbox.Tools, isCalled) {
		l.callsTools = true
	}
}

// usesDomain reports whether the pipeline uses any of the domain's tools, schemas or prompts.
func (l *loader) usesDomain() bool {
	toolbox := l.Pipeline.Toolbox
	isDomains := func(file string) bool { return slices.Contains(toolbox.Prompts, file) }
	if l.callsTools || slices.ContainsFunc(l.UsedFiles, isDomains) {
		return true
	}
	for step := range l.Pipeline.All() {
		schema, builtIn := toolbox.Schemas[step.Schema]
		if builtIn && !schema.General || step.Agent != nil && len(step.Agent.Tools) > 0 {
			return true
		}
	}
	return false
}

// chooseAudience returns the audience that the stack key names, or else the one that fits what the pipeline uses.
// It must be called after all the expressions have been compiled.
func (l *loader) chooseAudience() string {
	switch {
	case l.audience != "":
		return l.audience
	case l.usesDomain():
		return l.Pipeline.Toolbox.Domain
	}
	return generalAudience
}

// TextForDomain returns the part of a prompt file that the domain's pipelines get.
func (t Toolbox) TextForDomain(file string) string { return t.textFor(t.Domain, file) }

// textFor returns the part of a prompt file that is meant for an audience, without the lines that mark the parts.
func (t Toolbox) textFor(audience, file string) string {
	if !strings.Contains(file, "<!--") {
		return file
	}
	var kept strings.Builder
	current := everyAudience
	for line := range strings.Lines(file) {
		match := audienceLine.FindStringSubmatch(line)
		if match != nil && slices.Contains([]string{t.Domain, generalAudience, everyAudience}, match[1]) {
			current = match[1]
		} else if current == everyAudience || current == audience {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
