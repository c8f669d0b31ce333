package persona

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
)

const (
	// maxCells includes the empty cells within a row, because excelize fills them in.
	maxCells = 50_000_000
	// maxHeldTags bounds the XML tags in all parts but the sheets. Excelize holds those parts in memory, at
	// 30 times their size. A million different texts take four million tags.
	maxHeldTags = 5_000_000
)

// checkUnpacked refuses a workbook that would be too large once unpacked.
// If the file is no ZIP archive at all, it leaves the error to excelize.
func checkUnpacked(packed []byte) error {
	archive, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if archive == nil {
		return nil
	}
	var size uint64
	var tags tagCount
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, MaxFileBytes+1)
		if size > MaxFileBytes {
			return errFileTooLarge
		}
		if strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			continue
		}
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(&tags, content)
		}
		if err != nil {
			return errDamaged(err)
		}
		if tags > maxHeldTags {
			return fmt.Errorf("the workbook holds too many different texts or styles (%s); save the personas as .csv",
				excerpt(part.Name))
		}
	}
	return nil
}

// tagCount is a writer that counts the XML tags written to it.
type tagCount int

func (n *tagCount) Write(xml []byte) (int, error) {
	*n += tagCount(bytes.Count(xml, []byte("<")))
	return len(xml), nil
}
