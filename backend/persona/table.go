package persona

import (
	"fmt"
	"slices"
	"strings"
)

// headRows is how far down a table's header may stand.
const headRows = 100

// header is a row that could name a table's columns.
type header struct {
	line      int
	names     []string
	fields    []field
	namesText bool // a column is called text, not just persona or description
}

// asHeader reports whether a row has a column for the text. A column called
// persona or description serves only where no other column could be meant.
func asHeader(line int, cells []string) (header, bool) {
	h := header{line: line, names: slices.Clone(cells), fields: make([]field, len(cells))}
	var others []int
	for i, cell := range cells {
		if h.fields[i], _ = fieldNamed(cell); h.fields[i] == "" && trim(cell) != "" {
			others = append(others, i)
		}
	}
	h.namesText = slices.Contains(h.fields, textField)
	if !h.namesText && len(others) == 1 && slices.Contains([]string{"persona", "description"}, fold(cells[others[0]])) {
		h.fields[others[0]] = textField
	}
	return h, slices.Contains(h.fields, textField)
}

// rank is higher for the likelier header, since a title may say "Text" too.
func (h header) rank() int {
	rank := 0
	for _, f := range h.fields {
		if f != "" {
			rank += 2
		}
	}
	if h.namesText {
		rank++
	}
	return rank
}

// namesSeveral reports a known column beside the text.
func (h header) namesSeveral() bool { return h.rank() >= 4 }

func isBlank(cells []string) bool { return trim(strings.Join(cells, "")) == "" }

func errNoHeader(start string) error {
	first, _, _ := strings.Cut(trim(start), "\n")
	return fmt.Errorf(`no column is named "text" (the table starts with %s); put that name above the personas' descriptions`, excerpt(first))
}

func (h header) check() error {
	for i, f := range h.fields {
		if first := slices.Index(h.fields, f); f != "" && first < i {
			return errorAt(h.line, "columns %d and %d are both %s; rename or delete one", first+1, i+1, excerpt(h.names[i]))
		}
		if err := checkUnit(fieldNamed(h.names[i])); err != nil {
			return errorAt(h.line, "column %s: %w", excerpt(h.names[i]), err)
		}
	}
	return nil
}

func (h header) text(cells []string) string {
	if at := slices.Index(h.fields, textField); at < len(cells) {
		return trim(cells[at])
	}
	return ""
}

// isFiller reports a row that holds no persona: empty, a rule, the header again, or a total.
func (h header) isFiller(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return strings.Trim(trim(cell), "-=_` ") != "" })
	if first < 0 || slices.Equal(cells, h.names) {
		return true
	}
	label := trim(cells[first])
	if text := h.text(cells); len(label) > len("grand total:") || text != "" && text != label {
		return false
	}
	return slices.Contains([]string{"total", "totals", "grandtotal"}, fold(label))
}

// entry reads a row below the header.
func (h header) entry(line int, cells []string) (entry, error) {
	e := entry{line: line}
	for i, cell := range cells[:min(len(cells), len(h.fields))] {
		if err := e.set(h.fields[i], cell); err != nil {
			return e, errorAt(line, "column %s: %s %w", excerpt(trim(h.names[i])), excerpt(cell), err)
		}
	}
	if e.text == "" {
		return e, errorAt(line, `column "text" is empty in the row %s; describe the household, or delete the row`,
			excerpt(strings.Join(cells, ",")))
	}
	return e, nil
}
