package pipeline

import (
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// Prompt holds the user's texts that make up an agent's system prompt. The orchestrator puts them together.
type Prompt struct {
	// Shared is AGENTS.md and PROMPT.md. It is empty if the pipeline has "stack: false".
	Shared string
	// Text is Shared, followed by the agent's role and its documents.
	Text string
	// RoleFile names the library file that the role comes from. It is empty if the agent has instructions.
	RoleFile    string
	Mistakes    string
	Constraints []Constraint
	// IsEmptied is set if the agent's role has been emptied. It can then be computed, but no model may be asked.
	IsEmptied bool

	// These are the texts as they were written. finishPrompts makes Shared and Text from them.
	sharedTexts []string
	ownTexts    []string // the role, and then the documents
}

// Constraint is a rule that an agent must follow.
type Constraint struct {
	Text  string
	Until string // the last day on which it applies, as YYYY-MM-DD; empty if it always does
}

// AppliesOn reports whether the constraint is in force on a date, which starts with YYYY-MM-DD.
func (c Constraint) AppliesOn(date string) bool {
	return c.Until == "" || date[:min(len(date), len(time.DateOnly))] <= c.Until
}

// JoinParagraphs joins the parts of a prompt with blank lines, and leaves out those that are blank themselves.
func JoinParagraphs(parts ...string) string {
	isBlank := func(part string) bool { return strings.TrimSpace(part) == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), isBlank), "\n\n")
}

// RoleFile names the library file that holds an agent's role, unless the agent has instructions or names a prompt.
func RoleFile(agent string) string { return agentFile("PROMPT", agent) }

// MistakesFile names the library file that lists the mistakes that an agent must not repeat.
func MistakesFile(agent string) string { return agentFile("MISTAKES", agent) }

func agentFile(prefix, agent string) string {
	return prefix + "-" + strings.ToUpper(strings.ReplaceAll(agent, "_", "-")) + ".md"
}

func (l *loader) prompt(name string, agent *yamltree.Node) Prompt {
	var p Prompt
	if l.stack {
		p.sharedTexts = []string{l.libraryFile("AGENTS.md"), l.libraryFile("PROMPT.md")}
		p.Mistakes = strings.TrimSpace(l.libraryFile(MistakesFile(name)))
	}
	var role string
	if at := agent.Get("instructions"); at != nil {
		role = l.text(at, "instructions")
	} else if at := agent.Get("prompt"); at != nil {
		p.RoleFile = at.Text
		role = l.document(at, "prompt")
	} else {
		p.RoleFile = RoleFile(name)
		role = l.libraryFile(p.RoleFile)
		if _, exists := l.Source.Library[p.RoleFile]; !exists && agent.Get("computed") == nil {
			l.problem(agent, "the agent %s needs instructions, or a prompt from the library", name)
		}
	}
	p.ownTexts = []string{role}
	for _, at := range agent.Get("documents").List() {
		p.ownTexts = append(p.ownTexts, l.document(at, "documents"))
	}
	size := len(p.Mistakes)
	for _, part := range slices.Concat(p.sharedTexts, p.ownTexts) {
		size += len(part)
	}
	l.addBytes(&l.promptBytes, size, maxPromptBytes, agent, "prompts")
	for _, item := range agent.Get("constraints").List() {
		p.Constraints = append(p.Constraints, l.constraint(item))
	}
	if l.Source.Strict {
		l.checkEmptied(name, agent, &p)
	}
	return p
}

// checkEmptied keeps a model from being called with a role that has been emptied. Empty instructions are sound if
// the agent's documents or constraints say what to do.
func (l *loader) checkEmptied(name string, agent *yamltree.Node, p *Prompt) {
	for _, at := range agent.Get("documents").List() {
		if text, exists := l.Source.Library[at.Text]; exists && JoinParagraphs(text) == "" {
			l.warn(at, "the agent %s is sent %s, which is empty", name, at.Text)
		}
	}
	var what string
	if role, exists := l.Source.Library[p.RoleFile]; exists && JoinParagraphs(role) == "" {
		what = p.RoleFile + " is empty; write it, or restore it from its history"
	} else if p.RoleFile == "" && JoinParagraphs(p.ownTexts...) == "" && p.Constraints == nil {
		what = "they are empty; write them"
	} else {
		return
	}
	p.IsEmptied = true
	if agent.Get("computed") == nil {
		l.problem(agent, "the agent %s needs instructions, but %s", name, what)
	} else {
		l.warn(agent, "the agent %s needs instructions to run on a model, but %s", name, what)
	}
}

// finishPrompts joins each agent's texts. It comes last, because which part of a file is sent depends on what the
// whole pipeline uses.
func (l *loader) finishPrompts() {
	toolbox, audience := l.Pipeline.Toolbox, l.chooseAudience()
	l.Pipeline.General = audience == generalAudience
	for step := range l.Pipeline.All() {
		if step.Agent == nil {
			continue
		}
		p := &step.Agent.Prompt
		for _, text := range p.sharedTexts {
			p.Shared = JoinParagraphs(p.Shared, strings.TrimSpace(toolbox.textFor(audience, text)))
		}
		parts := []string{p.Shared}
		for _, text := range p.ownTexts {
			parts = append(parts, toolbox.textFor(audience, text))
		}
		p.Text = JoinParagraphs(parts...)
	}
}

// libraryFile returns a file's text, or "" if there is no such file. It notes that the pipeline uses the file.
func (l *loader) libraryFile(name string) string {
	l.UsedFiles = append(l.UsedFiles, name)
	return l.Source.Library[name]
}

// document returns the text of the library file that a node names, which must exist.
func (l *loader) document(n *yamltree.Node, key string) string {
	name := l.text(n, key)
	if _, exists := l.Source.Library[name]; !exists {
		l.problem(n, "%s names %q, which is not in the prompt library%s",
			key, name, fault.Hint(name, slices.Sorted(maps.Keys(l.Source.Library))))
	}
	return l.libraryFile(name)
}

func (l *loader) constraint(n *yamltree.Node) Constraint {
	if n.Kind != expr.ObjectKind {
		return Constraint{Text: l.text(n, "a constraint")}
	}
	l.checkKeys(n, "a constraint", "text", "until")
	until := n.Get("until")
	c := Constraint{Text: l.text(l.require(n, "a constraint", "text"), "text"), Until: l.text(until, "until")}
	if _, err := time.Parse(time.DateOnly, c.Until); err != nil && until != nil {
		l.problem(until, "until must be a date such as 2030-12-31")
	}
	return c
}
