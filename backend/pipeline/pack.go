package pipeline

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v4"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// A pipeline travels as one file: its own text, untouched, and then a second YAML document with its library.
const packHeading = "---\n# The agents, prompts and documents that this pipeline uses, in place of your own.\nlibrary:\n"

var packStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^---[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*library:`)
})

func cutPack(text string) (own, pack string) {
	if strings.Contains(text, "\nlibrary:") {
		if at := packStart().FindStringIndex(text); at != nil {
			return text[:at[0]], text[at[0]:]
		}
	}
	return text, ""
}

// Unpack splits a file into its pipeline and the documents that it carries. Library is nil if it carries none.
func Unpack(file, text string) (Source, error) {
	own, pack := cutPack(text)
	source := Source{File: file, Text: own}
	if pack == "" {
		return source, nil
	}
	var carried struct {
		Library map[string]string `yaml:"library"`
	}
	// The blank lines keep each fault's line as it is in the whole file.
	if err := yaml.Unmarshal([]byte(strings.Repeat("\n", strings.Count(own, "\n"))+pack), &carried); err != nil {
		return source, fault.New(fault.Invalid, "%w", Problems{*syntaxProblem(file, text, err)})
	}
	source.Library = map[string]string{}
	maps.Copy(source.Library, carried.Library)
	return source, nil
}

// Pack gives the pipeline's text with documents after it.
func (d *Draft) Pack(documents map[string]string) (string, error) {
	text := d.source.Text
	if !strings.HasSuffix(text, "\n") {
		// A line end would become part of a block of text that ends the file.
		if before, after := parse("", text).root, parse("", text+"\n").root; string(before.appendJSON(nil)) != string(after.appendJSON(nil)) {
			return "", fault.New(fault.Invalid, "%s ends inside a text; add a line end after its last line", d.source.File)
		}
		text += "\n"
	}
	text += packHeading
	for _, name := range slices.Sorted(maps.Keys(documents)) {
		text += fmt.Sprintf("  %q: %s", name, scalarFor(documents[name]))
	}
	return text, nil
}

// scalarFor writes a text so that it reads back byte for byte: as a block, or in quotes if a block could not hold it.
func scalarFor(text string) string {
	if strings.TrimSpace(text) == "" ||
		strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text) + "\n"
	}
	body, endsLine := strings.CutSuffix(text, "\n")
	block := "|2-\n"
	if endsLine {
		block = "|2+\n"
	}
	return block + "    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

// MayUse is true of every document that the pipeline could read, and cheap.
func (s Source) MayUse(document string) bool {
	mentions := func(words string) bool {
		return strings.Contains(strings.ToUpper(s.Text), words) ||
			strings.Contains(strings.ToUpper(s.Library[agentsFile]), words)
	}
	document = strings.ToUpper(document)
	for _, prefix := range []string{"PROMPT-", "MISTAKES-"} {
		if agent, ok := strings.CutPrefix(strings.TrimSuffix(document, ".MD"), prefix); ok &&
			(mentions(agent) || mentions(strings.ReplaceAll(agent, "-", "_"))) {
			return true
		}
	}
	return mentions(document)
}

// Documents returns the part of the library that a sound pipeline reads: its prompts, and its agents of agents.yaml.
func (d *Draft) Documents() (map[string]string, error) {
	agents, files := d.own.names(), []string{}
	if d.stack {
		files = append(files, "AGENTS.md", "PROMPT.md")
	}
	for step := range d.pipeline.All() {
		if step.Agent == nil {
			continue
		}
		n := d.drafts[step].agent
		agents, files = append(agents, step.Agent.Name), append(files, roleOf(step.Agent.Name, n))
		if d.stack {
			files = append(files, MistakesFile(step.Agent.Name))
		}
		for _, at := range n.get("documents").list() {
			files = append(files, at.text)
		}
		for _, at := range n.get("may_lack").list() {
			agents = append(agents, at.text)
		}
	}
	kept, err := keepKeys(d.source.Library[agentsFile], agents)
	documents := map[string]string{agentsFile: kept}
	for _, file := range files {
		if text, ok := d.source.Library[file]; ok {
			documents[file] = text
		}
	}
	return documents, err
}

// roleOf names the document that holds an agent's role; none if it has instructions.
func roleOf(name string, agent *node) string {
	if agent.get("instructions") != nil {
		return ""
	}
	if at := agent.get("prompt"); at != nil {
		return at.text
	}
	return roleFile("PROMPT", name)
}

// keepKeys writes a YAML map with only some of its keys.
func keepKeys(text string, keys []string) (string, error) {
	root := parse(agentsFile, text).root
	kept := &node{kind: expr.ObjectKind}
	for i, name := range root.names() {
		if slices.Contains(keys, name) {
			kept.add(root.keys[i], root.items[i])
		}
	}
	var written strings.Builder
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	if err := encoder.Encode(kept.yaml()); err != nil {
		return "", err
	}
	err := encoder.Close()
	return written.String(), err
}

// yaml gives the node for writing, with its aliases expanded.
func (n *node) yaml() *yaml.Node {
	switch n.kind {
	case expr.AnyKind:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case expr.TextKind:
		written := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.text}
		if strings.Contains(n.text, "\n") {
			written.Style = yaml.DoubleQuotedStyle
		}
		return written
	case expr.BoolKind, expr.NumberKind:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.text}
	}
	written := &yaml.Node{Kind: yaml.SequenceNode}
	if n.kind == expr.ObjectKind {
		written.Kind = yaml.MappingNode
	}
	for i, item := range n.items {
		if n.kind == expr.ObjectKind {
			written.Content = append(written.Content, n.keys[i].yaml())
		}
		written.Content = append(written.Content, item.yaml())
	}
	return written
}
