package persona

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readWorkbook(r io.Reader, emit func(entry) error) error {
	packed, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return err
	}
	if len(packed) > MaxFileBytes {
		return errFileTooLarge
	}
	// Equal limits keep excelize from copying personas into temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: MaxFileBytes, UnzipXMLSizeLimit: MaxFileBytes})
	if err != nil && strings.Contains(err.Error(), "unzip size exceeds") { // excelize has no value for this error
		return errFileTooLarge
	} else if err != nil {
		return fmt.Errorf("this is no Excel workbook, or it is damaged or has a password (%w); save it again as .xlsx", err)
	}
	defer book.Close()

	sheet, h, err := findSheet(book)
	if err != nil {
		return err
	}
	if err = h.check(); err == nil {
		err = eachRow(book, sheet, excelize.TotalRows, func(line int, cells []string) error {
			if line <= h.line || h.isFiller(cells) {
				return nil
			}
			e, err := h.entry(line, cells)
			if err != nil {
				return err
			}
			return emit(e)
		})
	}
	if err != nil {
		return fmt.Errorf("sheet %s: %w", excerpt(sheet), err)
	}
	return nil
}

// findSheet finds the one visible sheet that has a table of personas.
func findSheet(book *excelize.File) (sheet string, best header, err error) {
	var start, named string
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		err := eachRow(book, name, headRows, func(line int, cells []string) error {
			if start == "" {
				start = strings.Trim(strings.Join(cells, ","), ",")
			}
			h, ok := asHeader(line, cells)
			if h.namesText && named != "" && named != name {
				return fmt.Errorf(`the sheets %s and %s both have a column "text"; hide or delete the one that is not to be read`, excerpt(named), excerpt(name))
			} else if h.namesText {
				named = name
			}
			if ok && h.rank() > best.rank() {
				sheet, best = name, h
			}
			return nil
		})
		if err != nil {
			return "", best, err
		}
	}
	switch {
	case start == "":
		return "", best, errNoPersonas
	case sheet == "":
		return "", best, errNoHeader(start)
	}
	return sheet, best, nil
}

// eachRow visits cells as they are stored: a format may round what is shown.
func eachRow(book *excelize.File, sheet string, lastLine int, visit func(line int, cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return errDamaged(err)
	}
	defer rows.Close()
	for line := 1; line <= lastLine && rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return errDamaged(err)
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
