package persona

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

func (f *fileReader) readWorkbook(r io.Reader) error {
	packed, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return err
	}
	if len(packed) > MaxFileBytes {
		return errFileTooLarge
	}
	if err := checkUnpacked(packed); err != nil {
		return err
	}
	// Equal limits keep excelize from copying personas into temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(packed),
		excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes})
	if err != nil {
		return fmt.Errorf("this is no Excel workbook, or it is damaged or has a password (%w); save it again as .xlsx", err)
	}
	defer book.Close()

	sheet, h, err := f.findSheet(book)
	if err != nil {
		return err
	}
	if err := f.readSheet(book, sheet, h); err != nil {
		return fmt.Errorf("sheet %s: %w", excerpt(sheet), err)
	}
	return nil
}

func (f *fileReader) readSheet(book *excelize.File, sheet string, h header) error {
	if err := f.useHeader(&h); err != nil {
		return err
	}
	shownRows, err := book.Rows(sheet)
	if err != nil {
		return errDamaged(err)
	}
	defer shownRows.Close()
	labelPositions := h.openLabels()
	return eachRow(book, sheet, excelize.TotalRows, func(line int, cells []string) error {
		var shown []string
		if labelPositions != nil && shownRows.Next() {
			shown, _ = shownRows.Columns() // eachRow has just read the same row without an error
		}
		if line <= h.line || h.isFiller(cells) {
			return nil
		}
		for _, at := range labelPositions {
			if at < min(len(cells), len(shown)) && meansWhatItShows.MatchString(shown[at]) {
				cells[at] = shown[at]
			}
		}
		return f.addRow(h, line, cells)
	})
}

// meansWhatItShows matches the cells that Excel stores as numbers although they are none:
// TRUE and FALSE, a code that is padded with zeros, and a date or a time.
var meansWhatItShows = regexp.MustCompile(`^(TRUE|FALSE|0\d+|\d+[-/:]\w.*|\d+\.\d+\.\d+)$`)

// sheetHead is what the top of a sheet shows.
type sheetHead struct {
	name      string
	header    header // the likeliest one, if any
	firstLine int    // of the first row that is not empty
	rows      []row
}

func (n naming) readHead(book *excelize.File, name string) (sheetHead, error) {
	head := sheetHead{name: name}
	err := eachRow(book, name, headRows, func(line int, cells []string) error {
		if head.firstLine == 0 && !isBlank(cells) {
			head.firstLine = line
		}
		head.rows = append(head.rows, row{line, cells})
		if h, ok := n.asHeader(line, cells); ok && h.isLikelierThan(head.header) {
			head.header = h
		}
		return nil
	})
	return head, err
}

// findSheet finds the one visible sheet that has a table of personas.
func (f *fileReader) findSheet(book *excelize.File) (string, header, error) {
	var heads []sheetHead
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		head, err := f.readHead(book, name)
		if err != nil {
			return "", header{}, err
		}
		if head.firstLine > 0 {
			heads = append(heads, head)
		}
	}
	if len(heads) == 0 {
		return "", header{}, errNoPersonas
	}
	slices.SortStableFunc(heads, func(a, b sheetHead) int {
		return cmp.Or(b.header.rank()-a.header.rank(), len(b.rows)-len(a.rows))
	})
	best := heads[0]
	if guessed := guessTable(best.rows); best.header.rank() == 0 || f.isOnlyARow(best.header, guessed) {
		if err := f.settleText(guessed.sample()); err != nil {
			return "", header{}, err
		}
		return f.findSheet(book) // this time the text's column is named, so it comes here no more
	}
	for _, other := range heads[1:] {
		// A codebook names "text" too, but on a row of its own further down.
		h := other.header
		if h.rank() == best.header.rank() || h.namesSeveral() || h.namesText && h.line == other.firstLine {
			return "", header{}, fmt.Errorf("the sheets %s and %s both hold personas; hide or delete the one that "+
				"is not to be read", excerpt(best.name), excerpt(other.name))
		}
	}
	return best.name, best.header, nil
}

// eachRow visits the cells' stored values, because a cell's format may round what is shown.
func eachRow(book *excelize.File, sheet string, lastLine int, visit func(line int, cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return errDamaged(err)
	}
	defer rows.Close()
	for line, passed := 1, 0; line <= lastLine && rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return errDamaged(err)
		}
		passed += len(cells)
		if passed > maxCells {
			return errorAt(line, "the rows up to here span more than %d million cells; delete the columns "+
				"that are not needed", maxCells/1_000_000)
		}
		if err := visit(line, cells); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return errDamaged(err)
	}
	return nil
}

func errDamaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%w); save it again as .xlsx", cause)
}
