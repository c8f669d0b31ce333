package schema

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// maxMerges bounds the copying of referenced schemas, which could grow exponentially.
const maxMerges = 2000

// schema translates a subschema. Providers accept no keywords beside a $ref, so a reference is kept only if it
// stands alone or closes a cycle. Any other is replaced by a copy of its target.
func (t *translation) schema(value any) *object {
	source, _ := value.(*object)
	if ref, ok := source.get("$ref").(string); ok && (len(source.keys()) == 1 || !t.canMerge(ref)) {
		return t.reference(ref)
	}
	return t.rewrite(source)
}

func (t *translation) canMerge(ref string) bool { return !t.merging[ref] && t.merges < maxMerges }

func (t *translation) reference(ref string) *object {
	target := t.resolve(ref)
	if target == nil {
		return &object{}
	}
	name, known := t.names[ref]
	if !known {
		name = "d" + strconv.Itoa(len(t.names)+1)
		t.names[ref] = name
		t.defs.set(name, t.rewrite(target))
	}
	return single("$ref", "#/$defs/"+name)
}

// resolve follows a pointer within the schema. Any other reference is left to local validation.
func (t *translation) resolve(ref string) *object {
	pointer, err := url.PathUnescape(ref)
	if err != nil || pointer != "#" && !strings.HasPrefix(pointer, "#/") {
		return nil
	}
	var node any = t.source
	for _, name := range strings.Split(pointer, "/")[1:] {
		name = strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")
		list, _ := node.([]any)
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(list) {
			node = list[i]
			continue
		}
		parent, _ := node.(*object)
		node = parent.get(name)
	}
	target, _ := node.(*object)
	return target
}

// merge combines a schema with its $ref and its allOf. If a keyword occurs twice, the first value wins.
func (t *translation) merge(into, source *object) {
	for _, keyword := range source.keys() {
		value := source.get(keyword)
		switch {
		case keyword == "properties":
			properties := &object{}
			for _, from := range []*object{into.child(keyword), source.child(keyword)} {
				for _, name := range from.keys() {
					properties.set(name, both(properties.get(name), from.get(name)))
				}
			}
			into.set(keyword, properties)
		case keyword == "required":
			required := slices.Clone(into.list(keyword))
			for _, name := range source.list(keyword) {
				if _, ok := name.(string); ok && !slices.Contains(required, name) {
					required = append(required, name)
				}
			}
			into.set(keyword, required)
		case !into.has(keyword):
			into.set(keyword, value)
		}
	}
	if ref, ok := source.get("$ref").(string); ok && t.canMerge(ref) {
		t.merging[ref] = true
		t.merges++
		t.merge(into, t.resolve(ref))
	}
	for _, part := range source.list("allOf") {
		part, _ := part.(*object)
		t.merge(into, part)
	}
}

func both(first, second any) any {
	if first == nil {
		return second
	}
	return single("allOf", []any{first, second})
}
