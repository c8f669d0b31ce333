package search

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

const (
	mostChoices = 12 // a text with more values than this is prose, unless its schema lists them
	mostDepth   = 4
	mostFields  = 1000
)

// feature is a number, or a flag, that is known before the step.
type feature struct {
	// source is its expression, and words say it in a sentence. The words of a flag are a whole clause.
	source, words string
	isFlag        bool
	// oppositeSource and oppositeWords say that a flag is false.
	oppositeSource, oppositeWords string
	// binding is the let clause that a rule must start with to use the feature, if any.
	binding string
	// presence is set for the count of a token. It is the flag that says whether the count is above 0.
	presence *feature
	// doubt is how much more evidence it needs than a field does, as a share.
	doubt float64

	value      *expr.Expression
	given      bool
	isRequired bool // it is an error if it cannot be evaluated
}

func number(source, words string) *feature { return &feature{source: source, words: words} }

func flag(source, words, oppositeSource, oppositeWords string) *feature {
	return &feature{source: source, words: words, isFlag: true, oppositeSource: oppositeSource, oppositeWords: oppositeWords}
}

// plainFlag makes a flag of an expression that needs no brackets around it.
func plainFlag(source string) *feature {
	return flag(source, source+" is true", "!"+source, source+" is false")
}

// featureOf turns a given feature into one of the search. A named one is bound by let. That keeps the rule short, and
// makes an unknown count simply unknown, where the engine would otherwise compare the range in which it lies.
func featureOf(given Given, trials []Trial) *feature {
	givesNumber := func(trial Trial) bool {
		value, _ := given.Expression.Value(trial.Values) // a failure is reported when the column is read
		_, isNumber := value.(float64)
		return isNumber
	}
	source := cmp.Or(given.Name, given.Expression.String())
	if !isOperand.MatchString(source) {
		source = "(" + source + ")"
	}
	f := plainFlag(source)
	if slices.ContainsFunc(trials, givesNumber) {
		f = number(source, cmp.Or(given.Words, source))
	}
	if given.Name != "" {
		f.binding = fmt.Sprintf("let %s = (%s); ", given.Name, given.Expression)
	}
	f.value, f.given, f.isRequired = given.Expression, true, !given.IsOptional
	return f
}

// isOperand matches names, fields and calls, which need no brackets around them.
var isOperand = regexp.MustCompile(`^[\pL\pN_.(]+\)*$`)

// read evaluates the feature for each trial. True is 1, false is 0, and unknown is NaN.
func (f *feature) read(trials []Trial) ([]float64, error) {
	values := make([]float64, len(trials))
	for i, trial := range trials {
		value, err := f.value.Value(trial.Values)
		if err != nil {
			return nil, fault.New(fault.Invalid, "the feature %s cannot be evaluated for every persona: %w", f.source, err)
		}
		x, isNumber := value.(float64)
		switch {
		case value == nil:
			values[i] = math.NaN()
		case isNumber && !f.isFlag:
			values[i] = x
		case value == true && f.isFlag:
			values[i] = 1
		case value != false || !f.isFlag:
			return nil, fault.New(fault.Invalid, "the feature %s gives %.40q for a persona; it must always give a number, "+
				"or always true or false", f.source, expr.Words(value))
		}
	}
	return values, nil
}

// survey lists the features and the texts that some variables hold.
type survey struct {
	shapes   map[string]*expr.Shape
	features []*feature
	texts    []text
}

// text is a variable or a field that holds prose. Each value is a string, or nil.
type text struct {
	path   string
	values []any
}

func surveyOf(variables []Variable, trials []Trial) *survey {
	s := &survey{shapes: map[string]*expr.Shape{}}
	for _, variable := range variables {
		s.shapes[variable.Name] = variable.Shape
	}
	for _, variable := range variables {
		values := make([]any, len(trials))
		for i, trial := range trials {
			values[i] = trial.Values[variable.Name]
			if datum, isDatum := values[i].(*expr.Datum); isDatum {
				values[i] = datum.Value()
			}
		}
		s.visit(variable.Name, variable.Shape, values, 0)
	}
	return s
}

// compile gives a feature its expression. It reports false if a rule could not read it, as with a field that the
// schema does not name.
func (s *survey) compile(f *feature) bool {
	f.value, _ = expr.CompileWith(f.source, expr.Tools{}, func(name string) (*expr.Shape, string) { return s.shapes[name], "" })
	return f.value != nil
}

