package persona

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"turnout/backend/inert"
)

// headBytes is how much of a text file is searched for a header.
const headBytes = 64 << 10

// noSeparator is the separator of a table of one column, whose commas belong to the text.
const noSeparator = '\x1f'

var separators = []rune{'\t', ',', ';', '|'}

// layout is where a CSV or TSV table starts, and what separates its cells.
type layout struct {
	header    header
	separator rune
}

// findLayout looks for the row and the separator that make the likeliest header.
func (n naming) findLayout(head string) (best layout, found bool) {
	textNames := slices.Concat([]string{"text"}, n.chosenTexts(), otherTextNames)
	lines := strings.SplitN(head, "\n", headRows+1)
	for i, line := range lines[:min(len(lines), headRows)] {
		folded := Fold(line)
		if !slices.ContainsFunc(textNames, func(name string) bool { return strings.Contains(folded, Fold(name)) }) {
			continue
		}
		for _, separator := range separators {
			cells := splitLeniently([]byte(line), separator)
			h, ok := n.asHeader(i+1, cells)
			wider := h.line == best.header.line && h.rank() == best.header.rank() && len(cells) > len(best.header.names)
			if ok && (h.isLikelierThan(best.header) || wider) {
				best, found = layout{h, separator}, true
			}
		}
	}
	if len(best.header.names) == 1 {
		best.separator = noSeparator
	}
	return best, found
}

// isCertain reports whether the header cannot be a line of prose, as "Text, call or write" could be.
func (l layout) isCertain() bool {
	isFirstLine := l.header.line == 1 && (l.separator == noSeparator || l.header.namesLabels())
	return l.header.namesSeveral() || l.header.namesText && (l.separator == '\t' || isFirstLine)
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// splitLeniently allows stray quotes. It is given one record at a time, because in a whole file
// an unclosed quote would swallow all the personas after it.
func splitLeniently(record []byte, separator rune) []string {
	reader := newCSV(bytes.NewReader(bytes.TrimRight(record, " \n")), separator)
	reader.LazyQuotes = true
	cells, _ := reader.Read() // lazy quotes leave one error: an empty record, with no cells
	return cells
}

func (f *fileReader) readDelimited(text *bufio.Reader, l layout) error {
	f.separator = l.separator
	if err := f.useHeader(&l.header); err != nil {
		return err
	}
	for range l.header.line {
		if _, err := text.ReadString('\n'); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	read := positionReader{text: text, lines: l.header.line}
	reader, width := newCSV(&read, l.separator), 0
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		if err != nil && !isBroken {
			return err
		}
		record := read.advance(reader.InputOffset())
		var line int
		if isBroken {
			line = l.header.line + broken.StartLine
			cells = repairQuotes(record, broken, l.separator)
			if cells == nil {
				return errorAt(line, `a quote in %s is not closed at the end of its cell; put the cell in quotes, `+
					`and write "" for each quote inside it`, excerpt(trim(string(record))))
			}
		} else {
			line, _ = reader.FieldPos(0)
			line += l.header.line
		}
		if l.header.isFiller(cells) {
			continue
		}
		if width == 0 {
			width = len(cells)
		}
		if !l.fits(cells, width) {
			return errorAt(line, "the row %s has %d cells, and the header %d; put quotes around a text that holds %q or "+
				"a line break, and delete any note",
				excerpt(trim(string(record))), len(cells), len(l.header.names), l.separator)
		}
		for i, cell := range cells {
			cells[i] = inert.FromCell(cell)
		}
		if err := f.addRow(l.header, line, cells); err != nil {
			return err
		}
	}
}

// repairQuotes reads a record whose quotes break the standard but leave no doubt: a quote within
// an unquoted cell, or spaces after the last closing quote. For any other record it returns nil.
func repairQuotes(record []byte, broken *csv.ParseError, separator rune) []string {
	if errors.Is(broken, csv.ErrBareQuote) {
		return splitLeniently(record, separator)
	}
	cells, err := newCSV(bytes.NewReader(bytes.TrimRight(record, " \t\n")), separator).Read()
	if err != nil {
		return nil
	}
	return cells
}

// fits reports whether a row has the header's columns. An unquoted separator or line break would put its cells in
// the wrong ones. A row may lack empty cells at its end, and may have as many extra empty cells as the first row
// has.
func (l layout) fits(cells []string, firstWidth int) bool {
	width := len(l.header.names)
	if len(cells) <= width {
		return len(cells) > 1 || isBlank(l.header.names[1:])
	}
	return len(cells) == firstWidth && isBlank(cells[width:])
}
