package spreadsheet

import (
	"archive/zip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"github.com/klauspost/compress/flate"

	"turnout/backend/fault"
)

const maxRows = 1 << 20

// Sheet is one table of a workbook. Its rows are compressed as they are added, and kept in a spool until the
// workbook is written.
type Sheet struct {
	name string
	rows int
	xml  []byte // a buffer for the row that is being written

	spool    spool
	deflater *flate.Writer
	size     uint64
	checksum uint32
}

// NewSheet adds a sheet with a frozen header row. The name is not escaped, so it must be a plain word.
func (b *Workbook) NewSheet(name string, columns []string) (*Sheet, error) {
	s := &Sheet{name: name, rows: 1}
	s.deflater, _ = flate.NewWriter(&s.spool, 4) // the level is valid
	b.sheets = append(b.sheets, s)

	top := fmt.Appendf(nil, declaration+`<worksheet xmlns="`+mainSpace+`">`+
		`<sheetViews><sheetView workbookViewId="0">`+
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`+
		`<cols><col min="1" max="%d" width="20" customWidth="1"/></cols><sheetData><row r="1">`, len(columns))
	for i, column := range columns {
		top = appendText(append(openCell(top, i, 1), ` s="1"`...), column)
	}
	return s, s.write(append(top, "</row>"...))
}

// Add writes a row. A text that does not fit its cell is cut, and ends with a note that says so.
func (s *Sheet) Add(row []any) error {
	s.rows++
	if s.rows > maxRows || s.size > math.MaxUint32-1<<24 {
		return fault.New(fault.Invalid,
			"the sheet %q would pass Excel's limit of 1,048,576 rows, or 4 GB; export fewer runs, or CSV", s.name)
	}
	s.xml = fmt.Appendf(s.xml[:0], `<row r="%d">`, s.rows)
	for i, cell := range row {
		if value := plain(cell); value != nil {
			s.xml = appendValue(openCell(s.xml, i, s.rows), value)
		}
	}
	s.xml = append(s.xml, "</row>"...)
	return s.write(s.xml)
}

func (s *Sheet) write(xml []byte) error {
	s.size, s.checksum = s.size+uint64(len(xml)), crc32.Update(s.checksum, crc32.IEEETable, xml)
	_, err := s.deflater.Write(xml)
	return err
}

func (s *Sheet) moveInto(archive *zip.Writer, path string) error {
	if err := errors.Join(s.write([]byte("</sheetData></worksheet>")), s.deflater.Close()); err != nil {
		return err
	}
	const deflateVersion = 20
	entry, err := archive.CreateRaw(&zip.FileHeader{
		Name: path, Method: zip.Deflate, CreatorVersion: deflateVersion, ReaderVersion: deflateVersion,
		CRC32: s.checksum, CompressedSize64: uint64(s.spool.size), UncompressedSize64: s.size,
	})
	if err == nil {
		_, err = io.Copy(entry, s.spool.reader())
	}
	return err
}
