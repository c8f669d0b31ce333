package spreadsheet

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
)

// written returns a workbook of two sheets, as another library reads it.
func written(t rapid.TB, rows ...[]any) *excelize.File {
	var file bytes.Buffer
	err := WriteWorkbook(&file, func(book *Workbook) error {
		if _, err := book.NewSheet("empty", []string{"a"}); err != nil {
			return err
		}
		sheet, err := book.NewSheet("table", []string{"a <b>"})
		for i := 0; err == nil && i < len(rows); i++ {
			err = sheet.Add(rows[i])
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file, excelize.Options{RawCellValue: true})
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestAnyTextAndNumberComeBackFromTheirCells(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"_x0041_", "x0042_", "_x005F_", " ", "\r\n", "\t", "=1+1", "</t>", "&amp;", "]]>", "é😀", "\x01", "\uffff",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "text"), "")
		number := rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t,
			"number")
		gap := rapid.IntRange(0, 800).Draw(t, "gap")
		rows, err := written(t, append(make([]any, gap), text, &number)).GetRows("table",
			excelize.Options{RawCellValue: true})
		if err != nil || len(rows) != 2 || len(rows[1]) != gap+2 || rows[0][0] != "a <b>" {
			t.Fatalf("%q, %v", rows, err)
		}
		if want := strings.NewReplacer("\x01", "\ufffd", "\uffff", "\ufffd").Replace(text); rows[1][gap] != want {
			t.Errorf("got %q, want %q", rows[1][gap], want)
		}
		if got, _ := strconv.ParseFloat(rows[1][gap+1], 64); got != number {
			t.Errorf("got %v, want %v", got, number)
		}
	})
}

// pandas shows an escape as it is written, so an id must not get one that it does not need.
func TestOnlyWhatExcelWouldMisreadIsEscaped(t *testing.T) {
	for text, want := range map[string]string{
		"wave_x2024": "wave_x2024", "_x0041_x0042_x0043": "_x005F_x0041_x005F_x0042_x0043",
	} {
		if cell := string(appendText(nil, text)); !strings.Contains(cell, ">"+want+"<") {
			t.Errorf("%s is written as %s", text, cell)
		}
	}
}

func TestALargeSheetComesBackWholeAndLeavesNoFileBehind(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	rows, noise := make([][]any, 3*spoolBytes/1000), rand.NewChaCha8([32]byte{})
	for i := range rows {
		block := make([]byte, 1000)
		_, _ = noise.Read(block)
		rows[i] = []any{hex.EncodeToString(block)}
	}
	read, err := written(t, rows...).GetRows("table")
	if err != nil || !slices.EqualFunc(read[1:], rows, func(got []string, want []any) bool { return got[0] == want[0] }) {
		t.Errorf("read %d rows of %d, or other ones: %v", len(read)-1, len(rows), err)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestCellsKeepTheirTypes(t *testing.T) {
	t.Setenv("TMPDIR", "absent") // a small workbook needs no temporary file
	book := written(t, []any{"7", 7, new(int64(7)), false, math.NaN(), strings.Repeat("😀", maxCellLength/2+1)})
	var types []excelize.CellType
	for _, cell := range []string{"A2", "B2", "C2", "D2", "E2"} {
		found, _ := book.GetCellType("table", cell)
		types = append(types, found)
	}
	const text, number = excelize.CellTypeInlineString, excelize.CellTypeUnset
	if want := []excelize.CellType{text, number, number, excelize.CellTypeBool, text}; !slices.Equal(types, want) {
		t.Errorf("got the types %v, want %v", types, want)
	}
	if long, _ := book.GetCellValue("table", "F2"); !Fits(long) || !strings.HasSuffix(long, "😀"+cutMark) {
		t.Errorf("a long text ends in %q", long[max(len(long)-60, 0):])
	}
}
