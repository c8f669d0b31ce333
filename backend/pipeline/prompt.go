package pipeline

import (
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline/expr"
)

// prompt is what an agent is told whatever the persona.
type prompt struct {
	shared      []string // AGENTS.md and PROMPT.md
	whole       string   // those, the role, its documents and its mistakes
	constraints []constraint
}

type constraint struct {
	text  string
	until string // its last day; empty for no end
}

// MistakesFile names the library file that lists what an agent must not repeat.
func MistakesFile(agent string) string { return roleFile("MISTAKES", agent) }

func roleFile(prefix, agent string) string {
	return prefix + "-" + strings.ToUpper(strings.ReplaceAll(agent, "_", "-")) + ".md"
}

// System gives the agent's stacked prompt on a date (YYYY-MM-DD).
func (a *Agent) System(date string) string {
	standing := ""
	for _, c := range a.prompt.constraints {
		if c.until == "" || date[:min(len(date), len(time.DateOnly))] <= c.until {
			standing += "\n- " + c.text
		}
	}
	if standing == "" {
		return a.prompt.whole
	}
	return a.prompt.whole + "\n\n# Constraints\n" + standing
}

// Specialist gives an agent that a lead defined on the spot. It has what the
// lead reads, the lead's models and tools, and no more; it answers in free text.
func (a *Agent) Specialist(name string) *Agent {
	s := *a
	s.Name, s.Description, s.Output = name, "", Output{}
	s.Computed, s.ComputedTasks, s.ComputedCheck, s.ComputedChallenges = nil, nil, nil, nil
	s.Fallbacks = slices.DeleteFunc(slices.Clone(a.Fallbacks), func(name string) bool { return name == model.Builtin })
	s.prompt.whole = stack(append(slices.Clone(a.prompt.shared),
		"You are a specialist in a team. Follow the role that your lead gave you."))
	return &s
}

func stack(layers []string) string {
	return strings.Join(slices.DeleteFunc(layers, func(layer string) bool {
		return strings.TrimSpace(layer) == ""
	}), "\n\n")
}

func (l *loader) prompt(name string, agent *node) prompt {
	var p prompt
	library := l.source.Library
	if l.stack {
		p.shared = []string{strings.TrimSpace(library["AGENTS.md"]), strings.TrimSpace(library["PROMPT.md"])}
	}
	role := library[roleFile("PROMPT", name)]
	if at := agent.get("instructions"); at != nil {
		role = l.text(at, "instructions")
	} else if at := agent.get("prompt"); at != nil {
		role = l.document(at, "prompt")
	} else if role == "" && agent.get("computed") == nil {
		l.problem(agent, "the agent %s needs instructions, or a prompt from the library", name)
	}
	layers := append(slices.Clone(p.shared), role)
	for _, at := range agent.get("documents").list() {
		layers = append(layers, l.document(at, "documents"))
	}
	if mistakes := strings.TrimSpace(library[MistakesFile(name)]); mistakes != "" && l.stack {
		layers = append(layers, "# Mistakes not to repeat\n\n"+mistakes)
	}
	for _, layer := range layers {
		l.grow(&l.promptBytes, len(layer), maxPrompts, agent, "prompts")
	}
	p.whole = stack(layers)
	for _, item := range agent.get("constraints").list() {
		p.constraints = append(p.constraints, l.constraint(item))
	}
	return p
}

func (l *loader) document(n *node, key string) string {
	name := l.text(n, key)
	content, ok := l.source.Library[name]
	if !ok {
		l.problem(n, "%s names %q, which is not in the prompt library%s",
			key, name, fault.Hint(name, slices.Sorted(maps.Keys(l.source.Library))))
	}
	return content
}

func (l *loader) constraint(n *node) constraint {
	if n.kind != expr.ObjectKind {
		return constraint{text: l.text(n, "a constraint")}
	}
	l.object(n, "a constraint", "text", "until")
	c := constraint{l.text(l.need(n, "a constraint", "text"), "text"), l.text(n.get("until"), "until")}
	if _, err := time.Parse(time.DateOnly, c.until); err != nil && n.get("until") != nil {
		l.problem(n.get("until"), "until must be a date such as 2030-12-31")
	}
	return c
}
