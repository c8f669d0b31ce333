package persona

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"turnout/backend/codec"
)

// The limits on labels.
const (
	maxLabels          = 500 // different labels in one file, or on one persona
	maxLabelNameLength = 64  // in characters; a longer name is cut
)

// Labels are what a researcher knows about a persona, by name. Each value is a float64, a bool or a string,
// and nil is unknown. Measures and audits read labels. They are never sent to a model or shown to a participant.
type Labels map[string]any

// ChecklistLabel holds a persona's own checklist. It is the one label that a model is sent, and only as a judge. In
// JSON it may be a list of texts, which is kept as its JSON.
const ChecklistLabel = "checklist"

// Kind is the type of a label's values.
type Kind string

// The kinds of label.
const (
	Number Kind = "number"
	YesNo  Kind = "yes_no"
	Text   Kind = "text"
)

// String returns the kind in words.
func (k Kind) String() string {
	if k == YesNo {
		return "yes or no"
	}
	return string(k)
}

// kindOf returns the kind of a label's value, or "" if the value is none that a label can have.
func kindOf(value any) Kind {
	switch value.(type) {
	case float64:
		return Number
	case bool:
		return YesNo
	case string:
		return Text
	}
	return ""
}

// CheckValues refuses labels that were decoded from JSON and hold a list or an object.
func (l Labels) CheckValues() error {
	for name, value := range l {
		if value != nil && kindOf(value) == "" {
			return invalid("the label %s %w", excerpt(name), errNotALabel)
		}
	}
	return nil
}

// Only returns the labels whose names pass the test, or nil if none does.
func (l Labels) Only(keep func(name string) bool) Labels {
	kept := maps.Clone(l)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return !keep(name) })
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// UpdatedBy returns these labels with the newer ones laid over them. A label in replaced becomes unknown
// if the newer ones have no value for it, and any other label keeps its value.
func (l Labels) UpdatedBy(newer Labels, replaced []string) Labels {
	updated := Labels{}
	maps.Copy(updated, l)
	for _, name := range replaced {
		if updated[name] != nil {
			updated[name] = nil
		}
	}
	for name, value := range newer {
		if value != nil || updated[name] == nil {
			updated[name] = value
		}
	}
	if len(updated.Known()) == 0 {
		return nil
	}
	return updated
}

// Known returns the labels that have a value.
func (l Labels) Known() Labels { return l.Only(func(name string) bool { return l[name] != nil }) }

// SameName reports whether two names differ only in case, spaces and punctuation.
func SameName(a, b string) bool { return a == b || fold(a) != "" && fold(a) == fold(b) }

// fold drops what varies in how people write a name: case, spaces and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isLetterOrDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// labelName turns a column's header into a name that an expression can use: "Gold Topic" becomes gold_topic.
// A header that is such a name already, like goldTopic, stays as it is.
func labelName(header string) string {
	header = norm.NFC.String(trim(header))
	separates := func(r rune) bool { return !isLetterOrDigit(r) && r != '_' }
	name := header
	if first, _ := utf8.DecodeRuneInString(header); unicode.IsUpper(first) || strings.ContainsFunc(header, separates) {
		name = strings.ToLower(strings.Join(strings.FieldsFunc(header, separates), "_"))
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case name == "":
		name = "unnamed"
	case unicode.IsDigit(first):
		name = "_" + name
	}
	letters := []rune(name)
	return string(letters[:min(len(letters), maxLabelNameLength)])
}

// distinctNames gives each header a label name of its own. Where several would get one name, a header that is
// spelled exactly like the name keeps it, and the others are numbered: notes, notes_2.
func distinctNames(headers []string) []string {
	names := make([]string, len(headers))
	taken := map[string]bool{}
	for i, header := range headers {
		if labelName(header) == header && !taken[header] {
			names[i] = header
			taken[header] = true
		}
	}
	lastNumber := map[string]int{}
	for i, header := range headers {
		if names[i] != "" {
			continue
		}
		plain := labelName(header)
		names[i] = plain
		for taken[names[i]] {
			lastNumber[plain] = max(lastNumber[plain], 1) + 1
			names[i] = plain + "_" + strconv.Itoa(lastNumber[plain])
		}
		taken[names[i]] = true
	}
	return names
}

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
	name = fold(name)
	for _, prefix := range []string{"persona", "labels", "label", "known"} {
		name = strings.TrimPrefix(name, prefix)
	}
	matches := func(other string) bool { return fold(other) == name }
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
