package spreadsheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Workbook writes tables as the sheets of an Excel file. It does not use excelize, which holds 32 MB for each sheet,
// and then the whole file, in memory.
type Workbook struct{ sheets []*Sheet }

// WriteWorkbook writes the sheets that fill adds.
func WriteWorkbook(w io.Writer, fill func(*Workbook) error) error {
	b := &Workbook{}
	defer b.discard()
	if err := fill(b); err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, part := range b.parts() {
		file, err := archive.Create(part.path)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, declaration+part.xml); err != nil {
			return err
		}
	}
	var err error
	for i, s := range b.sheets {
		err = errors.Join(err, s.moveInto(archive, fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)))
	}
	return errors.Join(err, archive.Close())
}

func (b *Workbook) discard() {
	for _, s := range b.sheets {
		s.spool.discard()
	}
}

// These names and headers come from Office Open XML (ECMA-376).
const (
	declaration   = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	mainSpace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	packageSpace  = "http://schemas.openxmlformats.org/package/2006"
	relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	typePrefix    = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// Style 1 is bold, for headers. Excel requires the two fills, although no cell uses them.
const styles = `<styleSheet xmlns="` + mainSpace + `">` +
	`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>` +
	`<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
	`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
	`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
	`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
	`<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
	`<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>` +
	`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

type part struct{ path, xml string }

// parts returns the files of the workbook's ZIP archive, other than its sheets.
func (b *Workbook) parts() []part {
	eachSheet := func(format string) string {
		var all strings.Builder
		for i, s := range b.sheets {
			fmt.Fprintf(&all, format, i+1, s.name)
		}
		return all.String()
	}
	const relations = `<Relationships xmlns="` + packageSpace + `/relationships">`
	return []part{
		{"[Content_Types].xml", `<Types xmlns="` + packageSpace + `/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + typePrefix +
			`sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="` + typePrefix + `styles+xml"/>` +
			eachSheet(`<Override PartName="/xl/worksheets/sheet%[1]d.xml" ContentType="`+typePrefix+`worksheet+xml"/>`) +
			`</Types>`},
		{
			"_rels/.rels", relations + `<Relationship Id="rId1" Type="` + relationSpace +
				`/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		},
		{"xl/workbook.xml", `<workbook xmlns="` + mainSpace + `" xmlns:r="` + relationSpace +
			`"><bookViews><workbookView/></bookViews><sheets>` +
			eachSheet(`<sheet name="%[2]s" sheetId="%[1]d" r:id="rId%[1]d"/>`) + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels",
			relations + `<Relationship Id="rId0" Type="` + relationSpace + `/styles" Target="styles.xml"/>` +
				eachSheet(`<Relationship Id="rId%[1]d" Type="`+relationSpace+
					`/worksheet" Target="worksheets/sheet%[1]d.xml"/>`) +
				`</Relationships>`},
		{"xl/styles.xml", styles},
	}
}
