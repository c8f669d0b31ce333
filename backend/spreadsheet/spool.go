package spreadsheet

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const spoolBytes = 1 << 20

// spool keeps bytes in memory and, past a megabyte, in a temporary file. Its zero value is ready.
type spool struct {
	size   int64
	newest bytes.Buffer
	file   *os.File
}

func (s *spool) Write(p []byte) (n int, err error) {
	s.size += int64(len(p))
	s.newest.Write(p)
	if s.newest.Len() < spoolBytes {
		return len(p), nil
	}
	if s.file == nil {
		s.file, err = os.CreateTemp("", "turnout-sheet")
		if err != nil {
			return 0, fmt.Errorf("a large Excel file needs a temporary folder: %w", err)
		}
		// Unlink the file now, so that a crash leaves no personas behind. Windows refuses, so discard tries again.
		_ = os.Remove(s.file.Name())
	}
	_, err = s.newest.WriteTo(s.file)
	return len(p), err
}

func (s *spool) reader() io.Reader {
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.size-int64(s.newest.Len())), &s.newest)
}

func (s *spool) discard() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
