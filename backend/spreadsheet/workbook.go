package spreadsheet

import (
	"errors"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"turnout/backend/fault"
)

const cutMark = "… [cut to fit a cell; CSV and JSON hold it whole]"

// Workbook writes tables as the sheets of an Excel file. Rows wait in temporary files, not in memory.
type Workbook struct {
	file   *excelize.File
	sheets []*Sheet
}

// Sheet is one table of a workbook.
type Sheet struct {
	stream *excelize.StreamWriter
	rows   int
}

// WriteWorkbook writes the sheets that fill adds.
func WriteWorkbook(w io.Writer, fill func(*Workbook) error) error {
	b := &Workbook{file: excelize.NewFile()}
	defer b.file.Close()
	if err := fill(b); err != nil {
		return err
	}
	for _, s := range b.sheets {
		if err := s.stream.Flush(); err != nil {
			return err
		}
	}
	return b.file.Write(w)
}

// NewSheet adds a sheet whose header stays in view.
func (b *Workbook) NewSheet(name string, columns []string) (*Sheet, error) {
	var err error
	if len(b.sheets) == 0 {
		err = b.file.SetSheetName(b.file.GetSheetName(0), name)
	} else {
		_, err = b.file.NewSheet(name)
	}
	bold, styleErr := b.file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	stream, streamErr := b.file.NewStreamWriter(name)
	if err := errors.Join(err, styleErr, streamErr); err != nil {
		return nil, err
	}
	header := make([]any, len(columns))
	for i, column := range columns {
		header[i] = excelize.Cell{StyleID: bold, Value: column}
	}
	b.sheets = append(b.sheets, &Sheet{stream, 1})
	return b.sheets[len(b.sheets)-1], errors.Join(
		stream.SetColWidth(1, len(columns), 20),
		stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		stream.SetRow("A1", header),
	)
}

// Fits reports whether Excel lets a cell hold the whole text.
func Fits(text string) bool {
	return len(text) <= excelize.TotalCellChars || len(utf16.Encode([]rune(text))) <= excelize.TotalCellChars
}

// Add writes a row. A text that does not fit its cell is cut, and says so.
func (s *Sheet) Add(row []any) error {
	if s.rows++; s.rows > excelize.TotalRows {
		return fault.New(fault.Invalid, "the sheet %q would pass Excel's limit of 1,048,576 rows; export fewer runs, or CSV", s.stream.Sheet)
	}
	cells := make([]any, len(row))
	for i, cell := range row {
		cells[i] = plain(cell)
		if text, ok := cells[i].(string); ok && !Fits(text) {
			cells[i] = strings.ToValidUTF8(text[:excelize.TotalCellChars-len(cutMark)], "") + cutMark
		}
	}
	start, err := excelize.CoordinatesToCellName(1, s.rows)
	if err != nil {
		return err
	}
	return s.stream.SetRow(start, cells)
}
