package expr

import "github.com/expr-lang/expr/ast"

func (c *compiler) list(n *ast.ArrayNode) term {
	items := make([]term, len(n.Nodes))
	s := &Shape{Kind: ListKind}
	for i, node := range n.Nodes {
		items[i] = c.value(node)
		if i == 0 {
			s.Item = items[i].shape
		}
		s.Item = union(s.Item, items[i].shape)
	}
	return term{shape: s, eval: func(f *frame) any {
		list := evalAll(f, items)
		if !f.chargeSize(list) {
			return nil
		}
		return list
	}}
}

func evalAll(f *frame, terms []term) []any {
	values := make([]any, len(terms))
	for i, t := range terms {
		values[i] = t.eval(f)
	}
	return values
}

func (c *compiler) object(n *ast.MapNode) term {
	var names []string
	var fields []term
	s := ObjectOf(map[string]*Shape{})
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		key, ok := pair.Key.(*ast.StringNode)
		if !ok {
			return c.errorf("computes the key %s; write a name there", pair.Key)
		}
		field := c.value(pair.Value)
		names = append(names, key.Value)
		fields = append(fields, field)
		s.Fields[key.Value] = field.shape
	}
	return term{shape: s, eval: func(f *frame) any {
		object := make(map[string]any, len(names))
		for i, name := range names {
			object[name] = fields[i].eval(f)
		}
		if !f.chargeSize(object) {
			return nil
		}
		return object
	}}
}
