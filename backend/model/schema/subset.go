// Package schema owns the translation of any JSON Schema into the subsets that
// providers accept. What a subset cannot enforce is told to the model in a
// description; replies are validated against the original elsewhere.
package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// maxMerges bounds the copying of referenced schemas, which could grow exponentially.
const maxMerges = 2000

// translation rewrites one schema with the keywords that both providers share.
type translation struct {
	source *object
	// kept are the provider's further keywords, copied as they are.
	kept []string
	// finish applies the provider's own rules to each translated schema.
	finish func(*object)

	defs    object
	names   map[string]string // of the definitions, by reference
	merging map[string]bool   // the references being copied, so that a cycle ends
	merges  int
}

// translate returns the root apart from its definitions, so that it can be wrapped.
func translate(source string, kept []string, finish func(*object)) (root, defs *object) {
	t := &translation{kept: kept, finish: finish, names: map[string]string{}, merging: map[string]bool{}}
	if json.Valid([]byte(source)) {
		decoder := json.NewDecoder(strings.NewReader(source))
		decoder.UseNumber()
		t.source, _ = decode(decoder).(*object)
	}
	return t.rewrite(t.source), &t.defs
}

func document(root, defs *object) json.RawMessage {
	if len(defs.keys()) > 0 {
		root.set("$defs", defs)
	}
	return encode(root)
}

// schema translates a subschema. Neither provider takes keywords beside a
// reference, so only one that stands alone, or that closes a cycle, is kept.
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

// merge folds a schema, its reference and its allOf into one. The first value of a keyword wins.
func (t *translation) merge(into, source *object) {
	for _, keyword := range source.keys() {
		switch value := source.get(keyword); {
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

// described are the constraints that are worth telling a model where a provider cannot enforce them.
var described = []string{
	"pattern", "format", "minLength", "maxLength", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
	"uniqueItems", "minProperties", "maxProperties", "dependentRequired",
}

func (t *translation) rewrite(source *object) *object {
	outer := t.merging
	t.merging = maps.Clone(outer)
	defer func() { t.merging = outer }()
	flat := &object{}
	t.merge(flat, source)

	out := &object{}
	var notes []string
	for _, keyword := range flat.keys() {
		value := flat.get(keyword)
		switch keyword {
		case "type", "title", "description", "enum", "required", "minimum", "maximum", "minItems", "maxItems":
			out.set(keyword, value)
		case "const":
			out.set("enum", []any{value})
		case "properties":
			properties := &object{}
			for _, name := range flat.child(keyword).keys() {
				properties.set(name, t.schema(flat.child(keyword).get(name)))
			}
			out.set(keyword, properties)
		case "items":
			out.set(keyword, t.schema(value))
		case "additionalProperties":
			if value == false && !flat.has("patternProperties") {
				out.set(keyword, false)
			} else if value != false {
				out.set(keyword, t.extra(value))
			}
		case "prefixItems":
			out.set(keyword, t.schemas(flat.list(keyword)))
		case "anyOf", "oneOf":
			out.set("anyOf", t.schemas(flat.list(keyword)))
		default:
			if slices.Contains(t.kept, keyword) {
				out.set(keyword, value)
			} else if slices.Contains(described, keyword) {
				notes = append(notes, fmt.Sprintf("%s: %s", keyword, encode(value)))
			}
		}
	}
	if len(notes) > 0 {
		description, _ := out.get("description").(string)
		out.set("description", strings.TrimSpace(description+" ("+strings.Join(notes, ", ")+")"))
	}
	inferType(out)
	t.finish(out)
	return out
}

func (t *translation) extra(value any) any {
	if _, isSchema := value.(*object); isSchema {
		return t.schema(value)
	}
	return true
}

func (t *translation) schemas(values []any) []any {
	out := make([]any, len(values))
	for i, value := range values {
		out[i] = t.schema(value)
	}
	return out
}

// inferType states the type that other keywords imply, since providers want one on every schema.
func inferType(schema *object) {
	if schema.has("type") {
		return
	}
	var types []any
	for _, value := range schema.list("enum") {
		if name := typeName(value); !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	switch {
	case len(types) == 1:
		schema.set("type", types[0])
	case len(types) > 1:
		schema.set("type", types)
	case schema.has("properties"):
		schema.set("type", "object")
	case schema.has("items"):
		schema.set("type", "array")
	}
}

func typeName(value any) any {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case *object:
		return "object"
	}
	return "null"
}

func allows(schema *object, typeName string) bool {
	return schema.get("type") == typeName || slices.Contains(schema.list("type"), any(typeName))
}
