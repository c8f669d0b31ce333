package search

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/pipeline/expr"
)

func orUnknown[T any](known *rapid.Generator[T]) *rapid.Generator[any] {
	return rapid.OneOf(known.AsAny(), known.AsAny(), known.AsAny(), rapid.Just[any](nil))
}

var (
	pieces = []string{
		"the", "The", "other", "aaaa", "İstanbul", "ÄRGER", "Ⓐ", "ⓐ", "日本語", "1", "100", "0.5", " ", " ", "\n", "\r\n", "\t",
		"##", "#", `"`, `\`, "'", "{{", "}}", "?", "\u00a0", "\x00", "😀",
	}
	anyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 25), func(p []string) string { return strings.Join(p, "") })
	anyKind = rapid.SampledFrom([]string{"a", `b "c"`, "d\ne", ""})
	anyItem = rapid.Custom(func(t *rapid.T) any { return map[string]any{"kind": orUnknown(anyKind).Draw(t, "kind")} })

	anyNumber = rapid.OneOf(
		rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, 1, 2, -1e-12, 1e15, 3e22, -1e300, math.MaxFloat64}))
	anyOutput = rapid.Custom(func(t *rapid.T) map[string]any {
		return map[string]any{
			"amount": orUnknown(anyNumber).Draw(t, "amount"), "small": rapid.Float64Range(-1, 1).Draw(t, "small"),
			"a flag": orUnknown(rapid.Bool()).Draw(t, "flag"), "in": orUnknown(anyKind).Draw(t, "choice"),
			"items": orUnknown(rapid.SliceOfN(anyItem, 0, 3)).Draw(t, "items"),
			"tags":  orUnknown(rapid.SliceOfN(orUnknown(anyKind), 0, 2)).Draw(t, "tags"),
		}
	})
)

func drawPersonas(t *rapid.T) []Persona {
	personas := make([]Persona, 24)
	for i := range personas {
		values := map[string]any{"reply": orUnknown(anyText).Draw(t, "reply"), "step": orUnknown(anyOutput).Draw(t, "step")}
		personas[i] = Persona{fmt.Sprint(i), []Trial{{Values: values, Saving: 1}}}
	}
	return personas
}

func drawRule(t *rapid.T, learning *table) rule {
	var c chain
	var terms []term
	for range rapid.IntRange(1, mostConditions).Draw(t, "length") {
		column := learning.columns[rapid.IntRange(0, len(learning.columns)-1).Draw(t, "column")]
		below := rapid.Bool().Draw(t, "below")
		drawn := condition{column.feature, math.Inf(1), below, !below}
		if at := rapid.IntRange(0, len(column.cuts)).Draw(t, "cut"); at < len(column.cuts) {
			drawn.cut, drawn.orUnknown = column.cuts[at], rapid.Bool().Draw(t, "or unknown")
		}
		c = append(c, link{drawn, c != nil && rapid.Bool().Draw(t, "or")})
		one := rapid.SampledFrom(learning.possibleTerms(column)).Draw(t, "term")
		one.weight = rapid.SampledFrom([]float64{0.1, -0.37, 12, -3, 2e-20}).Draw(t, "weight")
		terms = append(terms, one)
	}
	if limits := learning.limits(terms); limits != nil && rapid.Bool().Draw(t, "is a score") {
		return rapid.SampledFrom(limits).Draw(t, "limit")
	}
	return c
}

func TestARuleHoldsInTheEngineJustWhereTheSearchSkips(t *testing.T) {
	problem := Problem{
		Variables: []Variable{{"step", expr.Any}, {"reply", expr.Text}},
		Given: []Given{
			{Name: "counted", Expression: compile(t, `count(step.items, .kind == "a")`)},
			{Name: "either", Expression: compile(t, `step.amount > 0 || step["a flag"]`)},
			{Expression: compile(t, `step.small - 1`)}, {Expression: compile(t, `abs(step.amount)`)},
			{Expression: compile(t, `let x = step.amount; x < 1 ? step["a flag"] : false`)},
		},
	}
	rapid.Check(t, func(rt *rapid.T) {
		learning, err := describe(drawPersonas(rt), problem)
		if err != nil {
			rt.Fatal(err)
		}
		if len(learning.columns) == 0 {
			return
		}
		fresh := drawPersonas(rt)
		for range 20 {
			r := drawRule(rt, learning)
			heldOut, _, err := evaluate(fresh, []rule{r})
			if err != nil {
				rt.Fatal(err)
			}
			holds := engine(t, expressionOf(r))
			for _, rows := range []*table{learning, heldOut} {
				for row, skips := range r.skips(rows) {
					if values := rows.personas[row].Trials[0].Values; holds(values) != skips {
						rt.Fatalf("the search takes %s for %v, with %#v", expressionOf(r), skips, values)
					}
				}
			}
		}
	})
}

func TestARuleHasNoInfiniteNumber(t *testing.T) {
	var personas []Persona
	for i, x := range []any{1.0, math.MaxFloat64, math.MaxFloat64, nil} {
		personas = append(personas, Persona{fmt.Sprint(i), []Trial{{Values: map[string]any{"x": x}}}})
	}
	learning, err := describe(personas, Problem{Variables: []Variable{{"x", expr.Any}}})
	if err != nil {
		t.Fatal(err)
	}
	terms := learning.possibleTerms(learning.columns[0])
	for _, weight := range []float64{0.1, 12} {
		terms[0].weight, terms[1].weight = weight, weight
		for _, r := range learning.limits(terms) {
			compile(t, expressionOf(r))
			if strings.Contains(expressionOf(r), "Inf") {
				t.Errorf("the rule is %s", expressionOf(r))
			}
		}
	}
}

func TestCutsAreRoundNumbersBetweenTheValues(t *testing.T) {
	for _, c := range [][3]float64{
		{0, 1, 1}, {2, 3, 3}, {0, 4, 4}, {48_211, 51_340, 50_000}, {0.123, 0.161, 0.14}, {-3, 2, 0}, {-7.2, -6.6, -7},
	} {
		if got := roundest(c[0], c[1]); got != c[2] {
			t.Errorf("the cut between %v and %v is %v, want %v", c[0], c[1], got, c[2])
		}
	}
}
