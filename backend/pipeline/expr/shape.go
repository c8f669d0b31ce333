package expr

import (
	"maps"
	"slices"
)

// Kind is a JSON type. Its value is the phrase that error messages use for it.
type Kind string

// The kinds. AnyKind means that the type is not known before the expression is evaluated.
const (
	AnyKind    Kind = "any value"
	BoolKind   Kind = "true or false"
	NumberKind Kind = "a number"
	TextKind   Kind = "a text"
	ListKind   Kind = "a list"
	ObjectKind Kind = "an object"
)

// Shape is what is known of a value before anything runs. A value of any shape may still turn out to be unknown.
// Shapes are shared, so one must not be changed after it has been handed out.
type Shape struct {
	Kind    Kind
	Fields  map[string]*Shape // an object's named fields
	Item    *Shape            // a list's items, or an object's other fields; nil if the object can have no others
	Choices []string          // the only values that a text can have; nil if it can have any
	Schema  string            // the JSON Schema that it was read from, if any
	Seen    []string          // all the values that a text has in the data at hand; nil if they are not known

	alternatives []*Shape // the shapes that union made it from
}

// The shapes that have no parts.
var (
	Any    = &Shape{Kind: AnyKind}
	Bool   = &Shape{Kind: BoolKind}
	Number = &Shape{Kind: NumberKind}
	Text   = &Shape{Kind: TextKind}
)

// ListOf returns the shape of a list of such items.
func ListOf(item *Shape) *Shape { return &Shape{Kind: ListKind, Item: item} }

// ObjectOf returns the shape of an object that has these fields and no others.
func ObjectOf(fields map[string]*Shape) *Shape { return &Shape{Kind: ObjectKind, Fields: fields} }

// MayBe reports whether a value of this shape can be of that kind.
func (s *Shape) MayBe(k Kind) bool { return s.Kind == AnyKind || k == AnyKind || s.Kind == k }

// Element is Item, or Any where that is nil.
func (s *Shape) Element() *Shape {
	if s.Item == nil {
		return Any
	}
	return s.Item
}

// union returns the shape of a value that has either shape. It keeps only what the two have in common.
func union(a, b *Shape) *Shape {
	switch {
	case a == b || a.Schema != "" && a.Schema == b.Schema:
		return a
	case a.Kind != b.Kind:
		return Any
	}
	either := &Shape{Kind: a.Kind, alternatives: slices.Clone(a.eachAlternative())}
	for _, other := range b.eachAlternative() {
		if !slices.Contains(either.alternatives, other) {
			either.alternatives = append(either.alternatives, other)
		}
	}
	if a.Kind == ObjectKind {
		either.Item = Any
	}
	return either
}

func (s *Shape) eachAlternative() []*Shape {
	if s.alternatives == nil {
		return []*Shape{s}
	}
	return s.alternatives
}

// Merged returns a stricter shape for a value that may have one of several shapes, such as checker ?? sorter. The
// result has only the fields and the choices of those shapes, whereas s lets an expression read any field and expect
// any text.
func (s *Shape) Merged() *Shape {
	merged := s.mergeAlternatives()
	for name, field := range merged.Fields {
		merged.Fields[name] = field.mergeAlternatives()
	}
	return merged
}

// mergeAlternatives returns a copy, which the caller may change.
func (s *Shape) mergeAlternatives() *Shape {
	all := s.eachAlternative()
	merged := *all[0]
	merged.Fields = map[string]*Shape{}
	maps.Copy(merged.Fields, all[0].Fields)
	for _, other := range all[1:] {
		merged.Schema = ""
		if other.Item != nil {
			merged.Item = Any
		}
		if merged.Choices == nil || other.Choices == nil {
			merged.Choices = nil
		} else {
			merged.Choices = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.Choices, other.Choices))))
		}
		for name, field := range other.Fields {
			if known := merged.Fields[name]; known != nil {
				field = union(known, field)
			}
			merged.Fields[name] = field
		}
	}
	return &merged
}

// Alike reports whether two objects have most of their field names in common, and so are probably the same type.
func Alike(a, b *Shape) bool { return 2*sharedFields(a, b) > max(len(a.Fields), len(b.Fields)) }

func sharedFields(a, b *Shape) (n int) {
	for name := range a.Fields {
		if b.Fields[name] != nil {
			n++
		}
	}
	return n
}
