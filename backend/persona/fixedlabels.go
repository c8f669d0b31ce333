package persona

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/codec"
)

// FixedLabel is a label whose name and type a domain fixes, such as a household's income.
// Every other label is open: its name and type follow from the file.
type FixedLabel struct {
	Name string
	Kind Kind
	// OtherNames are read as Name too.
	OtherNames []string
	// Parse reads a value as people write it. Its error completes a sentence that starts with the value.
	Parse func(written string) (any, error)
	// CheckUnit, if it is set, can refuse what stands in brackets after the name, as in "Income (EUR)".
	CheckUnit func(unit string) error
}

// FixedLabels are all of a domain's labels, in the order of their columns in an export.
type FixedLabels []FixedLabel

// Has reports whether a label is one of the fixed ones.
func (f FixedLabels) Has(name string) bool {
	return slices.ContainsFunc(f, func(label FixedLabel) bool { return label.Name == name })
}

// Names returns the labels' names.
func (f FixedLabels) Names() []string {
	names := make([]string, len(f))
	for i, label := range f {
		names[i] = label.Name
	}
	return names
}

// find returns the fixed label that a column or key stands for, or nil. The header may start with
// "known" or "labels", as exports write it, and end with a unit in brackets.
func (f FixedLabels) find(header string) *FixedLabel {
	name, _ := cutUnit(header)
	name = Fold(name)
	for _, prefix := range []string{"persona", "labels", "label", "known"} {
		name = strings.TrimPrefix(name, prefix)
	}
	matches := func(other string) bool { return Fold(other) == name }
	for i, label := range f {
		if matches(label.Name) || slices.ContainsFunc(label.OtherNames, matches) {
			return &f[i]
		}
	}
	return nil
}

// cutUnit splits a header such as "Cash savings (USD)" at its bracket.
func cutUnit(header string) (name, unit string) {
	if at := strings.IndexAny(header, "(["); at > 0 {
		return header[:at], header[at:]
	}
	return header, ""
}

func (f *FixedLabel) checkHeader(header string) error {
	_, unit := cutUnit(header)
	if f.CheckUnit == nil || unit == "" {
		return nil
	}
	return f.orRename(f.CheckUnit(unit))
}

// orRename adds to an error what to do if a label only happens to have a fixed label's name.
func (f *FixedLabel) orRename(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w. The name %s is reserved, so rename this label if it means something else", err, f.Name)
}

// complete lists every fixed label once one of them is known, with nil for the unknown ones. Users' scripts
// rely on that shape. It returns nil if there are no labels at all.
func (f FixedLabels) complete(labels Labels) Labels {
	if len(labels) == 0 {
		return nil
	}
	if slices.ContainsFunc(f, func(label FixedLabel) bool { return labels[label.Name] != nil }) {
		for _, label := range f {
			if _, listed := labels[label.Name]; !listed {
				labels[label.Name] = nil
			}
		}
	}
	return labels
}

// Check applies the rules of a personas file to labels that were typed or sent to the API.
// It returns them under the names, and with the values, that reading them from a file would give.
func (f FixedLabels) Check(given Labels) (Labels, error) {
	if len(given) > maxLabels {
		return nil, invalid("a persona has at most %d labels; remove some", maxLabels)
	}
	checked := Labels{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name, value, err := f.checkOne(key, given[key])
		switch {
		case err != nil:
			return nil, invalid("%s: %s %w", labelName(key), excerpt(fmt.Sprint(given[key])), err)
		case value == nil:
		case checked[name] != nil:
			return nil, invalid("the label %s is given twice; delete one", name)
		default:
			checked[name] = value
		}
	}
	return f.complete(checked), nil
}

func (f FixedLabels) checkOne(key string, given any) (name string, value any, err error) {
	if given == nil {
		return "", nil, nil
	}
	if list, isList := given.([]any); isList && labelName(key) == ChecklistLabel {
		written, err := codec.Marshal(list)
		return ChecklistLabel, string(written), err
	}
	if kindOf(given) == "" {
		return "", nil, errNotALabel
	}
	if fixed := f.find(key); fixed != nil {
		if err := fixed.checkHeader(key); err != nil {
			return "", nil, err
		}
		value, err := fixed.read(fixedCell(given))
		return fixed.Name, value, err
	}
	text, isText := given.(string)
	switch {
	case !isText:
		return labelName(key), given, nil
	case Check(text) != nil && trim(text) != "":
		return "", nil, errLabelText
	case isMissingText(trim(text)):
		return "", nil, nil
	}
	return labelName(key), tidy(text), nil
}

// read returns nil for a value that says "not known".
func (f *FixedLabel) read(written string) (any, error) {
	written = trim(written)
	if isMissing(written) {
		return nil, nil
	}
	value, err := f.Parse(written)
	return value, f.orRename(err)
}

// fixedCell writes a fixed label's value as Parse reads it. A number gets two decimals, because with
// three, as in 85.125, its point could be taken for a mark of thousands.
func fixedCell(value any) string {
	if number, isNumber := value.(float64); isNumber {
		return strconv.FormatFloat(number, 'f', 2, 64)
	}
	return fmt.Sprint(value)
}
