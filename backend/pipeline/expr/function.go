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

// function is one of the language's own. An unknown argument makes its result unknown.
type function struct {
	takes   []Kind
	repeats bool   // it takes any number of its last argument
	gives   *Shape // nil: the shape of its first argument
	call    func(f *frame, arguments []any) any
}

func ofNumber(call func(float64) float64) function {
	return function{
		takes: []Kind{NumberKind}, gives: Number, call: func(_ *frame, a []any) any { return call(a[0].(float64)) },
	}
}

func ofText(call func(string) string) function {
	return function{
		takes: []Kind{TextKind}, gives: Text, call: func(_ *frame, a []any) any { return call(a[0].(string)) },
	}
}

// ofNumbers takes numbers, or one list of them.
func ofNumbers(call func([]float64) float64) function {
	return function{takes: []Kind{AnyKind}, repeats: true, gives: Number, call: func(f *frame, arguments []any) any {
		var numbers []float64
		for _, item := range flatten(arguments) {
			x, known := as[float64](f, item)
			if !known {
				return nil
			}
			numbers = append(numbers, x)
		}
		if numbers == nil {
			return nil
		}
		return finite(call(numbers))
	}}
}

var functions = map[string]function{
	"abs": ofNumber(math.Abs), "ceil": ofNumber(math.Ceil), "floor": ofNumber(math.Floor), "round": ofNumber(math.Round),
	"lower": ofText(strings.ToLower), "upper": ofText(strings.ToUpper), "trim": ofText(strings.TrimSpace),
	"min": ofNumbers(slices.Min), "max": ofNumbers(slices.Max), "mean": ofNumbers(mean),
	"len":    {takes: []Kind{AnyKind}, gives: Number, call: length},
	"string": {takes: []Kind{AnyKind}, gives: Text, call: func(_ *frame, a []any) any { return Words(a[0]) }},
	"split":  {takes: []Kind{TextKind, TextKind}, gives: ListOf(Text), call: split},
	"join":   {takes: []Kind{ListKind, TextKind}, gives: Text, call: join},
	"first":  {takes: []Kind{ListKind}, call: func(_ *frame, a []any) any { return at(a[0], 0.0) }},
	"last":   {takes: []Kind{ListKind}, call: func(_ *frame, a []any) any { return at(a[0], -1.0) }},
	"take":   {takes: []Kind{ListKind, NumberKind}, call: take},
	"uniq":   {takes: []Kind{ListKind}, call: uniq},
	"concat": {
		takes: []Kind{ListKind}, repeats: true, gives: ListOf(Any), call: func(_ *frame, a []any) any {
			return flatten(a)
		},
	},
	"flatten": {
		takes: []Kind{ListKind}, gives: ListOf(Any), call: func(_ *frame, a []any) any {
			return flatten(a[0].([]any))
		},
	},
	"merge": {takes: []Kind{ObjectKind}, repeats: true, gives: &Shape{Kind: ObjectKind, Item: Any}, call: merge},
}

func (c *compiler) call(node ast.Node, name string, arguments []ast.Node) term {
	if tool, ok := c.tools.Find(name); ok {
		return c.toolCall(node, tool, arguments)
	}
	if _, ok := folds[name]; ok {
		return c.fold(name, arguments)
	}
	fn, ok := functions[name]
	if !ok {
		known := slices.Concat(c.tools.Names(), slices.Sorted(maps.Keys(functions)), slices.Sorted(maps.Keys(folds)))
		return c.fault("calls %q, which is no tool or function%s", name, fault.Hint(name, known))
	}
	if len(arguments) < len(fn.takes) || len(arguments) > len(fn.takes) && !fn.repeats {
		return c.fault("gives %s %d arguments, and it takes %d", name, len(arguments), len(fn.takes))
	}
	takes := func(i int) Kind { return fn.takes[min(i, len(fn.takes)-1)] }
	terms := make([]term, len(arguments))
	for i, argument := range arguments {
		terms[i] = c.valueOf(takes(i), argument)
	}
	t := term{shape: fn.gives, eval: func(f *frame) any {
		values := evalAll(f, terms)
		for i, value := range values {
			if value == nil {
				return nil
			}
			if found := kindOfValue(value); takes(i) != AnyKind && found != takes(i) {
				return f.fail("%s was given %s where %s is needed", name, found, takes(i))
			}
		}
		if !f.weigh(values) {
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
			c.fault("takes the len of %s, which is %s", arguments[0], k)
		}
	case t.shape == nil:
		t.shape = terms[0].shape
	}
	return t
}

// Words writes a value into a sentence.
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
		if !f.spend(1) {
			return nil
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func join(f *frame, arguments []any) any {
	var pieces []string
	for _, item := range arguments[0].([]any) {
		if item == nil || !f.weigh(arguments[1]) {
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
			kept, seen[key] = append(kept, item), true
		}
	}
	return kept
}

// flatten opens one level of lists.
func flatten(items []any) []any {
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
