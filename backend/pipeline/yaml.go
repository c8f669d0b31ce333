package pipeline

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"turnout/backend/memo"
	"turnout/backend/pipeline/expr"
)

const (
	maxBytes   = 1 << 20 // with aliases expanded
	maxNesting = 100
)

// document is a parsed file. Its root is nil if it is empty, or has a problem.
type document struct {
	root    *node
	problem *Problem
}

// libraries spares each load the parsing of the same agents.yaml.
var libraries memo.Memo[document]

func parse(file, text string) document {
	if len(text) > maxBytes {
		return document{problem: &Problem{File: file, Line: 1, Column: 1, Message: "the file is larger than 1 MB"}}
	}
	var tree, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&tree); err != nil && !errors.Is(err, io.EOF) {
		return document{problem: syntaxProblem(file, text, err)}
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return document{problem: syntaxProblem(file, text, err)}
	}
	if len(tree.Content) == 0 {
		return document{}
	}
	c := converter{file: file, anchors: map[*yaml.Node]*node{}, bareTags: bareTags(text)}
	if len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null" {
		c.fail(&second, "a second document starts here; a file holds one")
	}
	root := c.convert(tree.Content[0], 0)
	if c.problem != nil || root.kind == expr.AnyKind {
		return document{problem: c.problem}
	}
	return document{root: root}
}

func syntaxProblem(file, text string, err error) *Problem {
	p := &Problem{File: file, Line: 1, Column: 1, Message: err.Error()}
	if located, ok := errors.AsType[*yaml.LoadError](err); ok {
		p.Line, p.Column, p.Message = max(1, located.Mark.Line), max(1, located.Mark.Column), located.Message
		if start := located.ContextMark.Line; start > 0 && start < p.Line {
			p.Message += fmt.Sprintf(" %s from line %d", located.ContextMsg, start)
		}
	}
	advice := `indent evenly, and quote a text that holds ": " or starts with a symbol`
	switch lines := strings.Split(text, "\n"); {
	case strings.Contains(lines[min(p.Line, len(lines))-1], "\t"):
		advice = "the line has a tab; indent with spaces"
	case strings.HasPrefix(lines[min(p.Line, len(lines))-1], "```"):
		advice = "remove the Markdown fence"
	case strings.Contains(text, "\u00a0"):
		advice = "the file has no-break spaces, as text copied from a web page does; replace them with spaces"
	}
	p.Message = "this is not YAML: " + p.Message + "; " + advice
	return p
}

// bareTags gives the line and column of each lone "!". The parser drops one that
// starts a value without a trace, which would turn a rule into its opposite.
func bareTags(text string) map[[2]int]bool {
	found := map[[2]int]bool{}
	number := 0
	for line := range strings.Lines(text) {
		if number++; !strings.Contains(line, "!") {
			continue
		}
		runes := []rune(line)
		for i, r := range runes[:len(runes)-1] {
			if r == '!' && unicode.IsSpace(runes[i+1]) {
				found[[2]int{number, i + 1}] = true
			}
		}
	}
	return found
}

type converter struct {
	file     string
	anchors  map[*yaml.Node]*node
	bareTags map[[2]int]bool
	merges   int // keys that << went through
	problem  *Problem
}

func (c *converter) fail(at *yaml.Node, format string, args ...any) {
	if c.problem == nil {
		c.problem = &Problem{File: c.file, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
	}
}

func (c *converter) convert(from *yaml.Node, depth int) *node {
	n := &node{file: c.file, line: from.Line, column: from.Column, kind: expr.AnyKind, bytes: 1}
	switch {
	case c.problem != nil:
	case depth > maxNesting:
		c.fail(from, "the file nests more than %d deep", maxNesting)
	case from.Kind == yaml.AliasNode:
		if anchor, done := c.anchors[from.Alias]; done {
			return anchor
		}
		c.fail(from, "the alias *%s is inside its own anchor", from.Value)
	case from.Kind == yaml.ScalarNode:
		c.scalar(from, n)
	case from.Kind == yaml.MappingNode:
		c.mapping(from, n, depth)
	default:
		n.kind = expr.ListKind
		for _, item := range from.Content {
			n.add(nil, c.convert(item, depth+1))
		}
	}
	if n.bytes > maxBytes {
		c.fail(from, "the file is larger than 1 MB with its aliases expanded")
	}
	if from.Anchor != "" {
		c.anchors[from] = n
	}
	return n
}

func (n *node) add(key, item *node) {
	if key != nil {
		n.keys, n.bytes = append(n.keys, key), n.bytes+key.bytes
	}
	n.items, n.bytes = append(n.items, item), n.bytes+item.bytes
}

func (c *converter) scalar(from *yaml.Node, n *node) {
	n.kind, n.text, n.scalar, n.bytes = expr.TextKind, from.Value, from.Value, 1+len(from.Value)
	if from.Style&yaml.TaggedStyle != 0 && from.Tag != "!!str" || c.bareTags[[2]int{from.Line, from.Column}] {
		c.fail(from, "YAML takes a leading ! for a tag; put the whole expression in quotes")
	}
	switch from.ShortTag() {
	case "!!null":
		n.kind, n.text, n.scalar = expr.AnyKind, "", nil
	case "!!bool":
		n.kind, n.scalar = expr.BoolKind, strings.EqualFold(from.Value, "true")
	case "!!int", "!!float":
		if x, err := strconv.ParseFloat(strings.ReplaceAll(from.Value, "_", ""), 64); err == nil &&
			!math.IsNaN(x) && !math.IsInf(x, 0) {
			n.kind, n.scalar = expr.NumberKind, x
		}
	}
}

func (c *converter) mapping(from *yaml.Node, n *node, depth int) {
	n.kind = expr.ObjectKind
	seen := make(map[string]bool, len(from.Content)/2)
	var merged []*node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, value := c.convert(from.Content[i], depth+1), c.convert(from.Content[i+1], depth+1)
		switch {
		case from.Content[i].ShortTag() == "!!merge":
			merged = append(merged, value.list()...)
		case key.kind == expr.ObjectKind || key.kind == expr.ListKind:
			c.fail(from.Content[i], "a key must be a name; put a text that starts with {{ in quotes")
		case seen[key.text]:
			c.fail(from.Content[i], "the key %q is there twice", key.text)
		default:
			seen[key.text] = true
			n.add(key, value)
		}
	}
	for _, other := range merged {
		if other.kind != expr.ObjectKind {
			c.fail(from, "<< takes a map")
		}
		if c.merges += len(other.keys); c.merges > maxBytes {
			c.fail(from, "the file is larger than 1 MB with its aliases expanded")
			return
		}
		for i, key := range other.keys {
			if !seen[key.text] {
				seen[key.text] = true
				n.add(key, other.items[i])
			}
		}
	}
}
