package persona

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
)

const (
	// maxCells counts the empty cells before a row's last too, since the library fills them in.
	maxCells = 50_000_000
	// maxHeldTags bounds the parts that the library holds whole, at 30 times their
	// size: all but the sheets. A million different texts take four million.
	maxHeldTags = 5_000_000
)

// checkUnpacked refuses a workbook that is small only while it is packed. What is no archive is the library's to name.
func checkUnpacked(packed []byte) error {
	archive, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if archive == nil {
		return nil
	}
	var size uint64
	var tags tagCount
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxFileBytes+1); size > MaxFileBytes {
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

type tagCount int

func (n *tagCount) Write(xml []byte) (int, error) {
	*n += tagCount(bytes.Count(xml, []byte("<")))
	return len(xml), nil
}
