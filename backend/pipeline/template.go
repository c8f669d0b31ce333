package pipeline

import (
	"strings"

	"turnout/backend/pipeline/expr"
)

// Template is a sentence with {{expressions}} in it. What they give is never expanded again.
type Template struct {
	source string
	texts  []string // one more than holes
	holes  []*expr.Expression
}

func (t Template) String() string { return t.source }

// MarshalText gives the template as it was written.
func (t Template) MarshalText() ([]byte, error) { return []byte(t.source), nil }

// Fill writes the sentence.
func (t Template) Fill(values map[string]any) (string, error) {
	if t.holes == nil {
		return t.source, nil
	}
	var sentence strings.Builder
	for i, hole := range t.holes {
		value, err := hole.Value(values)
		if err != nil {
			return "", err
		}
		sentence.WriteString(t.texts[i])
		sentence.WriteString(expr.Words(value))
	}
	return sentence.String() + t.texts[len(t.holes)], nil
}

func (l *loader) template(n *node, key string, resolve expr.Resolver) Template {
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
		t.holes, rest = append(t.holes, l.compile(n, key, source, resolve)), after
	}
}
