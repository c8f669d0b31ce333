package persona

import (
	"errors"
	"strings"
	"unicode"
)

const maxIDBytes = 200

// entry is a persona as a file gives it, before it is checked against the others.
type entry struct {
	line     int
	id, text string
	fixed    Labels // nil for one that is given as unknown
	open     []openValue
}

// openValue is an entry's value of an open label.
type openValue struct {
	column *column // nil if the file has more labels than the limit
	text   string
	kind   Kind
}

// role is what a column or key holds.
type role int

const (
	unnamed role = iota // a column without a header, such as the row numbers that pandas writes
	idRole
	textRole
	fixedRole
	openRole
)

// field is the meaning of a column or key.
type field struct {
	role  role
	fixed *FixedLabel // for fixedRole
}

// isSingle reports whether a persona may have the field only once.
func (f field) isSingle() bool { return f.role == idRole || f.role == textRole || f.role == fixedRole }

// fieldNamed says what a header or key stands for.
func (o Options) fieldNamed(header string) field {
	header = trim(header)
	name, _ := cutUnit(header)
	name = strings.TrimPrefix(fold(name), "persona")
	switch {
	case header == "":
		return field{role: unnamed}
	case o.TextColumn == "" && name == "text", SameName(header, trim(o.TextColumn)):
		return field{role: textRole}
	case name == "id":
		return field{role: idRole}
	}
	return o.labelNamed(header)
}

func (o Options) labelNamed(header string) field {
	if fixed := o.Fixed.find(header); fixed != nil {
		return field{fixedRole, fixed}
	}
	return field{role: openRole}
}

// set reads the entry's id, its text or a fixed label. Its error completes a sentence that starts with the value.
func (e *entry) set(f field, value string) error {
	value = trim(value)
	switch f.role {
	case idRole:
		return e.setID(value)
	case textRole:
		return e.setText(value)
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

func (e *entry) setText(text string) error {
	switch {
	case text != "" && isMissing(text):
		return errors.New("stands for a missing value; write the text, or delete the persona")
	case isSheetError(text):
		return errors.New("is a spreadsheet's error; repair the formula")
	}
	e.text = text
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
