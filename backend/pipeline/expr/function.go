package expr

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"turnout/backend/codec"
	"turnout/backend/fault"
)

// function is a built-in function that takes plain arguments. If any of them is unknown, so is its result.
type function struct {
	parameters []Kind
	variadic   bool   // the last parameter may be repeated
	result     *Shape // nil if it follows from the first argument
	call       func(f *frame, arguments []any) any
}

func ofNumber(apply func(float64) float64) function {
	call := func(_ *frame, a []any) any { return apply(a[0].(float64)) }
	return function{parameters: []Kind{NumberKind}, result: Number, call: call}
}

func ofText(apply func(string) string) function {
	call := func(_ *frame, a []any) any { return apply(a[0].(string)) }
	return function{parameters: []Kind{TextKind}, result: Text, call: call}
}

// ofNumbers makes a function that takes several numbers, or a list of them.
func ofNumbers(apply func([]float64) float64) function {
	call := func(f *frame, arguments []any) any {
		var numbers []float64
		for _, item := range spread(arguments) {
			x, known := as[float64](f, item)
			if !known {
				return nil
			}
			numbers = append(numbers, x)
		}
		if numbers == nil {
			return nil
		}
		return finiteOrUnknown(apply(numbers))
	}
	return function{parameters: []Kind{AnyKind}, variadic: true, result: Number, call: call}
}

var functions = map[string]function{
	"abs":     ofNumber(math.Abs),
	"ceil":    ofNumber(math.Ceil),
	"floor":   ofNumber(math.Floor),
	"round":   ofNumber(math.Round),
	"lower":   ofText(strings.ToLower),
	"upper":   ofText(strings.ToUpper),
	"trim":    ofText(strings.TrimSpace),
	"min":     ofNumbers(slices.Min),
	"max":     ofNumbers(slices.Max),
	"mean":    ofNumbers(mean),
	"len":     {parameters: []Kind{AnyKind}, result: Number, call: length},
	"string":  {parameters: []Kind{AnyKind}, result: Text, call: func(_ *frame, a []any) any { return Words(a[0]) }},
	"split":   {parameters: []Kind{TextKind, TextKind}, result: ListOf(Text), call: split},
	"join":    {parameters: []Kind{ListKind, TextKind}, result: Text, call: join},
	"first":   {parameters: []Kind{ListKind}, call: func(_ *frame, a []any) any { return itemAt(a[0], 0.0) }},
	"last":    {parameters: []Kind{ListKind}, call: func(_ *frame, a []any) any { return itemAt(a[0], -1.0) }},
	"take":    {parameters: []Kind{ListKind, NumberKind}, call: take},
	"uniq":    {parameters: []Kind{ListKind}, call: uniq},
	"concat":  {parameters: []Kind{ListKind}, variadic: true, result: ListOf(Any), call: concat},
	"flatten": {parameters: []Kind{ListKind}, result: ListOf(Any), call: flatten},
	"merge":   {parameters: []Kind{ObjectKind}, variadic: true, result: &Shape{Kind: ObjectKind, Item: Any}, call: merge},

	"occurrences": {parameters: []Kind{TextKind, TextKind}, result: Number, call: occurrences},
}

// call compiles a call of a tool or of a built-in function. A tool hides a function of the same name.
func (c *compiler) call(node ast.Node, name string, arguments []ast.Node) term {
	if tool, ok := c.tools.Find(name); ok {
		return c.toolCall(node, tool, arguments)
	}
	if _, ok := predicateFunctions[name]; ok {
		return c.predicateCall(name, arguments)
	}
	fn, ok := functions[name]
	if !ok {
		known := slices.Concat(
			c.tools.Names(), slices.Sorted(maps.Keys(functions)), slices.Sorted(maps.Keys(predicateFunctions)))
		return c.errorf("calls %q, which is no tool or function%s", name, fault.Hint(name, known))
	}
	if len(arguments) < len(fn.parameters) || len(arguments) > len(fn.parameters) && !fn.variadic {
		return c.errorf("gives %s %d arguments, and it takes %d", name, len(arguments), len(fn.parameters))
	}
	kindAt := func(i int) Kind { return fn.parameters[min(i, len(fn.parameters)-1)] }
	terms := make([]term, len(arguments))
	for i, argument := range arguments {
		terms[i] = c.valueOf(kindAt(i), argument)
	}
	t := term{shape: fn.result, eval: func(f *frame) any {
		values := evalAll(f, terms)
		for i, value := range values {
			if value == nil {
				return nil
			}
			if found := kindOfValue(value); kindAt(i) != AnyKind && found != kindAt(i) {
				return f.fail("%s was given %s where %s is needed", name, found, kindAt(i))
			}
		}
		if !f.chargeSize(values) {
			return nil
		}
		return fn.call(f, values)
	}}
	switch {
	case name == "first" || name == "last":
		t.shape = terms[0].shape.Element()
	case name == "len":
		t.bounds = terms[0].bounds
		if k := terms[0].shape.Kind; k == NumberKind || k == BoolKind {
			c.errorf("takes the len of %s, which is %s", arguments[0], k)
		}
	case t.shape == nil:
		t.shape = terms[0].shape
	}
	return t
}

// Words formats a value for use in a sentence. A text gets no quotes, and a number no exponent.
func Words(value any) string {
	switch value := value.(type) {
	case nil:
		return "unknown"
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	encoded, _ := codec.Marshal(value) // decoded JSON always encodes
	return string(encoded)
}

func mean(numbers []float64) float64 {
	total := 0.0
	for _, x := range numbers {
		total += x
	}
	return total / float64(len(numbers))
}

func length(f *frame, arguments []any) any {
	switch value := arguments[0].(type) {
	case string:
		return float64(utf8.RuneCountInString(value))
	case map[string]any:
		return float64(len(value))
	}
	list, _ := as[[]any](f, arguments[0])
	return float64(len(list))
}

func split(f *frame, arguments []any) any {
	pieces := []any{}
	for piece := range strings.SplitSeq(arguments[0].(string), arguments[1].(string)) {
		if !f.charge(1) {
			return nil
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func occurrences(_ *frame, arguments []any) any {
	return float64(strings.Count(arguments[0].(string), arguments[1].(string)))
}

func join(f *frame, arguments []any) any {
	var pieces []string
	for _, item := range arguments[0].([]any) {
		if item == nil || !f.chargeSize(arguments[1]) {
			return nil
		}
		pieces = append(pieces, Words(item))
	}
	return strings.Join(pieces, arguments[1].(string))
}

func take(_ *frame, arguments []any) any {
	list := arguments[0].([]any)
	return list[:int(max(0, min(arguments[1].(float64), float64(len(list)))))]
}

func uniq(f *frame, arguments []any) any {
	kept, seen := []any{}, map[string]bool{}
	for _, item := range arguments[0].([]any) {
		if key := string(f.encode(item).JSON()); !seen[key] {
			kept = append(kept, item)
			seen[key] = true
		}
	}
	return kept
}

func concat(_ *frame, lists []any) any { return spread(lists) }

func flatten(_ *frame, arguments []any) any { return spread(arguments[0].([]any)) }

// spread replaces each list among the items by that list's own items. It goes only one level deep.
func spread(items []any) []any {
	flat := []any{}
	for _, item := range items {
		if list, ok := item.([]any); ok {
			flat = append(flat, list...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func merge(_ *frame, objects []any) any {
	merged := map[string]any{}
	for _, object := range objects {
		maps.Copy(merged, object.(map[string]any))
	}
	return merged
}
