package schema

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/memo"
)

// descriptions caches the text for each schema, which is the same in every run (BenchmarkTranslate).
var descriptions memo.Memo[string]

// Describe explains a schema to a model in words, with a line for each field. It avoids JSON, because a small model
// would send that back as its reply.
func Describe[T ~string | ~[]byte](source T) string {
	return memo.Get(&descriptions, source, describe)
}

func describe(source string) string {
	root, defs := translate(source, nil, func(*object) {})
	d := &describer{defs: defs, listed: map[string]string{}, following: map[string]bool{}}
	whole := d.value(root, "the reply")
	lines := []string{
		"Reply with compact JSON on one line" + opening(root), "The reply is: " + whole.kind + whole.note(". "),
	}
	return strings.Join(append(lines, whole.lines...), "\n")
}

// opening shows how the reply begins, if that is certain. Without it, a small model indents its reply whatever it
// is told, which wastes many tokens.
func opening(root *object) string {
	names := root.child("properties").keys()
	if root.get("type") != "object" || len(names) == 0 || !slices.Contains(root.list("required"), any(names[0])) {
		return ""
	}
	return ", starting {" + literal(names[0]) + ":"
}

// describer holds the state of describing one schema.
type describer struct {
	defs *object
	// listed records where each set of fields was first listed, so that later lines can refer to it.
	listed map[string]string
	// following holds the references that are being expanded, to detect cycles.
	following map[string]bool
	followed  int
}

// valueText is the description of one value.
type valueText struct {
	kind, about string
	lines       []string // for its fields
}

func (w valueText) note(separator string) string {
	if w.about == "" {
		return ""
	}
	return separator + strings.Join(strings.Fields(w.about), " ")
}

// appendTo adds a line for the value, with the lines of its fields indented below.
func (w valueText) appendTo(lines []string, name string) []string {
	lines = append(lines, fmt.Sprintf("- %s (%s)%s", name, w.kind, w.note(": ")))
	for _, line := range w.lines {
		lines = append(lines, "  "+line)
	}
	return lines
}

// value describes a translated schema. place is the name by which later lines can refer to it.
func (d *describer) value(schema *object, place string) valueText {
	if ref, ok := schema.get("$ref").(string); ok {
		return d.reference(ref, place)
	}
	var w valueText
	w.about, _ = schema.get("description").(string)
	var kinds []string
	for _, choice := range schema.list("enum") {
		kinds = append(kinds, literal(choice))
	}
	if kinds == nil {
		for _, name := range typesOf(schema) {
			kinds = append(kinds, d.kind(&w, schema, name, place))
		}
	}
	kinds = append(kinds, d.alternatives(&w, schema.list("anyOf"), place)...)
	w.kind = either(kinds)
	return w
}

func (d *describer) reference(ref, place string) valueText {
	if d.following[ref] || d.followed >= maxMerges {
		return valueText{kind: "nested in the same way"}
	}
	d.following[ref] = true
	d.followed++
	defer delete(d.following, ref)
	return d.value(d.defs.child(strings.TrimPrefix(ref, "#/$defs/")), place)
}

// alternatives returns the kinds of an anyOf. Where several have fields, each gets a line of its own.
func (d *describer) alternatives(w *valueText, choices []any, place string) (kinds []string) {
	var forms []valueText
	for _, choice := range choices {
		one := d.value(choice.(*object), place)
		if one.lines != nil {
			forms = append(forms, one)
			continue
		}
		kinds = append(kinds, one.kind)
		w.about = strings.TrimSpace(w.about + " " + one.about)
	}
	if len(forms) == 0 {
		return kinds
	}
	if len(forms) == 1 {
		w.about = strings.TrimSpace(w.about + " " + forms[0].about)
		w.lines = append(w.lines, forms[0].lines...)
		return slices.Insert(kinds, 0, forms[0].kind)
	}
	for i, form := range forms {
		w.lines = form.appendTo(w.lines, fmt.Sprintf("form %d", i+1))
	}
	return slices.Insert(kinds, 0, "one of these forms")
}

func (d *describer) kind(w *valueText, schema *object, name any, place string) string {
	switch name {
	case "object":
		return d.fields(w, schema, place)
	case "array":
		return d.items(w, schema, place)
	case "string":
		return "text"
	case "boolean":
		return "true or false"
	case "integer":
		return "whole number" + bounds(schema, "minimum", "maximum")
	case "number":
		return "number" + bounds(schema, "minimum", "maximum")
	}
	return "null"
}

func (d *describer) fields(w *valueText, schema *object, place string) string {
	properties, others := schema.child("properties"), schema.child("additionalProperties")
	if len(properties.keys()) > 0 {
		shape := string(encode([]any{properties, schema.list("required")}))
		if first, ok := d.listed[shape]; ok {
			return "object with the fields of " + first
		}
		d.listed[shape] = place
	}
	for _, name := range properties.keys() {
		field := d.value(properties.child(name), name)
		if !slices.Contains(schema.list("required"), any(name)) {
			field.kind += "; optional"
		}
		w.lines = field.appendTo(w.lines, name)
	}
	if others != nil {
		w.lines = d.value(others, place).appendTo(w.lines, "any name")
	}
	return "object"
}

func (d *describer) items(w *valueText, schema *object, place string) string {
	for i, item := range schema.list("prefixItems") {
		w.lines = d.value(item.(*object), place).appendTo(w.lines, fmt.Sprintf("item %d", i+1))
	}
	kind := "list"
	if count := bounds(schema, "minItems", "maxItems"); count != "" {
		kind += " of" + count
	}
	if len(schema.child("items").keys()) == 0 {
		return kind
	}
	item := d.value(schema.child("items"), place)
	w.about = strings.TrimSpace(w.about + item.note(" Each: "))
	w.lines = append(w.lines, item.lines...)
	return kind + " [" + item.kind + "]"
}

func typesOf(schema *object) []any {
	if name, ok := schema.get("type").(string); ok {
		return []any{name}
	}
	return schema.list("type")
}

func bounds(schema *object, least, most string) string {
	switch {
	case schema.has(least) && schema.has(most):
		return fmt.Sprintf(" %s to %s", encode(schema.get(least)), encode(schema.get(most)))
	case schema.has(least):
		return fmt.Sprintf(" %s or more", encode(schema.get(least)))
	case schema.has(most):
		return fmt.Sprintf(" up to %s", encode(schema.get(most)))
	}
	return ""
}

// literal spells an enum's value as a model must write it. JSON encoding would escape < and &.
func literal(choice any) string {
	if text, ok := choice.(string); ok {
		return fmt.Sprintf("%q", text)
	}
	return string(encode(choice))
}

func either(kinds []string) string {
	last := len(kinds) - 1
	switch last {
	case -1:
		return "any value"
	case 0:
		return kinds[0]
	}
	return strings.Join(kinds[:last], ", ") + " or " + kinds[last]
}
