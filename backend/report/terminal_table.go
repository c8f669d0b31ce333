package report

import (
	"cmp"
	"slices"
	"strings"
)

// table writes aligned columns. The cells of the columns that group the rows become a line above each group.
func (t *terminal) table(table *Table) {
	grouping := max(slices.IndexFunc(table.Columns, func(c Column) bool { return !c.Groups }), 0)
	columns := table.Columns[grouping:]
	header := make([]string, len(columns))
	for i, column := range columns {
		header[i] = cmp.Or(column.TerminalName, column.Name)
	}
	body := make([][]string, len(table.Rows))
	for i, row := range table.Rows {
		body[i] = row[grouping:]
	}
	margin := indent
	if grouping > 0 {
		margin += indent
	}
	widths := columnWidths(header, body, tableWidth-width(margin))

	t.tableRow(margin, columns, widths, header)
	group := ""
	for i, row := range table.Rows {
		if next := strings.Join(row[:grouping], ", "); next != group {
			group = next
			t.paragraph(indent, group)
		}
		t.tableRow(margin, columns, widths, body[i])
	}
}

// tableRow writes one row, on several lines if a cell is wider than its column.
func (t *terminal) tableRow(margin string, columns []Column, widths []int, cells []string) {
	wrapped := make([][]string, len(cells))
	height := 0
	for i, cell := range cells {
		wrapped[i] = wrap(OneLine(cell), widths[i])
		height = max(height, len(wrapped[i]))
	}
	for line := range height {
		parts := make([]string, len(cells))
		for i, column := range columns {
			text := ""
			if line < len(wrapped[i]) {
				text = wrapped[i][line]
			}
			parts[i] = text + padding(text, widths[i])
			if column.Numeric {
				parts[i] = padding(text, widths[i]) + text
			}
		}
		t.writeLine(margin + strings.Join(parts, columnGap))
	}
}

// columnWidths gives each column the width of its widest cell. If the table is then too wide, it first lets the
// header wrap, and then the cells, but never makes a column narrower than its longest word.
func columnWidths(header []string, body [][]string, room int) []int {
	widths := make([]int, len(header))
	bodyWidths := make([]int, len(header))
	wordWidths := make([]int, len(header))
	for i, name := range header {
		wordWidths[i] = longestWord(name)
		bodyWidths[i] = wordWidths[i]
		for _, row := range body {
			wordWidths[i] = max(wordWidths[i], longestWord(row[i]))
			bodyWidths[i] = max(bodyWidths[i], width(OneLine(row[i])))
		}
		widths[i] = max(bodyWidths[i], width(OneLine(name)))
	}
	room -= len(columnGap) * (len(header) - 1)
	shrink(widths, bodyWidths, room)
	shrink(widths, wordWidths, room)
	return widths
}

// shrink narrows the widest columns until all of them fit in the room, or until each is at its least width.
func shrink(widths, least []int, room int) {
	excess := -room
	for _, w := range widths {
		excess += w
	}
	for ; excess > 0; excess-- {
		widest := -1
		for i, w := range widths {
			if w > least[i] && (widest < 0 || w > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		widths[widest]--
	}
}

func longestWord(text string) int {
	longest := 0
	for word := range strings.FieldsSeq(text) {
		longest = max(longest, width(word))
	}
	return longest
}
