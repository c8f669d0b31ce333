package pipeline

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
)

// node is a YAML value with its place. An alias is its anchor's node. A key
// that is absent gives a nil node, which every reader takes as its default.
type node struct {
	file         string
	line, column int
	kind         expr.Kind // anyKind for null
	text         string    // a scalar, as it was written
	scalar       any       // bool, float64 or string
	keys         []*node   // an object's, in step with items
	items        []*node
	bytes        int // with aliases expanded
}

func (n *node) index(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.keys, func(k *node) bool { return k.text == key })
}

func (n *node) get(key string) *node {
	if i := n.index(key); i >= 0 && n.items[i].kind != expr.AnyKind {
		return n.items[i]
	}
	return nil
}

func (n *node) names() []string {
	if n == nil {
		return nil
	}
	names := make([]string, len(n.keys))
	for i, key := range n.keys {
		names[i] = key.text
	}
	return names
}

// appendJSON keeps the order of keys, which is the order in which a model writes them.
func (n *node) appendJSON(out json.RawMessage) json.RawMessage {
	if n.kind != expr.ObjectKind && n.kind != expr.ListKind {
		scalar, _ := codec.Marshal(n.scalar) // numbers are finite, so it cannot fail
		return append(out, scalar...)
	}
	brackets := "[]"
	if n.kind == expr.ObjectKind {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range n.items {
		if i > 0 {
			out = append(out, ',')
		}
		if n.kind == expr.ObjectKind {
			key, _ := codec.Marshal(n.keys[i].text)
			out = append(append(out, key...), ':')
		}
		out = item.appendJSON(out)
	}
	return append(out, brackets[1])
}

// object reports whether n is an object, and reports each key that it may not have.
func (l *loader) object(n *node, what string, known ...string) bool {
	if n.kind != expr.ObjectKind {
		l.problem(n, "%s must be a map of keys to values", what)
		return false
	}
	for _, key := range n.keys {
		if !slices.Contains(known, key.text) {
			l.problem(key, "%s has no key %q%s", what, key.text, fault.Hint(key.text, known))
		}
	}
	return true
}

// need gives a key that must be there.
func (l *loader) need(n *node, what, key string) *node {
	value := n.get(key)
	if value == nil {
		l.problem(n, "%s needs %q", what, key)
	}
	return value
}

// list takes a lone value as a list of one.
func (n *node) list() []*node {
	switch {
	case n == nil:
		return nil
	case n.kind == expr.ListKind:
		return n.items
	}
	return []*node{n}
}

func (l *loader) text(n *node, key string) string {
	if n == nil {
		return ""
	}
	if n.kind == expr.ObjectKind || n.kind == expr.ListKind {
		l.problem(n, "%s must be a text; put it in quotes if it starts with a bracket or holds \": \"", key)
	}
	return n.text
}

func (l *loader) flag(n *node, key string, otherwise bool) bool {
	if n == nil {
		return otherwise
	}
	switch strings.ToLower(n.text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	l.problem(n, "%s must be true or false", key)
	return otherwise
}

// whole reads owner's key as a whole number within limits.
func (l *loader) whole(owner *node, key string, otherwise, least, most int) int {
	n := owner.get(key)
	if n == nil {
		return otherwise
	}
	x, ok := n.scalar.(float64)
	if !ok || x != math.Trunc(x) || x < float64(least) || x > float64(most) {
		l.problem(n, "%s must be a whole number from %d to %d", key, least, most)
		return otherwise
	}
	return int(x)
}

func (l *loader) duration(n *node, key string) time.Duration {
	if n == nil {
		return 0
	}
	written := n.text
	if n.kind == expr.NumberKind {
		written += "s"
	}
	d, err := time.ParseDuration(written)
	if err != nil || d <= 0 || d > 24*time.Hour {
		l.problem(n, "%s must be a time of up to a day, such as 90s or 5m", key)
	}
	return d
}
