package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// predicateFunction is a function that evaluates a predicate for each item of a list, as any(debts, .balance > 0) does.
type predicateFunction struct {
	predicate Kind   // what the predicate must give
	result    *Shape // nil if it depends on the list
	// call gets the items, and the predicate's result for each.
	call func(f *frame, items, results []any) any
}

var predicateFunctions = map[string]predicateFunction{
	"any":    {BoolKind, Bool, func(_ *frame, _, results []any) any { return anyEquals(results, true) }},
	"none":   {BoolKind, Bool, func(f *frame, _, results []any) any { return not(f, anyEquals(results, true)) }},
	"all":    {BoolKind, Bool, func(f *frame, _, results []any) any { return not(f, anyEquals(results, false)) }},
	"count":  {BoolKind, Number, count},
	"filter": {BoolKind, nil, filter},
	"find":   {BoolKind, nil, find},
	"map":    {AnyKind, nil, func(_ *frame, _, results []any) any { return results }},
	"sum":    {NumberKind, Number, sum},
	"sortBy": {AnyKind, nil, sortBy},
}

func (c *compiler) predicateCall(name string, arguments []ast.Node) term {
	if len(arguments) == 0 || len(arguments) > 2 {
		return c.errorf("gives %s %d arguments, and it takes a list and a predicate", name, len(arguments))
	}
	fn, list := predicateFunctions[name], c.valueOf(ListKind, arguments[0])
	var predicate ast.Node = &ast.PointerNode{} // sum(list) is short for sum(list, #)
	if written, ok := arguments[len(arguments)-1].(*ast.PredicateNode); ok {
		predicate = written.Node
	}
	item := binding{name: "#", shape: list.shape.Element()}
	if list.name != "" {
		item.recordAs = list.name + "[]"
	}
	nodes, localUses := c.nodes, c.localUses
	body, slot := c.withBinding(item, predicate)
	costPerItem := c.nodes - nodes
	if len(c.bindings) == 0 {
		// The predicate can have read only its own item, so the call as a whole is not local.
		c.localUses = localUses
	}
	if !body.shape.MayBe(fn.predicate) {
		c.errorf("gives %s %s for each item, where %s is needed", name, body.shape.Kind, fn.predicate)
	}
	// apply returns nil results if the list is unknown, or the evaluation has failed.
	apply := func(f *frame) (items, results []any) {
		items, known := as[[]any](f, list.eval(f))
		if !known || !f.charge(costPerItem*len(items)) {
			return nil, nil
		}
		results = make([]any, len(items))
		for i, item := range items {
			f.slots[slot] = item
			results[i] = body.eval(f)
			if !f.chargeSize(results[i]) {
				return nil, nil
			}
			if fn.predicate == BoolKind {
				as[bool](f, results[i]) // fails the evaluation for any other type
			}
		}
		if f.err != nil {
			return nil, nil
		}
		return items, results
	}
	t := term{shape: fn.result, eval: func(f *frame) any {
		if items, results := apply(f); results != nil {
			return fn.call(f, items, results)
		}
		return nil
	}}
	if name == "count" || name == "filter" {
		t.bounds = func(f *frame) (least, most any) {
			if _, results := apply(f); results != nil {
				return countEqual(results, true), countEqual(results, true) + countEqual(results, nil)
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

func countEqual(results []any, wanted any) (n float64) {
	for _, result := range results {
		if result == wanted {
			n++
		}
	}
	return n
}

// anyEquals returns whether any result is the wanted one. It returns unknown if only an unknown result could be.
func anyEquals(results []any, wanted bool) any {
	if countEqual(results, wanted) > 0 {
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
	return countEqual(results, true)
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
	for i, result := range results {
		switch result {
		case nil:
			return nil // this item may be the first that matches
		case true:
			return items[i]
		}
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
	indexes := make([]int, len(items))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return order(f, keys[a], keys[b]) })
	sorted := make([]any, len(items))
	for i, index := range indexes {
		sorted[i] = items[index]
	}
	return sorted
}
