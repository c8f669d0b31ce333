// Package spreadsheet owns tables as CSV and Excel files. A cell is a string, a number,
// a bool, or a pointer to one; nil is an empty cell. Text stays text in both.
package spreadsheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"turnout/backend/inert"
)

// The media types of the two kinds of file.
const (
	CSVType      = "text/csv; charset=utf-8"
	WorkbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// plain returns the value that a cell points to, or nil if it is empty.
func plain(cell any) any {
	value := reflect.Indirect(reflect.ValueOf(cell))
	switch {
	case !value.IsValid() || value.Kind() == reflect.String && value.Len() == 0:
		return nil
	case value.Kind() == reflect.String:
		return value.String()
	}
	return value.Interface()
}

// CSV writes one table in UTF-8. It writes no byte-order mark, which some readers would take for a part of the first
// column's name.
type CSV struct {
	out   *csv.Writer
	cells []string
}

// NewCSV starts a CSV file by writing its header.
func NewCSV(w io.Writer, columns []string) *CSV {
	c := &CSV{out: csv.NewWriter(w)}
	_ = c.out.Write(columns) // Close reports it
	return c
}

// Add writes a row.
func (c *CSV) Add(row []any) error {
	c.cells = c.cells[:0]
	for _, cell := range row {
		c.cells = append(c.cells, text(cell))
	}
	return c.out.Write(c.cells)
}

func text(cell any) string {
	switch value := plain(cell).(type) {
	case nil:
		return ""
	case string:
		return inert.Cell(strings.ReplaceAll(value, "\x00", "\ufffd")) // R and pandas cut a text at a NUL
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		return strings.ToUpper(strconv.FormatBool(value)) // the spelling that R, pandas and Excel all know
	default:
		return fmt.Sprint(value)
	}
}

// Close flushes the buffered rows, and returns any error from writing.
func (c *CSV) Close() error {
	c.out.Flush()
	return c.out.Error()
}
