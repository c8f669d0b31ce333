package persona_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"turnout/backend/persona"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workbook gives each table a sheet, from cell C3, in a format that rounds numbers to thousands.
func workbook(tables ...[][]any) string {
	book := excelize.NewFile()
	rounded := must(book.NewStyle(&excelize.Style{CustomNumFmt: new(`0,"K"`)}))
	for i, table := range tables {
		sheet := "Sheet" + string(rune('1'+i))
		must(book.NewSheet(sheet))
		must(0, book.SetColStyle(sheet, "C:F", rounded))
		for j, row := range table {
			must(0, book.SetSheetRow(sheet, must(excelize.CoordinatesToCellName(3, 3+j)), &row))
		}
	}
	return must(book.WriteToBuffer()).String()
}

var cleanTable = [][]any{
	{"Wave 1"}, {}, {"ID", "Text", "Annual gross income", "Gig worker"},
	{"a", clean[0].Text, 85000, false}, {}, {"b", clean[1].Text, "#N/A", true},
}

func TestATableIsFoundOnALaterSheetAndCell(t *testing.T) {
	codebook := [][]any{{"Column", "Meaning"}, {"text", "The household"}}
	wantPersonas(t, "a.xlsx", workbook(codebook, nil, cleanTable), clean)
}

func TestAWorkbookFaultNamesItsSheetAndRow(t *testing.T) {
	wantRefusal(t, "a.xlsx", workbook([][]any{{"text", "age"}, {}, {"Nurse", 310}}), "a.xlsx:5:",
		`"Sheet1"`, `"age"`, `"310"`)
	wantRefusal(t, "a.xlsx", workbook(cleanTable, [][]any{{"text"}, {"Nurse"}}), `"Sheet1" and "Sheet2"`)
}

// withSheet replaces the XML of a workbook's first sheet.
func withSheet(book string, write func(*zip.Writer, string)) string {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, part := range must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		if part.Name == "xl/worksheets/sheet1.xml" {
			write(out, part.Name)
		} else {
			must(0, out.Copy(part))
		}
	}
	must(0, out.Close())
	return packed.String()
}

func TestAWorkbookIsRefusedByItsUnpackedSize(t *testing.T) {
	wantRefusal(t, "a.xlsx", withSheet(workbook(cleanTable), func(out *zip.Writer, name string) {
		must(out.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: persona.MaxFileBytes + 1}))
	}), "200 MB")
}

func FuzzWorkbook(f *testing.F) {
	book := workbook(cleanTable)
	f.Add(string(must(io.ReadAll(must(must(zip.NewReader(strings.NewReader(book),
		int64(len(book)))).Open("xl/worksheets/sheet1.xml"))))))
	f.Add(`<sheetData><row r="1"><c r="A1" t="s"><v>2</v></c></row><row><c t="s"><v>-1</v></c><c t="inlineStr"><is><t>x</t></is></c></row></sheetData>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		checkOutcome(t, "a.xlsx", withSheet(book, func(out *zip.Writer, name string) {
			must(io.WriteString(must(out.CreateHeader(&zip.FileHeader{Name: name})), sheet))
		}))
	})
}
