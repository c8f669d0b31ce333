package search

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Always is the expression of the rule that skips the step for everyone.
const Always = "true"

// rule is a condition for skipping. Its source must hold in the engine for exactly the rows that it skips.
type rule interface {
	skips(t *table) []bool // by row
	features() []*feature
	source() string
	reason() string
}

// expressionOf writes a rule as a skip_if holds it.
func expressionOf(r rule) string {
	var bindings []string
	for _, f := range r.features() {
		if !slices.Contains(bindings, f.binding) {
			bindings = append(bindings, f.binding)
		}
	}
	return strings.Join(bindings, "") + r.source()
}

type always struct{}

func (always) skips(t *table) []bool { return slices.Repeat([]bool{true}, t.rows()) }
func (always) features() []*feature  { return nil }
func (always) source() string        { return Always }
func (always) reason() string        { return "Always skipped" }

// condition compares a feature with a cut. A flag is cut at 1. A cut at infinity asks only whether the value is known.
type condition struct {
	*feature
	cut       float64
	below     bool // it holds below the cut, and not from the cut up
	orUnknown bool // it holds where the value is unknown
}

func isUnknown(f *feature) condition { return condition{f, math.Inf(1), false, true} }

func (c condition) holds(x float64) bool {
	if math.IsNaN(x) {
		return c.orUnknown
	}
	return x < c.cut == c.below
}

// written returns the condition as an expression, and in words. Where the value is unknown and the condition does not
// hold, the expression is unknown.
func (c condition) written() (source, words string) {
	name := c.words
	operand := c.source
	if c.isFlag {
		name = operand
	}
	if c.isFlag && strings.Contains(operand, " ") {
		operand = "(" + operand + ")"
	}
	switch {
	case math.IsInf(c.cut, 0) && c.below:
		return operand + " != nil", name + " is known"
	case math.IsInf(c.cut, 0):
		return operand + " == nil", name + " is unknown"
	}
	source, words = c.comparison()
	if c.orUnknown {
		return "((" + source + ") ?? true)", words + " (or that is unknown)"
	}
	return source, words
}

func (c condition) comparison() (source, words string) {
	f := c.feature
	if f.presence != nil && c.cut == 1 {
		f = f.presence
	}
	cut := literal(c.cut)
	switch {
	case f.isFlag && c.below:
		return f.oppositeSource, f.oppositeWords
	case f.isFlag:
		return f.source, f.words
	case c.below:
		return f.source + " < " + cut, f.words + " is below " + cut
	}
	return f.source + " >= " + cut, f.words + " is at least " + cut
}

// literal writes a number so that the engine reads back the same one.
func literal(x float64) string {
	if math.Abs(x) >= 1e15 || x != 0 && math.Abs(x) < 1e-9 {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// link is a condition, joined to all those before it by "or", or else by "and".
type link struct {
	condition
	or bool
}

// chain is a rule of conditions, read from the left. Nothing negates a part of it, so a condition that the engine finds
// unknown acts as one that is false.
type chain []link

func (c chain) skips(t *table) []bool {
	holds := always{}.skips(t)
	for _, l := range c {
		for row, x := range t.values[l.feature] {
			if holds[row] != l.or {
				holds[row] = l.holds(x)
			}
		}
	}
	return holds
}

func (c chain) features() (features []*feature) {
	for _, l := range c {
		features = append(features, l.feature)
	}
	return features
}

func (c chain) source() string {
	source, _ := c.written()
	return source
}

func (c chain) reason() string {
	_, words := c.written()
	return "Skipped where " + words
}

func (c chain) written() (source, words string) {
	source, words = c[0].written()
	for i := 1; i < len(c); i++ {
		if i > 1 && c[i].or != c[i-1].or {
			source, words = "("+source+")", "("+words+")"
		}
		operator, conjunction := " && ", " and "
		if c[i].or {
			operator, conjunction = " || ", " or "
		}
		nextSource, nextWords := c[i].written()
		source, words = source+operator+nextSource, words+conjunction+nextWords
	}
	return source, words
}

// narrowed is a rule with one more condition.
type narrowed struct {
	rule
	also condition
}

func (n narrowed) skips(t *table) []bool {
	holds := n.rule.skips(t)
	for row, x := range t.values[n.also.feature] {
		holds[row] = holds[row] && n.also.holds(x)
	}
	return holds
}

func (n narrowed) features() []*feature { return append(n.rule.features(), n.also.feature) }

func (n narrowed) source() string {
	source, _ := n.also.written()
	return source + " && (" + n.rule.source() + ")"
}

func (n narrowed) reason() string {
	_, words := n.also.written()
	return n.rule.reason() + ". Also, " + words
}
