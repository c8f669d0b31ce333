package persona

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// role is what a column or key holds. The user can choose any of them by this name, except fixedRole, which goes by
// the name of its label.
type role string

const (
	textRole  role = "text"
	idRole    role = "id"
	tagsRole  role = "tags"
	openRole  role = "label"
	noRole    role = "nothing" // also a column without a header, such as the row numbers that pandas writes
	fixedRole role = "fixed"
)

var choosableRoles = []role{textRole, idRole, tagsRole, openRole, noRole}

// field is the meaning of a column or key.
type field struct {
	role  role
	fixed *FixedLabel // for fixedRole
}

func (f field) String() string {
	if f.role == fixedRole {
		return f.fixed.Name
	}
	return string(f.role)
}

// identifies reports whether the field is one whose name marks a row as a header.
func (f field) identifies() bool {
	return f.role == idRole || f.role == textRole || f.role == fixedRole
}

// naming says what each header of a file stands for, by its name or by the user's choice.
type naming struct {
	fixed       FixedLabels
	textColumns []string         // case, spaces and punctuation do not matter in these
	chosen      map[string]field // by the exact header, since a file may have both Notes and notes
	tagsColumn  role             // what a column named "tags" holds; tags, if this is empty
}

func newNaming(o Options, tagsColumn role) (naming, error) {
	n := naming{fixed: o.Fixed, chosen: map[string]field{}, tagsColumn: tagsColumn}
	for _, name := range o.TextColumns {
		if trim(name) != "" {
			n.textColumns = append(n.textColumns, trim(name))
		}
	}
	for _, choice := range o.Columns {
		at := strings.LastIndex(choice, "=")
		use := trim(choice[at+1:])
		f := field{role: role(use)}
		if fixed := o.Fixed.find(use); fixed != nil {
			f = field{fixedRole, fixed}
		} else if !slices.Contains(choosableRoles, f.role) {
			at = -1
		}
		if at < 1 {
			return n, fmt.Errorf("%s does not say what a column becomes; write HEADER=USE, where USE is one of %s",
				excerpt(choice), strings.Join(append([]string{"text, id, tags, label, nothing"}, o.Fixed.Names()...), ", "))
		}
		n.chosen[trim(choice[:at])] = f
	}
	return n, nil
}

// chosenTexts returns the names of the columns that the user chose for the text.
func (n naming) chosenTexts() []string {
	names := slices.Clone(n.textColumns)
	for header, f := range n.chosen {
		if f.role == textRole {
			names = append(names, header)
		}
	}
	slices.Sort(names)
	return slices.CompactFunc(names, SameName)
}

// isSingle reports whether a persona may have the field only once.
func (n naming) isSingle(f field) bool {
	return f.role == tagsRole || f.identifies() && (f.role != textRole || len(n.chosenTexts()) < 2)
}

// fieldNamed says what a header or key stands for.
func (n naming) fieldNamed(header string) field {
	header = trim(header)
	if f, isChosen := n.chosen[header]; isChosen {
		return f
	}
	if slices.ContainsFunc(n.textColumns, func(name string) bool { return SameName(header, name) }) {
		return field{role: textRole}
	}
	usual := n.usualField(header)
	if usual.role == noRole {
		return usual
	}
	isTaken := usual.role == textRole && n.textColumns != nil
	for _, f := range n.chosen {
		isTaken = isTaken || f == usual
	}
	if isTaken {
		return field{role: openRole}
	}
	return usual
}

// usualField says what a header stands for if the user has made no choice.
func (n naming) usualField(header string) field {
	name, _ := cutUnit(header)
	named := role(strings.TrimPrefix(Fold(name), "persona"))
	switch {
	case header == "":
		return field{role: noRole}
	case named == textRole, named == idRole:
		return field{role: named}
	case named == tagsRole:
		return field{role: cmp.Or(n.tagsColumn, tagsRole)}
	}
	if fixed := n.fixed.find(header); fixed != nil {
		return field{fixedRole, fixed}
	}
	return field{role: openRole}
}
