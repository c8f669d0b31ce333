// Package yamltree parses YAML into a tree of values that know their file, line and column. It resolves aliases
// and merges, limits a file's size and depth, and explains the syntax errors that people commonly make.
package yamltree

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"turnout/backend/codec"
	"turnout/backend/pipeline/expr"
)

// Node is a YAML value. An alias is the same Node as its anchor.
// A nil Node stands for an absent value, and can be asked for its keys and items like an empty one.
type Node struct {
	File         string
	Line, Column int
	Kind         expr.Kind // AnyKind for null
	Text         string    // a scalar as it was written
	Scalar       any       // a scalar's value: a bool, a float64 or a string
	Keys         []*Node   // an object's keys; Items[i] is the value of Keys[i]
	Items        []*Node
	Bytes        int // the size with aliases expanded
}

// ObjectAt returns an empty object at the position of another node.
func ObjectAt(at *Node) *Node {
	return &Node{File: at.File, Line: at.Line, Column: at.Column, Kind: expr.ObjectKind}
}

// Add appends a key and its value to an object. To append an item to a list, pass a nil key.
func (n *Node) Add(key, item *Node) {
	if key != nil {
		n.Keys = append(n.Keys, key)
		n.Bytes += key.Bytes
	}
	n.Items = append(n.Items, item)
	n.Bytes += item.Bytes
}

// Has reports whether the object has a key, even if its value is null.
func (n *Node) Has(key string) bool { return n.index(key) >= 0 }

// Get returns the value of a key, or nil if the key is absent or null.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 && n.Items[i].Kind != expr.AnyKind {
		return n.Items[i]
	}
	return nil
}

func (n *Node) index(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.Keys, func(k *Node) bool { return k.Text == key })
}

// Names lists the object's keys in the order in which they were written.
func (n *Node) Names() []string {
	if n == nil {
		return nil
	}
	names := make([]string, len(n.Keys))
	for i, key := range n.Keys {
		names[i] = key.Text
	}
	return names
}

// List returns a list's items. Any other value counts as a list of one.
func (n *Node) List() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == expr.ListKind:
		return n.Items
	}
	return []*Node{n}
}

// IsScalar reports whether the node is neither an object nor a list.
func (n *Node) IsScalar() bool { return n.Kind != expr.ObjectKind && n.Kind != expr.ListKind }

// JSON encodes the node. It keeps the order of keys, because a model writes a schema's properties in that order.
func (n *Node) JSON() json.RawMessage {
	text, _ := codec.Marshal(n.value()) // the parser keeps only finite numbers, so this cannot fail
	return text
}

func (n *Node) value() any {
	switch n.Kind {
	case expr.ObjectKind:
		object := make(codec.Object[any], len(n.Items))
		for i, item := range n.Items {
			object[i] = codec.Field(n.Keys[i].Text, item.value())
		}
		return object
	case expr.ListKind:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.value()
		}
		return list
	}
	return n.Scalar
}

// YAML writes the node as a YAML document, with its aliases expanded.
func (n *Node) YAML() (string, error) {
	var written strings.Builder
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	if err := encoder.Encode(n.forEncoder()); err != nil {
		return "", err
	}
	err := encoder.Close()
	return written.String(), err
}

func (n *Node) forEncoder() *yaml.Node {
	switch n.Kind {
	case expr.AnyKind:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case expr.TextKind:
		written := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Text}
		if strings.Contains(n.Text, "\n") {
			written.Style = yaml.DoubleQuotedStyle
		}
		return written
	case expr.BoolKind, expr.NumberKind:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	}
	written := &yaml.Node{Kind: yaml.SequenceNode}
	if n.Kind == expr.ObjectKind {
		written.Kind = yaml.MappingNode
	}
	for i, item := range n.Items {
		if n.Kind == expr.ObjectKind {
			written.Content = append(written.Content, n.Keys[i].forEncoder())
		}
		written.Content = append(written.Content, item.forEncoder())
	}
	return written
}