func (s *survey) add(f *feature) {
	if len(s.features) < mostFields && s.compile(f) {
		s.features = append(s.features, f)
	}
}

// visit adds the features of one path, given its value in each trial. A path whose values differ in type gives none,
// since a rule that read it could fail a run.
func (s *survey) visit(path string, shape *expr.Shape, values []any, depth int) {
	switch {
	case allAre[float64](values):
		s.add(number(path, path))
	case allAre[bool](values):
		s.add(plainFlag(path))
	case allAre[string](values):
		s.visitTexts(path, shape, values)
	case allAre[[]any](values):
		s.add(number("len("+path+")", "the number of items in "+path))
		s.visitItems(path, shape.Element(), itemsOf(values))
	case allAre[map[string]any](values) && depth < mostDepth:
		for _, name := range fieldNames(values) {
			s.visit(path+selector(name), fieldShape(shape, name), fieldOf(values, name), depth+1)
		}
	}
}

func (s *survey) visitTexts(path string, shape *expr.Shape, values []any) {
	choices := choicesOf(shape, values)
	for _, choice := range choices {
		s.add(flag(path+" == "+choice, path+" is "+choice, path+" != "+choice, path+" is not "+choice))
	}
	if choices == nil || shape.Choices == nil {
		s.add(number("len("+path+")", "the length of "+path))
		s.texts = append(s.texts, text{path, values})
	}
}

// visitItems adds a flag for each choice that the items of a list, or their fields, can have.
func (s *survey) visitItems(path string, shape *expr.Shape, items []any) {
	if allAre[string](items) {
		for _, choice := range choicesOf(shape, items) {
			source := choice + " in " + path
			s.add(flag(source, path+" has "+choice, "!("+source+")", path+" lacks "+choice))
		}
	}
	if !allAre[map[string]any](items) {
		return
	}
	for _, name := range fieldNames(items) {
		values := fieldOf(items, name)
		if !allAre[string](values) || !pipeline.IsFreeName(name) {
			continue
		}
		for _, choice := range choicesOf(fieldShape(shape, name), values) {
			arguments, item := fmt.Sprintf("(%s, .%s == %s)", path, name, choice), " item whose "+name+" is "+choice
			s.add(flag("any"+arguments, path+" has an"+item, "none"+arguments, path+" has no"+item))
		}
	}
}

// choicesOf returns the values that a text takes, in quotes, or nil if the text is prose.
func choicesOf(shape *expr.Shape, values []any) []string {
	const longest = 60
	seen, known := map[string]bool{}, 0
	for _, value := range values {
		if choice, isText := value.(string); isText {
			if shape.Choices == nil && (len(choice) > longest || len(seen) > mostChoices) {
				return nil
			}
			seen[strconv.Quote(choice)] = true
			known++
		}
	}
	if shape.Choices == nil && 2*len(seen) > known {
		return nil
	}
	return slices.Sorted(maps.Keys(seen))
}

// allAre reports whether some of the values are known, and all of those have one type.
func allAre[T any](values []any) bool {
	found := false
	for _, value := range values {
		_, isOfType := value.(T)
		if !isOfType && value != nil {
			return false
		}
		found = found || isOfType
	}
	return found
}

func itemsOf(lists []any) (items []any) {
	for _, value := range lists {
		list, _ := value.([]any)
		items = append(items, list...)
	}
	return items
}

func fieldNames(objects []any) []string {
	seen := map[string]bool{}
	for _, value := range objects {
		object, _ := value.(map[string]any)
		for name := range object {
			seen[name] = true
		}
	}
	names := slices.Sorted(maps.Keys(seen))
	return names[:min(len(names), mostFields)]
}

func fieldOf(objects []any, name string) []any {
	values := make([]any, len(objects))
	for i, value := range objects {
		object, _ := value.(map[string]any)
		values[i] = object[name]
	}
	return values
}

func fieldShape(object *expr.Shape, name string) *expr.Shape {
	if field := object.Fields[name]; field != nil {
		return field
	}
	return object.Element()
}

func selector(field string) string {
	if pipeline.IsFreeName(field) {
		return "." + field
	}
	return "[" + strconv.Quote(field) + "]"
}
