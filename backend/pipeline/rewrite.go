package pipeline

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"turnout/backend/fault"
	"turnout/backend/pipeline/yamltree"
)

// RuleText is a rule as it is written.
type RuleText struct {
	When   string `yaml:"when"`
	Reason string `yaml:"reason"`
}

// Rewrite describes a copy of a pipeline in which one step has other rules.
type Rewrite struct {
	Name, Description string
	Step              string
	// SkipIf replaces the step's rules. The step also loses its reason, which explained the old ones.
	SkipIf []RuleText
}

// Of writes the copy of a valid pipeline. Its comments stay, unless it has aliases: those are written out, because
// other steps could share the keys that are changed.
func (r Rewrite) Of(source Source, toolbox Toolbox) (Source, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source.Text), &document); err != nil {
		return source, err
	}
	if findNode(&document, func(n *yaml.Node) bool { return n.Kind == yaml.AliasNode || n.Tag == "!!merge" }) != nil {
		root, _ := yamltree.Parse(source.File, source.Text)
		var err error
		if source.Text, err = root.YAML(); err != nil {
			return source, err
		}
		return r.Of(source, toolbox)
	}
	loaded, err := Load(source, toolbox)
	if err != nil {
		return source, err
	}
	step := loaded.Step(r.Step)
	if step == nil {
		return source, fault.New(fault.Invalid, "%s has no step %q", loaded.Name, r.Step)
	}
	if err := r.change(document.Content[0], step); err != nil {
		return source, err
	}
	written, err := yaml.Dump(&document, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	source.Text = string(written)
	return source, err
}

func (r Rewrite) change(root *yaml.Node, step *Step) error {
	at := findNode(root, func(n *yaml.Node) bool {
		return n.Kind != yaml.SequenceNode && n.Line == step.Line && n.Column == step.column
	})
	if at.Kind == yaml.ScalarNode { // a bare name
		name := *at
		*at = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(AgentStep), &name}}
	}
	removeKeys(at, "skip_if", "reason")
	if r.SkipIf != nil {
		rules := &yaml.Node{}
		if err := rules.Encode(r.SkipIf); err != nil {
			return err
		}
		at.Content = append(at.Content, textNode("skip_if"), rules)
	}
	removed := removeKeys(root, "name", "description")
	name := textNode("name")
	name.HeadComment = removed
	root.Content = slices.Insert(root.Content, 0, name, textNode(r.Name), textNode("description"), textNode(r.Description))
	// The encoder does not always write a block of text so that it reads back the same.
	findNode(root, func(n *yaml.Node) bool {
		if n.Style&(yaml.FoldedStyle|yaml.LiteralStyle) != 0 {
			n.Style = yaml.LiteralStyle
			if strings.TrimLeft(n.Value, " \t\n") != n.Value {
				n.Style = yaml.DoubleQuotedStyle
			}
		}
		return false
	})
	return nil
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// removeKeys returns the comments that stood above the keys.
func removeKeys(object *yaml.Node, keys ...string) (comments string) {
	for i := len(object.Content) - 2; i >= 0; i -= 2 {
		if key := object.Content[i]; slices.Contains(keys, key.Value) {
			comments = strings.TrimSpace(key.HeadComment + "\n" + comments)
			object.Content = slices.Delete(object.Content, i, i+2)
		}
	}
	return comments
}

// findNode returns the first node that passes a test, parents first, or nil.
func findNode(n *yaml.Node, test func(*yaml.Node) bool) *yaml.Node {
	if test(n) {
		return n
	}
	for _, inner := range n.Content {
		if found := findNode(inner, test); found != nil {
			return found
		}
	}
	return nil
}

// DifferOnlyInRules reports whether two valid pipelines do the same work, apart from the rules of one step. Names,
// descriptions and reasons do not count.
func DifferOnlyInRules(a, b Source, step string, toolbox Toolbox) bool {
	var work [2][]byte
	for i, source := range []Source{a, b} {
		l := newLoader(source, toolbox)
		withinLimits(l.load)
		if l.Problems != nil || l.Pipeline.Step(step) == nil {
			return false
		}
		work[i] = l.workApartFromRules(step)
	}
	return bytes.Equal(work[0], work[1])
}

// workApartFromRules writes out each step's keys and prompt, and the keys of the file that bear on the work.
func (l *loader) workApartFromRules(name string) []byte {
	var work bytes.Buffer
	write := func(object *yamltree.Node, without ...string) {
		for _, key := range slices.Sorted(slices.Values(object.Names())) {
			if value := object.Get(key); value != nil && !slices.Contains(without, key) {
				work.WriteString(key)
				work.Write(value.JSON())
			}
		}
	}
	root, _ := yamltree.Parse(l.Source.File, l.Source.Text)
	write(root, "name", "description", "steps")
	for step := range l.Pipeline.All() {
		without := []string{"reason"}
		if step.Name == name {
			without = append(without, "skip_if")
		}
		for _, key := range []string{step.Kind, "members"} {
			if inner := l.parsed[step].node.Get(key); step.Steps != nil && inner != nil && !inner.IsScalar() {
				without = append(without, key) // the steps inside it are written in their turn
			}
		}
		work.WriteString(strings.Repeat("\n", len(step.path())) + step.Kind)
		write(l.parsed[step].node, without...)
		if step.Agent != nil {
			write(l.parsed[step].definition, "reason", "skip_if")
			work.WriteString(step.Agent.Prompt.Text + step.Agent.Prompt.Mistakes)
		}
	}
	return work.Bytes()
}
