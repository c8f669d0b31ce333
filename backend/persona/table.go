package persona

import (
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
	namesText bool      // a column is called text, and not just persona or description
	columns   []*column // by position, for open labels; set by useHeader
	listed    []*Column // by position; set by useHeader
}

// asHeader reports whether a row has a column for the text. A column called persona or description
// counts as the text only where no other column could be meant.
func (n naming) asHeader(line int, cells []string) (header, bool) {
	h := header{line: line, names: slices.Clone(cells), fields: make([]field, len(cells))}
	for i, cell := range cells {
		h.fields[i] = n.fieldNamed(cell)
	}
	h.namesText = h.textAt() >= 0
	others := h.openLabels()
	if !h.namesText && len(others) == 1 && n.takesForText(cells[others[0]]) {
		h.fields[others[0]].role = textRole
	}
	return h, h.textAt() >= 0
}

func (h header) textAt() int { return slices.Index(h.fields, field{role: textRole}) }

// openLabels returns the positions of the columns that hold open labels.
func (h header) openLabels() (positions []int) {
	for i, f := range h.fields {
		if f.role == openRole {
			positions = append(positions, i)
		}
	}
	return positions
}

// rank scores how likely a row is to be the header. The first row with "Text" in it may only be a title above the
// table.
func (h header) rank() int {
	rank := 0
	for _, f := range h.fields {
		if f.identifies() {
			rank += 2
		}
	}
	if h.namesText {
		rank++
	}
	return rank
}

// isLikelierThan compares a row with an earlier one. A row that names labels beside the text wins over a title
// that only says "Text", or else the labels would be read as part of each text, and sent to the agents.
func (h header) isLikelierThan(earlier header) bool {
	isTitle := len(earlier.openLabels()) == 0 && !earlier.namesSeveral()
	return h.rank() > earlier.rank() || h.rank() == earlier.rank() && isTitle && h.namesLabels()
}

// namesLabels reports whether the row has other columns beside the text, with names that are too short to be pieces
// of a sentence.
func (h header) namesLabels() bool {
	const mostWords = 2
	others := h.openLabels()
	return others != nil && !slices.ContainsFunc(others, func(at int) bool {
		return len(strings.Fields(h.names[at])) > mostWords || endsSentence(h.names[at])
	})
}

// namesSeveral reports whether the header has a column for an id or a fixed label, besides that for the text.
func (h header) namesSeveral() bool { return h.rank() >= 4 }

func isBlank(cells []string) bool { return trim(strings.Join(cells, "")) == "" }

// useHeader checks the row that was chosen as the header, and makes a column for each open label.
func (f *fileReader) useHeader(h *header) error {
	h.listed = make([]*Column, len(h.fields))
	for i, field := range h.fields {
		h.listed[i] = f.listColumn(h.names[i], field)
	}
	for i, field := range h.fields {
		if !f.isSingle(field) {
			continue
		}
		if first := slices.Index(h.fields, field); first < i {
			return errorAt(h.line, "columns %d and %d are both %s; rename or delete one", first+1, i+1, excerpt(field.String()))
		}
		if field.role != fixedRole {
			continue
		}
		if err := field.fixed.checkHeader(h.names[i]); err != nil {
			return errorAt(h.line, "column %s: %w", excerpt(h.names[i]), err)
		}
	}
	positions := h.openLabels()
	headers := make([]string, len(positions))
	for i, at := range positions {
		headers[i] = h.names[at]
	}
	h.columns = make([]*column, len(h.fields))
	for i, c := range f.columnsFor(headers) {
		h.columns[positions[i]] = c
		if listed := h.listed[positions[i]]; c != nil && listed.Label == "" {
			listed.Label = c.Name
		}
	}
	return nil
}

func (h header) text(cells []string) string {
	if at := h.textAt(); at < len(cells) {
		return trim(cells[at])
	}
	return ""
}

// isFiller reports whether a row holds no persona. Such a row is empty, a line of dashes, the header again, or a
// total.
func (h header) isFiller(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return strings.Trim(trim(cell), "-=_` ") != "" })
	if first < 0 || slices.Equal(cells, h.names) {
		return true
	}
	caption := trim(cells[first])
	if text := h.text(cells); len(caption) > len("grand total:") || text != "" && text != caption {
		return false
	}
	return slices.Contains([]string{"total", "totals", "grandtotal"}, Fold(caption))
}

// addRow adds the persona of a row below the header.
func (f *fileReader) addRow(h header, line int, cells []string) error {
	cells = cells[:min(len(cells), len(h.fields))]
	var parts []textPart
	for i, cell := range cells {
		h.listed[i].showExample(cell)
		if h.fields[i].role == textRole {
			parts = append(parts, textPart{h.names[i], cell})
		}
	}
	e, err := f.newEntry(line, parts)
	if err != nil {
		return err
	}
	if e.text == "" {
		return f.add(e)
	}
	for i, cell := range cells {
		if h.columns[i] != nil {
			e.open = append(e.open, openValue{column: h.columns[i], text: cell})
		}
		if err := e.set(h.fields[i], cell); err != nil {
			return errorAt(line, "column %s: %s %w", excerpt(trim(h.names[i])), excerpt(cell), err)
		}
	}
	return f.add(e)
}
