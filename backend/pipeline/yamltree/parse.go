package yamltree

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"turnout/backend/pipeline/expr"
)

// MaxBytes is the largest size of a file, with its aliases expanded.
const MaxBytes = 1 << 20

const maxNesting = 100

// Fault says where and why a text cannot be parsed.
type Fault struct {
	File         string
	Line, Column int
	Message      string
}

// Parse reads a file that holds one YAML document. The node is nil if the file is empty or has a fault.
func Parse(file, text string) (*Node, *Fault) {
	if len(text) > MaxBytes {
		return nil, &Fault{File: file, Line: 1, Column: 1, Message: "the file is larger than 1 MB"}
	}
	var first, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for _, document := range []*yaml.Node{&first, &second} {
		if err := decoder.Decode(document); err != nil && !errors.Is(err, io.EOF) {
			return nil, Explain(file, text, err)
		}
	}
	if len(first.Content) == 0 {
		return nil, nil
	}
	c := converter{file: file, anchors: map[*yaml.Node]*Node{}, bareTags: bareTags(text)}
	if len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null" {
		c.fail(&second, "a second document starts here; a file holds one")
	}
	root := c.convert(first.Content[0], 0)
	if c.fault != nil || root.Kind == expr.AnyKind {
		return nil, c.fault
	}
	return root, nil
}

// Explain turns an error of the YAML library into a fault, with advice on its most likely cause.
func Explain(file, text string, err error) *Fault {
	f := &Fault{File: file, Line: 1, Column: 1, Message: err.Error()}
	if located, ok := errors.AsType[*yaml.LoadError](err); ok {
		f.Line, f.Column, f.Message = max(1, located.Mark.Line), max(1, located.Mark.Column), located.Message
		if start := located.ContextMark.Line; start > 0 && start < f.Line {
			f.Message += fmt.Sprintf(" %s from line %d", located.ContextMsg, start)
		}
	}
	lines := strings.Split(text, "\n")
	if i := slices.IndexFunc(lines, isNotUTF8); i >= 0 {
		return &Fault{File: file, Line: i + 1, Column: 1, Message: "the file is not in UTF-8; it may have been saved " +
			"in a Windows code page or in UTF-16. Save it again as UTF-8"}
	}
	line := lines[min(f.Line, len(lines))-1]
	advice := `indent evenly, and quote a text that holds ": " or starts with a symbol`
	switch {
	case strings.Contains(line, "\t"):
		advice = "the line has a tab; indent with spaces"
	case strings.HasPrefix(line, "```"):
		advice = "remove the Markdown fence"
	case strings.Contains(text, "\u00a0"):
		advice = "the file has no-break spaces, as text copied from a web page does; replace them with spaces"
	}
	f.Message = "this is not YAML: " + f.Message + "; " + advice
	return f
}

func isNotUTF8(line string) bool { return !utf8.ValidString(line) || strings.ContainsRune(line, 0) }

type position struct{ line, column int }

// bareTags finds each "!" that is followed by a space. At the start of a value, the YAML library takes it for an
// empty tag and silently drops it, which would turn a rule such as "! retired" into its opposite.
func bareTags(text string) map[position]bool {
	found := map[position]bool{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !strings.Contains(line, "!") {
			continue
		}
		runes := []rune(line)
		for i, r := range runes[:len(runes)-1] {
			if r == '!' && unicode.IsSpace(runes[i+1]) {
				found[position{number, i + 1}] = true
			}
		}
	}
	return found
}

// converter turns the library's nodes into Nodes, and keeps the first fault that it meets.
type converter struct {
	file       string
	anchors    map[*yaml.Node]*Node
	bareTags   map[position]bool
	mergedKeys int // how many keys "<<" has copied or passed over, to limit that work
	fault      *Fault
}

func (c *converter) fail(at *yaml.Node, format string, args ...any) {
	if c.fault == nil {
		c.fault = &Fault{File: c.file, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
	}
}

func (c *converter) convert(from *yaml.Node, depth int) *Node {
	n := &Node{File: c.file, Line: from.Line, Column: from.Column, Kind: expr.AnyKind, Bytes: 1}
	switch {
	case c.fault != nil:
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
		n.Kind = expr.ListKind
		for _, item := range from.Content {
			n.Add(nil, c.convert(item, depth+1))
		}
	}
	if n.Bytes > MaxBytes {
		c.fail(from, "the file is larger than 1 MB with its aliases expanded")
	}
	if from.Anchor != "" {
		c.anchors[from] = n
	}
	return n
}

func (c *converter) scalar(from *yaml.Node, n *Node) {
	n.Kind, n.Text, n.Scalar, n.Bytes = expr.TextKind, from.Value, from.Value, 1+len(from.Value)
	tagged := from.Style&yaml.TaggedStyle != 0 && from.Tag != "!!str"
	if tagged || c.bareTags[position{from.Line, from.Column}] {
		c.fail(from, "YAML takes a leading ! for a tag; put the whole expression in quotes")
	}
	switch from.ShortTag() {
	case "!!null":
		n.Kind, n.Text, n.Scalar = expr.AnyKind, "", nil
	case "!!bool":
		n.Kind, n.Scalar = expr.BoolKind, strings.EqualFold(from.Value, "true")
	case "!!int", "!!float":
		x, err := strconv.ParseFloat(strings.ReplaceAll(from.Value, "_", ""), 64)
		if err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			n.Kind, n.Scalar = expr.NumberKind, x
		}
	}
}

func (c *converter) mapping(from *yaml.Node, n *Node, depth int) {
	n.Kind = expr.ObjectKind
	seen := make(map[string]bool, len(from.Content)/2)
	var merged []*Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key := c.convert(from.Content[i], depth+1)
		value := c.convert(from.Content[i+1], depth+1)
		switch {
		case from.Content[i].ShortTag() == "!!merge":
			merged = append(merged, value.List()...)
		case !key.IsScalar():
			c.fail(from.Content[i], "a key must be a name; put a text that starts with {{ in quotes")
		case seen[key.Text]:
			c.fail(from.Content[i], "the key %q is there twice", key.Text)
		default:
			seen[key.Text] = true
			n.Add(key, value)
		}
	}
	for _, other := range merged {
		if other.Kind != expr.ObjectKind {
			c.fail(from, "<< takes a map")
		}
		c.mergedKeys += len(other.Keys)
		if c.mergedKeys > MaxBytes {
			c.fail(from, "the file is larger than 1 MB with its aliases expanded")
			return
		}
		for i, key := range other.Keys {
			if !seen[key.Text] {
				seen[key.Text] = true
				n.Add(key, other.Items[i])
			}
		}
	}
}
