package persona

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

const maxIDBytes = 200

var errSheetError = errors.New("is a spreadsheet's error; repair the formula")

// entry is a persona as a file gives it, before it is checked against the others.
type entry struct {
	line     int
	id, text string
	tags     []string
	fixed    Labels // nil for one that is given as unknown
	open     []openValue
}

// openValue is an entry's value of an open label.
type openValue struct {
	column *column // nil if the file has more labels than the limit
	text   string
	kind   Kind
}

// textPart is the value of a column that holds the text, or a part of it.
type textPart struct{ header, value string }

// newEntry starts an entry with its text, which is empty if the row has none. A text that is made of several
// columns has a line for each, such as "Occupation: nurse".
func (n naming) newEntry(line int, parts []textPart) (entry, error) {
	var lines []string
	for _, part := range parts {
		value := trim(part.value)
		switch {
		case isMissing(value):
		case isSheetError(value):
			return entry{}, errorAt(line, "column %s: %s %w", excerpt(trim(part.header)), excerpt(value), errSheetError)
		case n.isSingle(field{role: textRole}):
			lines = append(lines, value)
		default:
			lines = append(lines, trim(part.header)+": "+value)
		}
	}
	return entry{line: line, text: strings.Join(lines, "\n")}, nil
}

// set reads the entry's id, its tags or a fixed label. Its error completes a sentence that starts with the value.
func (e *entry) set(f field, value string) error {
	value = trim(value)
	switch f.role {
	case idRole:
		return e.setID(value)
	case tagsRole:
		return e.setTags(value)
	case fixedRole:
		return e.setFixed(f.fixed, value)
	}
	return nil
}

func (e *entry) setID(id string) error {
	if len(id) > maxIDBytes || strings.ContainsFunc(id, unicode.IsControl) {
		return errors.New("is no id; use one line of at most 200 bytes")
	}
	if !isMissing(id) {
		e.id = id
	}
	return nil
}

func (e *entry) setTags(cell string) (err error) {
	e.tags, err = Tags(splitTags(cell))
	if err != nil {
		return fmt.Errorf("cannot be tags (%w); to keep the column as a label, rename it or choose that use for it", err)
	}
	return nil
}

func (e *entry) setFixed(label *FixedLabel, written string) error {
	value, err := label.read(written)
	if err != nil {
		return err
	}
	if e.fixed == nil {
		e.fixed = Labels{}
	}
	e.fixed[label.Name] = value
	return nil
}
