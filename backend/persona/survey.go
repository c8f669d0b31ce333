package persona

import (
	"maps"
	"slices"
)

// A label with more different texts than this is taken for free text.
const maxCategories = 200

// Survey sums up which labels some personas have, by name.
type Survey map[string]*SurveyedLabel

// SurveyedLabel is what a Survey found out about one label.
type SurveyedLabel struct {
	// Examples has the id of a persona for each kind of value that was found. One file gives a label one kind,
	// but a set may have been filled from several files.
	Examples map[Kind]string

	texts     map[string]bool // its different texts, until there are too many for categories
	plainText bool            // one of its values can be read only as text
	hasNA     bool
}

// Add counts one more persona.
func (s Survey) Add(p Persona) {
	for name, value := range p.Labels {
		kind := kindOf(value)
		if kind == "" {
			continue
		}
		if s[name] == nil {
			s[name] = &SurveyedLabel{Examples: map[Kind]string{}, texts: map[string]bool{}}
		}
		label := s[name]
		if label.Examples[kind] == "" {
			label.Examples[kind] = p.ID
		}
		if text, isText := value.(string); isText {
			label.plainText = label.plainText || isPlainText(text)
			label.hasNA = label.hasNA || text == "NA"
			if len(label.texts) <= maxCategories {
				label.texts[text] = true
			}
		}
	}
}

func isPlainText(text string) bool {
	_, isNumber := pointNumber(cell{text: text})
	_, isYesNo := yesOrNoWord(cell{text: text})
	return !isNumber && !isYesNo && !isMissing(text)
}

// Names returns the labels' names, sorted.
func (s Survey) Names() []string { return slices.Sorted(maps.Keys(s)) }

// Kinds returns the kinds of value that were found, sorted.
func (l *SurveyedLabel) Kinds() []Kind { return slices.Sorted(maps.Keys(l.Examples)) }

// Categories returns the label's different texts, sorted. It returns nil for free text, and for any other kind.
func (l *SurveyedLabel) Categories() []string {
	if len(l.texts) > maxCategories {
		return nil
	}
	return slices.Sorted(maps.Keys(l.texts))
}

// Header returns the header under which a table must hold an open label, so that Read gives it back with the
// same name and kind. For most labels that is just the name.
func (s Survey) Header(name string) string {
	header := name
	if (naming{}).fieldNamed(name).role != openRole {
		header = labelsPrefix + name
	}
	if label := s[name]; label.Examples[Text] != "" && (!label.plainText || label.hasNA) {
		header += " (text)"
	}
	return header
}
