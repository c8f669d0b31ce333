package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// fold is a function of a list and a predicate, such as any(debts, .balance > 0).
type fold struct {
	each  Kind   // what the predicate gives
	gives *Shape // nil: it depends on the list
	// call gets the items, and what the predicate gave for each.
	call func(f *frame, items, results []any) any
}

var folds = map[string]fold{
	"any":    {BoolKind, Bool, func(_ *frame, _, results []any) any { return some(results, true) }},
	"none":   {BoolKind, Bool, func(f *frame, _, results []any) any { return not(f, some(results, true)) }},
	"all":    {BoolKind, Bool, func(f *frame, _, results []any) any { return not(f, some(results, false)) }},
	"count":  {BoolKind, Number, count},
	"filter": {BoolKind, nil, filter},
	"find":   {BoolKind, nil, find},
	"map":    {AnyKind, nil, func(_ *frame, _, results []any) any { return results }},
	"sum":    {NumberKind, Number, sum},
	"sortBy": {AnyKind, nil, sortBy},
}

func (c *compiler) fold(name string, arguments []ast.Node) term {
	if len(arguments) == 0 || len(arguments) > 2 {
		return c.fault("gives %s %d arguments, and it takes a list and a predicate", name, len(arguments))
	}
	fn, list := folds[name], c.valueOf(ListKind, arguments[0])
	var predicate ast.Node = &ast.PointerNode{}
	if written, ok := arguments[len(arguments)-1].(*ast.PredicateNode); ok {
		predicate = written.Node
	}
	item := binding{name: "#", shape: list.shape.Element()}
	if list.fact != "" {
		item.fact = list.fact + "[]"
	}
	nodes, locals := c.nodes, c.locals
	body, slot := c.within(item, predicate)
	turns := c.nodes - nodes
	if len(c.bindings) == 0 {
		c.locals = locals // seen from outside, the whole has one value
	}
	if !body.shape.MayBe(fn.each) {
		c.fault("gives %s %s for each item, where %s is needed", name, body.shape.Kind, fn.each)
	}
	apply := func(f *frame) (items, results []any) {
		items, known := as[[]any](f, list.eval(f))
		if !known || !f.spend(turns*len(items)) {
			return nil, nil
		}
		results = make([]any, len(items))
		for i, item := range items {
			f.slots[slot] = item
			if results[i] = body.eval(f); !f.weigh(results[i]) {
				return nil, nil
			}
			if fn.each == BoolKind {
				as[bool](f, results[i])
			}
		}
		return items, results
	}
	t := term{shape: fn.gives, eval: func(f *frame) any {
		if items, results := apply(f); results != nil && f.err == nil {
			return fn.call(f, items, results)
		}
		return nil
	}}
	if name == "count" || name == "filter" {
		t.bounds = func(f *frame) (least, most any) {
			if _, results := apply(f); results != nil && f.err == nil {
				return tally(results, true), tally(results, true) + tally(results, nil)
			}
			return nil, nil
		}
	}
	switch name {
	case "map":
		t.shape = ListOf(body.shape)
	case "find":
		t.shape = item.shape
	case "filter", "sortBy":
		t.shape = ListOf(item.shape)
	}
	return t
}

func tally(results []any, wanted any) (n float64) {
	for _, result := range results {
		if result == wanted {
			n++
		}
	}
	return n
}

// some says whether any result is the wanted one, if the unknown ones cannot change that.
func some(results []any, wanted bool) any {
	if tally(results, wanted) > 0 {
		return true
	}
	if slices.Contains(results, nil) {
		return nil
	}
	return false
}

func count(_ *frame, _, results []any) any {
	if slices.Contains(results, nil) {
		return nil
	}
	return tally(results, true)
}

func filter(_ *frame, items, results []any) any {
	kept := []any{}
	for i, result := range results {
		switch result {
		case nil:
			return nil
		case true:
			kept = append(kept, items[i])
		}
	}
	return kept
}

func find(_ *frame, items, results []any) any {
	if i := slices.IndexFunc(results, func(result any) bool { return result != false }); i >= 0 && results[i] != nil {
		return items[i]
	}
	return nil
}

func sum(f *frame, _, results []any) any {
	var total any = 0.0
	for _, result := range results {
		total = calculate(f, "+", total, result)
	}
	return total
}

func sortBy(f *frame, items, keys []any) any {
	if slices.Contains(keys, nil) {
		return nil
	}
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return order(f, keys[a], keys[b]) })
	sorted := make([]any, len(items))
	for i, place := range places {
		sorted[i] = items[place]
	}
	return sorted
}
