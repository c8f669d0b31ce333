package pipeline

import (
	"strings"

	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// Template is a sentence with {{expressions}} in it. Their values are inserted as plain text, even if they
// contain braces themselves.
type Template struct {
	source      string
	texts       []string // the text before each expression, and then the text after the last
	expressions []*expr.Expression
}

func (t Template) String() string { return t.source }

// MarshalText returns the template as it was written.
func (t Template) MarshalText() ([]byte, error) { return []byte(t.source), nil }

// Fill returns the sentence with each expression replaced by its value.
func (t Template) Fill(values map[string]any) (string, error) {
	if t.expressions == nil {
		return t.source, nil
	}
	var sentence strings.Builder
	for i, expression := range t.expressions {
		value, err := expression.Value(values)
		if err != nil {
			return "", err
		}
		sentence.WriteString(t.texts[i])
		sentence.WriteString(expr.Words(value))
	}
	return sentence.String() + t.texts[len(t.expressions)], nil
}

func (l *loader) template(n *yamltree.Node, key string, from viewpoint) Template {
	t := Template{source: l.text(n, key)}
	for rest := t.source; ; {
		before, after, opened := strings.Cut(rest, "{{")
		t.texts = append(t.texts, before)
		if !opened {
			return t
		}
		source, after, closed := strings.Cut(after, "}}")
		if !closed {
			l.problem(n, "%s opens {{ and never closes it", key)
			return t
		}
		t.expressions = append(t.expressions, l.compile(n, key, source, from))
		rest = after
	}
}
