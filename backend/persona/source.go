package persona

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// source reads a text file as valid UTF-8 with \n for every line end, up to the size limit.
type source struct {
	text         io.Reader
	lines, bytes int
	afterReturn  bool
}

func newSource(r io.Reader) *source {
	return &source{text: transform.NewReader(decoded(r), encoding.UTF8Validator)}
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.text.Read(p)
	s.bytes += n
	if s.bytes > MaxFileBytes {
		return 0, errFileTooLarge
	}
	kept := p[:0]
	if at := bytes.IndexByte(p[:n], 0); at >= 0 {
		n, err = at, encoding.ErrInvalidUTF8
	}
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !s.afterReturn:
			kept = append(kept, b)
		}
		s.afterReturn = b == '\r'
	}
	s.lines += bytes.Count(kept, []byte("\n"))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return 0, errorAt(s.lines+1, "this is not UTF-8 text; %s", saveAsUTF8)
	}
	return len(kept), err
}

// positionReader keeps the bytes that a parser has read ahead. So it can tell the text and the line
// of each record that the parser has finished.
type positionReader struct {
	text   io.Reader
	ahead  bytes.Buffer
	offset int64
	lines  int
}

// maxRecordBytes is the size of the largest row or JSON value. It leaves room for labels beside the text.
const maxRecordBytes = 16 << 20

func (t *positionReader) Read(p []byte) (int, error) {
	if t.ahead.Len() > maxRecordBytes {
		return 0, errorAt(t.line(),
			"the row or value that starts here is over the limit of %d MB; look for a quote or bracket that is not closed",
			maxRecordBytes>>20)
	}
	n, err := t.text.Read(p)
	t.ahead.Write(p[:n])
	return n, err
}

// advance returns the bytes from the last offset to this one.
func (t *positionReader) advance(offset int64) []byte {
	passed := t.ahead.Next(int(offset - t.offset))
	t.offset = offset
	t.lines += bytes.Count(passed, []byte("\n"))
	return passed
}

func (t *positionReader) line() int { return t.lines + 1 }
