package persona

import (
	"slices"
	"strings"
	"unicode"
)

// row is a row from the top of a file.
type row struct {
	line  int
	cells []string
}

// guessedTable is the top of a table whose header was found by its shape, and not by the names in it.
type guessedTable struct {
	header row
	below  []row
}

// guessTable takes for the header the first row that names most of the columns. That passes over titles.
func guessTable(rows []row) guessedTable {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return isBlank(r.cells) })
	if len(rows) == 0 {
		return guessedTable{}
	}
	widths := make([]int, len(rows))
	for i, r := range rows {
		widths[i] = countCells(r.cells, func(cell string) bool { return trim(cell) != "" })
	}
	slices.Sort(widths)
	usualWidth := widths[len(widths)/2]
	at := slices.IndexFunc(rows, func(r row) bool { return 2*countCells(r.cells, isName) > usualWidth })
	at = max(at, 0)
	return guessedTable{rows[at], rows[at+1:]}
}

func countCells(cells []string, counts func(string) bool) (count int) {
	for _, cell := range cells {
		if counts(cell) {
			count++
		}
	}
	return count
}

// isName reports whether a cell could be a header. A survey's headers are its questions.
func isName(cell string) bool {
	cell = trim(cell)
	return strings.ContainsFunc(cell, unicode.IsLetter) && (!isProse(cell) || strings.HasSuffix(cell, "?"))
}

// guessDelimited tries each separator on the top of a file, and keeps the one with which most rows fit their header.
func guessDelimited(head string) guessedTable {
	best, mostFitting := guessTable(topRows(head, noSeparator)), 0
	for _, separator := range separators {
		table, fitting := guessTable(topRows(head, separator)), 0
		for _, r := range table.below {
			if len(r.cells) > 1 && len(r.cells) == len(table.header.cells) {
				fitting++
			}
		}
		if fitting > mostFitting && 2*fitting > len(table.below) {
			best, mostFitting = table, fitting
		}
	}
	return best
}

func topRows(head string, separator rune) (rows []row) {
	reader := newCSV(strings.NewReader(head), separator)
	reader.LazyQuotes = true
	for len(rows) < headRows {
		cells, err := reader.Read()
		if err != nil {
			break
		}
		line, _ := reader.FieldPos(0)
		rows = append(rows, row{line, cells})
	}
	return rows
}

func (t guessedTable) sample() (s sample) {
	headers := t.header.cells[:min(len(t.header.cells), maxListedColumns)]
	for _, header := range headers {
		s.add(header, "")
	}
	for _, r := range t.below {
		for i, cell := range r.cells[:min(len(r.cells), len(headers))] {
			s.add(headers[i], cell)
		}
	}
	return s
}

// isOnlyARow reports whether a supposed header is a row of the table, with a value such as "text" in one cell and a
// persona in another. A header that has the column which the user named is never doubted.
func (n naming) isOnlyARow(h header, t guessedTable) bool {
	fitsBelow := h.line > t.header.line && len(h.names) <= len(t.header.cells)
	holdsProse := slices.ContainsFunc(h.names, func(cell string) bool { return isProse(trim(cell)) && !isName(cell) })
	return fitsBelow && holdsProse && !h.namesSeveral() && len(n.chosenTexts()) == 0
}
