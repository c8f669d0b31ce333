package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"turnout/backend/export"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	headBytes     = 64 << 10
	maxValueBytes = 256 << 20 // one run, pin or experiment
	bytesInChunk  = 1 << 20
)

var (
	errTooLarge  = errors.New("one run or experiment is over the limit of 256 MB")
	errNotExport = errors.New("this is no Turnout export; import what 'turnout export' wrote as JSON or JSON " +
		"Lines, or what 'turnout run --json' printed. For a file of personas, use 'turnout personas import'")
	errEnough = errors.New("the caller needs no more")
)

// Source is a file to import.
type Source struct {
	*bufio.Reader
	name   string
	format string // as far as the file's start shows
}

// Open looks at the start of a file, which it leaves unread. The name serves in errors.
func Open(name string, r io.Reader) *Source {
	// Windows PowerShell saves what a command prints as UTF-16.
	s := &Source{
		Reader: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headBytes), name: name,
	}
	head, _ := s.Peek(headBytes) // an error comes again when the file is read
	members := jsontext.NewDecoder(bytes.NewReader(head))
	_ = eachMember(members, func(name string) error {
		if name == "format" {
			return errors.Join(jsonv2.UnmarshalDecode(members, &s.format), errEnough)
		}
		if slices.Contains([]string{"runs", "pins", "experiments"}, name) {
			s.format = export.Format // unless it says otherwise: a tool may have sorted its keys
		}
		return members.SkipValue()
	})
	return s
}

// IsStudy reports whether the file holds a study, which Import does not read.
func (s *Source) IsStudy() bool { return strings.HasPrefix(s.format, "turnout.study") }

// piece is one run, pin or experiment, not yet decoded.
type piece struct {
	member string // of File
	line   int
	json   []byte
}

type scanner struct {
	*jsontext.Decoder
	source       io.Reader
	lines, ahead int // the line ends read, and the bytes read since the last piece
	emit         func(piece) error
}

func (s *scanner) Read(p []byte) (int, error) {
	n, err := s.source.Read(p)
	s.lines += bytes.Count(p[:n], []byte("\n"))
	if s.ahead += n; s.ahead > maxValueBytes {
		return 0, errTooLarge
	}
	return n, err
}

func (s *scanner) line() int { return 1 + s.lines - bytes.Count(s.UnreadBuffer(), []byte("\n")) }

// chunks yields the file's pieces, about a megabyte at a time.
func (s *Source) chunks() iter.Seq2[[]piece, error] {
	return func(yield func([]piece, error) bool) {
		var chunk []piece
		size := 0
		scan := &scanner{source: s, emit: func(next piece) error {
			chunk = append(chunk, next)
			if size += len(next.json); size < bytesInChunk {
				return nil
			}
			full := chunk
			if chunk, size = nil, 0; !yield(full, nil) {
				return errEnough
			}
			return nil
		}}
		scan.Decoder = jsontext.NewDecoder(scan, jsontext.AllowDuplicateNames(true))
		err := scan.all(s.format)
		if !errors.Is(err, errEnough) && yield(chunk, nil) && err != nil {
			yield(nil, scan.explain(s, err))
		}
	}
}

func (s *scanner) explain(source *Source, err error) error {
	line := s.line()
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		unread := s.UnreadBuffer()
		line += bytes.Count(unread[:min(max(broken.ByteOffset-s.InputOffset(), 0), int64(len(unread)))], []byte("\n"))
		err = fmt.Errorf("the JSON is broken (%w); export it again", broken.Err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends too early; copy or export it again")
	}
	return source.errorAt(line, err)
}

// all reads exports, runs or lists of runs, one after another.
func (s *scanner) all(format string) error {
	if kind := s.PeekKind(); kind != '{' && kind != '[' {
		_, err := s.ReadToken()
		if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("it cannot be read: %w", unreadable.Err)
		}
		return errNotExport
	}
	for {
		var err error
		switch kind := s.PeekKind(); {
		case kind == '[':
			err = s.each("runs")
		case kind == '{' && strings.HasPrefix(format, "turnout.export"):
			err = eachMember(s.Decoder, s.member)
		default:
			err = s.one("runs")
		}
		if err == io.EOF { //nolint:errorlint // a wrapped one is not the end of the file
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func eachMember(d *jsontext.Decoder, read func(name string) error) error {
	if opening, err := d.ReadToken(); err != nil || opening.Kind() != '{' {
		return cmp.Or(err, errNotExport)
	}
	for {
		name, err := d.ReadToken()
		if err != nil || name.Kind() == '}' {
			return err
		}
		if err := read(name.String()); err != nil {
			return err
		}
	}
}

func (s *scanner) member(name string) error {
	switch name {
	case "format":
		format, err := s.ReadToken()
		return cmp.Or(err, checkFormat(format.String(), export.Format))
	case "pins":
		return eachMember(s.Decoder, func(string) error { return s.one(name) })
	case "runs", "experiments":
		return s.each(name)
	}
	return s.SkipValue()
}

func (s *scanner) each(member string) error {
	if opening, err := s.ReadToken(); err != nil || opening.Kind() != '[' {
		return cmp.Or(err, fmt.Errorf("%q is not a list; export the file again", member))
	}
	for s.PeekKind() != ']' {
		if err := s.one(member); err != nil {
			return err
		}
	}
	_, err := s.ReadToken()
	return err
}

func (s *scanner) one(member string) error {
	value, err := s.ReadValue()
	if err != nil {
		return err
	}
	s.ahead = 0
	return s.emit(piece{member, s.line() - bytes.Count(value, []byte("\n")), bytes.Clone(value)})
}

func checkFormat(found, wanted string) error {
	kind, _, _ := strings.Cut(wanted, "/")
	switch {
	case found == wanted:
		return nil
	case strings.HasPrefix(found, kind+"/"):
		return fmt.Errorf("the format is %.40q, and this Turnout reads %q; update Turnout", found, wanted)
	}
	return errNotExport
}
