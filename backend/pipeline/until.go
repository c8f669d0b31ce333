package pipeline

import (
	"slices"

	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// maxUntilCases limits how many combinations of values checkUntil tries.
const maxUntilCases = 1000

// checkUntil refuses a condition that holds for none of the values that it can read. It can tell only where each of
// those has few possible values. A condition that reads nothing, such as false, is taken to be meant.
func (l *loader) checkUntil(at *yamltree.Node, loop *Loop) {
	paths := loop.Until.Paths()
	possible := make([][]any, len(paths))
	cases := 1
	for i, path := range paths {
		possible[i] = l.possibleValues(path, loop)
		cases *= len(possible[i])
		if cases == 0 || cases > maxUntilCases {
			return
		}
	}
	if len(paths) == 0 || mayHold(loop.Until, paths, possible, map[string]any{}) {
		return
	}
	advice := "change it, or remove it to run every round"
	if i := slices.IndexFunc(paths, l.isMissingVerdict); i >= 0 {
		advice = "there is no verdict until you " + thresholdsAdvice(paths[i][0])
	}
	l.problem(at, "until can never hold; %s", advice)
}

// possibleValues lists every value that a path can have after a round, or returns nil if there are too many.
func (l *loader) possibleValues(path []string, loop *Loop) []any {
	var values []any
	if path[0] == RoundVariable {
		for round := range loop.Max {
			values = append(values, float64(round+1))
		}
		return values
	}
	if l.isMissingVerdict(path) {
		return []any{nil}
	}
	step := l.Pipeline.byName[path[0]]
	if step == nil {
		return nil
	}
	shape := step.Shape
	for _, field := range path[1:] {
		shape = shape.Fields[field]
		if shape == nil {
			return nil
		}
	}
	if shape.Kind == expr.BoolKind {
		return []any{nil, true, false}
	}
	if shape.Choices == nil {
		return nil
	}
	for _, choice := range shape.Choices {
		values = append(values, choice)
	}
	return append(values, nil)
}

// mayHold tries a condition with each combination of the paths' possible values.
func mayHold(condition *expr.Expression, paths [][]string, possible [][]any, values map[string]any) bool {
	if len(paths) == 0 {
		holds, err := condition.Value(values)
		return err != nil || holds == true
	}
	owner, path := values, paths[0]
	for _, name := range path[:len(path)-1] {
		inner, exists := owner[name].(map[string]any)
		if !exists {
			inner = map[string]any{}
			owner[name] = inner
		}
		owner = inner
	}
	return slices.ContainsFunc(possible[0], func(value any) bool {
		owner[path[len(path)-1]] = value
		return mayHold(condition, paths[1:], possible[1:], values)
	})
}
